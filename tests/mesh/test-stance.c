#include "base/random.h"
#include "mesh/stance.h"
#include "support/solids.h"
#include "synthetic/synthetic.h"

/* Tumbles a standing mesh, and returns the rotation that is left once it has been stood up. */
static OstMat3
assert_stands_again(OstMesh *mesh, OstRandom *random)
{
  float scale = powf(10, ost_random_range(random, -3, 2));
  OstPose tumble = {ost_random_rotation(random), scale, {300 * scale, 0, -70 * scale}};
  OstVec3 low, high;

  ost_mesh_transform(mesh, &tumble);
  OstPose stance = ost_stance_find(mesh);
  OstMat3 left = ost_mat3_mul(stance.rotation, tumble.rotation);

  ost_mesh_transform(mesh, &stance);
  ost_mesh_bounds(mesh, &low, &high);
  g_assert_cmpfloat(left.z.z, >, cosf(5 * OST_PI / 180));
  g_assert_cmpfloat_with_epsilon(low.z / high.z, 0, 1e-3);
  return left;
}

static void
test_every_form(void)
{
  OstRandom random = {1};

  for (guint i = 0; i < 2 * ost_synthetic_n_forms(); i++) {
    const char *const sided[] = {"Amphora", "Kylix", "Kantharos", "Oinochoe", "Effigy", NULL};
    g_autoptr(OstMesh) vessel = ost_synthetic_vessel(i / 2, i, 48);

    g_test_message("%s", ost_synthetic_form_name(i / 2));
    OstMat3 left = assert_stands_again(vessel, &random);

    if (g_strv_contains(sided, ost_synthetic_form_name(i / 2)))
      g_assert_cmpfloat(fabsf(left.x.x), >, cosf(15 * OST_PI / 180));
  }
}

static void
test_single_skins(void)
{
  static const float skins[][5][2] = {
      {{0, 0}, {3, 0}, {6, 1}, {8, 3}, {9, 5}},        /* a bowl */
      {{0, 0}, {2, 0}, {5, 9}, {1, 11}, {1, 13}},      /* a top-heavy bottle */
      {{4, 0}, {0.3F, 1}, {0.3F, 5}, {4, 7}, {5, 12}}, /* a goblet with a hollow foot */
      {{0, 0}, {4, 0}, {4, 8}, {1, 12}, {0, 16}},      /* a stoppered bottle */
  };
  OstRandom random = {2};

  for (guint i = 0; i < G_N_ELEMENTS(skins); i++) {
    g_autoptr(OstMesh) skin = test_revolve(skins[i], 5, 48);

    assert_stands_again(skin, &random);
  }
}

static void
test_cloud(void)
{
  g_autoptr(OstMesh) cloud = ost_synthetic_vessel(0, 0, OST_SYNTHETIC_SIDES);

  cloud->n_triangles = 0;
  assert_stands_again(cloud, &(OstRandom){3});
}

static void
test_degenerate(void)
{
  for (guint n = 0; n <= 3; n++) {
    g_autoptr(OstMesh) mesh = ost_mesh_new(n, n / 3);

    for (guint i = 0; i < n; i++)
      mesh->positions[i] = (OstVec3){i, i * i, 1};
    if (n == 3)
      mesh->triangles[0] = (OstTriangle){{0, 1, 2}};
    OstPose pose = ost_stance_find(mesh);

    g_assert_cmpfloat_with_epsilon(
        ost_dot(ost_cross(pose.rotation.x, pose.rotation.y), pose.rotation.z), 1, 1e-4);
    g_assert_true(isfinite(ost_length(pose.translation)));
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stance/every-form", test_every_form);
  g_test_add_func("/stance/single-skins", test_single_skins);
  g_test_add_func("/stance/cloud", test_cloud);
  g_test_add_func("/stance/degenerate", test_degenerate);
  return g_test_run();
}
