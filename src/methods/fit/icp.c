/* With u a turned point and m the direction away from the surface, a small turn w, shift t and
 * growth g change its distance d, in the fragment's units, by
 *
 *   (u x m) . w + m . t + (m . u - d) g.
 *
 * Each step solves that for all points by weighted least squares. The distance is to the surfel's
 * disc, not its whole plane, so that a piece cannot hang over a rim for free.
 */
#include "methods/fit/icp.h"

#include "base/eights.h"
#include "base/linalg.h"

#define UNKNOWNS 7
#define DISC_SPACINGS 1.6F    /* a disc's radius; random samples leave few gaps wider */
#define DISC_CELLS 0.6F       /* more for a coarse search, whose surfel is not quite the nearest */
#define MAX_DISTANCE 0.2F     /* a point further off is simply not on the vessel */
#define FINE_DISTANCE 0.1F    /* the same, once trials are close */
#define NOISE 0.001F          /* closer than this is no better */
#define TRUST 2.0F            /* a point this many typical errors off has half the weight */
#define MIN_TRUST 0.004F      /* but one within the noise never loses weight */
#define DAMPING 0.0003F       /* of the total weight */
#define COARSE_TURN_COST 0.1F /* the distance that a right angle between normals is worth */
#define FINE_TURN_COST 0.03F

/* The weighted equations: a row per unknown, then the distances. */
typedef float Equations[UNKNOWNS + 1][OST_FIT_MAX_POINTS];

OST_INLINE void
drop_further_twins(gsize n, Equations rows, float *restrict errors, float *restrict costs)
{
  for (gsize base = 0; base < n; base += 2 * OST_LANES)
#pragma omp simd
    for (gsize i = base; i < base + OST_LANES; i++) {
      gsize twin = i + OST_LANES;
      float first = costs[i] < costs[twin];

#pragma GCC unroll 8
      for (int row = 0; row <= UNKNOWNS; row++) {
        rows[row][i] *= first;
        rows[row][twin] *= 1 - first;
      }
      errors[i] = errors[twin] = MIN(errors[i], errors[twin]);
      costs[i] = costs[twin] = MIN(costs[i], costs[twin]);
    }
}

OST_INLINE float
squared_mean(const float *roots, gsize n)
{
  float sums[OST_LANES] = {};

  for (gsize base = 0; base < n; base += OST_LANES)
#pragma omp simd
    for (gsize lane = 0; lane < OST_LANES; lane++)
      sums[lane] += roots[base + lane];
  float mean = ost_lanes_sum(sums) / n;

  return mean * mean;
}

/* Errors are averaged as square roots: a close fit of most points counts for more than under a
 * plain mean, and a missing handle still shows. */
OST_INLINE void
measure(const OstFitTask *task, const OstFitPoints *placed, const OstSurfel *found,
        OstFitTrial *trial, Equations rows, float *restrict distances)
{
  const OstFitSurface *surface = task->surface;
  const OstVec3 shift = trial->pose.translation;
  const float shrink = 1 / trial->pose.scale;
  const float disc =
      DISC_SPACINGS * surface->spacing + (task->fine ? 0 : DISC_CELLS * surface->coarse.cell);
  const float trust = MAX(TRUST * trial->error, MIN_TRUST), doubt = 1 / (trust * trust);
  const float turn_cost =
      (task->fine ? FINE_TURN_COST : COARSE_TURN_COST) * (1 - task->normal_doubt);
  const float furthest = task->fine ? FINE_DISTANCE : MAX_DISTANCE;
  float errors[OST_FIT_MAX_POINTS], costs[OST_FIT_MAX_POINTS];

  for (gsize base = 0; base < placed->n; base += OST_LANES)
#pragma omp simd
    for (gsize lane = 0; lane < OST_LANES; lane++) {
      gsize i = base + lane;
      guint32 place = found[i].place, plane = found[i].plane;
      float dx = placed->x[i] - OST_SURFEL_PLACE(place, 0), nx = OST_SURFEL_NORMAL(plane, 0);
      float dy = placed->y[i] - OST_SURFEL_PLACE(place, 1), ny = OST_SURFEL_NORMAL(plane, 1);
      float dz = placed->z[i] - OST_SURFEL_PLACE(place, 2), nz = OST_SURFEL_NORMAL(plane, 2);
      float along = dx * nx + dy * ny + dz * nz, height = along - OST_SURFEL_LIFT(plane) + 1e-7F;
      float ax = dx - along * nx, ay = dy - along * ny, az = dz - along * nz;
      float beyond = 1 - disc / sqrtf(ax * ax + ay * ay + az * az + 1e-12F);

      beyond = beyond > 0 ? beyond : 0;
      float mx = height * nx + beyond * ax, my = height * ny + beyond * ay,
            mz = height * nz + beyond * az;
      float length = sqrtf(mx * mx + my * my + mz * mz + 1e-20F), d = length * shrink;
      float cosine = fabsf(placed->nx[i] * nx + placed->ny[i] * ny + placed->nz[i] * nz);
      float root_weight = cosine / sqrtf(1 + d * d * doubt), unit = root_weight / length;
      float ux = (placed->x[i] - shift.x) * shrink, uy = (placed->y[i] - shift.y) * shrink,
            uz = (placed->z[i] - shift.z) * shrink;
      float capped = (d < furthest ? d : furthest) + NOISE;

      mx *= unit, my *= unit, mz *= unit;
      rows[0][i] = uy * mz - uz * my;
      rows[1][i] = uz * mx - ux * mz;
      rows[2][i] = ux * my - uy * mx;
      rows[3][i] = mx;
      rows[4][i] = my;
      rows[5][i] = mz;
      rows[6][i] = ux * mx + uy * my + uz * mz - d * root_weight;
      rows[7][i] = -d * root_weight;
      distances[i] = d;
      errors[i] = sqrtf(capped);
      costs[i] = sqrtf(capped + turn_cost * fabsf(1 - cosine * cosine));
    }
  if (task->either)
    drop_further_twins(placed->n, rows, errors, costs);
  trial->error = squared_mean(errors, placed->n);
  trial->cost = squared_mean(costs, placed->n);
}

