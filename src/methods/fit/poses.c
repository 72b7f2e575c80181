#include "methods/fit/poses.h"

#include "base/parallel.h"
#include "base/sort.h"

#define AXIS_ERROR 0.04F /* how far off a first guess is, in the fragment's spreads */
#define PART_ERROR 0.08F
#define INNER_AXES 1 /* the faces may be mistaken for each other, but seldom are */
#define INNER_PENALTY 1.1F
#define MAX_SLIDERS (2 * (OST_FIT_MAX_AXES + 2))
#define BATCH 16

typedef struct Guessing Guessing;

/* A source of poses rates `per_member` guesses on every member, and turns the best into trials. */
struct Guessing {
  const OstFitContest *contest;
  guint per_member;
  void (*rate)(const Guessing *guessing, guint member, OstFitGuess *guesses);
  OstFitTrial (*make)(const Guessing *guessing, guint member, guint slot, OstFitGuess guess);
  OstFitGuess *guesses;
  OstFitSlider *sliders[MAX_SLIDERS];
};

static void
rate_batch(guint batch, gpointer data)
{
  const Guessing *guessing = data;
  const gboolean *allowed = guessing->contest->query->allowed;

  for (guint m = batch * BATCH; m < MIN((batch + 1) * BATCH, guessing->contest->index->n_members);
       m++) {
    OstFitGuess *guesses = guessing->guesses + (gsize)m * guessing->per_member;

    for (guint i = 0; i < guessing->per_member; i++)
      guesses[i].cost = INFINITY;
    if (!allowed || allowed[m])
      guessing->rate(guessing, m, guesses);
  }
}

static void
append_best(Guessing *guessing, guint most, GArray *trials)
{
  guint n_members = guessing->contest->index->n_members, n = n_members * guessing->per_member;
  g_autofree OstFitGuess *guesses = guessing->guesses = g_new(OstFitGuess, n);
  g_autofree float *costs = g_new(float, n);
  g_autofree guint *places = g_new(guint, n);
  guint n_finite = 0;

  ost_parallel_for((n_members + BATCH - 1) / BATCH, rate_batch, guessing);
  for (guint i = 0; i < n; i++)
    if (isfinite(guesses[i].cost)) {
      places[n_finite] = i;
      costs[n_finite++] = guesses[i].cost;
    }
  g_autofree guint *order = ost_sort_order(costs, n_finite);

  for (guint k = 0; k < MIN(n_finite, most); k++) {
    guint i = places[order[k]];
    OstFitTrial trial =
        guessing->make(guessing, i / guessing->per_member, i % guessing->per_member, guesses[i]);

    g_array_append_val(trials, trial);
  }
}

static OstFitReading
reading_of(const Guessing *guessing, guint slider)
{
  return slider / 2 < guessing->contest->fragment->n_axes ? OST_READ_OUTER : OST_READ_INNER;
}

static void
rate_slides(const Guessing *guessing, guint member, OstFitGuess *guesses)
{
  const OstFitProfile *profile = &ost_fit_vessel_at(guessing->contest->index, member)->profile;
  OstFitTask task = ost_fit_contest_task(guessing->contest, member, OST_READ_OUTER, 0, FALSE);

  for (guint i = 0; i < guessing->per_member; i += OST_PROFILE_BANDS)
    ost_fit_slide(guessing->sliders[i / OST_PROFILE_BANDS], profile, task.least_scale,
                  task.most_scale, guesses + i);
  for (guint i = 0; i < guessing->per_member; i++)
    if (reading_of(guessing, i / OST_PROFILE_BANDS) == OST_READ_INNER)
      guesses[i].cost *= INNER_PENALTY;
}

static OstFitTrial
make_slide(const Guessing *guessing, guint member, guint slot, OstFitGuess guess)
{
  const OstFitProfile *profile = &ost_fit_vessel_at(guessing->contest->index, member)->profile;
  guint slider = slot / OST_PROFILE_BANDS;

  return (OstFitTrial){member, reading_of(guessing, slider),
                       ost_fit_slide_pose(guessing->sliders[slider], profile, guess), AXIS_ERROR};
}

void
ost_fit_poses_from_axes(const OstFitContest *contest, guint most, GArray *trials)
{
  const OstFitFragment *fragment = contest->fragment;
  guint n_sliders =
      2 * (fragment->n_axes + (fragment->thickness > 0 ? MIN(INNER_AXES, fragment->n_axes) : 0));
  Guessing guessing = {contest, n_sliders * OST_PROFILE_BANDS, rate_slides, make_slide};

  for (guint s = 0; s < n_sliders; s++) {
    OstAxis axis = fragment->axes[s / 2 % fragment->n_axes];

    axis.direction = ost_scale(axis.direction, s % 2 ? -1 : 1);
    guessing.sliders[s] = ost_fit_slider_new(&fragment->points[reading_of(&guessing, s)], &axis);
  }
  append_best(&guessing, most, trials);
  for (guint s = 0; s < n_sliders; s++)
    g_free(guessing.sliders[s]);
}

static void
rate_parts(const Guessing *guessing, guint member, OstFitGuess *guesses)
{
  const OstFitFragment *fragment = guessing->contest->fragment;

  ost_fit_parts_match(&ost_fit_vessel_at(guessing->contest->index, member)->parts, fragment->probes,
                      fragment->n_probes, guesses);
}

static OstFitTrial
make_part(const Guessing *guessing, guint member, guint slot, OstFitGuess guess)
{
  const OstFitFragment *fragment = guessing->contest->fragment;
  const OstFitParts *parts = &ost_fit_vessel_at(guessing->contest->index, member)->parts;

  return (OstFitTrial){member, OST_READ_OUTER, ost_fit_part_pose(parts, fragment->probes, guess),
                       PART_ERROR};
}

void
ost_fit_poses_from_parts(const OstFitContest *contest, guint most, GArray *trials)
{
  append_best(&(Guessing){contest, OST_PART_BLOCKS, rate_parts, make_part}, most, trials);
}
