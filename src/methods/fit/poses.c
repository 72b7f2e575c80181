#include "methods/fit/poses.h"

#include "base/parallel.h"
#include "base/random.h"
#include "base/sort.h"
#include "methods/fit/graph.h"

#define AXIS_ERROR 0.04F /* how far off a first guess is, in the fragment's spreads */
#define PART_ERROR 0.08F
#define INNER_AXES 1 /* the faces may be mistaken for each other, but seldom are */

#define MAX_SLIDERS (2 * (OST_FIT_MAX_AXES + 2))
#define SECOND_PENALTY 1.15F /* so that many members get one trial before any gets several */
#define LEAST_SCALE 0.07F    /* of a slide; less where the size is given */
#define LEAST_TRUE_SCALE 0.015F
#define ROAM_TILT 0.8F /* radians */
#define ROAM_RISE 0.8F /* spreads */
#define ROAM_GROWTH 0.25F
#define N_ALIKE 16
#define BATCH 16

/* A source of poses rates `per_member` guesses on every member, and turns the best into trials. */
struct OstFitGuesses {
  const OstFitContest *contest;
  guint per_member;
  void (*rate)(const OstFitGuesses *source, guint member, OstFitGuess *guesses);
  OstFitTrial (*make)(const OstFitGuesses *source, guint member, guint slot, OstFitGuess guess);
  OstFitGuess *all;
  guint *order, n_rated, next; /* positions in `all` */
  OstFitSlider *sliders[MAX_SLIDERS];
};

static void
rate_batch(guint batch, gpointer data)
{
  const OstFitGuesses *source = data;
  const gboolean *allowed = source->contest->query->allowed;

  for (guint m = batch * BATCH; m < MIN((batch + 1) * BATCH, source->contest->index->n_members);
       m++) {
    OstFitGuess *guesses = source->all + (gsize)m * source->per_member;

    for (guint i = 0; i < source->per_member; i++)
      guesses[i].cost = INFINITY;
    if (!allowed || allowed[m])
      source->rate(source, m, guesses);
  }
}

static OstFitGuesses *
rate_all(OstFitGuesses setup)
{
  OstFitGuesses *source = g_memdup2(&setup, sizeof setup);
  guint n_members = source->contest->index->n_members, n = n_members * source->per_member;
  g_autofree float *costs = g_new(float, n);
  g_autofree guint *places = g_new(guint, n);

  source->all = g_new(OstFitGuess, n);
  ost_parallel_for((n_members + BATCH - 1) / BATCH, rate_batch, source);
  for (guint i = 0; i < n; i++)
    if (isfinite(source->all[i].cost)) {
      places[source->n_rated] = i;
      costs[source->n_rated++] = source->all[i].cost;
    }
  source->order = ost_sort_order(costs, source->n_rated);
  for (guint k = 0; k < source->n_rated; k++)
    source->order[k] = places[source->order[k]];
  return source;
}

void
ost_fit_guesses_free(OstFitGuesses *guesses)
{
  for (guint s = 0; s < MAX_SLIDERS; s++)
    g_free(guesses->sliders[s]);
  g_free(guesses->all);
  g_free(guesses->order);
  g_free(guesses);
}

typedef struct {
  const OstFitGuesses *source;
  OstFitTrial *trials;
} Making;

static void
make_one(guint k, gpointer data)
{
  const Making *making = data;
  const OstFitGuesses *source = making->source;
  guint i = source->order[source->next + k];

  making->trials[k] =
      source->make(source, i / source->per_member, i % source->per_member, source->all[i]);
}

void
ost_fit_guesses_take(OstFitGuesses *guesses, guint most, GArray *trials)
{
  guint n = MIN(guesses->n_rated - guesses->next, most);

  if (n == 0)
    return;
  g_array_set_size(trials, trials->len + n);
  ost_parallel_for(n, make_one, &(Making){guesses, ost_fit_trial_at(trials, trials->len - n)});
  guesses->next += n;
}

static OstFitReading
reading_of(const OstFitGuesses *source, guint slider)
{
  return slider / 2 < source->contest->fragment->n_axes ? OST_READ_OUTER : OST_READ_INNER;
}

