/* docs/fit.md says how the thresholds were measured. */
#include "methods/fit/verdict.h"

#include "methods/fit/graph.h"

#define VESSEL_COST 0.015F     /* the vessel itself fits this closely, */
#define VESSEL_RATIO 0.5F      /* at no more than this share of the next one's cost */
#define PARTICULAR_SHARE 0.35F /* and within this share of its unroundness, */
#define SIZE_TOLERANCE 0.05F   /* and, where units are known, at its own size */
#define NO_MATCH_COST 0.04F    /* the geometric mean of its rough and verified costs */
#define AMBIGUOUS_SCATTER 1.6F /* the mean distance in form between two of the likely members */
#define MIN_LIKELIHOOD 0.002F

OstFitLead
ost_fit_lead(const OstFitContest *contest, const OstFitResult *results)
{
  OstFitLead lead = {ost_fit_winner(contest, results), INFINITY, INFINITY};

  if (lead.winner == G_MAXUINT)
    return lead;
  lead.cost = results[lead.winner].verified.cost;
  for (guint m = 0; m < contest->index->n_members; m++)
    if (results[m].verified.cost < lead.next &&
        ost_fit_form_distance(contest->index, m, lead.winner) > 0)
      lead.next = results[m].verified.cost;
  return lead;
}

/* A sister vessel fits about as well as this one fits itself when turned. The vessel itself has
 * the fragment's very irregularities, and fits far better. */
static gboolean
is_particular(const OstFitContest *contest, const OstFitTrial *trial)
{
  return ost_fit_is_exact(trial) ||
         trial->error * trial->pose.scale <
             PARTICULAR_SHARE * ost_fit_vessel_at(contest->index, trial->member)->unroundness;
}

static gboolean
sizes_agree(const OstFitContest *contest, const OstFitTrial *trial)
{
  const OstQuery *query = contest->query;
  OstUnit ours = query->mesh->unit,
          theirs = query->member_units ? query->member_units[trial->member] : (OstUnit){};

  if (ours.assumed || theirs.assumed || ours.metres == 0 || theirs.metres == 0)
    return TRUE;
  return fabsf(trial->pose.scale / ost_fit_true_scale(contest, trial->member) - 1) <=
         SIZE_TOLERANCE;
}

static float
scatter_of_forms(const OstIndex *index, const float *likelihoods)
{
  float scatter = 0;

  for (guint a = 0; a < index->n_members; a++)
    for (guint b = 0; likelihoods[a] > MIN_LIKELIHOOD && b < a; b++)
      if (likelihoods[b] > MIN_LIKELIHOOD)
        scatter += 2 * likelihoods[a] * likelihoods[b] * ost_fit_form_distance(index, a, b);
  return scatter;
}

OstVerdict
ost_fit_verdict(const OstFitContest *contest, const OstFitResult *results, const float *likelihoods)
{
  OstFitLead lead = ost_fit_lead(contest, results);

  if (contest->fragment->flat)
    return OST_VERDICT_AMBIGUOUS;
  if (lead.cost < VESSEL_COST && lead.cost < VESSEL_RATIO * lead.next &&
      is_particular(contest, &results[lead.winner].verified))
    return sizes_agree(contest, &results[lead.winner].verified) ? OST_VERDICT_THIS_VESSEL
                                                                : OST_VERDICT_THIS_FORM;
  if (lead.winner == G_MAXUINT ||
      sqrtf(lead.cost * results[lead.winner].rough.cost) > NO_MATCH_COST)
    return OST_VERDICT_NO_MATCH;
  return scatter_of_forms(contest->index, likelihoods) > AMBIGUOUS_SCATTER ? OST_VERDICT_AMBIGUOUS
                                                                           : OST_VERDICT_THIS_FORM;
}
