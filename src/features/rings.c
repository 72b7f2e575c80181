#include "features/rings.h"

#include "base/simd.h"

#include <string.h>

#define MAX_SIDE (2 * OST_MAX_RINGS + 1)

/* A ring is four strips, each a quarter turn from the last. */
static void
sum_rings(const float *centre, int stride, OstKeypoint *keypoint)
{
  for (int r = 1; r <= (int)keypoint->n_rings; r++) {
    float sum = 0;

    for (int i = -r; i < r; i++)
      sum += (centre[i - r * stride] + centre[r * stride - i]) +
             (centre[i * stride + r] + centre[-i * stride - r]);
    keypoint->rings[r - 1] = sum / (8 * r);
  }
}

void
ost_rings_measure(const OstDepthImage *image, OstKeypoint *keypoint, guint n)
{
  int width = (int)image->projection.width, height = (int)image->projection.height;
  int x = (int)lroundf(keypoint->x), y = (int)lroundf(keypoint->y), reach = (int)n;
  float copy[MAX_SIDE * MAX_SIDE], *middle = &copy[OST_MAX_RINGS * (MAX_SIDE + 1)];

  keypoint->n_rings = n;
  if (x >= reach && x < width - reach && y >= reach && y < height - reach) {
    sum_rings(&image->values[y * width + x], width, keypoint);
    return;
  }
  for (int j = -reach; j <= reach; j++)
    for (int i = -reach; i <= reach; i++)
      middle[j * MAX_SIDE + i] = ost_depth_image_at(image, x + i, y + j);
  sum_rings(middle, MAX_SIDE, keypoint);
}

/* Linear interpolation is a sum of tent functions, one about each ring. */
OST_KERNEL void
ost_rings_histogram(const float *rings, guint n, float bins[OST_SIFT_SIZE])
{
  float n_pixels = 4 * n * (n + 1), step = (n - 1.0F) / (OST_SIFT_SIZE - 1);
  float heights[OST_MAX_RINGS] = {};

  for (guint r = 0; r < n; r++)
    heights[r] = rings[r] * (8 * (r + 1) / n_pixels);
  for (int first = 0; first < OST_SIFT_SIZE; first += OST_LANES) {
    float sums[OST_LANES] = {};

    for (int r = (int)(first * step); r < (first + OST_LANES) * step + 1 && r < (int)n; r++)
#pragma omp simd
      for (int l = 0; l < OST_LANES; l++) {
        float nearness = 1 - fabsf((first + l) * step - r);

        sums[l] += heights[r] * MAX(nearness, 0);
      }
    memcpy(bins + first, sums, sizeof sums);
  }
}
