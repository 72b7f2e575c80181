/* The normals propose a few axes, and the stance of a whole vessel another. About each, the piece
 * is cut into a fan of profiles, whose ends say which way is up and whether there is a rim. The
 * axis is then moved until the profiles agree and the rim is level. A rim settles the choice
 * between axes that suit the wall alike, as all through the centre of a globular body do. */
#include "mesh/survey.h"

#include "base/linalg.h"
#include "base/sort.h"
#include "mesh/stance.h"
#include "mesh/survey-ends.h"

#define N_SAMPLES 2048
#define N_PROPOSALS 5
#define N_TRIAL_PROFILES 24
#define N_TRIAL_STEPS 2
#define N_FINAL_STEPS 3
#define MOST_TRIALS 12
/* Unless an axis has this support, so many parts of this share of the piece propose others. */
#define CLEAR_SUPPORT 0.7F
#define N_PARTS 4
#define PART_SHARE 0.3F
/* What a rounded rim, and standing as a whole vessel does, add to an axis's support. */
#define RIM_BONUS 0.3F
#define WHOLE_BONUS 0.3F
/* Without a rim and a floor, the whole vessel's stance keeps enough of its bonus to win a tie. */
#define TIE_SHARE 0.1F
/* Radians: a piece with no wider gap goes all the way round. */
#define WIDEST_GAP 0.3F
/* Nearer to the axis than this share of the piece's size, azimuths mean little. */
#define NEAR_AXIS 0.15F
/* A piece fixes its axis if it is this round, as a share of its size, and if its radius, as a share
 * of itself, and the axis's direction, in radians, have no greater deviations than these. */
#define MOST_SCATTER 0.05F
#define LEAST_AGREEMENT 0.55F
#define LEAST_SUPPORT 0.45F
#define FAIR_SUPPORT 0.55F
#define SLAB_SUPPORT 0.78F
#define MOST_RADIUS_ERROR 0.3F
#define MOST_TILT_ERROR 0.3F
/* Nor does it if, without a rim, an axis 25 degrees away has this share of the support. */
#define RIVAL_COSINE 0.9F
#define RIVAL_SUPPORT 0.97F
/* A rim shows that the axis is of the right kind, and so allows this many times more. */
#define RIM_ALLOWANCE 2.5F

typedef struct {
  const OstMesh *mesh;
  OstSample *samples;
  OstSphere spread;
  OstAxis proposals[(1 + N_PARTS) * N_PROPOSALS];
  guint n_proposals;
} Piece;

void
ost_survey_clear(OstSurvey *survey)
{
  g_clear_pointer(&survey->profiles, g_ptr_array_unref);
}

OstPose
ost_stance_flip(const OstPose *stance)
{
  return ost_pose_mul(&(OstPose){{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}, 1}, stance);
}

OstMat3
ost_samples_principal_axes(const OstSample *samples, guint n, double extents[3])
{
  OstVec3 centre = ost_samples_spread(samples, n).centre;
  double scatter[3][3] = {};

  for (guint i = 0; i < n; i++)
    ost_add_outer(scatter, ost_sub(samples[i].position, centre), 1);
  return ost_eigen_symmetric(scatter, extents);
}

/* Cuts n profiles over the azimuths that the piece covers. */
static void
cut_fan(const Piece *piece, OstSurvey *survey, guint n)
{
  float azimuths[N_SAMPLES], start = 0, gap = 0;
  g_autofree guint *order = NULL;
  guint count = 0;

  survey->stance.translation.z -= ost_pose_apply(&survey->stance, piece->spread.centre).z;
  for (guint i = 0; i < N_SAMPLES; i++) {
    OstVec3 p = ost_pose_apply(&survey->stance, piece->samples[i].position);

    if (hypotf(p.x, p.y) > NEAR_AXIS * survey->size)
      azimuths[count++] = atan2f(p.y, p.x);
  }
  order = ost_sort_order(azimuths, count);
  for (guint i = 0; i < count; i++) {
    float before = i > 0 ? azimuths[order[i - 1]] : azimuths[order[count - 1]] - OST_TAU;

    if (azimuths[order[i]] - before > gap) {
      gap = azimuths[order[i]] - before;
      start = azimuths[order[i]];
    }
  }
  survey->all_round = gap < WIDEST_GAP;
  survey->step = MAX(survey->all_round ? OST_TAU : OST_TAU - gap, 1e-4F) / n;
  ost_survey_clear(survey);
  survey->profiles = ost_profiles_cut(piece->mesh, &survey->stance, survey->all_round ? 0 : start,
                                      n * survey->step, n);
}

