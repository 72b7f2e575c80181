/* From each of a few directions, a plane is fitted to the outermost layer of points, and again to
 * ever thinner layers, much as the piece would settle on a table. */
#include "methods/fit/planes.h"

#include "base/linalg.h"
#include "base/simd.h"
#include "base/sort.h"

#define PLANE_SEEDS 40
#define PLANE_SAMPLES 1536
#define PLANE_STEPS 6
#define FIRST_DEPTH 0.4F /* the layer's depth in spreads, */
#define THINNING 0.6F    /* and its thinning at each step */
#define SAME_COSINE 0.99F

typedef struct {
  float x[PLANE_SAMPLES], y[PLANE_SAMPLES], z[PLANE_SAMPLES];
} Points;

/* Fits the plane to the outermost layer of points along its normal. Returns how well the layer
 * holds a plane: its weight times its breadth. */
OST_KERNEL static float
settle(const Points *points, OstFitPlane *plane, float depth)
{
  float heights[PLANE_SAMPLES], top = -INFINITY;
  const OstVec3 up = plane->normal;

#pragma omp simd reduction(max : top)
  for (gsize i = 0; i < PLANE_SAMPLES; i++) {
    heights[i] = points->x[i] * up.x + points->y[i] * up.y + points->z[i] * up.z;
    top = MAX(top, heights[i]);
  }
  float sums[10][OST_LANES] = {}, s[10];

  for (gsize base = 0; base < PLANE_SAMPLES; base += OST_LANES)
#pragma omp simd
    for (gsize lane = 0; lane < OST_LANES; lane++) {
      gsize i = base + lane;
      float x = points->x[i], y = points->y[i], z = points->z[i];
      float w = MAX(heights[i] - (top - depth), 0);

      sums[0][lane] += w * x, sums[1][lane] += w * y, sums[2][lane] += w * z;
      sums[3][lane] += w * x * x, sums[4][lane] += w * x * y, sums[5][lane] += w * x * z;
      sums[6][lane] += w * y * y, sums[7][lane] += w * y * z, sums[8][lane] += w * z * z;
      sums[9][lane] += w;
    }
  for (guint k = 0; k < 10; k++)
    s[k] = ost_lanes_sum(sums[k]);
  double scatter[3][3] = {{s[3], s[4], s[5]}, {s[4], s[6], s[7]}, {s[5], s[7], s[8]}}, spread[3];

  ost_add_outer(scatter, (OstVec3){s[0], s[1], s[2]}, -1 / s[9]);
  OstVec3 found = ost_eigen_symmetric(scatter, spread).z;

  plane->normal = ost_scale(found, copysignf(1, ost_dot(found, up)));
  plane->height = ost_dot(plane->normal, (OstVec3){s[0], s[1], s[2]}) / s[9];
  return sqrt(sqrt(fabs(spread[0] * spread[1])) * s[9]);
}

guint
ost_fit_find_planes(const OstSample *samples, guint n, OstFitPlane planes[OST_FIT_MAX_PLANES])
{
  g_autofree Points *points = g_new(Points, 1);
  OstFitPlane settled[PLANE_SEEDS];
  float weaknesses[PLANE_SEEDS];
  guint count = 0;

  for (guint i = 0; i < PLANE_SAMPLES; i++) {
    OstVec3 p = samples[i % n].position;

    points->x[i] = p.x, points->y[i] = p.y, points->z[i] = p.z;
  }
  for (guint i = 0; i < PLANE_SEEDS; i++) {
    float depth = FIRST_DEPTH / THINNING;

    settled[i].normal = ost_spiral_direction(i, PLANE_SEEDS);
    for (guint step = 0; step < PLANE_STEPS; step++)
      weaknesses[i] = -settle(points, &settled[i], depth *= THINNING);
  }
  g_autofree guint *order = ost_sort_order(weaknesses, PLANE_SEEDS);

  for (guint i = 0; i < PLANE_SEEDS && count < OST_FIT_MAX_PLANES; i++) {
    guint k = 0;

    while (k < count && ost_dot(planes[k].normal, settled[order[i]].normal) < SAME_COSINE)
      k++;
    if (k == count)
      planes[count++] = settled[order[i]];
  }
  return count;
}
