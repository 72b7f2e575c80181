#include "collection/vocabulary.h"
#include "support/scratch.h"

static void
assert_falling(const OstWordUsers *list)
{
  for (guint i = 1; i < list->n; i++)
    g_assert_cmpfloat(list->users[i - 1].share, >=, list->users[i].share);
}

static void
test_vocabulary(gconstpointer name)
{
  const OstMethod *method = ost_method_find(name, NULL);
  OstParams params = ost_params_default(method->params);
  float total = 0;

  test_scratch_vessel("pots/a/0.ply", 0);
  test_scratch_vessel("pots/b/1.ply", 1);
  test_scratch_vessel("pots/2.ply", 2);
  if (ost_params_find(&params, "views") >= 0)
    g_assert_true(ost_params_assign(&params, "views=6", NULL));

  g_autoptr(OstCollection) collection = ost_collection_open(test_scratch("pots"), NULL, NULL, NULL);
  g_autoptr(OstSearcher) searcher = ost_searcher_new(collection, method, &params, NULL, NULL);
  g_autoptr(OstVocabulary) vocabulary =
      ost_vocabulary_new(searcher, searcher->members[0], NULL, NULL);
  g_autofree guint *order = ost_vocabulary_order(vocabulary);

  for (guint w = 0; w < vocabulary->n_words; w++) {
    const OstWord *word = &vocabulary->words[w];
    float mean = 0;

    total += word->share;
    g_assert_cmpfloat(word->share, <=, vocabulary->words[order[0]].share);
    g_assert_cmpint(word->n_patches > 0, ==, word->share > 0);
    for (guint i = 1; i < word->n_patches; i++)
      g_assert_cmpfloat(word->errors[i - 1], <=, word->errors[i]);
    assert_falling(&word->members);
    assert_falling(&word->classes);
    g_assert_cmpuint(word->classes.n, <=, 2);
    for (guint i = 0; i < word->members.n; i++)
      mean += word->members.users[i].share / 3;
    g_assert_cmpfloat_with_epsilon(mean, method->count_words ? word->share : 0, 1e-6);
  }
  g_assert_cmpfloat_with_epsilon(total, 1, 1e-4);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add_data("/vocabulary/shared", "panorama", test_vocabulary);
  test_add_data("/vocabulary/own", "bf-sift-local", test_vocabulary);
  return g_test_run();
}
