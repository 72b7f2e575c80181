/* A first pass takes the best poses from the fragment's axes. Unless that finds an exact fit, a
 * second looks wider: further down that list, among the members' parts, and on the members that are
 * most like the best so far. */
#include "methods/fit/contest.h"

#include "base/parallel.h"
#include "methods/fit/poses.h"
#include "methods/fit/verify.h"

/* How many trials enter each round, at an effort of 1. */
#define N_SLID 600
#define N_TURNS 2100
#define N_SLID_WIDER 2000
#define N_LEADERS 4
#define N_PARTS 200
#define N_ROAMERS 60
#define N_ROAMS 800
#define N_CLOSER 260
#define N_FELT 200
#define N_RESCUED 16
#define N_FINE 56
#define N_SHAKEN 8
#define N_VERIFIED 14

/* The rounds: points, steps, and whether the search is fine. */
static const OstFitRound first_round = {32, 4}, turn_round = {32, 2}, far_round = {32, 6};
static const OstFitRound closer_round = {64, 4}, fine_round = {80, 3, TRUE};
static const OstFitRound nudge_round = {80, 2, TRUE}, feel_round = {32, 3, TRUE};

#define HOPE 0.7F       /* of a member's unroundness, what the right azimuth may take off a cost, */
#define HOPE_FLOOR 0.3F /* though never below this share of it */
#define TURN_GAIN 0.05F /* of the cost: with less to gain, one azimuth is as good as another */
#define AZIMUTH_STEP 0.7F /* in spreads: about how far ICP pulls a piece along a wall */
#define MIN_AZIMUTHS 12
#define MAX_AZIMUTHS 40
#define HOPELESS 4.0F       /* times the cost of an exact fit */
#define SHAKE_ERROR 0.01F   /* lets a shaken trial feel the surface again */
#define N_NUDGES 96         /* two to a facet of a model with 48 sides */
#define EXACT_ERROR 0.0035F /* in spreads: a scanner's noise on a small sherd */
#define SMALL_PIECE 0.22F   /* a spread, of the vessel's size, that fixes its axis badly */
#define SMALL_EFFORT 2.2F   /* and the wider search works this much harder */
#define MANY_MEMBERS 1000   /* as it does, by the root of their number, beyond these */

static float
possible_gain(const OstFitContest *contest, const OstFitTrial *trial)
{
  return HOPE * ost_fit_vessel_at(contest->index, trial->member)->unroundness / trial->pose.scale;
}

/* Trials at an arbitrary azimuth are ranked by what they may become, or smooth vessels would beat
 * the hand-built one that the piece came from. The best are then tried all around. */
static void
find_azimuths(const OstFitContest *contest, GArray *trials)
{
  ost_fit_trials_fit(contest, trials, first_round);
  for (guint i = 0; i < trials->len; i++) {
    OstFitTrial *trial = ost_fit_trial_at(trials, i);

    trial->cost = MAX(trial->cost - possible_gain(contest, trial), HOPE_FLOOR * trial->cost);
  }
  ost_fit_trials_keep(contest, trials, N_TURNS / 4, 6, TRUE);

  guint n = trials->len;

  for (guint i = 0; i < n && trials->len - n < N_TURNS * contest->effort; i++) {
    OstFitTrial trial = *ost_fit_trial_at(trials, i);
    float around =
        OST_TAU * hypotf(trial.pose.translation.x, trial.pose.translation.y) / trial.pose.scale;
    guint n_azimuths = possible_gain(contest, &trial) > TURN_GAIN * trial.cost
                           ? CLAMP(around / AZIMUTH_STEP, MIN_AZIMUTHS, MAX_AZIMUTHS)
                           : 1;

    for (guint k = 0; k < n_azimuths; k++) {
      OstFitTrial turned = ost_fit_trial_turn(trial, OST_TAU * k / n_azimuths);

      g_array_append_val(trials, turned);
    }
  }
  g_array_remove_range(trials, 0, n);
  ost_fit_trials_fit(contest, trials, turn_round);
}

/* ICP stops at the wrong facet of a coarse model, or on the wrong face of a thin wall. So the best
 * trials start again, a little turned or a little larger or smaller. */
