#include "features/dense.h"

#include "base/random.h"

#define TRIES_PER_KEYPOINT 100

GArray *
ost_dense_keypoints(const OstDepthImage *image, const OstDenseSampling *sampling)
{
  g_autoptr(OstScaleSpace) space = ost_scale_space_new(image);
  GArray *keypoints = g_array_sized_new(FALSE, FALSE, sizeof(OstKeypoint), sampling->count);
  guint width = image->projection.width, height = image->projection.height;
  double octaves = log2((double)sampling->largest / sampling->smallest);
  OstRandom random = {};

  for (guint i = 0; i < TRIES_PER_KEYPOINT * sampling->count && keypoints->len < sampling->count;
       i++) {
    guint x = ost_random_below(&random, width), y = ost_random_below(&random, height);
    float level = ost_random_range(&random, 0, 1);

    if (sampling->on_surface && image->values[y * width + x] == 0)
      continue;
    OstKeypoint keypoint = {x, y, sampling->smallest * (float)exp2(level * octaves)};

    if (!sampling->upright)
      ost_sift_orientations(space, &keypoint, &keypoint.angle, 1);
    ost_sift_describe(space, &keypoint, sampling->root);
    g_array_append_val(keypoints, keypoint);
  }
  return keypoints;
}
