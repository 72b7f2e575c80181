/* Fills a plane section. Each outer loop goes to the GLU tessellator with its own holes, so that
 * shells that pass through each other, as modelled handles do through a wall, are each closed. */
#include "mesh/cap.h"

#include "base/sort.h"
#include "mesh/loops.h"
#include "mesh/outline.h"

#include <GL/glu.h>

/* A loop is inside another if this many of its points, evenly spaced, all are. */
#define N_PROBES 48

/* A loop that runs as the loop around it does, with less than this share of its area, is another
 * shell. A larger one is the inner face of a wall whose normals are wrong. */
#define LARGEST_INCLUSION 0.2F

/* Nesting is quadratic in the loops. Those beyond the largest so many are specks, and stay open. */
#define MOST_LOOPS 1024

typedef struct {
  const GArray *loop;
  OstVec3 *points; /* in the plane's frame */
  float area;      /* positive if anticlockwise */
  int hole_of;     /* the outer loop, or -1 for an outer loop */
} Contour;

typedef struct {
  const OstMesh *mesh;
  GArray *caps;
  OstMat3 frame;
  OstTriangle next;
  guint n_corners;
  GArray *unmet; /* of OstEdge: the loops' edges, and the caps' edges reversed */
} Tessellation;

static gboolean
encloses(const Contour *outer, const Contour *inner)
{
  guint n = inner->loop->len, step = n / N_PROBES + 1;

  for (guint i = 0; i < n; i += step)
    if (!ost_outline_contains(outer->points, outer->loop->len, inner->points[i]))
      return FALSE;
  return TRUE;
}

/* The contours come by falling area, so the last to enclose one is the tightest. */
static int
find_outer(const Contour *contours, int inner)
{
  for (int i = inner - 1; i >= 0; i--) {
    float share = contours[inner].area / contours[i].area;

    if (encloses(&contours[i], &contours[inner]))
      return contours[i].hole_of >= 0 || (share > 0 && share < LARGEST_INCLUSION) ? -1 : i;
  }
  return -1;
}

static void
on_vertex(const guint32 *vertex, Tessellation *self)
{
  guint32 *v = self->next.v;

  v[self->n_corners++ % 3] = *vertex;
  if (self->n_corners % 3 == 0 && v[0] != v[1] && v[1] != v[2] && v[2] != v[0]) {
    g_array_append_val(self->caps, self->next);
    g_array_append_vals(self->unmet, (OstEdge[]){{v[1], v[0]}, {v[2], v[1]}, {v[0], v[2]}}, 3);
  }
}

/* Where edges cross, the nearest of their ends stands in for the crossing. */
static void
on_combine(const double at[3], guint32 *ends[4], const float weights[4], guint32 **chosen,
           Tessellation *self)
{
  float nearest = INFINITY;

  *chosen = ends[0];
  for (int k = 0; k < 4 && ends[k]; k++) {
    OstVec3 p = ost_mat3_apply(self->frame, self->mesh->positions[*ends[k]]);
    float distance = hypot(p.x - at[0], p.y - at[1]);

    if (distance < nearest) {
      nearest = distance;
      *chosen = ends[k];
    }
  }
}

/* Asking for edge flags makes GLU give plain triangles, not fans and strips. */
static void
on_edge_flag(GLboolean flag)
{
}

static void
add_contour(Tessellation *self, GLUtesselator *glu, const Contour *contour, gboolean reversed)
{
  guint n = contour->loop->len;

  gluTessBeginContour(glu);
  for (guint step = 0; step < n; step++) {
    guint i = reversed ? n - 1 - step : step;
    guint32 *vertex = &g_array_index(contour->loop, guint32, i);
    OstEdge edge = {*vertex, ost_loop_vertex(contour->loop, reversed ? i + n - 1 : i + 1)};

    gluTessVertex(glu, (double[]){contour->points[i].x, contour->points[i].y, 0}, vertex);
    g_array_append_val(self->unmet, edge);
  }
  gluTessEndContour(glu);
}