static void
rate_slides(const OstFitGuesses *source, guint member, OstFitGuess *guesses)
{
  const OstFitProfile *profile = &ost_fit_vessel_at(source->contest->index, member)->profile;
  OstFitTask task = ost_fit_task(source->contest, member, OST_READ_OUTER, 0, FALSE);
  float least = INFINITY;

  for (guint i = 0; i < source->per_member; i += OST_PROFILE_BANDS)
    ost_fit_slide(source->sliders[i / OST_PROFILE_BANDS], profile, task.least_scale,
                  task.most_scale, guesses + i);
  for (guint i = 0; i < source->per_member; i++)
    if (isfinite(guesses[i].cost)) {
      guint slider = i / OST_PROFILE_BANDS;
      OstFitTrial trial = {member,
                           reading_of(source, slider),
                           {.scale = ost_fit_slide_scale(source->sliders[slider], guesses[i])}};

      /* A slide's cost varies far less than a trial's, so its penalty is milder. */
      guesses[i].cost *= sqrtf(ost_fit_penalty(source->contest, &trial, TRUE));
      least = MIN(least, guesses[i].cost);
    }
  for (guint i = 0; i < source->per_member; i++)
    guesses[i].cost *= guesses[i].cost > least ? SECOND_PENALTY : 1;
}

static OstFitTrial
make_slide(const OstFitGuesses *source, guint member, guint slot, OstFitGuess guess)
{
  const OstFitProfile *profile = &ost_fit_vessel_at(source->contest->index, member)->profile;
  guint slider = slot / OST_PROFILE_BANDS;

  return (OstFitTrial){member, reading_of(source, slider),
                       ost_fit_slide_pose(source->sliders[slider], profile, guess), AXIS_ERROR};
}

OstFitGuesses *
ost_fit_guesses_from_axes(const OstFitContest *contest)
{
  const OstFitFragment *fragment = contest->fragment;
  guint n_sliders =
      2 * (fragment->n_axes + (fragment->thickness > 0 ? MIN(INNER_AXES, fragment->n_axes) : 0));
  OstFitGuesses source = {contest, n_sliders * OST_PROFILE_BANDS, rate_slides, make_slide};

  for (guint s = 0; s < n_sliders; s++) {
    OstAxis axis = fragment->axes[s / 2 % fragment->n_axes];

    axis.direction = ost_scale(axis.direction, s % 2 ? -1 : 1);
    source.sliders[s] =
        ost_fit_slider_new(&fragment->points[reading_of(&source, s)], &axis,
                           contest->query->same_size ? LEAST_TRUE_SCALE : LEAST_SCALE);
  }
  return rate_all(source);
}

static void
rate_parts(const OstFitGuesses *source, guint member, OstFitGuess *guesses)
{
  const OstFitFragment *fragment = source->contest->fragment;

  ost_fit_parts_match(&ost_fit_vessel_at(source->contest->index, member)->parts, fragment->probes,
                      fragment->n_probes, guesses);
}

static OstFitTrial
make_part(const OstFitGuesses *source, guint member, guint slot, OstFitGuess guess)
{
  const OstFitFragment *fragment = source->contest->fragment;
  const OstFitParts *parts = &ost_fit_vessel_at(source->contest->index, member)->parts;

  return (OstFitTrial){member, OST_READ_OUTER, ost_fit_part_pose(parts, fragment->probes, guess),
                       PART_ERROR};
}

OstFitGuesses *
ost_fit_guesses_from_parts(const OstFitContest *contest)
{
  return rate_all((OstFitGuesses){contest, OST_PART_BLOCKS, rate_parts, make_part});
}

void
ost_fit_poses_from_leaders(const OstFitContest *contest, const GArray *leaders, GArray *trials)
{
  const OstPose overturn = {{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}, 1};

  for (guint i = 0; i < leaders->len && contest->index->graph; i++) {
    const OstFitTrial *leader = ost_fit_trial_at(leaders, i);
    OstMatch alike[N_ALIKE];
    guint n = ost_fit_graph_nearest(contest->index, leader->member, contest->query->allowed, alike,
                                    N_ALIKE);

    for (guint k = 0; k < 2 * n; k++) {
      OstFitTrial trial = {alike[k / 2].member, OST_READ_OUTER,
                           k % 2 ? ost_pose_mul(&overturn, &leader->pose) : leader->pose,
                           AXIS_ERROR};

      g_array_append_val(trials, trial);
    }
  }
}

void
ost_fit_poses_around(const GArray *leaders, guint n, GArray *trials)
{
  OstRandom random = {1};

  for (guint i = 0; i < n && leaders->len > 0; i++) {
    float along = (i + 0.5F) / n;
    OstFitTrial trial = *ost_fit_trial_at(leaders, (guint)(along * along * leaders->len));
    OstVec3 pivot = ost_random_direction(&random);

    trial.pose.rotation = ost_mat3_mul(
        ost_mat3_rotation(pivot, ost_random_range(&random, 0, ROAM_TILT)), trial.pose.rotation);
    trial.pose.translation.z += ROAM_RISE * trial.pose.scale * ost_random_range(&random, -1, 1);
    trial.pose.scale *= 1 + ROAM_GROWTH * ost_random_range(&random, -1, 1);
    trial.error = PART_ERROR;
    trial = ost_fit_trial_turn(trial, ost_random_range(&random, 0, OST_TAU));
    g_array_append_val(trials, trial);
  }
}
