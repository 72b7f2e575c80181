/* A close fit is not enough: a bowl fits the belly of a jar. The piece should also end where the
 * vessel does, reach its girth, lie along its axis, and leave no handle or foot unexplained. The
 * weights of these cues are those of a log-linear model, fitted offline so that on some 700 pieces
 * whose vessel was absent, vessels of the right class got the most likelihood. */
#include "methods/fit/likeness.h"

#include "methods/fit/strays.h"

#define N_POINTS 128
#define STEPS 3
#define FIRST_ERROR 0.03F
#define FAR 0.3F /* distances are capped here, in spreads */

#define COST_WEIGHT (-5.5F)
#define OUTLIER_WEIGHT (-3.6F) /* the root mean square, which a missing handle raises */
#define STRAY_WEIGHT (-0.75F)
#define END_WEIGHT (-5.7F)
#define HEIGHT_WEIGHT 2.5F
#define GIRTH_WEIGHT 2.5F
#define SCALE_WEIGHT (-3.1F)
#define AXIS_WEIGHT 2.3F
#define UNROUND_WEIGHT 0.6F /* a hand-built vessel is not expected to fit as closely */
#define STRAY_STRIDE 4
#define MANY_STRAYS 0.01F

static float
axis_agreement(const OstFitFragment *fragment, const OstPose *pose)
{
  float best = 0;

  for (guint k = 0; k < fragment->n_axes; k++)
    best = MAX(best, fabsf(ost_dot(pose->rotation.z, fragment->axes[k].direction)) *
                         fragment->axes[k].support);
  return best / fragment->axes[0].support;
}

float
ost_fit_likeness(const OstFitContest *contest, OstFitTrial trial)
{
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, trial.member);
  OstFitTask task = ost_fit_task(contest, trial.member, OST_READ_OUTER, N_POINTS, FALSE);
  float distances[OST_FIT_MAX_POINTS], squares = 0, low = INFINITY, high = -INFINITY, widest = 0;

  trial.error = MAX(trial.error, FIRST_ERROR);
  ost_fit_icp(&task, &trial, STEPS, distances);
  for (guint i = 0; i < N_POINTS; i++) {
    OstVec3 p = ost_pose_apply(&trial.pose, ost_fit_points_get(task.points, i).position);

    squares += MIN(distances[i], FAR) * MIN(distances[i], FAR);
    low = MIN(low, p.z);
    high = MAX(high, p.z);
    widest = MAX(widest, p.x * p.x + p.y * p.y);
  }
  float height = vessel->profile.height, scale = trial.pose.scale;
  float to_end = fabsf(MIN(height / 2 - high, low + height / 2)) / scale;
  float strays =
      ost_fit_stray_share(contest->fragment, &vessel->surface, &trial.pose, STRAY_STRIDE);

  return COST_WEIGHT * logf(trial.cost + 0.002F) +
         OUTLIER_WEIGHT * logf(sqrtf(squares / N_POINTS) + 0.005F) +
         STRAY_WEIGHT * MIN(strays / MANY_STRAYS, 1) + END_WEIGHT * MIN(to_end, FAR) +
         HEIGHT_WEIGHT * logf(MIN((high - low) / height, 1) + 0.02F) +
         GIRTH_WEIGHT * logf(MIN(sqrtf(widest) / vessel->profile.radius, 1) + 0.02F) +
         SCALE_WEIGHT * logf(scale + 0.01F) +
         AXIS_WEIGHT * axis_agreement(contest->fragment, &trial.pose) +
         UNROUND_WEIGHT * logf(vessel->unroundness + 0.001F);
}
