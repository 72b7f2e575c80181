#include "methods/fit/seat.h"

#include "methods/fit/verify.h"

#define SOLO_EFFORT 0.015F /* one member needs few trials */
#define FIT_DISTANCE 0.01F /* of the vessel's size: a point this near it fits */

/* The member's verified trial, made now if the contest did not take it so far. */
static OstFitTrial
best_trial(const OstFitContest *contest, guint member, const OstFitResult *result)
{
  if (result && isfinite(result->verified.cost))
    return result->verified;
  if (result && isfinite(result->rough.cost)) {
    OstFitTrial trial = result->rough;

    ost_fit_verify(contest, &trial);
    return trial;
  }
  OstIndex index = {.n_members = 1, .descriptions = contest->index->descriptions + member};
  OstQuery query = *contest->query;

  query.allowed = NULL;
  if (query.member_units)
    query.member_units += member;
  OstFitContest alone = {&index, &query, contest->fragment, SOLO_EFFORT};
  g_autofree OstFitResult *results = ost_fit_contest_run(&alone, NULL, NULL);

  return results[0].verified;
}

gboolean
ost_fit_seat(const OstFitContest *contest, guint member, const OstFitResult *result, OstSeat *seat)
{
  OstFitTrial best = best_trial(contest, member, result);

  if (!isfinite(best.cost))
    return FALSE;
  OstFitTask task = ost_fit_task(contest, member, best.reading, OST_FIT_MAX_POINTS, TRUE);
  OstPose to_mesh = ost_pose_invert(&ost_fit_vessel_at(contest->index, member)->frame);
  OstPose seated = ost_pose_mul(&to_mesh, &best.pose);
  float distances[OST_FIT_MAX_POINTS], squares = 0, all_squares = 0;
  guint n_fitting = 0;

  ost_fit_icp(&task, &best, 0, distances);
  for (guint i = 0; i < task.n_points; i++) {
    all_squares += distances[i] * distances[i];
    if (distances[i] * best.pose.scale < FIT_DISTANCE) {
      squares += distances[i] * distances[i];
      n_fitting++;
    }
  }
  seat->pose = ost_pose_mul(&seated, &contest->fragment->frame);
  seat->residual =
      seated.scale * sqrtf(n_fitting ? squares / n_fitting : all_squares / task.n_points);
  seat->share = (float)n_fitting / task.n_points;
  return TRUE;
}
