/* Each quantity is read from every profile of the survey's fan that shows it. Its uncertainty joins
 * the spread of those readings with what the piece leaves open about the axis. */
#include "mesh/measure.h"

#include "base/sort.h"
#include "mesh/stance.h"
#include "mesh/survey.h"

/* Nine in ten normal errors are within this many deviations. */
#define COVERAGE 1.645
/* The same for the axis's error as the rings estimate it, which takes all their scatter for error.
 * It is set on the rim sherds of tests/bench. */
#define AXIS_COVERAGE 0.8
/* A vessel that is slightly oval gives sherds that are each quite round, but differ by this share.
 */
#define UNSEEN_OVALITY 0.012
/* No scan is truer than this share of a length. */
#define LEAST_UNCERTAINTY 0.001
/* As shares of the greatest radius: the depth of the surface that a base rests on, and the height
 * within which a foot is widest. */
#define RESTING_DEPTH 0.012F
#define FOOT_HEIGHT 0.12F
/* From that depth to four times it a round bottom widens twofold, and a base by less than this. */
#define BASE_WIDENING 1.45F
#define N_PROBES 16

typedef struct {
  float values[OST_MAX_PROFILES];
  guint n;
  guint64 members;
} Readings;

static void
note(Readings *readings, guint profile, float value)
{
  readings->values[readings->n++] = value;
  readings->members |= 1ULL << profile;
}

/* The mean of the middle readings, give or take their spread: handles reach only a few. */
static OstQuantity
summarise(const Readings *readings, double other_error, OstBound bound)
{
  float low, high, sum = 0;
  guint n = 0;

  if (readings->n == 0)
    return (OstQuantity){NAN, NAN};
  low = ost_quantile(readings->values, readings->n, 0.2F);
  high = ost_quantile(readings->values, readings->n, 0.8F);
  for (guint i = 0; i < readings->n; i++)
    if (readings->values[i] >= low && readings->values[i] <= high) {
      sum += readings->values[i];
      n++;
    }
  sum = n ? sum / n : (low + high) / 2;
  /* The middle three fifths of a normal spread are 1.68 deviations wide. */
  return (OstQuantity){
      sum, MAX(hypot(COVERAGE * (high - low) / 1.68, other_error), LEAST_UNCERTAINTY * sum), bound};
}

static OstQuantity
summarise_diameter(const OstSurvey *survey, const Readings *readings, float z, OstBound bound)
{
  double error = ost_rings_radius_error(&survey->rings, survey->profiles, readings->members, z);

  error = hypot(2 * AXIS_COVERAGE * error,
                survey->all_round ? 0 : UNSEEN_OVALITY * readings->values[0]);
  return summarise(readings, MIN(error, readings->values[0]), bound);
}

/* The profile that holds most of what the others hold, and least that they do not. */
static const OstProfile *
choose_profile(const OstSurvey *survey)
{
  const GPtrArray *profiles = survey->profiles;
  float tolerance = MAX(4 * survey->rings.scatter, 0.02F * survey->size), most = -INFINITY;
  const OstProfile *best = profiles->pdata[0];

  for (guint k = 0; k < profiles->len; k++) {
    const OstProfile *profile = profiles->pdata[k];
    float merit = 0;

    for (guint i = 0; i < 2 * N_PROBES; i++) {
      const OstProfile *other = profiles->pdata[(k + 1 + i * 7) % profiles->len];
      OstProfileRay ray = ost_profile_at(profile, (i + 0.5F) / (2 * N_PROBES));
      OstProfilePoint low, high;
      float off = ost_profile_distance(other, (OstProfilePoint){ray.r, ray.z}, NULL) / tolerance;

      /* Clay where another profile is merely broken off is a gain; beside it, it is a handle. */
      ost_profile_bounds(other, &low, &high);
      if (ray.nr == 0 && ray.nz == 0)
        merit -= 1;
      else if (other->n_points == 0 || (!survey->all_round && (ray.z < low.z || ray.z > high.z)))
        merit += 1;
      else
        merit += 1 - MIN(off * off, survey->all_round && survey->has_floor ? 4 : 1);
    }
    merit *=
        ost_profile_length(profile) * (survey->has_rim && survey->rim.members >> k & 1 ? 3 : 1);
    if (merit > most && profile->n_points > 0) {
      most = merit;
      best = profile;
    }
  }
  return best;
}

/* The radius on which the profile stands, or 0 if its bottom is round or pointed. */
static float
base_radius(const OstProfile *profile)
{
  OstProfilePoint low, high;
  float depth, resting, above;

  ost_profile_bounds(profile, &low, &high);
  depth = RESTING_DEPTH * high.r;
  resting = ost_profile_reach(profile, low.z + depth, -1);
  above = ost_profile_reach(profile, low.z + 4 * depth, -1);
  if (above > BASE_WIDENING * resting)
    return 0;
  for (guint i = 1; i * depth < FOOT_HEIGHT * high.r; i++) {
    float foot = ost_profile_reach(profile, low.z + i * depth, -1);

    if (ost_profile_reach(profile, low.z + (i + 1) * depth, -1) <= foot)
      return foot;
  }
  return resting - (above - resting) / 3;
}

