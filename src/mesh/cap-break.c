/* Break faces. A break is a narrow band, bounded by the loops of the outer and inner faces, or by
 * one loop that turns back at the rim. Two loops are made one by a bridge, and a loop is filled by
 * the strip of triangles whose rungs are shortest in sum, found by dynamic programming. */
#include "mesh/cap.h"

#include "mesh/loops.h"

/* The table of choices has a byte for each pair of vertices. */
#define MOST_VERTICES 10000

/* Finding mates is quadratic. A cut with more loops than this runs through debris, not a wall. */
#define MOST_LOOPS 256

/* Loops are compared at this many points. */
#define N_PROBES 16

/* Seen along the cut, a loop round a single skin encloses all of the piece's surface, and one round
 * a break next to none of it. */
#define MOST_ENCLOSED 0.25F

static OstVec3
point_at(const OstMesh *mesh, const GArray *loop, guint i)
{
  return mesh->positions[ost_loop_vertex(loop, i)];
}

/* cost(i, span) = |p[i] - p[i + span]| + min(cost(i + 1, span - 1), cost(i, span - 1)) */
static void
fill_with_strip(const OstMesh *mesh, const GArray *loop, GArray *caps)
{
  guint n = loop->len, first = 0;

  if (n < 3 || n > MOST_VERTICES)
    return;
  g_autofree guint8 *drops_first = g_new(guint8, (gsize)n * n);
  g_autofree float *cost = g_new0(float, n + 1);
  g_autofree OstVec3 *points = g_new(OstVec3, 2 * n);

  for (guint i = 0; i < 2 * n; i++)
    points[i] = point_at(mesh, loop, i);
  for (guint span = 2; span < n; span++) {
    cost[n] = cost[0];
    for (guint i = 0; i < n; i++) {
      drops_first[span * n + i] = cost[i + 1] < cost[i];
      cost[i] = MIN(cost[i], cost[i + 1]) + ost_distance(points[i], points[i + span]);
    }
  }
  for (guint i = 1; i < n; i++)
    if (cost[i] < cost[first])
      first = i;
  for (guint span = n - 1; span >= 2; span--) {
    gboolean drop = drops_first[span * n + first % n];
    guint32 a = ost_loop_vertex(loop, first), c = ost_loop_vertex(loop, first + span);
    guint32 b = ost_loop_vertex(loop, drop ? first + 1 : first + span - 1);

    if (a != b && b != c && c != a)
      g_array_append_vals(caps, &(OstTriangle){{a, b, c}}, 1);
    first += drop;
  }
}

static guint
nearest_on(const OstMesh *mesh, const GArray *loop, OstVec3 p)
{
  guint nearest = 0;

  for (guint i = 1; i < loop->len; i++)
    if (ost_distance(point_at(mesh, loop, i), p) < ost_distance(point_at(mesh, loop, nearest), p))
      nearest = i;
  return nearest;
}

/* The mean distance from one loop to another. */
static float
gap_to(const OstMesh *mesh, const GArray *from, const GArray *to)
{
  float sum = 0;

  for (guint k = 0; k < N_PROBES; k++) {
    OstVec3 p = point_at(mesh, from, k * from->len / N_PROBES);

    sum += ost_distance(p, point_at(mesh, to, nearest_on(mesh, to, p)));
  }
  return sum / N_PROBES;
}

/* The later loop that bounds the same break as the first does, or 0. It runs the other way. */
static guint
find_mate(const OstMesh *mesh, const GPtrArray *loops)
{
  const GArray *loop = loops->pdata[0];
  OstVec3 area = ost_loop_area(mesh, loop);
  float least = INFINITY;
  guint mate = 0;

  for (guint i = 1; i < loops->len; i++) {
    const GArray *other = loops->pdata[i];

    if (ost_dot(area, ost_loop_area(mesh, other)) >= 0)
      continue;
    float there = gap_to(mesh, loop, other), back = gap_to(mesh, other, loop);
    float gap = MAX(there, back);

    /* Two ends of a handle are further apart than they are wide; the faces of a wall are not. */
    if (gap < least && gap * gap < ost_length(area)) {
      least = gap;
      mate = i;
    }
  }
  return mate;
}

/* Goes on from the end of a loop to the nearest point of another, round that, and back. */
static void
bridge(const OstMesh *mesh, GArray *loop, const GArray *other)
{
  guint32 first = ost_loop_vertex(loop, 0);
  guint start = nearest_on(mesh, other, mesh->positions[first]);

  g_array_append_val(loop, first);
  for (guint i = 0; i <= other->len; i++)
    g_array_append_vals(loop, &(guint32){ost_loop_vertex(other, start + i)}, 1);
}

void
ost_cap_break(OstMesh *mesh, const GArray *edges, OstVec3 direction)
{
  g_autoptr(GPtrArray) loops = ost_loops_find(mesh, edges, FALSE);
  g_autoptr(GArray) caps = g_array_new(FALSE, FALSE, sizeof(OstTriangle));
  float seen = 0;

  if (loops->len > MOST_LOOPS)
    return;
  for (guint t = 0; t < mesh->n_triangles; t++)
    seen += fabsf(ost_dot(ost_mesh_triangle_cross(mesh, t), direction)) / 2;
  for (; loops->len > 0; g_ptr_array_remove_index_fast(loops, 0)) {
    GArray *loop = loops->pdata[0];
    guint mate = find_mate(mesh, loops);

    if (mate) {
      bridge(mesh, loop, loops->pdata[mate]);
      g_ptr_array_remove_index_fast(loops, mate);
    }
    if (mate || fabsf(ost_dot(ost_loop_area(mesh, loop), direction)) < MOST_ENCLOSED * seen)
      fill_with_strip(mesh, loop, caps);
  }
  ost_mesh_add_caps(mesh, caps);
}
