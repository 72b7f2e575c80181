/* Edge e has the ends 2e and 2e + 1. Ends that meet at a vertex are paired off, whatever their
 * number, so that any surface, manifold or not, gives simple walks. */
#include "mesh/loops.h"

#define LOOSE G_MAXUINT32

/* Pairing loose ends is quadratic. A cut with more than this runs through debris, not a wall. */
#define MOST_LOOSE_ENDS 2048

static void
reverse(GArray *loop)
{
  for (guint i = 0, j = loop->len - 1; i < j; i++, j--) {
    guint32 vertex = ost_loop_vertex(loop, i);

    g_array_index(loop, guint32, i) = ost_loop_vertex(loop, j);
    g_array_index(loop, guint32, j) = vertex;
  }
}

static guint32
vertex_at(const GArray *edges, guint end)
{
  OstEdge edge = g_array_index(edges, OstEdge, end / 2);

  return end % 2 ? edge.to : edge.from;
}

/* Pairs loose ends that meet. If `in_turn`, an edge's end pairs only with another's beginning. */
static void
pair_at_vertices(const GArray *edges, guint32 *mates, gboolean in_turn)
{
  g_autoptr(GHashTable) waiting = g_hash_table_new(NULL, NULL);

  for (guint end = 0; end < 2 * edges->len; end++) {
    gsize key = 2 * (gsize)vertex_at(edges, end) + (end & in_turn);
    gpointer other;

    if (mates[end] != LOOSE)
      continue;
    if (g_hash_table_steal_extended(waiting, GSIZE_TO_POINTER(key ^ in_turn), NULL, &other)) {
      mates[end] = GPOINTER_TO_UINT(other);
      mates[mates[end]] = end;
    } else {
      g_hash_table_insert(waiting, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(end));
    }
  }
}

/* Follows nearest neighbours until two are each other's, which pairs them as taking the shortest
 * gap first would. */
static void
pair_loose_ends(const OstMesh *mesh, const GArray *edges, guint32 *mates)
{
  g_autofree guint32 *loose = g_new(guint32, 2 * edges->len);
  guint n = 0, n_chained = 0;

  for (guint end = 0; end < 2 * edges->len; end++)
    if (mates[end] == LOOSE)
      loose[n++] = end;
  if (n > MOST_LOOSE_ENDS)
    return;
  g_autofree guint32 *chain = g_new(guint32, n);

  while (n + n_chained >= 2) {
    while (n_chained < 1)
      chain[n_chained++] = loose[--n];
    OstVec3 last = mesh->positions[vertex_at(edges, chain[n_chained - 1])];
    float gap = n_chained < 2
                    ? INFINITY
                    : ost_distance(last, mesh->positions[vertex_at(edges, chain[n_chained - 2])]);
    guint nearest = n_chained < 2 ? 0 : LOOSE;

    for (guint i = 0; i < n; i++) {
      float distance = ost_distance(last, mesh->positions[vertex_at(edges, loose[i])]);

      if (distance < gap) {
        gap = distance;
        nearest = i;
      }
    }
    if (nearest == LOOSE) {
      n_chained -= 2;
      mates[chain[n_chained]] = chain[n_chained + 1];
      mates[chain[n_chained + 1]] = chain[n_chained];
    } else {
      chain[n_chained++] = loose[nearest];
      loose[nearest] = loose[--n];
    }
  }
}

/* NULL unless the walk comes back to where it began. */
static GArray *
walk(const GArray *edges, const guint32 *mates, guint first, guint8 *visited)
{
  g_autoptr(GArray) loop = g_array_new(FALSE, FALSE, sizeof(guint32));
  guint end = first;
  int forwards = 0;

  for (; end != LOOSE && !visited[end / 2]; end = mates[end ^ 1]) {
    guint32 ends[2] = {vertex_at(edges, end), vertex_at(edges, end ^ 1)};
    gboolean bridged = mates[end ^ 1] != LOOSE && vertex_at(edges, mates[end ^ 1]) != ends[1];

    visited[end / 2] = TRUE;
    forwards += end % 2 ? -1 : 1;
    g_array_append_vals(loop, ends, bridged ? 2 : 1);
  }
  if (end != first || loop->len < 3)
    return NULL;
  if (forwards < 0)
    reverse(loop);
  return g_steal_pointer(&loop);
}

GPtrArray *
ost_loops_find(const OstMesh *mesh, const GArray *edges, gboolean bridge)
{
  GPtrArray *loops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
  g_autofree guint32 *mates = g_new(guint32, 2 * edges->len);
  g_autofree guint8 *visited = g_new0(guint8, edges->len);

  for (guint end = 0; end < 2 * edges->len; end++)
    mates[end] = LOOSE;
  pair_at_vertices(edges, mates, TRUE);
  pair_at_vertices(edges, mates, FALSE);
  if (bridge)
    pair_loose_ends(mesh, edges, mates);
  for (guint e = 0; e < edges->len; e++) {
    GArray *loop = visited[e] ? NULL : walk(edges, mates, 2 * e, visited);

    if (loop)
      g_ptr_array_add(loops, loop);
  }
  return loops;
}

OstVec3
ost_loop_area(const OstMesh *mesh, const GArray *loop)
{
  OstVec3 first = mesh->positions[ost_loop_vertex(loop, 0)], twice = {};

  for (guint i = 2; i < loop->len; i++)
    twice = ost_add(twice, ost_cross(ost_sub(mesh->positions[ost_loop_vertex(loop, i - 1)], first),
                                     ost_sub(mesh->positions[ost_loop_vertex(loop, i)], first)));
  return ost_scale(twice, 0.5F);
}