/* The volume that points `from` to `to` sweep out below `brim`: the integral of pi r^2 dz. */
static double
swept_volume(const OstProfile *profile, guint from, guint to, float brim)
{
  double volume = 0;

  for (guint i = from; i < to; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[i + 1];

    volume += G_PI / 3 * ((double)a.r * a.r + (double)a.r * b.r + (double)b.r * b.r) *
              (MIN(b.z, brim) - MIN(a.z, brim));
  }
  return fabs(volume);
}

static OstQuantity
measure_capacity(const OstSurvey *survey)
{
  Readings inside = {}, outside = {};

  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    guint crest = ost_profile_end(profile, 1), last = profile->n_points - 1;

    if (!(survey->rim.members >> k & 1) || !ost_profile_has_floor(profile))
      continue;
    if (profile->walled && profile->points[last].r < profile->points[crest].r / 2)
      note(&inside, k, swept_volume(profile, crest, last, survey->rim.z));
    else
      note(&outside, k, swept_volume(profile, 0, crest, survey->rim.z));
  }
  return inside.n > outside.n ? summarise(&inside, 0, OST_BOUND_NONE)
                              : summarise(&outside, 0, OST_BOUND_AT_MOST);
}

static void
measure_about_axis(const OstSurvey *survey, float bottom, float top, OstMeasures *measures)
{
  const OstProfile *typical = measures->profile;
  const OstRings *rings = &survey->rings;
  OstQuantity *q = measures->quantities;
  gboolean full_height = survey->has_floor && survey->has_rim;
  Readings rims = {}, widths = {}, bases = {}, heights = {};
  OstProfilePoint low, high, widest = {};
  double tilt = sqrt(rings->covariance[2][2] + rings->covariance[3][3]);

  ost_profile_bounds(typical, &low, &high);
  ost_profile_distance(typical, (OstProfilePoint){100 * high.r, 0}, &widest);
  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfilePoint least, most;

    if (profile->n_points == 0)
      continue;
    ost_profile_bounds(profile, &least, &most);
    if (survey->has_rim && survey->rim.members >> k & 1) {
      note(&rims, k, 2 * ost_rim_edge(profile, 1).r);
      note(&heights, k, most.z - bottom);
    }
    if (profile->azimuth == typical->azimuth ||
        (ost_profile_distance(profile, widest, NULL) < 0.1F * survey->size &&
         fabsf(most.r - high.r) < 0.1F * survey->size))
      note(&widths, k, 2 * most.r);
    if (ost_profile_has_floor(profile) && least.z - bottom < FOOT_HEIGHT * high.r &&
        base_radius(profile) > 0)
      note(&bases, k, 2 * base_radius(profile));
  }
  if (heights.n == 0)
    note(&heights, 0, top - bottom);
  q[OST_RIM_DIAMETER] = summarise_diameter(survey, &rims, survey->rim.z, OST_BOUND_NONE);
  q[OST_MAX_DIAMETER] = summarise_diameter(survey, &widths, widest.z,
                                           full_height ? OST_BOUND_NONE : OST_BOUND_AT_LEAST);
  if (q[OST_RIM_DIAMETER].value > q[OST_MAX_DIAMETER].value)
    q[OST_MAX_DIAMETER].value = q[OST_RIM_DIAMETER].value;
  if (survey->has_floor && bases.n > survey->profiles->len / 3)
    q[OST_BASE_DIAMETER] = summarise_diameter(survey, &bases, bottom, OST_BOUND_NONE);
  q[OST_HEIGHT] =
      summarise(&heights, survey->all_round ? 0 : AXIS_COVERAGE * MIN(tilt, 1) * (high.r - low.r),
                full_height ? OST_BOUND_NONE : OST_BOUND_AT_LEAST);
  if (survey->has_rim) {
    double each = survey->step / OST_TAU;
    double share = (survey->rim.n_members + survey->all_round * survey->rim.n_hidden) * each;
    double relative = q[OST_RIM_DIAMETER].uncertainty / q[OST_RIM_DIAMETER].value;

    q[OST_RIM_SHARE] = share > 1 - each / 2 ? (OstQuantity){1, 0}
                                            : (OstQuantity){share, hypot(each, share * relative)};
  }
  if (measures->is_whole && survey->has_rim)
    q[OST_CAPACITY] = measure_capacity(survey);
}

