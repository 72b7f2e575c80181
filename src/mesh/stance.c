/* A vessel stands on an axis of its surface, with the end up that holds water. Each likely axis is
 * tried both ways up, and scored by its support, by the hollow that opens upwards and, since some
 * models are closed at both ends or at neither, by having a base to stand on and its bulk low. */
#include "mesh/stance.h"

#include "base/linalg.h"
#include "mesh/axis.h"
#include "mesh/outline.h"

#define N_SAMPLES 4096
#define N_TURNED_AXES 3
#define N_RINGS 48
#define N_SECTORS 6
#define N_LEVELS 24

/* The terms of the score, against a hollow as deep and as wide as the vessel. */
#define SUPPORT_WEIGHT 2.0F
#define BASE_WEIGHT 0.3F
#define BULK_WEIGHT 0.4F

/* A square vase has no axis of revolution, so the principal axes are tried too. They are given the
 * support that a wrong axis finds by chance. */
#define CHANCE_SUPPORT 0.25F

#define BASE_SLAB 0.06F  /* of the height: where a base is looked for */
#define BASE_FACING 0.9F /* a base slopes by less than 25 degrees */

/* A flat end whose radius is less than this share of the height is too small to stand on, and may
 * as well be a lip. From twice this it counts in full. */
#define LEAST_FOOTING 0.1F

/* The floor is sounded this far off the axis, as a share of the greatest radius, to miss the
 * pinhole that lathed models have. Failing that, it takes this many samples to find. */
#define SOUNDING_OFFSET 0.015F
#define FLOOR_SAMPLES 12

typedef struct {
  float radius;     /* over the greatest */
  float level;      /* 0 at the lowest sample and 1 at the highest */
  float facing;     /* 1 where the surface is level and 0 where it is upright */
  OstVec3 outwards; /* a unit vector */
} Spot;

/* A vessel as seen about an axis. */
typedef struct {
  Spot spots[N_SAMPLES];
  float width;           /* the greatest radius over the height */
  float lowest, highest; /* the levels at which the sounding meets it; infinite if it does not */
} Turned;

static void
sound(const OstMesh *mesh, const OstPose *pose, float offset, Turned *turned)
{
  g_autofree OstVec3 *posed = g_new(OstVec3, mesh->n_triangles ? mesh->n_vertices : 0);

  turned->lowest = INFINITY;
  turned->highest = -INFINITY;
  for (guint i = 0; posed && i < mesh->n_vertices; i++)
    posed[i] = ost_pose_apply(pose, mesh->positions[i]);
  for (guint t = 0; posed && t < mesh->n_triangles - mesh->n_caps; t++) {
    const guint32 *v = mesh->triangles[t].v;
    float z;

    if (ost_triangle_height((OstVec3[]){posed[v[0]], posed[v[1]], posed[v[2]]}, offset, 0, &z)) {
      turned->lowest = MIN(turned->lowest, z);
      turned->highest = MAX(turned->highest, z);
    }
  }
}

static void
turn(const OstMesh *mesh, const OstSample *samples, const OstAxis *axis, Turned *turned)
{
  OstPose pose = ost_axis_pose(axis);
  float low = INFINITY, high = -INFINITY, reach = FLT_MIN;

  for (guint i = 0; i < N_SAMPLES; i++) {
    OstVec3 p = ost_pose_apply(&pose, samples[i].position), out = {p.x, p.y, 0};

    turned->spots[i] =
        (Spot){ost_length(out), p.z, fabsf(ost_dot(samples[i].normal, axis->direction)),
               ost_normalise(out)};
    low = MIN(low, p.z);
    high = MAX(high, p.z);
    reach = MAX(reach, turned->spots[i].radius);
  }
  float height = MAX(high - low, FLT_MIN);

  /* Coordinates whose squares overflow give NaN, which fminf() makes 1. */
  for (guint i = 0; i < N_SAMPLES; i++) {
    turned->spots[i].radius = fminf(turned->spots[i].radius / reach, 1);
    turned->spots[i].level = fminf((turned->spots[i].level - low) / height, 1);
  }
  turned->width = reach / height;
  sound(mesh, &pose, SOUNDING_OFFSET * reach, turned);
  turned->lowest = (turned->lowest - low) / height;
  turned->highest = (turned->highest - low) / height;
}

static void
turn_over(Turned *turned)
{
  float lowest = turned->lowest;

  turned->lowest = 1 - turned->highest;
  turned->highest = 1 - lowest;
  for (guint i = 0; i < N_SAMPLES; i++)
    turned->spots[i].level = 1 - turned->spots[i].level;
}

/* The best of the shafts about the axis that are open from above and walled all round, each rated
 * by its depth times the fourth root of its width: a bottle's neck must outdo a hollow foot. */
