/* Lloyd's algorithm: give each feature to its nearest word, move each word to the mean of its
 * features, and repeat. It starts from features spread evenly through the set. A word that is left
 * with none starts again at a feature drawn in proportion to its squared error. All sums are of
 * whole numbers, so the result depends on nothing but the features. */
#include "features/kmeans.h"

#include "base/i18n.h"
#include "base/random.h"

/* It stops when a round takes less than this share off the squared error, or after so many. */
#define LEAST_GAIN 0.003
#define MOST_ROUNDS 20

static void
add_feature(guint32 *sums, const OstFeatures *features, guint i)
{
  const guint8 *column = &features->blocks[ost_features_offset(features, i)];

  for (guint d = 0, size = features->size; d < size; d++)
    sums[d] += column[d * OST_FEATURE_BLOCK];
}

static void
start_word(OstCodebook *codebook, guint word, const OstFeatures *features, guint i)
{
  guint32 values[OST_MAX_FEATURE_SIZE] = {};

  add_feature(values, features, i);
  ost_codebook_set(codebook, word, values, 1);
}

/* Moves every word, and returns the error before the move. */
static double
run_round(OstCodebook *codebook, const OstFeatures *features, OstRandom *random)
{
  g_autofree OstAssignment *assignments = ost_codebook_quantise(codebook, features);
  g_autofree guint32 *sums = g_new0(guint32, (gsize)codebook->n_words * features->size);
  g_autofree guint *counts = g_new0(guint, codebook->n_words);
  guint worst = 0;
  double total = 0;

  for (guint i = 0; i < features->n; i++) {
    add_feature(&sums[(gsize)assignments[i].word * features->size], features, i);
    counts[assignments[i].word]++;
    total += assignments[i].error;
    worst = MAX(worst, assignments[i].error);
  }
  for (guint word = 0; word < codebook->n_words; word++) {
    if (counts[word] > 0) {
      ost_codebook_set(codebook, word, &sums[(gsize)word * features->size], counts[word]);
    } else if (worst > 1) {
      guint i;

      do
        i = ost_random_below(random, features->n);
      while (ost_random_below(random, worst) >= assignments[i].error);
      start_word(codebook, word, features, i);
    }
  }
  return total;
}

OstCodebook *
ost_kmeans(const OstFeatures *features, guint n_words, const OstProgress *progress, GError **error)
{
  g_autoptr(OstCodebook) codebook = ost_codebook_new(n_words, features->size);
  OstRandom random = {};
  double before = INFINITY;

  for (guint word = 0; word < n_words && features->n > 0; word++)
    start_word(codebook, word, features, (guint)((guint64)word * features->n / n_words));
  for (guint round = 0; round < MOST_ROUNDS; round++) {
    if (ost_progress_cancelled(progress, error))
      return NULL;
    ost_progress_report(progress, _("Learning the codebook"), round, MOST_ROUNDS);
    double after = run_round(codebook, features, &random);

    if (after >= before * (1 - LEAST_GAIN))
      break;
    before = after;
  }
  return g_steal_pointer(&codebook);
}
