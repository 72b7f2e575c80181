/* Every normal of a surface of revolution meets its axis, so it has no part along the circle
 * through its point. With the axis as z, that azimuthal part is
 *
 *   e = (x ny - y nx) / r,   r = hypot(x, y).
 *
 * The axis is the line with the most support, the mean of 1 / (1 + (e / tolerance)^2). That loss
 * lets handles and break faces drop out. For a fixed direction the best position is a reweighted
 * linear problem, so all directions are tried, and the best are then refined in all four unknowns.
 */
#include "mesh/axis.h"

#include "base/linalg.h"
#include "base/simd.h"
#include "base/sort.h"

#define MAX_SAMPLES 2048
#define SWEEP_SAMPLES 192
#define TRIAL_SAMPLES 384
#define N_DIRECTIONS 200 /* over a hemisphere: 10 degrees apart */
#define MAX_TRIALS 12

#define SWEEP_TOLERANCE 0.15F /* what a direction that is 5 degrees off still meets */
#define TOLERANCE 0.06F       /* what a hand-built wall meets */
#define MIN_RADIUS 0.1F       /* keeps points on the axis from taking all the weight */
#define MAX_OFFSET 12.0F      /* a flat piece would send its axis to infinity */
#define FAR_DISCOUNT 0.05F    /* a far axis explains any prism, and so a faceted cylinder */
#define SEED_COSINE 0.95F     /* trials start at least 18 degrees apart */
#define SAME_COSINE 0.985F    /* axes within 10 degrees are one */

/* Samples, centred and scaled to unit spread, by coordinate. */
typedef struct {
  guint n;
  OstSphere spread;
  float x[MAX_SAMPLES], y[MAX_SAMPLES], z[MAX_SAMPLES];
  float nx[MAX_SAMPLES], ny[MAX_SAMPLES], nz[MAX_SAMPLES];
} Cloud;

static Cloud *
cloud_new(const OstSample *samples, guint n)
{
  Cloud *cloud = g_new(Cloud, 1);

  cloud->n = MIN((n + OST_LANES - 1) / OST_LANES * OST_LANES, MAX_SAMPLES);
  cloud->spread = ost_samples_spread(samples, n);
  for (guint i = 0; i < cloud->n; i++) {
    const OstSample *s = &samples[i % n];
    OstVec3 p = ost_scale(ost_sub(s->position, cloud->spread.centre), 1 / cloud->spread.radius);

    cloud->x[i] = p.x, cloud->y[i] = p.y, cloud->z[i] = p.z;
    cloud->nx[i] = s->normal.x, cloud->ny[i] = s->normal.y, cloud->nz[i] = s->normal.z;
  }
  return cloud;
}

/* The normal equations of one step, and the support before it. The unknowns are the shift of the
 * axis along x and y, and its slope towards x and y. The first step of a sweep knows no position:
 * it is `algebraic`, and minimises e r instead. */
OST_INLINE float
accumulate(const Cloud *cloud, gsize n, OstPose frame, float tolerance, gboolean algebraic,
           int unknowns, double *matrix, double *step)
{
  float products[4][5][OST_LANES] = {}, support[OST_LANES] = {};

  for (gsize base = 0; base < n; base += OST_LANES)
#pragma omp simd
    for (gsize lane = 0; lane < OST_LANES; lane++) {
      gsize i = base + lane;
      float px = cloud->x[i], py = cloud->y[i], pz = cloud->z[i];
      float qx = cloud->nx[i], qy = cloud->ny[i], qz = cloud->nz[i];
#define ROW(row, a, b, c)                                                                          \
  (frame.rotation.row.x * (a) + frame.rotation.row.y * (b) + frame.rotation.row.z * (c))
      float x = ROW(x, px, py, pz) + frame.translation.x, nx = ROW(x, qx, qy, qz);
      float y = ROW(y, px, py, pz) + frame.translation.y, ny = ROW(y, qx, qy, qz);
      float z = ROW(z, px, py, pz) + frame.translation.z, nz = ROW(z, qx, qy, qz);
#undef ROW
      float inverse = algebraic ? 1 : 1 / (x * x + y * y + MIN_RADIUS * MIN_RADIUS);
      float moment = x * ny - y * nx;
      float agreement = 1 / (1 + moment * moment * inverse * (1 / (tolerance * tolerance)));
      float weight = agreement * agreement * inverse;
      /* -r de/dx and -r de/dy: moving the axis also changes r. */
      float pull = algebraic ? 0 : moment * inverse;
      float j0 = ny - pull * x, j1 = -nx - pull * y;
      float j2 = z * j0 - nz * y, j3 = z * j1 + nz * x;

      support[lane] += agreement;
#define ADD(a, b, ja, jb) products[a][b][lane] += weight * (ja) * (jb)
      ADD(0, 0, j0, j0), ADD(1, 0, j1, j0), ADD(1, 1, j1, j1);
      ADD(0, 4, j0, moment), ADD(1, 4, j1, moment);
      if (unknowns > 2) {
        ADD(2, 0, j2, j0), ADD(2, 1, j2, j1), ADD(2, 2, j2, j2), ADD(2, 4, j2, moment);
        ADD(3, 0, j3, j0), ADD(3, 1, j3, j1), ADD(3, 2, j3, j2), ADD(3, 3, j3, j3);
        ADD(3, 4, j3, moment);
      }
#undef ADD
    }
  for (int a = 0; a < unknowns; a++) {
    for (int b = 0; b <= a; b++)
      matrix[a * unknowns + b] = ost_lanes_sum(products[a][b]);
    step[a] = ost_lanes_sum(products[a][4]);
  }
  return ost_lanes_sum(support) / n;
}

