/* Many trials at once: fitting them, and keeping the best. */
#pragma once

#include "methods/fit/fragment.h"
#include "methods/fit/vessel.h"

/* One query against one index. */
typedef struct {
  const OstIndex *index;
  const OstQuery *query;
  const OstFitFragment *fragment;

  float effort; /* scales how many trials each round keeps */
} OstFitContest;

typedef struct {
  guint n_points, steps;
  gboolean fine;
} OstFitRound;

static inline GArray *
ost_fit_trials_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(OstFitTrial));
}

static inline OstFitTrial *
ost_fit_trial_at(const GArray *trials, guint i)
{
  return &g_array_index(trials, OstFitTrial, i);
}

/* The task of fitting one reading of the fragment to a member, at the sizes that the query allows.
 */
OstFitTask ost_fit_task(const OstFitContest *contest, guint member, OstFitReading reading,
                        guint n_points, gboolean fine);

/* The scale of a pose that keeps the fragment's true size. Unknown units are taken to be equal. */
float ost_fit_true_scale(const OstFitContest *contest, guint member);

/* What a trial's cost is multiplied by for being unlikely: a tiny piece fits somewhere on anything,
 * a sherd should be about as thick as its vessel's wall, and its outer face should be outside.
 * While trials are only being chosen, `hopeful` also favours a wall that is just as thick. */
float ost_fit_penalty(const OstFitContest *contest, const OstFitTrial *trial, gboolean hopeful);

/* Fits all the trials, in parallel. */
void ost_fit_trials_fit(const OstFitContest *contest, GArray *trials, OstFitRound round);

/* Keeps the cheapest, in order: `most` times the effort, at most `per_member` of a member, and none
 * with the pose of a better one. With `any_azimuth`, poses a turn apart count as the same. */
void ost_fit_trials_keep(const OstFitContest *contest, GArray *trials, guint most, guint per_member,
                         gboolean any_azimuth);

/* The trial turned about the member's axis. */
OstFitTrial ost_fit_trial_turn(OstFitTrial trial, float angle);