/* The dot products of one row with the four rows from `first` on. */
OST_INLINE void
dot_four(Equations rows, int row, int first, gsize n, float dots[4])
{
  OstFloats sums[4] = {};

  for (gsize i = 0; i < n; i += OST_EIGHT)
#pragma GCC unroll 4
    for (int k = 0; k < 4; k++)
      sums[k] += *(OstFloats *)&rows[row][i] * *(OstFloats *)&rows[first + k][i];
  OstFloats low = OST_EVENS(sums[0], sums[1]) + OST_ODDS(sums[0], sums[1]);
  OstFloats high = OST_EVENS(sums[2], sums[3]) + OST_ODDS(sums[2], sums[3]);
  OstFloats halves = OST_EVENS(low, high) + OST_ODDS(low, high);

  for (int k = 0; k < 4; k++)
    dots[k] = halves[k] + halves[k + 4];
}

OST_INLINE void
step(const OstFitTask *task, Equations rows, OstPose *pose)
{
  double matrix[UNKNOWNS * UNKNOWNS], x[UNKNOWNS];

#pragma GCC unroll 8
  for (int a = 0; a <= UNKNOWNS; a++) {
    float dots[UNKNOWNS + 1];

    dot_four(rows, a, 0, task->n_points, dots);
    if (a >= 4)
      dot_four(rows, a, 4, task->n_points, dots + 4);
#pragma GCC unroll 8
    for (int b = 0; b <= MIN(a, UNKNOWNS - 1); b++)
      *(a == UNKNOWNS ? &x[b] : &matrix[a * UNKNOWNS + b]) = dots[b];
  }

  /* A round wall leaves the turn about its axis free: damping holds it still. */
  double damping =
      DAMPING * (matrix[3 * UNKNOWNS + 3] + matrix[4 * UNKNOWNS + 4] + matrix[5 * UNKNOWNS + 5]) +
      1e-9;

  for (int a = 0; a < UNKNOWNS; a++)
    matrix[a * UNKNOWNS + a] += damping;
  if (task->least_scale >= task->most_scale)
    matrix[UNKNOWNS * UNKNOWNS - 1] = 1e9;
  if (!ost_solve_symmetric(UNKNOWNS, matrix, x))
    return;

  /* Cayley's rotation, I + k (W + W^2) for W = [w / 2]x, needs no trigonometry. */
  float a = x[0] / 2, b = x[1] / 2, c = x[2] / 2, k = 2 / (1 + a * a + b * b + c * c);
  OstMat3 turn = {{1 - k * (b * b + c * c), k * (a * b - c), k * (a * c + b)},
                  {k * (a * b + c), 1 - k * (a * a + c * c), k * (b * c - a)},
                  {k * (a * c - b), k * (b * c + a), 1 - k * (a * a + b * b)}};
  float scale = pose->scale * (1 + CLAMP((float)x[6], -0.3F, 0.3F));

  pose->rotation = ost_mat3_mul(turn, pose->rotation);
  pose->translation = ost_add_scaled(pose->translation, (OstVec3){x[3], x[4], x[5]}, pose->scale);
  pose->scale = CLAMP(scale, task->least_scale, task->most_scale);
}

OST_KERNEL void
ost_fit_icp(const OstFitTask *task, OstFitTrial *trial, guint steps, float *distances)
{
  OstFitPoints placed;
  OstSurfel found[OST_FIT_MAX_POINTS];
  alignas(64) Equations rows;
  float unwanted[OST_FIT_MAX_POINTS];

  trial->pose.scale = CLAMP(trial->pose.scale, task->least_scale, task->most_scale);
  for (guint i = 0; i <= steps; i++) {
    ost_fit_points_place(task->points, task->n_points, trial->pose, &placed);
    ost_fit_surface_find_coarse(task->surface, &placed, found);
    if (task->fine)
      ost_fit_surface_find_fine(task->surface, &placed, found);
    measure(task, &placed, found, trial, rows, distances ? distances : unwanted);
    if (i < steps)
      step(task, rows, &trial->pose);
  }
}
