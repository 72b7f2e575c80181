#include "methods/fit/order.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "methods/fit/graph.h"
#include "methods/fit/likeness.h"
#include "methods/fit/verdict.h"

#define N_SEEDS 96
#define FEW_SEEDS 16      /* enough where a true fit outweighs the rest */
#define CLOSE_COST 0.009F /* a fit this close is of the vessel itself or of its twin, */
#define CLEAR_RATIO 0.8F  /* as is one that costs this share of the next */
#define TIE_RATIO 1.3F    /* and what costs up to this much more may be the vessel too */
#define TRUE_SEED 1.0F    /* the true fits' weight in spreading, against the likenesses' */
#define DISTANCE_STEP 0.01F

typedef struct {
  const OstFitContest *contest;
  const OstFitResult *results;
  const guint *members;
  float likenesses[N_SEEDS];
} Seeding;

static void
weigh_seed(guint i, gpointer data)
{
  Seeding *seeding = data;

  seeding->likenesses[i] =
      ost_fit_likeness(seeding->contest, seeding->results[seeding->members[i]].rough);
}

/* The probability that each member has the fragment's form, for the best rough fits. */
static float *
sow_seeds(const OstFitContest *contest, const OstFitResult *results, guint most)
{
  guint n = contest->index->n_members, n_seeds = 0;
  g_autofree float *costs = g_new(float, n);
  float *seeds = g_new0(float, n), top = -INFINITY, sum = 0;

  for (guint m = 0; m < n; m++) {
    costs[m] = results[m].rough.cost;
    n_seeds += isfinite(costs[m]) && n_seeds < most;
  }
  g_autofree guint *order = ost_sort_order(costs, n);
  Seeding seeding = {contest, results, order};

  ost_parallel_for(n_seeds, weigh_seed, &seeding);
  for (guint i = 0; i < n_seeds; i++)
    top = MAX(top, seeding.likenesses[i]);
  for (guint i = 0; i < n_seeds; i++)
    sum += seeds[order[i]] = expf(seeding.likenesses[i] - top);
  for (guint i = 0; i < n_seeds; i++)
    seeds[order[i]] /= sum;
  return seeds;
}

/* The greatest cost that is ranked by fit, not by form; 0 if none is. */
static float
true_cost(OstFitLead lead)
{
  if (lead.cost < CLOSE_COST)
    return TIE_RATIO * lead.cost;
  return lead.cost < CLEAR_RATIO * lead.next ? lead.cost : 0;
}

OstRanking *
ost_fit_order(const OstFitContest *contest, const OstFitResult *results)
{
  guint n = contest->index->n_members;
  OstFitLead lead = ost_fit_lead(contest, results);
  g_autofree float *seeds =
                       sow_seeds(contest, results, lead.cost < CLOSE_COST ? FEW_SEEDS : N_SEEDS),
                   *distances = g_new(float, n);
  OstVerdict verdict = ost_fit_verdict(contest, results, seeds);

  float cut = true_cost(lead), most = 1e-20F;

  if (cut > 0)
    seeds[lead.winner] += TRUE_SEED;
  g_autofree float *spread = ost_fit_graph_spread(contest->index, contest->query->allowed, seeds);

  for (guint m = 0; m < n; m++)
    most = MAX(most, spread[m]);
  for (guint m = 0; m < n; m++)
    distances[m] = results[m].verified.cost <= cut
                       ? results[m].verified.cost
                       : cut + DISTANCE_STEP * (1 + logf(most / (spread[m] + 1e-30F)));
  OstRanking *ranking = ost_ranking_new(distances, contest->query->allowed, n);

  ranking->verdict = verdict;
  return ranking;
}
