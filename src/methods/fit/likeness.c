/* A close fit is not enough: a bowl fits the belly of a jar. The piece should also end where the
 * vessel does, reach its girth, lie along its axis, be as round and have its handles. The weights
 * of these cues are those of a log-linear model, fitted offline so that on some 1,800 pieces whose
 * vessel was absent, vessels of the right class got the most likelihood. */
#include "methods/fit/likeness.h"

#define N_POINTS 128
#define STEPS 3
#define FIRST_ERROR 0.03F
#define FAR 0.3F     /* distances are capped here, in spreads */
#define NOISE 0.002F /* keeps the logarithm of a cost from running away */

typedef struct {
  float weight, value;
} Cue;

static float
axis_agreement(const OstFitFragment *fragment, const OstPose *pose)
{
  float best = 0;

  for (guint k = 0; k < fragment->n_axes; k++)
    best = MAX(best, fabsf(ost_dot(pose->rotation.z, fragment->axes[k].direction)) *
                         fragment->axes[k].support);
  return best / fragment->axes[0].support;
}

/* Fits the trial's outer face again, and returns the root mean square of its distances. */
static float
settle(const OstFitContest *contest, OstFitTrial *trial)
{
  OstFitTask task = ost_fit_task(contest, trial->member, OST_READ_OUTER, N_POINTS, FALSE);
  float distances[OST_FIT_MAX_POINTS], squares = 0;

  trial->error = MAX(trial->error, FIRST_ERROR);
  ost_fit_icp(&task, trial, STEPS, distances);
  for (guint i = 0; i < N_POINTS; i++)
    squares += MIN(distances[i], FAR) * MIN(distances[i], FAR);
  return sqrtf(squares / N_POINTS);
}

/* The exact cost of all the fragment's faces. */
static float
cost_of_all(const OstFitContest *contest, OstFitTrial trial, OstFitReading all)
{
  OstFitTask task = ost_fit_task(contest, trial.member, all, N_POINTS, TRUE);

  ost_fit_icp(&task, &trial, 1, NULL);
  return trial.cost;
}

float
ost_fit_likeness(const OstFitContest *contest, OstFitTrial trial)
{
  const OstFitFragment *fragment = contest->fragment;
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, trial.member);
  OstFitReading all = fragment->points[OST_READ_ALL].n ? OST_READ_ALL : OST_READ_OUTER;
  float rough_cost = trial.cost, outliers = settle(contest, &trial), scale = trial.pose.scale;
  float low = INFINITY, high = -INFINITY, widest = 0, likeness = 0;
  OstFitPoints seated;

  ost_fit_points_place(&fragment->points[OST_READ_OUTER], OST_FIT_MAX_POINTS, trial.pose, &seated);
  for (guint i = 0; i < seated.n; i++) {
    low = MIN(low, seated.z[i]);
    high = MAX(high, seated.z[i]);
    widest = MAX(widest, seated.x[i] * seated.x[i] + seated.y[i] * seated.y[i]);
  }
  float height = vessel->profile.height;
  float near_end = MIN(height / 2 - high, low + height / 2) / scale;
  float far_end = MAX(height / 2 - high, low + height / 2) / scale;
  OstFitHandles handles = ost_fit_body_compare_handles(&vessel->body, &seated);
  const Cue cues[] = {
      {-1.2F, logf(rough_cost + NOISE)},
      {-1.6F, logf(trial.cost + NOISE)},
      {-2.1F, logf(cost_of_all(contest, trial, all) + NOISE)},
      {-1.7F, logf(outliers + 0.005F)},
      {-1.8F, CLAMP(near_end, 0, FAR)},
      {-3.7F, MIN(fabsf(far_end), FAR)},
      {1.9F, logf(MIN((high - low) / height, 1) + 0.02F)},
      {1.2F, logf(MIN(sqrtf(widest) / vessel->profile.radius, 1) + 0.02F)},
      {-1.3F, logf(scale + 0.01F)},
      {4.1F, axis_agreement(fragment, &trial.pose)},
      {-5.1F, fabsf(vessel->support - fragment->axes[0].support)},
      {0.7F, logf(vessel->unroundness + 0.001F)}, /* a hand-built vessel fits less closely */
      {2.6F, sqrtf(handles.shared)},
      {-3.1F, sqrtf(handles.alien)},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cues); i++)
    likeness += cues[i].weight * cues[i].value;
  return likeness;
}