typedef enum {
  PLACE,
  SHIFT,
  SHIFT_AND_TILT
} Move;

OST_KERNEL static void
improve(const Cloud *cloud, guint n, OstAxis *axis, float tolerance, Move move)
{
  OstPose frame = ost_axis_pose(axis);
  double matrix[16], step[4] = {};
  guint unknowns = move == SHIFT_AND_TILT ? 4 : 2;

  n = MIN(n, cloud->n);
  if (move == PLACE)
    axis->support = accumulate(cloud, n, frame, tolerance, TRUE, 2, matrix, step);
  else if (move == SHIFT)
    axis->support = accumulate(cloud, n, frame, tolerance, FALSE, 2, matrix, step);
  else
    axis->support = accumulate(cloud, n, frame, tolerance, FALSE, 4, matrix, step);

  /* A sphere leaves the slope free, and a plane the position: damping holds them still. */
  double damping = 1e-4 * (matrix[0] + matrix[unknowns + 1]) + 1e-9;

  for (guint i = 0; i < unknowns; i++)
    matrix[i * unknowns + i] += damping;
  if (!ost_solve_symmetric(unknowns, matrix, step))
    return;
  OstMat3 back = ost_mat3_transpose(frame.rotation);
  OstVec3 direction = ost_normalise(ost_mat3_apply(back, (OstVec3){step[2], step[3], 1}));
  OstVec3 point = ost_add(axis->point, ost_mat3_apply(back, (OstVec3){step[0], step[1], 0}));

  point = ost_add_scaled(point, direction, -ost_dot(point, direction));
  axis->point = ost_scale(point, MAX_OFFSET / MAX(ost_length(point), MAX_OFFSET));
  axis->direction = direction;
}

static OstAxis
place(const Cloud *cloud, OstVec3 direction)
{
  OstAxis axis = {.direction = direction};

  improve(cloud, SWEEP_SAMPLES, &axis, 1, PLACE);
  for (guint step = 0; step < 3; step++)
    improve(cloud, SWEEP_SAMPLES, &axis, step ? SWEEP_TOLERANCE : 2 * SWEEP_TOLERANCE, SHIFT);
  return axis;
}

static void
refine(const Cloud *cloud, guint n, OstAxis *axis, float tolerance, guint steps)
{
  for (guint i = 0; i < steps; i++)
    improve(cloud, n, axis, tolerance, SHIFT_AND_TILT);
}

/* Copies the best supported axes that are at least some angle apart. */
static guint
pick_distinct(const OstAxis *from, guint n, float cosine, OstAxis *to, guint most)
{
  float keys[N_DIRECTIONS] = {};
  guint count = 0;

  for (guint i = 0; i < n; i++)
    keys[i] = -from[i].support / (1 + FAR_DISCOUNT * ost_length(from[i].point));
  g_autofree guint *order = ost_sort_order(keys, n);

  for (guint i = 0; i < n && count < most; i++) {
    guint k = 0;

    while (k < count && fabsf(ost_dot(to[k].direction, from[order[i]].direction)) < cosine)
      k++;
    if (k == count)
      to[count++] = from[order[i]];
  }
  return count;
}

static OstAxis
finish(const Cloud *cloud, OstAxis axis, Move move)
{
  for (guint step = 0; step < 4; step++)
    improve(cloud, cloud->n, &axis, TOLERANCE, move);
  axis.point = ost_add_scaled(cloud->spread.centre, axis.point, cloud->spread.radius);
  return axis;
}

guint
ost_axis_find(const OstSample *samples, guint n, OstAxis *axes, guint most)
{
  g_return_val_if_fail(n > 0 && most > 0, 0);
  g_autofree Cloud *cloud = cloud_new(samples, n);
  OstAxis sweep[N_DIRECTIONS], trials[MAX_TRIALS];

  for (guint i = 0; i < N_DIRECTIONS; i++)
    sweep[i] = place(cloud, ost_spiral_direction(i, 2 * N_DIRECTIONS));
  guint count = pick_distinct(sweep, N_DIRECTIONS, SEED_COSINE, trials, MAX_TRIALS);

  for (guint i = 0; i < count; i++) {
    refine(cloud, TRIAL_SAMPLES, &trials[i], SWEEP_TOLERANCE, 4);
    refine(cloud, TRIAL_SAMPLES, &trials[i], TOLERANCE, 4);
    refine(cloud, cloud->n, &trials[i], TOLERANCE, 2);
  }
  count = pick_distinct(trials, count, SAME_COSINE, sweep, MIN(most, count));
  for (guint i = 0; i < count; i++)
    refine(cloud, cloud->n, &sweep[i], TOLERANCE, 3);
  count = pick_distinct(sweep, count, SAME_COSINE, axes, most);
  for (guint i = 0; i < count; i++)
    axes[i] = finish(cloud, axes[i], SHIFT_AND_TILT);
  return count;
}

OstAxis
ost_axis_along(const OstSample *samples, guint n, OstVec3 direction)
{
  g_return_val_if_fail(n > 0, (OstAxis){});
  g_autofree Cloud *cloud = cloud_new(samples, n);

  return finish(cloud, place(cloud, direction), SHIFT);
}

OstPose
ost_axis_pose(const OstAxis *axis)
{
  OstMat3 rotation = ost_mat3_frame(axis->direction);

  return (OstPose){rotation, 1, ost_scale(ost_mat3_apply(rotation, axis->point), -1)};
}
