#include "mesh/clean.h"

#include "mesh/specks.h"
#include "mesh/weld.h"

#include <meshoptimizer.h>

/* Keeps the first of the triangles on the same three vertices, if it has an area. */
static guint
mark_sound_triangles(const OstMesh *mesh, guint8 *keep)
{
  guint n = mesh->n_triangles, n_distinct = 0, n_kept = 0;
  g_autofree OstTriangle *sorted = g_new(OstTriangle, n);
  g_autofree guint32 *numbers = g_new(guint32, n);

  for (guint t = 0; t < n; t++) {
    const guint32 *v = mesh->triangles[t].v;
    guint32 low = MIN(v[0], MIN(v[1], v[2])), high = MAX(v[0], MAX(v[1], v[2]));

    sorted[t] = (OstTriangle){{low, v[0] ^ v[1] ^ v[2] ^ low ^ high, high}};
  }
  meshopt_generateVertexRemap(numbers, NULL, n, sorted, n, sizeof *sorted);
  for (guint t = 0; t < n; t++) {
    OstVec3 cross = ost_mesh_triangle_cross(mesh, t);
    gboolean is_first = numbers[t] == n_distinct;

    n_distinct += is_first;
    n_kept += keep[t] = is_first && ost_dot(cross, cross) > 0;
  }
  return n_kept;
}

OstMesh *
ost_mesh_clean(const OstMesh *mesh)
{
  g_autoptr(OstMesh) welded = ost_mesh_weld(mesh);
  g_autofree guint8 *keep = g_malloc(MAX(welded->n_triangles, welded->n_vertices) + 1);

  if (welded->n_triangles == 0 || mark_sound_triangles(welded, keep) == 0) {
    welded->n_triangles = welded->n_caps = 0;
    memset(keep, TRUE, welded->n_vertices);
  }
  ost_mesh_find_specks(welded, keep);
  return ost_mesh_select(welded, keep);
}
