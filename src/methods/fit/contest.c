#include "methods/fit/contest.h"

#include "base/parallel.h"
#include "base/sort.h"
#include "methods/fit/poses.h"
#include "methods/fit/strays.h"

#include <string.h>

#define MIN_SCALE 0.03F /* a fragment's spread, of the vessel's size */
#define MAX_SCALE 0.7F
#define FIRST_ERROR 0.04F

#define N_SLID 800
#define N_TURNED 400
#define N_TURNS 2400
#define N_AZIMUTHS 12
#define N_CLOSER 300
#define N_FINE 48
#define N_VERIFIED 12
#define EITHER_FROM 4
#define STRAY_GAIN 20.0F
#define MAX_STRAY_PENALTY 0.3F
#define N_PARTS 200
#define PART_STEPS 5
#define N_SHAKEN 10
#define SHAKE_STEPS 3
#define SHAKE_SCALE 0.04F
#define HOPE 1.0F
#define HOPE_FLOOR 0.3F
#define TURN_GAIN 0.15F
#define STEPS1 3
#define STEPS2 2
#define STEPS3 4
#define STEPS4 3
#define POINTS1 32
#define POINTS2 32
#define POINTS3 64
#define POINTS4 96
#define SAME_POSE 0.15F

#define EITHER_PENALTY 1.4F
#define FLAT_PENALTY 1.2F
#define AZIMUTH_STEP 0.7F
#define WALL_PENALTY 1.05F

OstFitTask
ost_fit_contest_task(const OstFitContest *contest, guint member, OstFitReading reading,
                     guint n_points, gboolean fine)
{
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, member);
  const OstQuery *query = contest->query;
  OstFitTask task = {&vessel->surface,
                     &contest->fragment->points[reading],
                     n_points,
                     fine,
                     MIN_SCALE,
                     MAX_SCALE,
                     reading == OST_READ_EITHER,
                     contest->fragment->normal_doubt};

  if (query->same_size) {
    double theirs = query->member_units ? query->member_units[member].metres : 0;
    double ratio =
        theirs > 0 && query->mesh->unit.metres > 0 ? query->mesh->unit.metres / theirs : 1;

    task.least_scale = task.most_scale =
        ratio * vessel->frame.scale / contest->fragment->frame.scale;
  }
  return task;
}

typedef struct {
  const OstFitContest *contest;
  OstFitTrial *trials;
  guint n_trials, n_points, steps;
  gboolean fine, either;
} Round;

#define BATCH 12

static void
fit_batch(guint batch, gpointer data)
{
  const Round *round = data;

  for (guint i = batch * BATCH; i < MIN((batch + 1) * BATCH, round->n_trials); i++) {
    OstFitReading reading = round->either && round->trials[i].reading != OST_READ_ALL
                                ? OST_READ_EITHER
                                : round->trials[i].reading;
    OstFitTask task =
        ost_fit_contest_task(round->contest, round->trials[i].member, reading,
                             round->n_points * (1 + (reading == OST_READ_EITHER)), round->fine);

    ost_fit_icp(&task, &round->trials[i], round->steps, NULL);
  }
}

static void
fit_all(const OstFitContest *contest, GArray *trials, guint n_points, guint steps, gboolean fine,
        OstFitResult *results, guint number)
{
  Round round = {contest,
                 (OstFitTrial *)(gpointer)trials->data,
                 trials->len,
                 n_points,
                 steps,
                 fine,
                 number >= EITHER_FROM && contest->fragment->thickness > 0};

  ost_parallel_for((trials->len + BATCH - 1) / BATCH, fit_batch, &round);
  for (guint i = 0; i < trials->len; i++) {
    OstFitResult *result = &results[round.trials[i].member];

    if (result->round < number || round.trials[i].cost < result->trial.cost) {
      result->round = number;
      result->trial = round.trials[i];
    }
    if (!fine)
      result->rough_cost = MIN(result->rough_cost, round.trials[i].cost);
  }
}

