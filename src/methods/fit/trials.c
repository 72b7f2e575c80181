#include "methods/fit/trials.h"

#include "base/parallel.h"
#include "base/sort.h"

#define MIN_SCALE 0.03F /* a fragment's spread, of the vessel's size */
#define MAX_SCALE 0.7F
#define SMALL_SCALE 0.105F    /* about a twenty-fifth of a vessel's surface */
#define WALL_VARIATION 1.4F   /* how much thicker one part of a wall is than another */
#define MAX_WALL_PENALTY 1.6F /* no more, since a rim or a foot may be far thicker */
#define WALL_BONUS 0.7F       /* for walls that are equally thick, */
#define WALL_AGREEMENT 1.2F   /* falling off to none at this ratio */

#define INNER_COST 1.3F /* an inner face fits an outer one only if the two were mistaken */
#define SAME_POSE 0.3F  /* spreads of shift plus radians of turn */
#define BATCH 8

OstFitTask
ost_fit_task(const OstFitContest *contest, guint member, OstFitReading reading, guint n_points,
             gboolean fine)
{
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, member);
  const OstFitFragment *fragment = contest->fragment;
  OstFitTask task = {
      &vessel->surface,           &fragment->points[reading], n_points, fine, MIN_SCALE, MAX_SCALE,
      reading == OST_READ_EITHER, fragment->normal_doubt};

  if (contest->query->same_size)
    task.least_scale = task.most_scale = ost_fit_true_scale(contest, member);
  return task;
}

float
ost_fit_true_scale(const OstFitContest *contest, guint member)
{
  const OstQuery *query = contest->query;
  double theirs = query->member_units ? query->member_units[member].metres : 0;
  double ratio = theirs > 0 && query->mesh->unit.metres > 0 ? query->mesh->unit.metres / theirs : 1;

  return ratio * ost_fit_vessel_at(contest->index, member)->frame.scale /
         contest->fragment->frame.scale;
}

/* How many times thicker the one wall is than the other; 0 if there is nothing to compare. A
 * reading with both faces has had its thickness tested point by point. */
static float
wall_ratio(const OstFitContest *contest, const OstFitTrial *trial)
{
  float ours = contest->fragment->thickness * trial->pose.scale;
  float theirs = ost_fit_vessel_at(contest->index, trial->member)->thickness;

  return ours > 0 && theirs > 0 && trial->reading < OST_READ_WALL
             ? MAX(ours / theirs, theirs / ours)
             : 0;
}

float
ost_fit_penalty(const OstFitContest *contest, const OstFitTrial *trial, gboolean hopeful)
{
  float penalty = contest->query->same_size ? 1 : MAX(SMALL_SCALE / trial->pose.scale, 1);
  float ratio = wall_ratio(contest, trial);

  penalty *= CLAMP(ratio / WALL_VARIATION, 1, MAX_WALL_PENALTY);
  if (hopeful && ratio > 0 && ratio < WALL_AGREEMENT)
    penalty *= WALL_BONUS + (1 - WALL_BONUS) * (ratio - 1) / (WALL_AGREEMENT - 1);
  return trial->reading == OST_READ_INNER ? INNER_COST * penalty : penalty;
}

typedef struct {
  const OstFitContest *contest;
  GArray *trials;
  OstFitRound round;
} Fitting;

static void
fit_batch(guint batch, gpointer data)
{
  const Fitting *fitting = data;
  OstFitTrial *trials = ost_fit_trial_at(fitting->trials, batch * BATCH);
  guint n = MIN(BATCH, fitting->trials->len - batch * BATCH);

  for (guint i = 0; i < n; i++) {
    OstFitTask task = ost_fit_task(fitting->contest, trials[i].member, trials[i].reading,
                                   fitting->round.n_points, fitting->round.fine);

    ost_fit_icp(&task, &trials[i], fitting->round.steps, NULL);
    trials[i].cost *= ost_fit_penalty(fitting->contest, &trials[i], TRUE);
  }
}

void
ost_fit_trials_fit(const OstFitContest *contest, GArray *trials, OstFitRound round)
{
  ost_parallel_for((trials->len + BATCH - 1) / BATCH, fit_batch,
                   &(Fitting){contest, trials, round});
}

static gboolean
same_pose(const OstPose *a, const OstPose *b, gboolean any_azimuth)
{
  float moved = any_azimuth ? fabsf(a->translation.z - b->translation.z)
                            : ost_distance(a->translation, b->translation);
  float turned = ost_distance(a->rotation.z, b->rotation.z) +
                 (any_azimuth ? 0 : ost_distance(a->rotation.x, b->rotation.x));

  return (moved + fabsf(a->scale - b->scale)) / a->scale + turned < SAME_POSE;
}

void
ost_fit_trials_keep(const OstFitContest *contest, GArray *trials, guint most, guint per_member,
                    gboolean any_azimuth)
{
  g_autoptr(GArray) all = g_array_copy(trials);
  g_autofree float *costs = g_new(float, all->len);
  /* Each member's kept trials are a chain, by their positions plus one. */
  g_autofree guint *last = g_new0(guint, contest->index->n_members);
  g_autofree guint *earlier = g_new(guint, all->len + 1);
  guint n = 0;

  for (guint i = 0; i < all->len; i++)
    costs[i] = ost_fit_trial_at(all, i)->cost;
  g_autofree guint *order = ost_sort_order(costs, all->len);

  for (guint i = 0; i < all->len && n < most * contest->effort; i++) {
    const OstFitTrial *trial = ost_fit_trial_at(all, order[i]);
    guint count = 0, k = last[trial->member];

    for (; k && !same_pose(&ost_fit_trial_at(trials, k - 1)->pose, &trial->pose, any_azimuth);
         k = earlier[k])
      count++;
    if (k == 0 && count < per_member) {
      *ost_fit_trial_at(trials, n++) = *trial;
      earlier[n] = last[trial->member];
      last[trial->member] = n;
    }
  }
  g_array_set_size(trials, n);
}

OstFitTrial
ost_fit_trial_turn(OstFitTrial trial, float angle)
{
  trial.pose =
      ost_pose_mul(&(OstPose){ost_mat3_rotation((OstVec3){0, 0, 1}, angle), 1}, &trial.pose);
  return trial;
}
