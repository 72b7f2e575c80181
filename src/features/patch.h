/* The piece of a depth image that a keypoint describes, turned and scaled as its descriptor is. */
#pragma once

#include "features/keypoint.h"
#include "views/depth-image.h"

#define OST_PATCH_SIZE 24

/* By rows. 0 is background; the surface is stretched over 1 to 255, as SIFT ignores contrast. */
typedef struct {
  guint8 pixels[OST_PATCH_SIZE * OST_PATCH_SIZE];
} OstPatch;

/* The side of the square that the keypoint describes, in pixels of its image. */
static inline float
ost_patch_side(const OstKeypoint *keypoint)
{
  return OST_SIFT_CELLS * OST_SIFT_MAGNIFICATION * keypoint->scale;
}

OstPatch ost_patch_cut(const OstDepthImage *image, const OstKeypoint *keypoint);