/* Reads the fan. On the way to its axis a rim is not yet level, so `hopeful` takes any lip. */
static void
read_fan(OstSurvey *survey, gboolean hopeful)
{
  guint n_floors = 0;

  for (guint k = 0; k < survey->profiles->len; k++)
    n_floors += ost_profile_has_floor(survey->profiles->pdata[k]);
  survey->has_floor = n_floors > survey->profiles->len / 8;
  survey->rim = ost_rim_find(survey->profiles, survey->step, 1);
  survey->has_rim = survey->rim.level && ost_survey_floor_share(survey, -1) <=
                                             MAX(ost_survey_floor_share(survey, 1), 0.1F);
  survey->rings = ost_rings_fit(
      survey->profiles,
      survey->has_rim || (hopeful && survey->rim.lip > OST_LIP_ROUNDED) ? &survey->rim : NULL,
      survey->size);
}

static float
mean_radius(const Piece *piece, const OstSurvey *survey)
{
  OstVec3 centre = ost_pose_apply(&survey->stance, piece->spread.centre);

  return MAX(hypotf(centre.x, centre.y), survey->size);
}

/* The deviation of the axis's place or of its direction, as a multiple of what is allowed. */
static float
looseness(const Piece *piece, const OstSurvey *survey)
{
  const OstRings *rings = &survey->rings;

  return fmax(sqrt(rings->covariance[0][0] + rings->covariance[1][1]) /
                  (MOST_RADIUS_ERROR * mean_radius(piece, survey)),
              sqrt(rings->covariance[2][2] + rings->covariance[3][3]) / MOST_TILT_ERROR);
}

/* Moves to the rings' axis, as far as their linear model can be trusted, and cuts anew. */
static void
step_to_axis(const Piece *piece, OstSurvey *survey, guint n_profiles)
{
  OstAxis axis = survey->rings.axis;
  float shift = ost_length(axis.point) / mean_radius(piece, survey);
  float tilt = hypotf(axis.direction.x, axis.direction.y), share = 1 / MAX(1, 3 * MAX(shift, tilt));
  OstPose move = {OST_MAT3_IDENTITY, 1};

  if (tilt > 0)
    move.rotation =
        ost_mat3_rotation((OstVec3){axis.direction.y / tilt, -axis.direction.x / tilt, 0},
                          share * asinf(MIN(tilt, 1)));
  move.translation = ost_mat3_apply(move.rotation, ost_scale(axis.point, -share));
  if (isfinite(shift + tilt))
    survey->stance = ost_pose_mul(&move, &survey->stance);
  cut_fan(piece, survey, n_profiles);
}

static float
support(const Piece *piece, const OstPose *stance)
{
  const float tolerance = 0.08F; /* of a normal's part along its ring, on a hand-built wall */
  float sum = 0;

  for (guint i = 0; i < N_SAMPLES; i++) {
    OstVec3 p = ost_pose_apply(stance, piece->samples[i].position);
    OstVec3 n = ost_mat3_apply(stance->rotation, piece->samples[i].normal);
    float off = (p.x * n.y - p.y * n.x) / (tolerance * hypotf(p.x, p.y));

    sum += isfinite(off) ? 1 / (1 + off * off) : 1;
  }
  return sum / N_SAMPLES;
}

/* Settles a proposed axis in `survey`, and returns its merit. */
static float
try_axis(const Piece *piece, OstSurvey *survey, gboolean as_whole)
{
  cut_fan(piece, survey, N_TRIAL_PROFILES);
  as_whole = as_whole && survey->all_round;
  for (guint i = 0; i < N_TRIAL_STEPS; i++) {
    if (!as_whole && ost_survey_find_up(survey) < 0) {
      survey->stance = ost_stance_flip(&survey->stance);
      cut_fan(piece, survey, N_TRIAL_PROFILES);
    }
    read_fan(survey, TRUE);
    step_to_axis(piece, survey, N_TRIAL_PROFILES);
  }
  read_fan(survey, TRUE);
  return support(piece, &survey->stance) +
         WHOLE_BONUS * as_whole * (survey->has_rim && survey->has_floor ? 1 : TIE_SHARE) +
         RIM_BONUS * survey->has_rim * survey->rim.lip * survey->rim.lip *
             MIN(2.0F * survey->rim.n_members / N_TRIAL_PROFILES, 1) *
             (!ost_survey_is_slab(survey) && looseness(piece, survey) < 2 * RIM_ALLOWANCE);
}

/* The axes of the whole piece, then those of its parts furthest along each of its principal axes:
 * one of these may hold the rim without the handle that misleads the whole. */
