/* A plane cut is the cut along the zeros of the height above the plane. The area that it keeps of
 * a triangle is a quadratic in the offset, in two pieces, so shares need no cutting. */
#include "mesh/slice.h"

#include "mesh/cap.h"

/* Halving the range of offsets this often reaches the precision of a float. */
#define N_BISECTIONS 26

/* A triangle's three heights, in order, and its area; a point has one height and counts as 1. */
typedef struct {
  float low, middle, high, area;
} Span;

static float *
heights_above(const OstMesh *mesh, OstPlane plane)
{
  float *heights = g_new(float, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++)
    heights[i] = ost_dot(plane.normal, mesh->positions[i]) - plane.offset;
  return heights;
}

OstMesh *
ost_mesh_slice(const OstMesh *mesh, OstPlane plane, gboolean cap)
{
  g_autofree float *heights = heights_above(mesh, plane);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(OstEdge));
  OstMesh *kept = ost_mesh_cut(mesh, heights, edges);

  if (cap)
    ost_cap_section(kept, edges, plane.normal);
  return kept;
}

static guint
count_spans(const OstMesh *mesh)
{
  return mesh->n_triangles ? mesh->n_triangles - mesh->n_caps : mesh->n_vertices;
}

static inline Span
span_of(const OstMesh *mesh, const float *heights, guint i)
{
  if (mesh->n_triangles == 0)
    return (Span){heights[i], heights[i], heights[i], 1};
  const guint32 *v = mesh->triangles[i].v;
  float low = MIN(heights[v[0]], heights[v[1]]), high = MAX(heights[v[0]], heights[v[1]]);
  float third = heights[v[2]], below = MIN(high, third);

  return (Span){MIN(low, third), MAX(low, below), MAX(high, third),
                ost_length(ost_mesh_triangle_cross(mesh, i))};
}

static inline float
area_above(Span s, float h)
{
  if (h >= s.high)
    return 0;
  if (h <= s.low)
    return s.area;
  if (h >= s.middle)
    return s.area * (s.high - h) / (s.high - s.low) * (s.high - h) / (s.high - s.middle);
  return s.area * (1 - (h - s.low) / (s.high - s.low) * (h - s.low) / (s.middle - s.low));
}

float
ost_slice_share(const OstMesh *mesh, OstPlane plane)
{
  g_autofree float *heights = heights_above(mesh, plane);
  double kept = 0, total = 0;

  for (guint i = 0; i < count_spans(mesh); i++) {
    Span span = span_of(mesh, heights, i);

    kept += area_above(span, 0);
    total += span.area;
  }
  return total > 0 ? kept / total : 0;
}

/* Bisection. Spans that fall outside the range are settled and dropped, so the work halves too. */
OstPlane
ost_slice_plane(const OstMesh *mesh, OstVec3 normal, float share)
{
  OstPlane plane = {ost_normalise(normal), 0};
  guint n = count_spans(mesh);
  g_autofree float *heights = heights_above(mesh, plane);
  g_autofree Span *spans = g_new(Span, n);
  float low = INFINITY, high = -INFINITY;
  double wanted = 0;

  if (n == 0)
    return plane;
  for (guint i = 0; i < n; i++) {
    spans[i] = span_of(mesh, heights, i);
    low = MIN(low, spans[i].low);
    high = MAX(high, spans[i].high);
    wanted += (double)share * spans[i].area;
  }
  if (share <= 0)
    return (OstPlane){plane.normal, high};
  low = nextafterf(low, -INFINITY);
  for (int step = 0; step < N_BISECTIONS && share < 1; step++) {
    float middle = (low + high) / 2;
    double kept = 0;
    guint n_open = 0;

    for (guint i = 0; i < n; i++)
      kept += area_above(spans[i], middle);
    *(kept >= wanted ? &low : &high) = middle;
    for (guint i = 0; i < n; i++) {
      Span span = spans[i];

      wanted -= span.low > high ? span.area : 0;
      spans[n_open] = span;
      n_open += span.low <= high && span.high > low;
    }
    n = n_open;
  }
  plane.offset = low;
  return plane;
}
