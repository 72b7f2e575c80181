/* ostrakon-cli evaluate, as scripts use it. */
#include "support/command.h"
#include "support/scratch.h"

#define N_VESSELS 6

static void
write_collection(void)
{
  for (guint i = 0; i < N_VESSELS; i++) {
    g_autofree char *name = g_strdup_printf("pots/%s/%u.ply", i % 2 ? "Jar" : "=Cup, tall", i);

    test_scratch_vessel(name, i);
  }
}

static void
test_usage(void)
{
  const char *const wrong[] = {
      "--protocol guess",
      "--protocol queries",
      "--protocol whole --queries q",
      "--protocol whole --upright",
      "--protocol slices --matrix a.matrix",
      "--method fit,panorama --matrix a.matrix",
      "--truth a.csv",
      "--keep 25",
      "--count 0",
      "--seed -1",
      "--average all",
      "--plot a.gif",
  };

  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autofree char *line = g_strconcat("evaluate pots ", wrong[i], NULL);

    test_run(2, line);
  }
}

/* Each vessel has two of its class among five others. */
static void
test_whole(void)
{
  write_collection();
  test_run(0, "evaluate pots --protocol whole --format json --matrix fit.matrix");
  double gain = test_look_up_number("$.DCG");

  g_assert_cmpfloat(gain, >, 0.4);
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$.E"), 4 / 34.0, 1e-6);
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$.methods[0].over_queries.FT.chance"), 0.4,
                                 1e-6);
  g_assert_cmpstr(test_look_up("$.top1"), ==, "null");

  test_run(0, "evaluate pots --score fit.matrix --format json");
  g_assert_cmpstr(test_look_up("$.methods[*].name"), ==, "\"fit.matrix\"");
  g_assert_cmpfloat(test_look_up_number("$.DCG"), ==, gain);

  test_run(0, "evaluate pots --score fit.matrix --format csv");
  test_assert_has(test_out, "fit.matrix,whole,\"'=Cup, tall\",queries,NN,3,");
  test_run(2, "evaluate pots --matrix pots/Jar/1.ply");
}

static void
test_slices_and_queries(void)
{
  write_collection();
  test_run(0, "evaluate pots --count 2 --keep 0.4 --method fit,panorama --set words=20 "
              "--per-class --worst 1 --plot curves.pdf --confusion classes.png");
  test_assert_has(test_out, "slice-40-00");
  g_assert_true(g_file_test(test_scratch("curves.pdf"), G_FILE_TEST_EXISTS));
  g_assert_true(g_file_test(test_scratch("classes.png"), G_FILE_TEST_EXISTS));

  test_run(0, "evaluate pots --count 4 --keep 0.4 --no-cap --save-queries cut");
  test_scratch_write("cut/slice-40/slice-40-003.ply", "ply\n");
  test_run(1, "evaluate pots --queries cut --format json");
  test_assert_has(test_err, "slice-40-003.ply");
  g_assert_cmpfloat(test_look_up_number("$.n"), ==, 3);
  g_assert_cmpfloat(test_look_up_number("$.top1"), ==, 1);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/evaluate/usage", test_usage);
  test_add("/evaluate/whole", test_whole);
  test_add("/evaluate/slices-and-queries", test_slices_and_queries);
  return g_test_run();
}
