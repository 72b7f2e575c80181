/* Upright dense SIFT for a surface unrolled about its own axis, made so that a piece of a vessel
 * gives the very descriptors that the whole does there, whatever its size. */
#pragma once

#include "features/keypoint.h"
#include "views/depth-image.h"

typedef struct {
  float cell;     /* the smallest cell's width as an angle about the axis, in radians */
  guint n_scales; /* each has cells `growth` times as large as the last */
  float growth;
  guint per_row; /* keypoints in each row of the image, at each scale */
} OstSlopeSampling;

/* An array of OstKeypoint with their descriptors, for a cylindrical image. A patch is square on the
 * surface, so in the image its height goes with the radius; `scale` gives its width. */
GArray *ost_slope_keypoints(const OstDepthImage *image, const OstSlopeSampling *sampling);
