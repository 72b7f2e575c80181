#include "features/patch.h"

/* A smaller range of values is rounding, which must not be stretched into a pattern. */
#define FLAT 1e-5F

/* Bilinear on the surface; beside the background, the nearest pixel, so that the edge stays one. */
static float
sample(const OstDepthImage *image, float x, float y)
{
  float left = floorf(x), top = floorf(y), sum = 0;

  for (int dy = 0; dy < 2; dy++)
    for (int dx = 0; dx < 2; dx++) {
      float value = ost_depth_image_at(image, left + dx, top + dy);

      if (value <= 0)
        return ost_depth_image_at(image, x, y);
      sum += value * (1 - fabsf(left + dx - x)) * (1 - fabsf(top + dy - y));
    }
  return sum;
}

OstPatch
ost_patch_cut(const OstDepthImage *image, const OstKeypoint *keypoint)
{
  float step = ost_patch_side(keypoint) / OST_PATCH_SIZE, middle = (OST_PATCH_SIZE - 1) / 2.0F;
  float c = step * cosf(keypoint->angle), s = step * sinf(keypoint->angle);
  float values[OST_PATCH_SIZE * OST_PATCH_SIZE], low = 1, high = 0;
  OstPatch patch = {};

  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    guint row = i / OST_PATCH_SIZE;
    float u = i % OST_PATCH_SIZE - middle, v = row - middle;

    values[i] = sample(image, keypoint->x + c * u - s * v, keypoint->y + s * u + c * v);
    if (values[i] > 0) {
      low = fminf(low, values[i]);
      high = fmaxf(high, values[i]);
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(values); i++)
    if (values[i] > 0)
      patch.pixels[i] =
          high - low > FLAT ? 1 + lroundf(254 * (values[i] - low) / (high - low)) : 128;
  return patch;
}