static float
measure_hollow(const Turned *turned)
{
  float tops[N_RINGS][N_SECTORS] = {}, walls[N_SECTORS] = {}, brims[N_RINGS];
  float floor = MAX(turned->highest, 0), best = 0;
  guint counts[N_RINGS] = {}, n_seen = isfinite(turned->highest) ? FLOOR_SAMPLES : 0;

  for (guint i = 0; i < N_SAMPLES; i++) {
    const Spot *spot = &turned->spots[i];
    int ring = spot->radius * (N_RINGS - 1);
    int sector =
        3 * (spot->outwards.y > 0) + (spot->outwards.x > 0.5F) + (spot->outwards.x > -0.5F);

    tops[ring][sector] = MAX(tops[ring][sector], spot->level);
    counts[ring]++;
  }
  for (int ring = N_RINGS - 1; ring >= 0; ring--) {
    brims[ring] = 1;
    for (int s = 0; s < N_SECTORS; s++) {
      brims[ring] = MIN(brims[ring], walls[s]);
      walls[s] = MAX(walls[s], tops[ring][s]);
    }
  }
  for (int ring = 0; ring < N_RINGS; ring++) {
    for (int s = 0; s < N_SECTORS; s++)
      floor = MAX(floor, tops[ring][s]);
    n_seen += counts[ring];
    if (n_seen >= FLOOR_SAMPLES)
      best = fmaxf(best, (brims[ring] - floor) * sqrtf(sqrtf((ring + 1.0F) / N_RINGS)));
  }
  return best;
}

static float
score_upright(const Turned *turned)
{
  float moment = 0, volume = FLT_MIN, base = 0, footing = 0;

  for (guint i = 0; i < N_SAMPLES; i++) {
    const Spot *spot = &turned->spots[i];
    float enclosed = spot->radius * (1 - spot->facing * spot->facing);

    moment += enclosed * spot->level;
    volume += enclosed;
    if (spot->level < BASE_SLAB && spot->facing > BASE_FACING) {
      base++;
      footing = MAX(footing, spot->radius * turned->width);
    }
  }
  float steadiness = CLAMP(footing / LEAST_FOOTING - 1, 0, 1);

  return measure_hollow(turned) + BASE_WEIGHT * steadiness * sqrtf(base / N_SAMPLES) -
         BULK_WEIGHT * moment / volume;
}

static void
find_principal_axes(const OstSample *samples, OstAxis axes[3])
{
  OstVec3 centre = ost_samples_spread(samples, N_SAMPLES).centre;
  double scatter[3][3] = {}, spread[3];

  for (guint i = 0; i < N_SAMPLES; i++)
    ost_add_outer(scatter, ost_sub(samples[i].position, centre), 1);
  OstMat3 frame = ost_eigen_symmetric(scatter, spread);

  axes[0] = (OstAxis){centre, frame.x, CHANCE_SUPPORT};
  axes[1] = (OstAxis){centre, frame.y, CHANCE_SUPPORT};
  axes[2] = (OstAxis){centre, frame.z, CHANCE_SUPPORT};
}

static OstAxis
find_up(const OstMesh *mesh, const OstSample *samples, Turned *turned)
{
  OstAxis axes[N_TURNED_AXES + 3], best = {.direction = {0, 0, 1}};
  guint n = ost_axis_find(samples, N_SAMPLES, axes, N_TURNED_AXES);
  float best_score = -INFINITY;

  find_principal_axes(samples, &axes[n]);
  for (OstAxis *axis = axes; axis < axes + n + 3; axis++) {
    if (SUPPORT_WEIGHT * axis->support + 1 + BASE_WEIGHT < best_score)
      continue;
    turn(mesh, samples, axis, turned);
    for (int end = 0; end < 2; end++) {
      float score = SUPPORT_WEIGHT * axis->support + score_upright(turned);

      if (score > best_score) {
        best_score = score;
        best = *axis;
      }
      turn_over(turned);
      axis->direction = ost_scale(axis->direction, -1);
    }
  }
  return best;
}

/* The angle of the line on which handles stand: the mean, over doubled angles, of the samples that
 * stand out from the rest of their level. A single handle is at that angle, not opposite. */
static float
find_handles(const Turned *turned)
{
  float sums[N_LEVELS] = {}, counts[N_LEVELS] = {};
  OstVec3 once = {}, twice = {};

  for (guint i = 0; i < N_SAMPLES; i++) {
    int level = turned->spots[i].level * (N_LEVELS - 1);

    sums[level] += turned->spots[i].radius;
    counts[level]++;
  }
  for (guint i = 0; i < N_SAMPLES; i++) {
    const Spot *spot = &turned->spots[i];
    int level = spot->level * (N_LEVELS - 1);
    float excess = MAX(0, spot->radius - sums[level] / counts[level]);
    float weight = excess * excess * (1 - spot->facing * spot->facing);
    OstVec3 d = spot->outwards;

    once = ost_add_scaled(once, d, weight);
    twice = ost_add_scaled(twice, (OstVec3){d.x * d.x - d.y * d.y, 2 * d.x * d.y}, weight);
  }
  float angle = atan2f(twice.y, twice.x) / 2;

  return once.x * cosf(angle) + once.y * sinf(angle) < 0 ? angle + OST_PI : angle;
}

OstPose
ost_stance_find(const OstMesh *mesh)
{
  if (mesh->n_vertices == 0)
    return OST_POSE_IDENTITY;
  g_autofree OstSample *samples = ost_mesh_sample(mesh, N_SAMPLES);
  g_autofree Turned *turned = g_new(Turned, 1);
  OstAxis up = find_up(mesh, samples, turned);

  turn(mesh, samples, &up, turned);
  OstPose spin = {ost_mat3_rotation((OstVec3){0, 0, 1}, -find_handles(turned)), 1};
  OstPose upright = ost_axis_pose(&up), pose = ost_pose_mul(&spin, &upright);
  float base = INFINITY;

  for (guint i = 0; i < mesh->n_vertices; i++)
    base = fminf(base, ost_dot(pose.rotation.z, mesh->positions[i]));
  pose.translation.z = -base;
  return pose;
}