static OstQuantity
measure_thickness(const OstSurvey *survey)
{
  Readings walls = {}, places = {};
  guint n_cut = 0;

  for (guint k = 0; k < survey->profiles->len; k++) {
    const OstProfile *profile = survey->profiles->pdata[k];
    OstProfileRay ray = ost_profile_at(profile, fmodf(k * 0.618034F, 1));
    float across = ost_profile_cast(profile, (OstProfileRay){ray.r, ray.z, -ray.nr, -ray.nz});

    n_cut += profile->n_points > 0;
    if (profile->walled) {
      note(&walls, k, profile->thickness);
      note(&places, k, fabsf(across) < 3 * profile->thickness ? fabsf(across) : profile->thickness);
    }
  }
  if (2 * walls.n <= n_cut)
    return (OstQuantity){NAN, NAN};
  /* Its uncertainty is how much the wall varies from place to place. */
  return summarise(&walls, summarise(&places, 0, OST_BOUND_NONE).uncertainty, OST_BOUND_NONE);
}

/* Without an axis: a piece's broadest face is turned to -y, and it is cut across its middle by a
 * half-plane whose edge lies well behind it. */
static OstPose
face_on(const OstMesh *mesh, const OstSurvey *survey)
{
  enum {
    N = 512
  };
  g_autofree OstSample *samples = ost_mesh_sample(mesh, N);
  OstSphere spread = ost_samples_spread(samples, N);
  double extents[3];
  float bulge = 0;
  OstMat3 axes = ost_samples_principal_axes(samples, N, extents);
  OstPose pose;

  for (guint i = 0; i < N; i++) {
    OstVec3 p = ost_scale(ost_sub(samples[i].position, spread.centre), 1 / spread.radius);

    bulge += ost_dot(p, axes.z) * ost_dot(p, p);
  }
  axes.z = ost_scale(axes.z, copysignf(1, bulge));
  pose = (OstPose){{axes.x, axes.z, ost_cross(axes.x, axes.z)}, 1};
  if (survey->all_round && extents[2] > extents[0] / 10)
    pose.rotation = ost_stance_find(mesh).rotation;
  pose.translation =
      ost_sub((OstVec3){0, -4 * spread.radius, 0}, ost_mat3_apply(pose.rotation, spread.centre));
  return pose;
}

static void
find_heights(const OstMesh *mesh, const OstPose *stance, float *bottom, float *top)
{
  *bottom = INFINITY;
  *top = -INFINITY;
  for (guint i = 0; i < mesh->n_vertices; i++) {
    float z = ost_pose_apply(stance, mesh->positions[i]).z;

    *bottom = MIN(*bottom, z);
    *top = MAX(*top, z);
  }
}

OstMeasures *
ost_measure(const OstMesh *mesh, const OstPose *stance, gboolean flip)
{
  g_return_val_if_fail(mesh->n_vertices > 0, NULL);
  OstMeasures *measures = g_new0(OstMeasures, 1);
  g_auto(OstSurvey) survey = ost_survey(mesh, stance);
  float bottom, top;

  if (!survey.has_axis)
    survey.stance = face_on(mesh, &survey);
  if (flip)
    survey.stance = ost_stance_flip(&survey.stance);
  if (flip && survey.has_axis) {
    OstPose flipped = survey.stance;

    ost_survey_clear(&survey);
    survey = ost_survey(mesh, &flipped);
  }
  for (guint i = 0; i < OST_N_QUANTITIES; i++)
    measures->quantities[i] = (OstQuantity){NAN, NAN};
  measures->stance = survey.stance;
  measures->unit = mesh->unit;
  find_heights(mesh, &survey.stance, &bottom, &top);

  if (survey.has_axis) {
    const OstProfile *typical = choose_profile(&survey);
    const OstProfile *middle = survey.profiles->pdata[survey.profiles->len / 2];
    float facing = survey.all_round ? 0 : -OST_PI / 2 - middle->azimuth;

    measures->has_axis = TRUE;
    measures->up_is_guess = survey.up_is_guess;
    measures->rim_is_guess =
        survey.has_rim && !survey.all_round && survey.rim.lip <= OST_LIP_ROUNDED;
    measures->has_floor = survey.has_floor;
    measures->all_round = survey.all_round;
    measures->is_whole = survey.has_floor && survey.all_round;
    measures->profile = ost_profile_copy(typical);
    measures->stance =
        ost_pose_mul(&(OstPose){ost_mat3_rotation((OstVec3){0, 0, 1}, facing), 1}, &survey.stance);
    measure_about_axis(&survey, bottom, top, measures);
    measures->profile->azimuth += facing;
  } else {
    ost_survey_clear(&survey);
    survey.profiles = ost_profiles_cut(mesh, &survey.stance, -OST_PI / 2 - 0.1F, 0.2F, 15);
    measures->profile = ost_profile_copy(survey.profiles->pdata[survey.profiles->len / 2]);
  }
  measures->quantities[OST_WALL_THICKNESS] = measure_thickness(&survey);
  measures->stance.translation.z -= bottom;
  for (guint i = 0; i < measures->profile->n_points; i++)
    measures->profile->points[i].z -= bottom;
  return measures;
}

void
ost_measures_free(OstMeasures *measures)
{
  if (measures)
    g_free(measures->profile);
  g_free(measures);
}
