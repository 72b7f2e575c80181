#include "methods/fit/trials.h"

#include "base/parallel.h"
#include "base/sort.h"

#define MIN_SCALE 0.03F /* a fragment's spread, of the vessel's size */
#define MAX_SCALE 0.7F
#define SMALL_SCALE 0.11F /* about a twentieth of a vessel's surface */
#define SAME_POSE 0.3F    /* spreads of shift plus radians of turn */
#define BATCH 8

OstFitTask
ost_fit_task(const OstFitContest *contest, guint member, OstFitReading reading, guint n_points,
             gboolean fine)
{
  const OstFitVessel *vessel = ost_fit_vessel_at(contest->index, member);
  const OstFitFragment *fragment = contest->fragment;
  const OstQuery *query = contest->query;
  OstFitTask task = {
      &vessel->surface,           &fragment->points[reading], n_points, fine, MIN_SCALE, MAX_SCALE,
      reading == OST_READ_EITHER, fragment->normal_doubt};

  if (query->same_size) {
    double theirs = query->member_units ? query->member_units[member].metres : 0;
    double ratio =
        theirs > 0 && query->mesh->unit.metres > 0 ? query->mesh->unit.metres / theirs : 1;

    task.least_scale = task.most_scale = ratio * vessel->frame.scale / fragment->frame.scale;
  }
  return task;
}

float
ost_fit_size_penalty(const OstFitContest *contest, float scale)
{
  return contest->query->same_size ? 1 : MAX(SMALL_SCALE / scale, 1);
}

typedef struct {
  const OstFitContest *contest;
  GArray *trials;
  OstFitRound round;
} Fitting;

/* Fine rounds no longer trust which face is which. */
static OstFitTask
task_of(const Fitting *fitting, const OstFitTrial *trial)
{
  OstFitRound round = fitting->round;

  if (round.fine && fitting->contest->fragment->thickness > 0)
    return ost_fit_task(fitting->contest, trial->member, OST_READ_EITHER, 2 * round.n_points, TRUE);
  return ost_fit_task(fitting->contest, trial->member, trial->reading, round.n_points, round.fine);
}

static void
fit_batch(guint batch, gpointer data)
{
  const Fitting *fitting = data;
  OstFitTrial *trials = ost_fit_trial_at(fitting->trials, batch * BATCH);
  guint n = MIN(BATCH, fitting->trials->len - batch * BATCH);

  for (guint i = 0; i < n; i++) {
    OstFitTask task = task_of(fitting, &trials[i]);

    ost_fit_icp(&task, &trials[i], fitting->round.steps, NULL);
    trials[i].cost *= ost_fit_size_penalty(fitting->contest, trials[i].pose.scale);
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
