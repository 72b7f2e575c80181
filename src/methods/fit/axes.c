/* Normals fix the axis of most pieces, but any line through its centre is an axis of a spherical
 * bowl. What settles that is the rim: a plane that the piece can rest on along a wide arc. So the
 * axes from normals are joined by those square to the piece's best resting planes. */
#include "methods/fit/axes.h"

#include "base/linalg.h"
#include "base/simd.h"
#include "base/sort.h"

#define AXIS_SAMPLES 768
#define FROM_NORMALS 4
#define FROM_PLANES 3
#define AXIS_SHARE 0.65F   /* of the best axis's support, that another needs */
#define SAME_COSINE 0.995F /* 6 degrees */
#define PLANE_SEEDS 40
#define PLANE_SAMPLES 1536
#define PLANE_STEPS 6
#define FIRST_DEPTH 0.4F /* the layer of points that a plane is fitted to, in spreads, */
#define THINNING 0.6F    /* and its thinning at each step */

typedef struct {
  guint n;
  float x[PLANE_SAMPLES], y[PLANE_SAMPLES], z[PLANE_SAMPLES];
} Points;

/* Turns `normal` to that of the outermost layer of points along it. Returns how well the layer
 * holds a plane: its weight times its breadth. */
OST_KERNEL static float
settle(const Points *points, OstVec3 *normal, float depth)
{
  float heights[PLANE_SAMPLES], top = -INFINITY;
  const OstVec3 up = *normal;

#pragma omp simd reduction(max : top)
  for (gsize i = 0; i < points->n; i++) {
    heights[i] = points->x[i] * up.x + points->y[i] * up.y + points->z[i] * up.z;
    top = MAX(top, heights[i]);
  }
  float sums[10][OST_LANES] = {0}, s[10];

  for (gsize base = 0; base < points->n; base += OST_LANES)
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

  *normal = ost_scale(found, copysignf(1, ost_dot(found, up)));
  return sqrt(sqrt(fabs(spread[0] * spread[1])) * s[9]);
}

static gboolean
is_new(const OstAxis *axes, guint n, OstVec3 direction)
{
  for (guint i = 0; i < n; i++)
    if (fabsf(ost_dot(axes[i].direction, direction)) > SAME_COSINE)
      return FALSE;
  return TRUE;
}

guint
ost_fit_find_axes(const OstSample *faces, guint n_faces, const OstSample *all, guint n_all,
                  OstAxis axes[OST_FIT_MAX_AXES])
{
  g_autofree Points *points = g_new(Points, 1);
  OstVec3 normals[PLANE_SEEDS];
  float weaknesses[PLANE_SEEDS];
  OstAxis found[OST_FIT_MAX_AXES];

  n_faces = MIN(n_faces, AXIS_SAMPLES);
  guint n_found = ost_axis_find(faces, n_faces, found, FROM_NORMALS), n = 0;

  points->n = PLANE_SAMPLES;
  for (guint i = 0; i < PLANE_SAMPLES; i++) {
    OstVec3 p = all[i % n_all].position;

    points->x[i] = p.x, points->y[i] = p.y, points->z[i] = p.z;
  }
  for (guint i = 0; i < PLANE_SEEDS; i++) {
    float depth = FIRST_DEPTH;

    normals[i] = ost_spiral_direction(i, PLANE_SEEDS);
    for (guint step = 0; step < PLANE_STEPS; step++, depth *= THINNING)
      weaknesses[i] = -settle(points, &normals[i], depth);
  }
  g_autofree guint *order = ost_sort_order(weaknesses, PLANE_SEEDS);

  for (guint i = 0, most = n_found + FROM_PLANES; i < PLANE_SEEDS && n_found < most; i++)
    if (is_new(found, n_found, normals[order[i]]))
      found[n_found++] = ost_axis_along(faces, n_faces, normals[order[i]]);
  for (guint i = 0; i < n_found; i++)
    if (found[i].support >= AXIS_SHARE * found[0].support)
      axes[n++] = found[i];
  return n;
}
