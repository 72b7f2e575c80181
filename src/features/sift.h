/* Lowe's SIFT: a keypoint's dominant orientations and its descriptor. */
#pragma once

#include "features/keypoint.h"
#include "features/scale-space.h"

/* As many as a detected keypoint may have. */
#define OST_MAX_ORIENTATIONS 4

/* Writes up to `most` angles of the histogram's peaks within 80% of the highest, that one first,
 * and returns how many. Where the image is flat there is one, of 0. */
guint ost_sift_orientations(OstScaleSpace *space, const OstKeypoint *keypoint, float *angles,
                            guint most);

/* Fills in `keypoint->sift`: normalised, cut off at 0.2, and normalised to OST_FEATURE_LENGTH; all
 * 0 where the image is flat. With `root`, it is the square root of each bin's share instead. */
void ost_sift_describe(OstScaleSpace *space, OstKeypoint *keypoint, gboolean root);

/* The descriptor before any normalising: the sums of gradient lengths by cell and direction. The
 * patch is turned by `angle` from the image. */
void ost_sift_pool(const OstGradients *gradients, OstPatch patch, float angle,
                   float bins[OST_SIFT_SIZE]);

/* The rest of ost_sift_describe(). It overwrites the bins. */
void ost_sift_normalise(float *restrict bins, gboolean root, guint8 *restrict sift);

/* Marks the keypoint as mirrored if its descriptor is heavier below its x axis than above. A patch
 * and its mirror image then share a word, so that a codebook goes twice as far. */
void ost_sift_fold(OstKeypoint *keypoint);
