#include "support/closed.h"

guint
test_open_edges(const OstMesh *mesh)
{
  g_autoptr(GHashTable) balances = g_hash_table_new(NULL, NULL);

  for (guint t = 0; t < mesh->n_triangles; t++)
    for (int k = 0; k < 3; k++) {
      gsize a = mesh->triangles[t].v[k], b = mesh->triangles[t].v[(k + 1) % 3];
      gpointer edge = GSIZE_TO_POINTER(MIN(a, b) * mesh->n_vertices + MAX(a, b));
      int balance = GPOINTER_TO_INT(g_hash_table_lookup(balances, edge)) + (a < b ? 1 : -1);

      if (balance)
        g_hash_table_insert(balances, edge, GINT_TO_POINTER(balance));
      else
        g_hash_table_remove(balances, edge);
    }
  return g_hash_table_size(balances);
}

double
test_volume(const OstMesh *mesh)
{
  double sum = 0;

  for (guint t = 0; t < mesh->n_triangles; t++)
    sum += ost_dot(ost_mesh_triangle_centre(mesh, t), ost_mesh_triangle_cross(mesh, t));
  return sum / 6;
}