static void
shake(const OstFitContest *contest, GArray *trials)
{
  static const struct {
    float turn, growth;
  } shakes[] = {{0, 1}, {0.13F, 1}, {1.7F, 1}, {3.14F, 1}, {0, 0.96F}, {0, 1.04F}, {0, 0.9F}};
  g_autoptr(GArray) shaken = ost_fit_trials_new();

  for (guint i = 0; i < MIN(trials->len, N_SHAKEN * contest->effort); i++)
    for (guint k = 0; k < G_N_ELEMENTS(shakes); k++) {
      OstFitTrial trial = ost_fit_trial_turn(*ost_fit_trial_at(trials, i), shakes[k].turn);
      float growth = contest->query->same_size ? 1 : shakes[k].growth;
      OstPose grow = {OST_MAT3_IDENTITY, growth, {0, 0, (1 - growth) * trial.pose.translation.z}};

      trial.pose = ost_pose_mul(&grow, &trial.pose);
      trial.error = MAX(trial.error, SHAKE_ERROR);
      g_array_append_val(shaken, trial);
    }
  ost_fit_trials_fit(contest, shaken, fine_round);
  g_array_append_vals(trials, shaken->data, shaken->len);
}

/* Each member's best, and no more of them for a greater effort: verifying is slow. */
static void
keep_finalists(const OstFitContest *contest, GArray *trials)
{
  ost_fit_trials_keep(contest, trials, N_VERIFIED, 1, FALSE);
  g_array_set_size(trials, MIN(trials->len, N_VERIFIED));
}

/* Tries the very best trial all around, in steps too fine for facets to hide its azimuth. */
static void
nudge(const OstFitContest *contest, GArray *trials)
{
  g_autoptr(GArray) nudged = ost_fit_trials_new();

  keep_finalists(contest, trials);
  for (guint k = 1, n = N_NUDGES * MIN(contest->effort, 1); k < n && trials->len > 0; k++) {
    OstFitTrial trial = ost_fit_trial_turn(*ost_fit_trial_at(trials, 0), OST_TAU * k / n);

    trial.error = MAX(trial.error, SHAKE_ERROR);

    g_array_append_val(nudged, trial);
  }
  ost_fit_trials_fit(contest, nudged, nudge_round);
  g_array_append_vals(trials, nudged->data, nudged->len);
}

typedef struct {
  const OstFitContest *contest;
  const GArray *trials;
  OstFitResult *results;
} Verifying;

static void
keep_cheaper(OstFitTrial *best, const OstFitTrial *trial)
{
  if (trial->cost < best->cost)
    *best = *trial;
}

static void
verify_one(guint i, gpointer data)
{
  const Verifying *verifying = data;
  OstFitTrial *trial = ost_fit_trial_at(verifying->trials, i);

  ost_fit_verify(verifying->contest, trial);
  keep_cheaper(&verifying->results[trial->member].verified, trial);
}

static void
record_rough(const GArray *trials, OstFitResult *results)
{
  for (guint i = 0; i < trials->len; i++)
    keep_cheaper(&results[ost_fit_trial_at(trials, i)->member].rough, ost_fit_trial_at(trials, i));
}

/* Once one trial is exact, those far behind it cannot win. `trials` are in order. */
static void
drop_hopeless(GArray *trials)
{
  while (trials->len > 2 && ost_fit_is_exact(ost_fit_trial_at(trials, 0)) &&
         ost_fit_trial_at(trials, trials->len - 1)->cost >
             HOPELESS * ost_fit_trial_at(trials, 0)->cost)
    g_array_set_size(trials, trials->len - 1);
}

/* The quick search blurs facets and thin walls, so it may rate a true pose no better than hundreds
 * of others. This returns the few that an exact look at both faces rates best. */
static GArray *
rescue(const OstFitContest *contest, GArray *trials)
{
  GArray *felt = g_array_copy(trials);

  ost_fit_trials_keep(contest, felt, N_FELT, 2, FALSE);
  for (guint i = 0; i < felt->len && contest->fragment->thickness > 0; i++)
    if (ost_fit_vessel_at(contest->index, ost_fit_trial_at(felt, i)->member)->thickness > 0)
      ost_fit_trial_at(felt, i)->reading = OST_READ_WALL;
  ost_fit_trials_fit(contest, felt, feel_round);
  ost_fit_trials_keep(contest, felt, N_RESCUED, 2, FALSE);
  return felt;
}

/* Takes trials that know their azimuth through the closer rounds. The `rescued`, unless NULL, join
 * them at the fine one. */