static guint
propose_axes(const Piece *piece, OstAxis *axes)
{
  guint n = ost_axis_find(piece->samples, N_SAMPLES, axes, N_PROPOSALS);
  g_autofree OstSample *part = g_new(OstSample, N_SAMPLES);
  OstMat3 principal = ost_samples_principal_axes(piece->samples, N_SAMPLES, (double[3]){});
  const OstVec3 ways[] = {principal.x, principal.y};

  for (guint side = 0; side < N_PARTS && axes[0].support < CLEAR_SUPPORT; side++) {
    OstVec3 way = ost_scale(ways[side / 2], side % 2 ? 1 : -1);
    float places[N_SAMPLES], from;
    guint count = 0;

    for (guint i = 0; i < N_SAMPLES; i++)
      places[i] = ost_dot(way, piece->samples[i].position);
    from = ost_quantile(places, N_SAMPLES, 1 - PART_SHARE);
    for (guint i = 0; i < N_SAMPLES; i++)
      if (places[i] >= from)
        part[count++] = piece->samples[i];
    n += ost_axis_find(part, count, axes + n, N_PROPOSALS);
  }
  return n;
}

static OstSurvey
choose_axis(Piece *piece)
{
  const OstAxis *axes = piece->proposals;
  float weakness[G_N_ELEMENTS(piece->proposals)];
  guint n = piece->n_proposals = propose_axes(piece, piece->proposals);
  OstSurvey best = {ost_stance_find(piece->mesh), .size = piece->spread.radius};
  float most = try_axis(piece, &best, TRUE);
  g_autofree guint *order = NULL;

  for (guint i = 0; i < n; i++) {
    OstPose pose = ost_axis_pose(&axes[i]);

    weakness[i] = -support(piece, &pose);
  }
  order = ost_sort_order(weakness, n);
  for (guint i = 0; i < MIN(n, MOST_TRIALS) && 1.5F * RIM_BONUS - weakness[order[i]] > most; i++) {
    OstSurvey trial = {ost_axis_pose(&axes[order[i]]), .size = piece->spread.radius};
    float merit = try_axis(piece, &trial, FALSE);

    ost_survey_clear(merit > most ? &best : &trial);
    best = merit > most ? trial : best;
    most = MAX(most, merit);
  }
  return best;
}

/* Handles and breaks take from the normals' support, and a ragged edge from the rings' agreement;
 * but an axis through the piece itself comes cheaply, and needs more. */
static gboolean
is_convincing(const Piece *piece, const OstSurvey *survey)
{
  float fitting = support(piece, &survey->stance);

  for (guint i = 0; i < piece->n_proposals && !survey->has_rim; i++) {
    OstPose rival = ost_axis_pose(&piece->proposals[i]);

    if (fabsf(ost_dot(rival.rotation.z, survey->stance.rotation.z)) < RIVAL_COSINE &&
        support(piece, &rival) > RIVAL_SUPPORT * fitting)
      return FALSE;
  }
  if (ost_survey_is_slab(survey))
    return fitting > SLAB_SUPPORT && !ost_survey_is_flat(survey);
  if (survey->has_floor && !survey->has_rim && fitting < LEAST_SUPPORT)
    return FALSE;
  if (fitting > CLEAR_SUPPORT || survey->rings.agreement > LEAST_AGREEMENT)
    return TRUE;
  return !survey->has_floor &&
         (fitting > FAIR_SUPPORT || survey->rings.scatter < MOST_SCATTER / 10 * survey->size);
}

static gboolean
fixes_axis(const Piece *piece, const OstSurvey *survey)
{
  return survey->rings.scatter < MOST_SCATTER * survey->size && is_convincing(piece, survey) &&
         ost_length(survey->rings.axis.point) < MOST_RADIUS_ERROR * mean_radius(piece, survey) &&
         looseness(piece, survey) < (survey->has_rim ? RIM_ALLOWANCE : 1);
}

OstSurvey
ost_survey(const OstMesh *mesh, const OstPose *stance)
{
  g_autofree OstSample *samples = ost_mesh_sample(mesh, N_SAMPLES);
  Piece piece = {mesh, samples, ost_samples_spread(samples, N_SAMPLES)};
  OstSurvey survey =
      stance ? (OstSurvey){*stance, .size = piece.spread.radius} : choose_axis(&piece);

  if (stance)
    cut_fan(&piece, &survey, OST_MAX_PROFILES);
  for (guint i = 1; !stance && i <= N_FINAL_STEPS; i++) {
    step_to_axis(&piece, &survey, i < N_FINAL_STEPS ? N_TRIAL_PROFILES : OST_MAX_PROFILES);
    if (i < N_FINAL_STEPS)
      read_fan(&survey, FALSE);
  }
  read_fan(&survey, FALSE);
  /* An edge without a lip, which the piece's other end matches, is as likely a break. */
  if (survey.up_is_guess && !survey.all_round && survey.rim.lip <= OST_LIP_ROUNDED)
    survey.has_rim = FALSE;
  survey.has_axis = stance || fixes_axis(&piece, &survey);
  return survey;
}
