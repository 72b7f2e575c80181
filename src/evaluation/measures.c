/* With R relevant models among N, as Shilane and others define them (2004):
 *
 *   NN      the first is relevant
 *   FT, ST  the relevant among the first R, or 2R, over R
 *   E       F1 over the first 32, which comes to 2 hits / (32 + R)
 *   DCG     the sum of 1 / log2(rank) over the hits, rank 1 counting 1, over the ideal sum
 *   AP      the mean of the precision at each hit
 */
#include "evaluation/measures.h"

#include "base/i18n.h"

#include <math.h>

/* The first page of results, for the E-measure. */
#define PAGE 32
#define SHORTLIST 10
#define NEGLIGIBLE 1e-9

static const struct {
  const char *name, *description;
} measures[OST_N_MEASURES] = {
    {"top1", N_("How often the vessel that the piece came from ranks first")},
    {"top10", N_("How often the vessel that the piece came from is among the first ten")},
    {"NN", N_("Nearest neighbour: how often the first match is of the query’s class")},
    {"FT", N_("First tier: the share of the class found in as many matches as it has members")},
    {"ST", N_("Second tier: the share of the class found in twice as many matches")},
    {"E", N_("E-measure: precision and recall combined over the first 32 matches")},
    {"DCG", N_("Discounted cumulative gain: right matches count more the earlier they come")},
    {"mAP", N_("Mean average precision: the precision at each right match, averaged")},
};

const char *
ost_measure_name(OstMeasure measure)
{
  return measures[measure].name;
}

const char *
ost_measure_description(OstMeasure measure)
{
  return _(measures[measure].description);
}

static double
gain(guint rank)
{
  return rank < 2 ? 1 : 1 / log2(rank);
}

static double
total_gain(guint n)
{
  double sum = 0;

  for (guint rank = 1; rank <= n; rank++)
    sum += gain(rank);
  return sum;
}

static double
hits_within(const OstRelevance *relevance, guint rank)
{
  guint n = 0;

  while (n < relevance->n_relevant && relevance->hits[n] <= rank)
    n++;
  return n;
}

/* At the k-th hit, from 1. */
static double
precision_at(const OstRelevance *relevance, guint k)
{
  return (double)k / relevance->hits[k - 1];
}

static void
score_class(const OstRelevance *relevance, OstScores *scores)
{
  guint r = relevance->n_relevant;
  double gains = 0, precisions = 0;

  for (guint k = 1; k <= r; k++) {
    gains += gain(relevance->hits[k - 1]);
    precisions += precision_at(relevance, k);
  }
  scores->value[OST_MEASURE_NN] = hits_within(relevance, 1);
  scores->value[OST_MEASURE_FT] = hits_within(relevance, r) / r;
  scores->value[OST_MEASURE_ST] = hits_within(relevance, 2 * r) / r;
  scores->value[OST_MEASURE_E] = 2 * hits_within(relevance, PAGE) / (PAGE + r);
  scores->value[OST_MEASURE_DCG] = gains / total_gain(r);
  scores->value[OST_MEASURE_AP] = precisions / r;
}

/* In a random order the k-th hit is at rank i in C(i - 1, k - 1) C(N - i, R - k) ways. Each count
 * follows from the one before; they rise to one peak, and only their proportions matter. */
static double
expected_precision_at(const OstRelevance *relevance, guint k)
{
  guint n = relevance->n_ranked, last = n - relevance->n_relevant + k;
  double share = 1, mean = 0; /* of the ways up to rank i: those at i, and their precision */

  for (guint i = k; i <= last && share > NEGLIGIBLE; i++) {
    double next = i < last ? share * i / (i - k + 1) * (last - i) / (n - i) : 0;

    mean += share * ((double)k / i - mean);
    share = next / (1 + next);
  }
  return mean;
}

/* Linear between hits. A recall below that of the first hit has no precision. */
static void
trace_curve(const OstRelevance *relevance, double (*at)(const OstRelevance *, guint), float *curve)
{
  guint r = relevance->n_relevant;

  for (guint level = 1; level <= OST_RECALL_LEVELS; level++) {
    guint k = level * r / OST_RECALL_LEVELS;
    double part = (double)(level * r % OST_RECALL_LEVELS) / OST_RECALL_LEVELS;

    curve[level - 1] =
        k > 0 ? (1 - part) * at(relevance, k) + part * at(relevance, MIN(k + 1, r)) : NAN;
  }
}

/* In a random order each place is relevant with probability R / N; and given a hit at rank i, each
 * of the i - 1 places before it is with probability (R - 1) / (N - 1). */
static void
expect_class(guint r, guint n, float *chance)
{
  double share = (double)r / n, others = n > 1 ? (r - 1.0) / (n - 1) : 0, precisions = 0;

  for (guint i = 1; i <= n; i++)
    precisions += (1 + (i - 1) * others) / i;
  chance[OST_MEASURE_NN] = chance[OST_MEASURE_FT] = share;
  chance[OST_MEASURE_ST] = share * MIN(2 * r, n) / r;
  chance[OST_MEASURE_E] = 2 * share * MIN(PAGE, n) / (PAGE + r);
  chance[OST_MEASURE_DCG] = share * total_gain(n) / total_gain(r);
  chance[OST_MEASURE_AP] = precisions / n;
}

static void
score_source(const OstRelevance *relevance, OstMeasure measure, guint within, OstScores *scores)
{
  double all_miss = 1;

  for (guint i = 0; i < within && all_miss > 0; i++)
    all_miss *= 1 - (double)relevance->n_sources / (relevance->n_ranked - i);
  scores->value[measure] = relevance->source_rank <= within;
  scores->chance[measure] = 1 - all_miss;
}

OstScores
ost_scores_compute(const OstRelevance *relevance)
{
  OstScores scores;

  for (guint m = 0; m < OST_N_MEASURES; m++)
    scores.value[m] = scores.chance[m] = NAN;
  trace_curve(relevance, precision_at, scores.precision);
  trace_curve(relevance, expected_precision_at, scores.chance_precision);
  if (relevance->n_relevant > 0) {
    score_class(relevance, &scores);
    expect_class(relevance->n_relevant, relevance->n_ranked, scores.chance);
  }
  if (relevance->n_sources > 0) {
    score_source(relevance, OST_MEASURE_TOP1, 1, &scores);
    score_source(relevance, OST_MEASURE_TOP10, SHORTLIST, &scores);
  }
  return scores;
}