static void
close_in(const OstFitContest *contest, GArray *trials, const GArray *rescued, OstFitResult *results)
{
  record_rough(trials, results);
  ost_fit_trials_keep(contest, trials, N_CLOSER, 8, FALSE);
  ost_fit_trials_fit(contest, trials, closer_round);
  record_rough(trials, results);
  ost_fit_trials_keep(contest, trials, N_FINE, 2, FALSE);
  if (rescued)
    g_array_append_vals(trials, rescued->data, rescued->len);
  ost_fit_trials_fit(contest, trials, fine_round);
  ost_fit_trials_keep(contest, trials, N_FINE, 1, FALSE);
  drop_hopeless(trials);
  shake(contest, trials);
  nudge(contest, trials);
  keep_finalists(contest, trials);
  ost_parallel_for(trials->len, verify_one, &(Verifying){contest, trials, results});
}

/* On a vessel that is far from round, a sherd's own axis is not the vessel's. So the most hopeful
 * of those get trials scattered widely about their best so far. */
static void
roam(const OstFitContest *contest, const OstFitResult *results, GArray *trials)
{
  g_autoptr(GArray) hopeful = ost_fit_trials_new();

  for (guint m = 0; m < contest->index->n_members; m++) {
    OstFitTrial trial = results[m].rough;

    if (isfinite(trial.cost) && possible_gain(contest, &trial) > TURN_GAIN * trial.cost) {
      trial.cost *= MAX(trial.cost / possible_gain(contest, &trial), 0.5F);
      g_array_append_val(hopeful, trial);
    }
  }
  ost_fit_trials_keep(contest, hopeful, N_ROAMERS, 1, FALSE);
  g_array_set_size(trials, 0);
  ost_fit_poses_around(hopeful, N_ROAMS * contest->effort, trials);
  ost_fit_trials_fit(contest, trials, far_round);
}

gboolean
ost_fit_is_exact(const OstFitTrial *trial)
{
  return isfinite(trial->cost) && trial->error < EXACT_ERROR;
}

guint
ost_fit_winner(const OstFitContest *contest, const OstFitResult *results)
{
  guint winner = G_MAXUINT;
  float least = INFINITY;

  for (guint m = 0; m < contest->index->n_members; m++)
    if (results[m].verified.cost < least) {
      least = results[m].verified.cost;
      winner = m;
    }
  return winner;
}

/* `trials` are those verified so far. */
static void
look_wider(const OstFitContest *contest, OstFitGuesses *slides, GArray *trials,
           OstFitResult *results)
{
  g_autoptr(GArray) wider = ost_fit_trials_new();

  ost_fit_guesses_take(slides, N_SLID_WIDER * contest->effort, wider);
  ost_fit_trials_keep(contest, trials, N_LEADERS, 1, FALSE);
  ost_fit_poses_from_leaders(contest, trials, wider);
  find_azimuths(contest, wider);

  g_autoptr(OstFitGuesses) parts = ost_fit_guesses_from_parts(contest);

  g_array_set_size(trials, 0);
  ost_fit_guesses_take(parts, N_PARTS * contest->effort, trials);
  ost_fit_trials_fit(contest, trials, far_round);
  g_array_append_vals(wider, trials->data, trials->len);
  record_rough(wider, results);
  roam(contest, results, trials);
  g_array_append_vals(wider, trials->data, trials->len);

  g_autoptr(GArray) rescued = rescue(contest, wider);

  close_in(contest, wider, rescued, results);
}

OstFitResult *
ost_fit_contest_run(const OstFitContest *contest, const OstProgress *progress, GError **error)
{
  guint n_members = contest->index->n_members;
  g_autofree OstFitResult *results = g_new0(OstFitResult, n_members + 1);
  g_autoptr(OstFitGuesses) slides = ost_fit_guesses_from_axes(contest);
  g_autoptr(GArray) trials = ost_fit_trials_new();

  for (guint m = 0; m < n_members; m++)
    results[m].rough.cost = results[m].verified.cost = INFINITY;
  ost_fit_guesses_take(slides, N_SLID * contest->effort, trials);
  find_azimuths(contest, trials);
  close_in(contest, trials, NULL, results);
  if (ost_progress_cancelled(progress, error))
    return NULL;
  guint winner = ost_fit_winner(contest, results);

  if (winner != G_MAXUINT && ost_fit_is_exact(&results[winner].verified))
    return g_steal_pointer(&results);

  OstFitContest wide = *contest;

  if (winner == G_MAXUINT || results[winner].verified.pose.scale < SMALL_PIECE)
    wide.effort *= SMALL_EFFORT;
  wide.effort *= MAX(sqrtf(n_members / (float)MANY_MEMBERS), 1);
  look_wider(&wide, slides, trials, results);
  return g_steal_pointer(&results);
}
