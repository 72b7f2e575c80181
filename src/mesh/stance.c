/* A vessel stands on an axis of its surface, with the end up that holds water. Each likely axis is
 * tried both ways up, and scored by its support, by the hollow that opens upwards, and, since some
 * models are closed at both ends or at neither, by having a base to stand on and its bulk low. */
#include "mesh/stance.h"

#include "base/linalg.h"
#include "base/sort.h"
#include "mesh/axis.h"

#define N_SAMPLES 4096
#define N_AXES 4
#define N_RINGS 48
#define N_SECTORS 6
#define N_LEVELS 24

#define SUPPORT_WEIGHT 2.0F
#define FLOOR_WEIGHT 0.3F
#define BULK_WEIGHT 0.3F

#define END_SLAB 0.06F /* of the height: where a base is looked for */

/* The samples about an axis, with z from 0 to 1. */
typedef struct {
  float radius[N_SAMPLES]; /* over the greatest */
  float level[N_SAMPLES];
  float facing[N_SAMPLES]; /* how nearly level the surface is */
  guint8 sector[N_SAMPLES];
  float reach, height;
} Turned;

static void
turn(const OstSample *samples, const OstAxis *axis, Turned *turned)
{
  OstPose pose = ost_axis_pose(axis);
  float low = INFINITY, high = -INFINITY, reach = FLT_MIN;

  for (guint i = 0; i < N_SAMPLES; i++) {
    OstVec3 p = ost_pose_apply(&pose, samples[i].position);

    turned->radius[i] = sqrtf(p.x * p.x + p.y * p.y);
    turned->level[i] = p.z;
    turned->facing[i] = fabsf(ost_dot(samples[i].normal, axis->direction));
    turned->sector[i] =
        3 * (p.y > 0) + (p.x > turned->radius[i] / 2) + (p.x > -turned->radius[i] / 2);
    low = MIN(low, p.z);
    high = MAX(high, p.z);
    reach = MAX(reach, turned->radius[i]);
  }
  turned->reach = reach;
  turned->height = MAX(high - low, FLT_MIN);
  for (guint i = 0; i < N_SAMPLES; i++) {
    turned->radius[i] /= reach;
    turned->level[i] = (turned->level[i] - low) / turned->height;
  }
}

static float
measure_hollow(const Turned *turned)
{
  float tops[N_RINGS][N_SECTORS] = {0}, brims[N_RINGS], floor = 0, best = 0;
  float walls[N_SECTORS] = {0};

  for (guint i = 0; i < N_SAMPLES; i++) {
    float *top = &tops[(int)(turned->radius[i] * (N_RINGS - 1))][turned->sector[i]];

    *top = MAX(*top, turned->level[i]);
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
    best = MAX(best, (brims[ring] - floor) * sqrtf(sqrtf((ring + 1.0F) / N_RINGS)));
  }
  return best;
}

static float
score_upright(const Turned *turned)
{
  float mean = 0, base = 0;

  for (guint i = 0; i < N_SAMPLES; i++) {
    mean += turned->level[i] / N_SAMPLES;
    if (turned->level[i] < END_SLAB && turned->facing[i] > 0.9F)
      base += 1.0F / N_SAMPLES;
  }
  float hollow = measure_hollow(turned);

  return hollow + FLOOR_WEIGHT * sqrtf(base) + BULK_WEIGHT * (0.5F - mean);
}

static OstAxis
find_up(const OstSample *samples)
{
  OstAxis axes[N_AXES], best = {.direction = {0, 0, 1}};
  guint n = ost_axis_find(samples, N_SAMPLES, axes, N_AXES);
  g_autofree Turned *turned = g_new(Turned, 1);
  float best_score = -INFINITY;

  for (guint i = 0; i < 2 * n; i++) {
    OstAxis axis = axes[i / 2];

    axis.direction = ost_scale(axis.direction, i % 2 ? -1 : 1);
    turn(samples, &axis, turned);
    float score = SUPPORT_WEIGHT * axis.support + score_upright(turned);

    if (score > best_score) {
      best_score = score;
      best = axis;
    }
  }
  return best;
}

/* The angle about z of the line on which handles stand: the mean, over doubled angles, of the
 * samples that stand out from the rest of their level. The more that stands out is towards +x. */
static float
find_handles(const OstSample *samples, const OstAxis *axis)
{
  g_autofree Turned *turned = g_new(Turned, 1);
  OstPose pose = ost_axis_pose(axis);
  float sums[N_LEVELS] = {0}, counts[N_LEVELS] = {0};
  OstVec3 once = {0}, twice = {0};

  turn(samples, axis, turned);
  for (guint i = 0; i < N_SAMPLES; i++) {
    int level = turned->level[i] * (N_LEVELS - 1);

    sums[level] += turned->radius[i];
    counts[level]++;
  }
  for (guint i = 0; i < N_SAMPLES; i++) {
    int level = turned->level[i] * (N_LEVELS - 1);
    float excess = MAX(0, turned->radius[i] - sums[level] / counts[level]);
    OstVec3 p = ost_pose_apply(&pose, samples[i].position), d = ost_normalise((OstVec3){p.x, p.y});
    float weight = excess * excess * (1 - turned->facing[i] * turned->facing[i]);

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
  OstAxis up = find_up(samples);
  OstPose spin = {ost_mat3_rotation((OstVec3){0, 0, 1}, -find_handles(samples, &up)), 1};
  OstPose upright = ost_axis_pose(&up), pose = ost_pose_mul(&spin, &upright);
  float base = INFINITY;

  for (guint i = 0; i < mesh->n_vertices; i++)
    base = fminf(base, ost_dot(pose.rotation.z, mesh->positions[i]));
  pose.translation.z = -base;
  return pose;
}
