#include "support/closed.h"
#include "synthetic/synthetic.h"

static void
test_vessels_are_solids(void)
{
  g_assert_cmpuint(ost_synthetic_n_forms(), >=, 12);
  for (guint i = 0; i < 8 * ost_synthetic_n_forms(); i++) {
    g_autoptr(OstMesh) vessel = ost_synthetic_vessel(i / 8, i * 7919, 16 + i % 8 * 3);
    double wall = 2 * test_volume(vessel) / ost_mesh_area(vessel);
    OstVec3 low, high;

    ost_mesh_bounds(vessel, &low, &high);
    g_assert_cmpuint(test_open_edges(vessel), ==, 0);
    g_assert_cmpfloat(vessel->unit.metres, ==, 0.001);
    g_assert_cmpfloat(low.z, ==, 0);
    g_assert_true(high.z > 60 && high.z < 1000);
    g_assert_true(wall > 2.5 && wall < 16);
  }
}

static void
test_seed_alone_sets_the_shape(void)
{
  g_autoptr(OstMesh) first = ost_synthetic_vessel(0, 5, 48);
  g_autoptr(OstMesh) again = ost_synthetic_vessel(0, 5, 48);
  g_autoptr(OstMesh) finer = ost_synthetic_vessel(0, 5, 96);
  g_autoptr(OstMesh) other = ost_synthetic_vessel(0, 6, 48);
  double area = ost_mesh_area(first);

  g_assert_cmpmem(first->positions, first->n_vertices * sizeof(OstVec3), again->positions,
                  again->n_vertices * sizeof(OstVec3));
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(finer) / area, 1, 0.015);
  g_assert_cmpfloat(fabs(ost_mesh_area(other) / area - 1), >, 0.015);
}

static void
test_sherds_are_solids(void)
{
  for (guint i = 0; i < 2 * ost_synthetic_n_forms(); i++) {
    g_autoptr(OstMesh) vessel = ost_synthetic_vessel(i / 2, i, 32);
    g_autoptr(OstMesh) sherd = ost_synthetic_sherd(vessel, i, 0.1F);
    double share = ost_mesh_area(sherd) / ost_mesh_area(vessel);

    g_test_message("%s %u: %.2f", ost_synthetic_form_name(i / 2), i, share);
    g_assert_cmpuint(sherd->n_caps, ==, 0);
    g_assert_cmpuint(test_open_edges(sherd), ==, 0);
    g_assert_cmpfloat(test_volume(sherd), >, 0);
    g_assert_true(share > 0.03 && share < 0.25);
  }
}

static void
test_samples(void)
{
  g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guint n_sherds = 0;

  for (guint i = 0; i < ost_synthetic_n_samples(); i++) {
    char *path = ost_synthetic_sample_path(i);

    g_assert_true(g_hash_table_add(paths, path));
    if (g_str_has_prefix(path, OST_SAMPLE_SHERDS "/")) {
      g_autoptr(OstMesh) sherd = ost_synthetic_sample(i);

      g_assert_cmpuint(sherd->n_triangles, >, 1000);
      g_assert_cmpuint(test_open_edges(sherd), ==, 0);
      n_sherds++;
    }
  }
  g_assert_cmpuint(n_sherds, >=, 3);
  g_assert_cmpuint(ost_synthetic_n_samples() - n_sherds, >=, 120);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/synthetic/vessels-are-solids", test_vessels_are_solids);
  g_test_add_func("/synthetic/seed-alone-sets-the-shape", test_seed_alone_sets_the_shape);
  g_test_add_func("/synthetic/sherds-are-solids", test_sherds_are_solids);
  g_test_add_func("/synthetic/samples", test_samples);
  return g_test_run();
}
