/* Depth rings, which make a dense SIFT descriptor the "enhanced" one of the panorama paper. */
#pragma once

#include "features/keypoint.h"
#include "views/depth-image.h"

/* Fills in the keypoint's n <= OST_MAX_RINGS rings. Ring i is the square of the 8 (i + 1) pixels
 * that are i + 1 steps away; those outside the image count as background. */
void ost_rings_measure(const OstDepthImage *image, OstKeypoint *keypoint, guint n);

/* The paper's histogram: each ring's sum over the number of pixels in all rings, stretched by
 * linear interpolation to as many bins as a SIFT descriptor has. */
void ost_rings_histogram(const float *rings, guint n, float bins[OST_SIFT_SIZE]);
