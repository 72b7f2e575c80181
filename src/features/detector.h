/* Lowe's SIFT detector: blobs, as the extrema of differences of Gaussians. */
#pragma once

#include "features/sift.h"

typedef struct {
  float peak;    /* the least difference of Gaussians, on the image's scale of 0 to 1 */
  float edge;    /* the greatest ratio of a blob's principal curvatures; Lowe's is 10 */
  gboolean root; /* as in ost_sift_describe() */
} OstDetector;

/* An array of OstKeypoint with their descriptors: one for each orientation of each blob. */
GArray *ost_detect_keypoints(const OstDepthImage *image, const OstDetector *detector);
