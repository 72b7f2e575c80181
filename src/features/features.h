/* A set of feature vectors, laid out for comparing many at once with one codeword. */
#pragma once

#include "features/keypoint.h"

#define OST_FEATURE_BLOCK 64
#define OST_MAX_FEATURE_SIZE (2 * OST_SIFT_SIZE)

/* Plain bytes, which may be stored. No two vectors lie further apart than two of length
 * OST_FEATURE_LENGTH at right angles. */
typedef struct {
  guint32 n, size;
  guint8 blocks[]; /* [block][dimension][OST_FEATURE_BLOCK], the last block filled up with 0 */
} OstFeatures;

/* n vectors of zeros. Free with g_free(). */
OstFeatures *ost_features_new(guint n, guint size);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstFeatures, g_free)

/* The keypoints' SIFT descriptors, each followed by its histogram of depth rings if it has them.
 * All keypoints have `n_rings`. */
OstFeatures *ost_features_of(const OstKeypoint *keypoints, guint n, guint n_rings);

gsize ost_features_bytes(const OstFeatures *features);

/* Where vector i starts in `blocks`; its elements lie OST_FEATURE_BLOCK apart. */
static inline gsize
ost_features_offset(const OstFeatures *features, guint i)
{
  return (gsize)(i - i % OST_FEATURE_BLOCK) * features->size + i % OST_FEATURE_BLOCK;
}
