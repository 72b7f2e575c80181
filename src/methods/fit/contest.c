#include "methods/fit/contest.h"

#include "base/parallel.h"
#include "base/sort.h"

#include <string.h>

#define MIN_SCALE 0.03F /* a fragment's spread, of the vessel's size */
#define MAX_SCALE 0.7F
#define FIRST_ERROR 0.04F

#define N_SLID 800
#define N_TURNED 160
#define N_AZIMUTHS 12
#define N_CLOSER 300
#define N_FINE 48
#define N_VERIFIED 12
#define SAME_POSE 0.15F

#define OUTER_PENALTY 1.25F
#define INNER_PENALTY 1.4F
#define WALL_PENALTY 1.05F

OstFitTask
ost_fit_contest_task(const OstFitContest *contest, guint member, OstFitReading reading,
                     guint n_points, gboolean fine)
{
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, member);
  const OstQuery *query = contest->query;
  OstFitTask task = {
      &vessel->surface, &contest->fragment->points[reading], n_points, fine, MIN_SCALE, MAX_SCALE};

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
  guint n_sliders;
  OstFitSlider *sliders[2 * OST_FIT_MAX_AXES];
  OstFitSlide *slides; /* by member, slider and band */
} Sliding;

static void
slide_member(guint member, gpointer data)
{
  const Sliding *sliding = data;
  const OstFitContest *contest = sliding->contest;
  OstFitSlide *slides = sliding->slides + (gsize)member * sliding->n_sliders * OST_PROFILE_BANDS;
  OstFitTask task = ost_fit_contest_task(contest, member, OST_READ_OUTER, 0, FALSE);

  if (contest->query->allowed && !contest->query->allowed[member])
    task.most_scale = -1;
  for (guint s = 0; s < sliding->n_sliders; s++)
    ost_fit_slide(sliding->sliders[s], &ost_fit_vessel_at(contest->index, member)->profile,
                  task.least_scale, task.most_scale, slides + s * OST_PROFILE_BANDS);
}

static GArray *
slide_all(const OstFitContest *contest)
{
  const OstFitFragment *fragment = contest->fragment;
  Sliding sliding = {contest, 2 * fragment->n_axes};
  guint per_member = sliding.n_sliders * OST_PROFILE_BANDS,
        n = contest->index->n_members * per_member;
  g_autofree OstFitSlide *slides = sliding.slides = g_new(OstFitSlide, n);
  g_autofree float *costs = g_new(float, n);
  GArray *trials = g_array_new(FALSE, FALSE, sizeof(OstFitTrial));

  for (guint s = 0; s < sliding.n_sliders; s++) {
    OstAxis axis = fragment->axes[s / 2];

    axis.direction = ost_scale(axis.direction, s % 2 ? -1 : 1);
    sliding.sliders[s] = ost_fit_slider_new(&fragment->points[OST_READ_OUTER], &axis);
  }
  ost_parallel_for(contest->index->n_members, slide_member, &sliding);
  for (guint i = 0; i < n; i++)
    costs[i] = slides[i].cost;
  g_autofree guint *order = ost_sort_order(costs, n);

  for (guint k = 0; k < MIN(n, N_SLID * contest->effort) && isfinite(costs[order[k]]); k++) {
    guint i = order[k], member = i / per_member;
    OstFitTrial trial = {member,
                         ost_fit_slide_pose(sliding.sliders[i % per_member / OST_PROFILE_BANDS],
                                            &ost_fit_vessel_at(contest->index, member)->profile,
                                            slides[i]),
                         FIRST_ERROR};

    g_array_append_val(trials, trial);
  }
  for (guint s = 0; s < sliding.n_sliders; s++)
    g_free(sliding.sliders[s]);
  return trials;
}

typedef struct {
  const OstFitContest *contest;
  OstFitTrial *trials;
  guint n_trials, n_points, steps;
  gboolean fine;
} Round;

#define BATCH 12

static void
fit_batch(guint batch, gpointer data)
{
  const Round *round = data;

  for (guint i = batch * BATCH; i < MIN((batch + 1) * BATCH, round->n_trials); i++) {
    OstFitTask task = ost_fit_contest_task(round->contest, round->trials[i].member, OST_READ_OUTER,
                                           round->n_points, round->fine);

    ost_fit_icp(&task, &round->trials[i], round->steps, NULL);
  }
}

static void
fit_all(const OstFitContest *contest, GArray *trials, guint n_points, guint steps, gboolean fine,
        OstFitResult *results, guint number)
{
  Round round = {contest, (OstFitTrial *)(gpointer)trials->data, trials->len, n_points, steps,
                 fine};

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

static void
turn_all(GArray *trials)
{
  guint n = trials->len;

  g_array_set_size(trials, n * N_AZIMUTHS);
  for (guint i = n; i-- > 0;) {
    OstFitTrial trial = g_array_index(trials, OstFitTrial, i);

    for (guint k = 0; k < N_AZIMUTHS; k++) {
      OstPose turn = {ost_mat3_rotation((OstVec3){0, 0, 1}, OST_TAU * k / N_AZIMUTHS), 1};

      g_array_index(trials, OstFitTrial, i * (guint)N_AZIMUTHS + k) =
          (OstFitTrial){trial.member, ost_pose_mul(&turn, &trial.pose), MAX(trial.error, 0.01F)};
    }
  }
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
  const float penalties[] = {OUTER_PENALTY, INNER_PENALTY, WALL_PENALTY, 1};
  OstFitResult *result = &verifying->results[verifying->trials[i].member];

  for (guint reading = 0; reading < (fragment->thickness > 0 ? OST_N_READINGS : 1); reading++) {
    OstFitTrial trial = verifying->trials[i];
    OstFitTask task = ost_fit_contest_task(verifying->contest, trial.member, reading, 128, TRUE);

    if (reading == OST_READ_INNER)
      trial.error = fragment->thickness;
    ost_fit_icp(&task, &trial, 4, NULL);
    task.n_points = OST_FIT_MAX_POINTS;
    ost_fit_icp(&task, &trial, 1, NULL);
    if (fragment->thickness > 0)
      trial.cost *= penalties[reading];
    if (reading == 0 || trial.cost < result->trial.cost) {
      result->trial = trial;
      result->reading = reading;
    }
  }
  result->round = OST_FIT_VERIFIED;
}

OstFitResult *
ost_fit_contest_run(const OstFitContest *contest, const OstProgress *progress, GError **error)
{
  g_autofree OstFitResult *results = g_new0(OstFitResult, contest->index->n_members + 1);
  g_autoptr(GArray) trials = slide_all(contest);

  for (guint m = 0; m < contest->index->n_members; m++)
    results[m].rough_cost = 1;
  fit_all(contest, trials, 32, 3, FALSE, results, 1);
  keep_best(contest, trials, N_TURNED, 6, TRUE);
  turn_all(trials);
  if (ost_progress_cancelled(progress, error))
    return NULL;
  fit_all(contest, trials, 32, 2, FALSE, results, 2);
  keep_best(contest, trials, N_CLOSER, 8, FALSE);
  fit_all(contest, trials, 64, 4, FALSE, results, 3);
  keep_best(contest, trials, N_FINE, 2, FALSE);
  fit_all(contest, trials, 96, 4, TRUE, results, 4);
  keep_best(contest, trials, N_VERIFIED, 1, FALSE);
  ost_parallel_for(trials->len, verify,
                   &(Verifying){contest, (OstFitTrial *)(gpointer)trials->data, results});
  return g_steal_pointer(&results);
}
