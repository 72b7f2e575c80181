#include "features/patch.h"

OstPatch
ost_patch_cut(const OstDepthImage *image, const OstKeypoint *keypoint)
{
  float step = ost_patch_side(keypoint) / OST_PATCH_SIZE, middle = (OST_PATCH_SIZE - 1) / 2.0F;
  float c = step * cosf(keypoint->angle), s = step * sinf(keypoint->angle);
  float values[OST_PATCH_SIZE * OST_PATCH_SIZE], low = 1, high = 0;
  OstPatch patch = {0};

  for (guint i = 0; i < G_N_ELEMENTS(values); i++) {
    guint row = i / OST_PATCH_SIZE;
    float u = i % OST_PATCH_SIZE - middle, v = row - middle;

    values[i] = ost_depth_image_at(image, keypoint->x + c * u - s * v, keypoint->y + s * u + c * v);
    if (values[i] > 0) {
      low = fminf(low, values[i]);
      high = fmaxf(high, values[i]);
    }
  }
  for (guint i = 0; i < G_N_ELEMENTS(values); i++)
    if (values[i] > 0)
      patch.pixels[i] = high > low ? 1 + lroundf(254 * (values[i] - low) / (high - low)) : 128;
  return patch;
}
