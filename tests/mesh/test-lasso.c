#include "mesh/lasso.h"
#include "support/closed.h"
#include "support/solids.h"

/* A cup of radius 10 with a wall of 1, in few and large triangles. Its first three points are the
 * outer skin. */
static const float cup[][2] = {{0, 0}, {10, 0}, {10, 20}, {9, 20}, {9, 1}, {0, 1}};

/* Lassoes a square, looking along y. */
static OstMesh *
lasso_square(const OstMesh *mesh, float x, float z, float half, gboolean cap)
{
  OstVec3 outline[] = {{x - half, 0, z - half},
                       {x + half, 7, z - half},
                       {x + half, 0, z + half},
                       {x - half, -30, z + half}};

  return ost_mesh_lasso(mesh, outline, G_N_ELEMENTS(outline), (OstVec3){0, 1, 0}, cap);
}

static float
deepest(const OstMesh *mesh)
{
  OstVec3 low, high;

  ost_mesh_bounds(mesh, &low, &high);
  return high.y;
}

static void
test_walled(void)
{
  static const struct {
    float x, z, volume, deepest;
  } cases[] = {
      {0, 10, 36.6F, -8},   /* a body sherd */
      {0, 20, 18.3F, -8},   /* a rim sherd */
      {9, 10, 50.5F, 0.1F}, /* past the silhouette */
  };
  g_autoptr(OstMesh) mesh = test_revolve(cup, G_N_ELEMENTS(cup), 64);

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(OstMesh) sherd = lasso_square(mesh, cases[i].x, cases[i].z, 3, TRUE);
    g_autoptr(OstMesh) open = lasso_square(mesh, cases[i].x, cases[i].z, 3, FALSE);

    g_assert_cmpuint(test_open_edges(sherd), ==, 0);
    g_assert_cmpfloat_with_epsilon(test_volume(sherd) / cases[i].volume, 1, 0.02);
    g_assert_cmpfloat(deepest(sherd), <, cases[i].deepest);
    g_assert_cmpuint(open->n_triangles, ==, sherd->n_triangles - sherd->n_caps);
  }
}

static void
test_single_skin(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(cup, 3, 64);
  g_autoptr(OstMesh) sherd = lasso_square(mesh, 0, 10, 3, TRUE);

  g_assert_cmpuint(sherd->n_caps, ==, 0);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(sherd), 6 * 20 * asin(0.3), 0.2);
  g_assert_cmpfloat(deepest(sherd), <, -9);
}

static void
test_cloud(void)
{
  g_autoptr(OstMesh) cloud = ost_mesh_new(20000, 0);
  guint inside = 0;

  for (guint i = 0; i < cloud->n_vertices; i++) {
    OstVec3 p = cloud->positions[i] = ost_spiral_direction(i, cloud->n_vertices);

    inside += p.y < 0 && fabsf(p.x) < 0.4F && fabsf(p.z) < 0.4F;
  }
  g_autoptr(OstMesh) sherd = lasso_square(cloud, 0, 0, 0.4F, TRUE);

  g_assert_cmpuint(sherd->n_vertices, ==, inside);
  g_assert_cmpfloat(deepest(sherd), <, 0);
}

static void
test_nothing_inside(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(cup, G_N_ELEMENTS(cup), 64);
  g_autoptr(OstMesh) beside = lasso_square(mesh, 30, 10, 3, TRUE);
  g_autoptr(OstMesh) dot = lasso_square(mesh, 0, 10, 0, TRUE);
  g_autoptr(OstMesh) none = ost_mesh_lasso(mesh, NULL, 0, (OstVec3){0, 1, 0}, TRUE);

  g_assert_cmpuint(beside->n_vertices + dot->n_vertices + none->n_vertices, ==, 0);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/lasso/walled", test_walled);
  g_test_add_func("/lasso/single-skin", test_single_skin);
  g_test_add_func("/lasso/cloud", test_cloud);
  g_test_add_func("/lasso/nothing-inside", test_nothing_inside);
  return g_test_run();
}
