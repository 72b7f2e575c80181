#include "methods/fit/order.h"

#include "methods/fit/graph.h"

#define SHARPNESS 4.0F
#define COST_FLOOR 0.002F
#define SIZE_TRUST 1.0F
#define FINE_SHARE 0.5F
#define TRUE_RATIO 1.3F
#define TRUE_COST 0.006F
#define DISTANCE_STEP 0.01F

OstRanking *
ost_fit_order(const OstFitContest *contest, const OstFitResult *results)
{
  guint n = contest->index->n_members;
  g_autofree float *seeds = g_new0(float, n), *distances = g_new(float, n);
  float best = INFINITY, best_rough = INFINITY, most = 1e-20F;

  for (guint m = 0; m < n; m++) {
    if (results[m].round == OST_FIT_VERIFIED)
      best = MIN(best, results[m].trial.cost);
    best_rough = MIN(best_rough, results[m].rough_cost);
  }
  for (guint m = 0; m < n; m++)
    if (results[m].round > 0) {
      float fit = (best_rough + COST_FLOOR) / (results[m].rough_cost + COST_FLOOR);

      seeds[m] = powf(fit, SHARPNESS);
      if (results[m].round == OST_FIT_VERIFIED)
        seeds[m] += FINE_SHARE * powf(best / results[m].trial.cost, 2 * SHARPNESS);
      seeds[m] *= powf(results[m].trial.pose.scale, SIZE_TRUST);
    }
  g_autofree float *spread = ost_fit_graph_spread(contest->index, contest->query->allowed, seeds);
  float cut = best < TRUE_COST ? TRUE_RATIO * best : best;

  for (guint m = 0; m < n; m++)
    most = MAX(most, spread[m]);
  for (guint m = 0; m < n; m++)
    if (results[m].round == OST_FIT_VERIFIED && results[m].trial.cost <= cut)
      distances[m] = results[m].trial.cost;
    else
      distances[m] = MIN(cut, 1) + DISTANCE_STEP * (0.01F + logf(most / (spread[m] + 1e-30F)));
  return ost_ranking_new(distances, contest->query->allowed, n);
}
