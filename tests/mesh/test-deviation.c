#include "base/random.h"
#include "mesh/deviation.h"
#include "support/solids.h"

static void
test_deviation(void)
{
  g_autoptr(OstMesh) vessel = test_sphere(1, 96);
  g_autoptr(OstMesh) points = ost_mesh_new(3000, 0);
  OstRandom random = {3};
  OstPose seat = {ost_random_rotation(&random), 2};

  for (guint i = 0; i < points->n_vertices; i++)
    points->positions[i] =
        ost_scale(ost_random_direction(&random), ost_random_range(&random, 0.4F, 0.7F));
  g_autofree float *deviations = ost_mesh_deviation(points, &seat, vessel);

  for (guint i = 0; i < points->n_vertices; i++)
    g_assert_cmpfloat_with_epsilon(deviations[i], 2 * ost_length(points->positions[i]) - 1, 0.002);
}

/* Triangles of a third of a millimetre, stored in metres. */
static void
test_pick(void)
{
  const float radius = 0.005F;
  g_autoptr(OstMesh) sphere = test_sphere(radius, 96);
  OstRandom random = {4};
  OstVec3 hit;

  for (guint i = 0; i < 30; i++) {
    OstVec3 out = ost_random_direction(&random), eye = ost_scale(out, 9 * radius);

    g_assert_true(ost_mesh_pick(sphere, eye, ost_scale(out, -1), 0, &hit));
    g_assert_cmpfloat(ost_distance(hit, ost_scale(out, radius)), <, 0.003F * radius);
    g_assert_false(ost_mesh_pick(sphere, eye, out, 0, &hit));
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/deviation/sphere", test_deviation);
  g_test_add_func("/deviation/pick", test_pick);
  return g_test_run();
}
