/* The measures and their intervals, on cases worked by hand. */
#include "base/random.h"
#include "evaluation/estimate.h"
#include "evaluation/measures.h"

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-4)

/* Four relevant models among 50, at the ranks 2, 4, 8 and 40. */
static void
test_class_measures(void)
{
  OstScores scores = ost_scores_compute(&(OstRelevance){50, 4, (guint[]){2, 4, 8, 40}});

  assert_near(scores.value[OST_MEASURE_NN], 0);
  assert_near(scores.value[OST_MEASURE_FT], 2 / 4.0);
  assert_near(scores.value[OST_MEASURE_ST], 3 / 4.0);
  /* Precision 3/32 and recall 3/4. */
  assert_near(scores.value[OST_MEASURE_E], 2 / (32 / 3.0 + 4 / 3.0));
  assert_near(scores.value[OST_MEASURE_DCG], (1 + 0.5 + 0.33333 + 0.18790) / (2 + 0.63093 + 0.5));
  assert_near(scores.value[OST_MEASURE_AP], (0.5 + 0.5 + 0.375 + 0.1) / 4);
  g_assert_true(isnan(scores.value[OST_MEASURE_TOP1]));

  /* The hits lie at the recalls 5/20, 10/20, 15/20 and 1. */
  g_assert_true(isnan(scores.precision[3]));
  assert_near(scores.precision[4], 0.5);
  assert_near(scores.precision[11], 0.5 - 0.4 * 0.125);
  assert_near(scores.precision[14], 0.375);
  assert_near(scores.precision[19], 0.1);
}

static void
test_perfect(void)
{
  OstScores scores = ost_scores_compute(&(OstRelevance){100, 3, (guint[]){1, 2, 3}, 1, 1});

  for (guint m = 0; m < OST_N_MEASURES; m++)
    assert_near(scores.value[m], m == OST_MEASURE_E ? 6 / 35.0 : 1);
}

static void
test_source(void)
{
  OstScores tenth = ost_scores_compute(&(OstRelevance){50, .n_sources = 1, .source_rank = 10});
  OstScores later = ost_scores_compute(&(OstRelevance){50, .n_sources = 1, .source_rank = 11});
  OstScores few = ost_scores_compute(&(OstRelevance){3, .n_sources = 1, .source_rank = 3});

  assert_near(tenth.value[OST_MEASURE_TOP1], 0);
  assert_near(tenth.value[OST_MEASURE_TOP10], 1);
  assert_near(later.value[OST_MEASURE_TOP10], 0);
  assert_near(tenth.chance[OST_MEASURE_TOP10], 0.2);
  assert_near(few.chance[OST_MEASURE_TOP10], 1);
  g_assert_true(isnan(tenth.value[OST_MEASURE_FT]));
}

/* Chance is the mean over every way to place three relevant models, which are also the sources. */
static void
test_chance(gconstpointer data)
{
  guint n = GPOINTER_TO_UINT(data), ways = 0;
  double sums[OST_N_MEASURES] = {}, precisions[OST_RECALL_LEVELS] = {};
  OstScores scores = {};

  for (guint a = 1; a <= n; a++)
    for (guint b = a + 1; b <= n; b++)
      for (guint c = b + 1; c <= n; c++, ways++) {
        scores = ost_scores_compute(&(OstRelevance){n, 3, (guint[]){a, b, c}, 3, a});
        for (guint m = 0; m < OST_N_MEASURES; m++)
          sums[m] += scores.value[m];
        for (guint level = 0; level < OST_RECALL_LEVELS; level++)
          precisions[level] += scores.precision[level];
      }
  for (guint m = 0; m < OST_N_MEASURES; m++)
    assert_near(scores.chance[m], sums[m] / ways);
  for (guint level = OST_RECALL_LEVELS / 3; level < OST_RECALL_LEVELS; level++)
    assert_near(scores.chance_precision[level], precisions[level] / ways);
}

/* Wilson's interval for 8 of 10 is 0.4902 to 0.9433, and for 10 of 10 starts at 10 / 13.8415. */
static void
test_wilson(void)
{
  float scores[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, NAN, 0, 0};
  OstEstimate most = ost_estimate(scores + 2, NULL, 11, 0), all = ost_estimate(scores, NULL, 10, 0);

  g_assert_cmpuint(most.n, ==, 10);
  assert_near(most.mean, 0.8);
  assert_near(most.low, 0.4902);
  assert_near(most.high, 0.9433);
  assert_near(all.low, 0.7225);
  assert_near(all.high, 1);
  g_assert_true(isnan(ost_estimate(scores + 10, NULL, 1, 0).mean));
}

static void
test_over_classes(void)
{
  float scores[] = {1, 1, 1, 0, NAN};
  guint classes[] = {0, 0, 0, 2, 1};

  assert_near(ost_estimate(scores, NULL, 5, 0).mean, 0.75);
  assert_near(ost_estimate(scores, classes, 5, 3).mean, 0.5);
}

/* The square of a uniform number is skewed, and has the mean 1/3. */
static void
test_coverage(void)
{
  OstRandom random = {5};
  float scores[30];
  guint covered = 0;

  for (guint round = 0; round < 2000; round++) {
    for (guint i = 0; i < G_N_ELEMENTS(scores); i++)
      scores[i] = powf(ost_random_range(&random, 0, 1), 2);
    OstEstimate estimate = ost_estimate(scores, NULL, G_N_ELEMENTS(scores), 0);

    covered += estimate.low <= 1 / 3.0 && estimate.high >= 1 / 3.0;
  }
  g_assert_cmpfloat_with_epsilon(covered / 2000.0, 0.95, 0.02);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/measures/class", test_class_measures);
  g_test_add_func("/measures/perfect", test_perfect);
  g_test_add_func("/measures/source", test_source);
  g_test_add_data_func("/measures/chance/5", GUINT_TO_POINTER(5), test_chance);
  g_test_add_data_func("/measures/chance/40", GUINT_TO_POINTER(40), test_chance);
  g_test_add_func("/estimate/wilson", test_wilson);
  g_test_add_func("/estimate/over-classes", test_over_classes);
  g_test_add_func("/estimate/coverage", test_coverage);
  return g_test_run();
}
