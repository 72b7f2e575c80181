#include "base/random.h"
#include "mesh/axis.h"
#include "mesh/neighbours.h"
#include "support/solids.h"

#define N_SAMPLES 2000

static const float jar[][2] = {{0, 0},       {0.4F, 0},    {0.9F, 0.5F}, {1, 1},
                               {0.7F, 1.5F}, {0.3F, 1.7F}, {0.4F, 2.2F}};

static void
test_neighbours(void)
{
  OstRandom random = {1};
  OstVec3 points[500];

  for (guint i = 0; i < G_N_ELEMENTS(points); i++)
    points[i] = ost_random_direction(&random);
  g_autoptr(OstNeighbours) tree = ost_neighbours_new(points, G_N_ELEMENTS(points));

  for (guint trial = 0; trial < 50; trial++) {
    OstVec3 at = ost_scale(ost_random_direction(&random), 0.9F);
    guint found[7], nearer = 0;

    g_assert_cmpuint(ost_neighbours_find(tree, at, 7, found), ==, 7);
    for (guint i = 0; i < G_N_ELEMENTS(points); i++)
      nearer += ost_distance(points[i], at) < ost_distance(points[found[6]], at);
    g_assert_cmpuint(nearer, ==, 6);
  }
}

/* Equal slabs of a sphere have equal areas, and its normals are its positions. */
static void
test_samples(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, 96);
  g_autofree OstSample *samples = ost_mesh_sample(sphere, N_SAMPLES);
  guint in_top_quarter = 0;

  for (guint i = 0; i < 200; i++)
    in_top_quarter += samples[i].position.z > 0.5F;
  g_assert_cmpfloat_with_epsilon(in_top_quarter, 50, 5);

  g_autoptr(OstMesh) cloud = ost_mesh_new(N_SAMPLES, 0);

  for (guint i = 0; i < N_SAMPLES; i++)
    cloud->positions[i] = samples[i].position;
  g_autofree OstSample *estimated = ost_mesh_sample(cloud, N_SAMPLES + 9);

  for (guint i = 0; i < N_SAMPLES + 9; i++)
    g_assert_cmpfloat(fabsf(ost_dot(estimated[i].normal, estimated[i].position)), >, 0.95);
}

/* A third of a jar, in any pose, with one normal in five spoilt as a handle's would be. */
static void
test_piece(void)
{
  OstRandom random = {2};

  for (guint trial = 0; trial < 20; trial++) {
    g_autoptr(OstMesh) mesh = test_revolve(jar, G_N_ELEMENTS(jar), 180);
    g_autofree OstSample *samples = ost_mesh_sample(mesh, N_SAMPLES);
    OstPose pose = {ost_random_rotation(&random), ost_random_range(&random, 0.01F, 90), {3, 1, 2}};
    OstAxis axis;
    guint n = 0;

    for (guint i = 0; i < N_SAMPLES; i++)
      if (samples[i].position.x > 0.35F) {
        samples[n] = samples[i];
        if (n++ % 5 == 0)
          samples[n - 1].normal = ost_random_direction(&random);
      }
    ost_samples_transform(samples, n, &pose);
    g_assert_cmpuint(ost_axis_find(samples, n, &axis, 1), ==, 1);
    OstPose back = ost_pose_invert(&pose);
    OstVec3 point = ost_pose_apply(&back, axis.point);

    g_assert_cmpfloat(fabsf(ost_mat3_apply(back.rotation, axis.direction).z), >, 0.9995);
    g_assert_cmpfloat(hypotf(point.x, point.y), <, 0.02);
    g_assert_cmpfloat_with_epsilon(axis.support, 0.8, 0.06);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/mesh/neighbours", test_neighbours);
  g_test_add_func("/mesh/samples", test_samples);
  g_test_add_func("/mesh/axis-of-a-piece", test_piece);
  return g_test_run();
}
