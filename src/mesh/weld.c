#include "mesh/weld.h"

#include <meshoptimizer.h>

#define UNUSED G_MAXUINT32

/* A mesh with the vertices that `remap` numbers, in rising order of their first use, and with
 * room for the triangles. */
static OstMesh *
gather_vertices(const OstMesh *mesh, const guint32 *remap, guint n_vertices, guint n_triangles)
{
  OstMesh *result = ost_mesh_new(n_vertices, n_triangles);
  guint next = 0;

  memcpy(result->origin, mesh->origin, sizeof mesh->origin);
  result->unit = mesh->unit;
  result->normals = mesh->normals ? g_new(OstVec3, n_vertices) : NULL;
  result->colours = mesh->colours ? g_new(OstColour, n_vertices) : NULL;
  result->texturing = mesh->texturing ? g_new(OstTexturing, n_triangles) : NULL;
  result->textures = mesh->textures ? g_ptr_array_ref(mesh->textures) : NULL;
  for (guint i = 0; i < mesh->n_vertices; i++) {
    if (remap[i] != next)
      continue;
    result->positions[next] = mesh->positions[i];
    if (result->normals)
      result->normals[next] = mesh->normals[i];
    if (result->colours)
      result->colours[next] = mesh->colours[i];
    next++;
  }
  return result;
}

/* `keep` is NULL for all. */
static void
gather_triangles(OstMesh *result, const OstMesh *mesh, const guint32 *remap, const guint8 *keep)
{
  for (guint t = 0, next = 0; t < mesh->n_triangles; t++) {
    const guint32 *v = mesh->triangles[t].v;

    if (keep && !keep[t])
      continue;
    if (result->texturing)
      result->texturing[next] = mesh->texturing[t];
    result->triangles[next++] = (OstTriangle){{remap[v[0]], remap[v[1]], remap[v[2]]}};
    result->n_caps += t >= mesh->n_triangles - mesh->n_caps;
  }
}

OstMesh *
ost_mesh_weld(const OstMesh *mesh)
{
  guint n = mesh->n_vertices;
  g_autofree guint32 *remap = g_new(guint32, n);
  OstVec3 *keys = g_new(OstVec3, n);

  /* Positions are compared by their bits, and adding 0 turns -0 into 0. */
  for (guint i = 0; i < n; i++)
    keys[i] = ost_add(mesh->positions[i], (OstVec3){});
  guint n_distinct = n ? meshopt_generateVertexRemap(remap, NULL, n, keys, n, sizeof *keys) : 0;

  g_free(keys);
  OstMesh *result = gather_vertices(mesh, remap, n_distinct, mesh->n_triangles);

  gather_triangles(result, mesh, remap, NULL);
  return result;
}

OstMesh *
ost_mesh_select(const OstMesh *mesh, const guint8 *keep)
{
  g_autofree guint32 *remap = g_new0(guint32, mesh->n_vertices);
  guint n_vertices = 0, n_triangles = 0;

  for (guint t = 0; t < mesh->n_triangles; t++)
    if (keep[t]) {
      const guint32 *v = mesh->triangles[t].v;

      remap[v[0]] = remap[v[1]] = remap[v[2]] = TRUE;
      n_triangles++;
    }
  for (guint i = 0; i < mesh->n_vertices; i++)
    remap[i] = (mesh->n_triangles ? remap[i] : keep[i]) ? n_vertices++ : UNUSED;
  OstMesh *result = gather_vertices(mesh, remap, n_vertices, n_triangles);

  gather_triangles(result, mesh, remap, keep);
  return result;
}
