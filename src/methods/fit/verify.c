#include "methods/fit/verify.h"

#include "methods/fit/strays.h"

#define N_POINTS 192 /* for fitting; a reading is then judged by all of its points */
#define STEPS 3

/* A reading that explains less of the fragment must fit that much better to be preferred. */
#define FLAT_PENALTY 1.2F
#define OUTER_PENALTY 1.25F
#define EITHER_PENALTY 1.6F
#define WALL_PENALTY 1.05F

/* A vessel that has an inner face must answer for it, whichever reading is best. */
#define WALL_SAY 0.3F

/* These two settle ties between vessels that share a body. They are small, since handles break off
 * and a piece may be any share of its vessel. */
#define STRAY_GAIN 20.0F
#define MAX_STRAY_PENALTY 0.3F
#define SHARE_POWER 0.08F

static float
penalty_of(const OstFitFragment *fragment, OstFitReading reading)
{
  if (reading == OST_READ_OUTER)
    return fragment->thickness > 0            ? OUTER_PENALTY
           : fragment->points[OST_READ_ALL].n ? FLAT_PENALTY
                                              : 1;
  return reading == OST_READ_EITHER ? EITHER_PENALTY : reading == OST_READ_WALL ? WALL_PENALTY : 1;
}

void
ost_fit_verify(const OstFitContest *contest, OstFitTrial *trial)
{
  const OstFitFragment *fragment = contest->fragment;
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, trial->member);
  OstFitTrial best = *trial;
  float wall_cost = 0;

  best.cost = INFINITY;
  for (guint reading = 0; reading < OST_N_READINGS; reading++) {
    if (fragment->points[reading].n == 0 || reading == OST_READ_INNER)
      continue;
    OstFitTrial read = reading == OST_READ_ALL ? best : *trial;
    OstFitTask task = ost_fit_task(contest, trial->member, reading, N_POINTS, TRUE);

    if (reading == OST_READ_WALL) /* so that the second face pulls too */
      read.error = fragment->thickness / 4;
    if (reading != OST_READ_ALL)
      ost_fit_icp(&task, &read, STEPS, NULL);
    task.n_points = OST_FIT_MAX_POINTS;
    ost_fit_icp(&task, &read, reading == OST_READ_ALL, NULL);
    read.reading = reading;
    read.cost *= penalty_of(fragment, reading) * ost_fit_penalty(contest, &read, FALSE);
    if (reading == OST_READ_WALL)
      wall_cost = read.cost;
    if (read.cost < best.cost)
      best = read;
  }
  if (wall_cost > 0 && vessel->thickness > 0)
    best.cost *= powf(wall_cost / best.cost, WALL_SAY);
  best.cost *= 1 + MIN(STRAY_GAIN * ost_fit_stray_share(fragment, &vessel->surface, &best.pose),
                       MAX_STRAY_PENALTY);
  best.cost *= powf(best.pose.scale / 0.25F, -SHARE_POWER);
  *trial = best;
}