static int
compare_edges(gconstpointer first, gconstpointer second)
{
  const OstEdge *a = first, *b = second;
  guint64 key_a = (guint64)MIN(a->from, a->to) << 32 | MAX(a->from, a->to);
  guint64 key_b = (guint64)MIN(b->from, b->to) << 32 | MAX(b->from, b->to);

  return (key_a > key_b) - (key_a < key_b);
}

/* GLU merges points that coincide in the plane, which leaves cracks. They are what remains of the
 * unmet edges once opposite ones cancel, and are closed with fans. */
static void
mend_cracks(Tessellation *self)
{
  OstEdge *edges = (OstEdge *)self->unmet->data;
  guint n = 0;

  g_array_sort(self->unmet, compare_edges);
  for (guint i = 0; i < self->unmet->len; i++)
    if (n > 0 && edges[n - 1].from == edges[i].to && edges[n - 1].to == edges[i].from)
      n--;
    else
      edges[n++] = edges[i];
  g_autoptr(GPtrArray) cracks = ost_loops_find(self->mesh, g_array_set_size(self->unmet, n), FALSE);

  for (guint i = 0; i < cracks->len; i++) {
    const GArray *crack = cracks->pdata[i];
    guint32 *v = (guint32 *)crack->data;

    for (guint k = 2; k < crack->len; k++)
      if (v[0] != v[k - 1] && v[0] != v[k])
        g_array_append_vals(self->caps, &(OstTriangle){{v[0], v[k - 1], v[k]}}, 1);
  }
}

static void
tessellate(Tessellation *self, const Contour *contours, int n)
{
  GLUtesselator *glu = gluNewTess();

  gluTessProperty(glu, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_POSITIVE);
  gluTessCallback(glu, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)on_vertex);
  gluTessCallback(glu, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)on_combine);
  gluTessCallback(glu, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)on_edge_flag);
  for (int i = 0; i < n; i++) {
    if (contours[i].hole_of >= 0)
      continue;
    gluTessNormal(glu, 0, 0, contours[i].area < 0 ? -1 : 1);
    gluTessBeginPolygon(glu, self);
    for (int k = i; k < n; k++)
      if (k == i || contours[k].hole_of == i)
        add_contour(self, glu, &contours[k],
                    k != i && (contours[k].area < 0) == (contours[i].area < 0));
    gluTessEndPolygon(glu);
  }
  gluDeleteTess(glu);
}

void
ost_cap_section(OstMesh *mesh, const GArray *edges, OstVec3 normal)
{
  g_autoptr(GPtrArray) loops = ost_loops_find(mesh, edges, TRUE);
  g_autoptr(GArray) caps = g_array_new(FALSE, FALSE, sizeof(OstTriangle));
  g_autoptr(GArray) unmet = g_array_new(FALSE, FALSE, sizeof(OstEdge));
  Tessellation tessellation = {mesh, caps, ost_mat3_frame(normal), .unmet = unmet};
  int n = MIN(loops->len, MOST_LOOPS);
  g_autofree Contour *contours = g_new(Contour, n);
  g_autofree float *keys = g_new(float, loops->len);

  if (n == 0)
    return;
  for (guint i = 0; i < loops->len; i++)
    keys[i] = -fabsf(ost_dot(ost_loop_area(mesh, loops->pdata[i]), normal));
  g_autofree guint *order = ost_sort_order(keys, loops->len);

  for (int i = 0; i < n; i++) {
    const GArray *loop = loops->pdata[order[i]];
    OstVec3 *points = g_new(OstVec3, loop->len);

    for (guint k = 0; k < loop->len; k++)
      points[k] = ost_mat3_apply(tessellation.frame, mesh->positions[ost_loop_vertex(loop, k)]);
    contours[i] = (Contour){loop, points, ost_dot(ost_loop_area(mesh, loop), normal)};
    contours[i].hole_of = find_outer(contours, i);
  }
  tessellate(&tessellation, contours, n);
  mend_cracks(&tessellation);
  ost_mesh_add_caps(mesh, caps);
  for (int i = 0; i < n; i++)
    g_free(contours[i].points);
}
