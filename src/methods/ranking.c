#include "methods/ranking.h"

#include "base/sort.h"

OstRanking *
ost_ranking_new(const float *distances, const gboolean *allowed, guint n_members)
{
  OstRanking *ranking = g_malloc0(sizeof(OstRanking) + n_members * sizeof(OstMatch));
  g_autofree guint *order = ost_sort_order(distances, n_members);

  for (guint i = 0; i < n_members; i++)
    if (!allowed || allowed[order[i]])
      ranking->matches[ranking->n_matches++] = (OstMatch){order[i], distances[order[i]]};
  return ranking;
}