static gboolean
same_pose(const OstPose *a, const OstPose *b, gboolean any_azimuth)
{
  float moved = any_azimuth ? fabsf(a->translation.z - b->translation.z)
                            : ost_distance(a->translation, b->translation);
  float turned = ost_distance(a->rotation.z, b->rotation.z) +
                 (any_azimuth ? 0 : ost_distance(a->rotation.x, b->rotation.x));

  return (moved + fabsf(a->scale - b->scale)) / a->scale + turned < SAME_POSE * 2;
}

static void
keep_best(const OstFitContest *contest, GArray *trials, guint wanted, guint per_member,
          gboolean any_azimuth)
{
  g_autofree OstFitTrial *all = g_memdup2(trials->data, trials->len * sizeof *all);
  g_autofree float *costs = g_new(float, trials->len);
  g_autofree guint *last = g_new0(guint, contest->index->n_members);
  g_autofree guint *earlier = g_new(guint, trials->len + 1);
  OstFitTrial *kept = (OstFitTrial *)(gpointer)trials->data;
  guint n = 0;

  for (guint i = 0; i < trials->len; i++)
    costs[i] = all[i].cost;
  g_autofree guint *order = ost_sort_order(costs, trials->len);

  for (guint i = 0; i < trials->len && n < wanted * contest->effort; i++) {
    const OstFitTrial *trial = &all[order[i]];
    guint count = 0, k = last[trial->member];

    for (; k && !same_pose(&kept[k - 1].pose, &trial->pose, any_azimuth); k = earlier[k])
      count++;
    if (k == 0 && count < per_member) {
      kept[n++] = *trial;
      earlier[n] = last[trial->member];
      last[trial->member] = n;
    }
  }
  g_array_set_size(trials, n);
}

static float
possible_gain(const OstFitContest *contest, const OstFitTrial *trial)
{
  return HOPE * ost_fit_vessel_at(contest->index, trial->member)->unroundness / trial->pose.scale;
}

static void
turn_all(const OstFitContest *contest, GArray *trials)
{
  guint n = trials->len;

  for (guint i = 0; i < n && trials->len - n < N_TURNS * contest->effort; i++) {
    OstFitTrial trial = g_array_index(trials, OstFitTrial, i);
    float path =
        OST_TAU * hypotf(trial.pose.translation.x, trial.pose.translation.y) / trial.pose.scale;
    guint n_azimuths = possible_gain(contest, &trial) > TURN_GAIN * trial.cost
                           ? CLAMP(path / AZIMUTH_STEP, N_AZIMUTHS, 40)
                           : 1;

    for (guint k = 0; k < n_azimuths; k++) {
      OstPose turn = {ost_mat3_rotation((OstVec3){0, 0, 1}, OST_TAU * k / n_azimuths), 1};
      OstFitTrial turned = {trial.member, trial.reading, ost_pose_mul(&turn, &trial.pose),
                            trial.error};

      g_array_append_val(trials, turned);
    }
  }
  g_array_remove_range(trials, 0, n);
}

typedef struct {
  const OstFitContest *contest;
  const OstFitTrial *trials;
  OstFitResult *results;
} Verifying;

static void
verify(guint i, gpointer data)
{
  const Verifying *verifying = data;
  const OstFitFragment *fragment = verifying->contest->fragment;
  gboolean thick = fragment->thickness > 0, has_all = fragment->points[OST_READ_ALL].n > 0;
  const float penalties[] = {has_all ? FLAT_PENALTY : 1, 1, EITHER_PENALTY, WALL_PENALTY, 1};
  OstFitResult *result = &verifying->results[verifying->trials[i].member];

  result->trial.cost = INFINITY;
  for (guint reading = thick ? OST_READ_EITHER : 0; reading < OST_N_READINGS; reading++) {
    if (fragment->points[reading].n == 0)
      continue;
    OstFitTrial trial = reading == OST_READ_ALL ? result->trial : verifying->trials[i];
    OstFitTask task = ost_fit_contest_task(verifying->contest, trial.member, reading, 192, TRUE);

    if (reading == OST_READ_WALL)
      trial.error = fragment->thickness / 4;
    if (reading != OST_READ_ALL)
      ost_fit_icp(&task, &trial, 3, NULL);
    task.n_points = OST_FIT_MAX_POINTS;
    ost_fit_icp(&task, &trial, 1, NULL);
    trial.cost *= penalties[reading];
    trial.reading = reading;
    if (trial.cost < result->trial.cost)
      result->trial = trial;
  }
  float strays = ost_fit_stray_share(
      fragment, &ost_fit_vessel_at(verifying->contest->index, result->trial.member)->surface,
      &result->trial.pose);

  result->trial.cost *= 1 + MIN(STRAY_GAIN * strays, MAX_STRAY_PENALTY);
  result->round = OST_FIT_VERIFIED;
}

static void
shake(const OstFitContest *contest, GArray *trials)
{
  g_autoptr(GArray) shaken = g_array_new(FALSE, FALSE, sizeof(OstFitTrial));
  g_autofree OstFitResult *results = g_new0(OstFitResult, contest->index->n_members + 1);
  static const float shakes[][2] = {{0, 0}, {0.13F, 0}, {1.7F, 0}, {3.14F, 0},
                                    {0, 1}, {0, -1},    {0, 2.5F}};

  for (guint i = 0; i < MIN(trials->len, N_SHAKEN * contest->effort); i++)
    for (guint k = 0; k < G_N_ELEMENTS(shakes); k++) {
      OstFitTrial trial = g_array_index(trials, OstFitTrial, i);
      float grow = 1 - SHAKE_SCALE * shakes[k][1];
      OstPose turn = {ost_mat3_rotation((OstVec3){0, 0, 1}, shakes[k][0]),
                      grow,
                      {0, 0, (1 - grow) * trial.pose.translation.z}};

      trial.pose = ost_pose_mul(&turn, &trial.pose);
      trial.error = MAX(trial.error, 0.01F);
      g_array_append_val(shaken, trial);
    }
  fit_all(contest, shaken, POINTS4, SHAKE_STEPS, TRUE, results, 5);
  g_array_append_vals(trials, shaken->data, shaken->len);
}

OstFitResult *
ost_fit_contest_run(const OstFitContest *contest, const OstProgress *progress, GError **error)
{
  g_autofree OstFitResult *results = g_new0(OstFitResult, contest->index->n_members + 1);
  g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(OstFitTrial));
  g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(OstFitTrial));

  for (guint m = 0; m < contest->index->n_members; m++)
    results[m].rough_cost = 1;
  ost_fit_poses_from_axes(contest, N_SLID * contest->effort, trials);
  fit_all(contest, trials, POINTS1, STEPS1, FALSE, results, 1);
  for (guint i = 0; i < trials->len; i++) {
    OstFitTrial *trial = &g_array_index(trials, OstFitTrial, i);
    trial->cost = MAX(trial->cost - possible_gain(contest, trial), HOPE_FLOOR * trial->cost);
  }
  keep_best(contest, trials, N_TURNED, 6, TRUE);
  turn_all(contest, trials);
  if (ost_progress_cancelled(progress, error))
    return NULL;
  fit_all(contest, trials, POINTS2, STEPS2, FALSE, results, 2);
  ost_fit_poses_from_parts(contest, N_PARTS * contest->effort, parts);
  fit_all(contest, parts, POINTS2, PART_STEPS, FALSE, results, 2);
  g_array_append_vals(trials, parts->data, parts->len);
  keep_best(contest, trials, N_CLOSER, 8, FALSE);
  fit_all(contest, trials, POINTS3, STEPS3, FALSE, results, 3);
  keep_best(contest, trials, N_FINE, 2, FALSE);
  fit_all(contest, trials, POINTS4, STEPS4, TRUE, results, 4);
  keep_best(contest, trials, N_FINE, 1, FALSE);
  shake(contest, trials);
  keep_best(contest, trials, N_VERIFIED, 1, FALSE);
  ost_parallel_for(trials->len, verify,
                   &(Verifying){contest, (OstFitTrial *)(gpointer)trials->data, results});
  return g_steal_pointer(&results);
}
