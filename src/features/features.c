#include "features/features.h"

#include "base/simd.h"
#include "features/rings.h"

gsize
ost_features_bytes(const OstFeatures *features)
{
  gsize n_blocks = (features->n + OST_FEATURE_BLOCK - 1) / OST_FEATURE_BLOCK;

  return sizeof(OstFeatures) + n_blocks * OST_FEATURE_BLOCK * features->size;
}

OstFeatures *
ost_features_new(guint n, guint size)
{
  OstFeatures header = {n, size}, *features = g_malloc0(ost_features_bytes(&header));

  *features = header;
  return features;
}

/* What a SIFT descriptor of length 1 is worth when rings go beside it. Two of those are at most
 * sqrt(2) apart, and two ring histograms at most the length of that of a white image. */
static float
shared_unit(guint n_rings)
{
  float white[OST_MAX_RINGS], bins[OST_SIFT_SIZE], square = 0;

  for (guint r = 0; r < OST_MAX_RINGS; r++)
    white[r] = 1;
  ost_rings_histogram(white, n_rings, bins);
  for (guint i = 0; i < OST_SIFT_SIZE; i++)
    square += bins[i] * bins[i];
  return OST_FEATURE_LENGTH * sqrtf(2 / (2 + square));
}

OST_KERNEL static void
enhance(const OstKeypoint *keypoint, float unit, guint8 *restrict vector)
{
  float bins[OST_SIFT_SIZE];

  ost_rings_histogram(keypoint->rings, keypoint->n_rings, bins);
  for (guint d = 0; d < OST_SIFT_SIZE; d++) {
    vector[d] = (guint8)(int)(keypoint->sift[d] * (unit / OST_FEATURE_LENGTH) + 0.5F);
    vector[OST_SIFT_SIZE + d] = (guint8)(int)(bins[d] * unit + 0.5F);
  }
}

/* Mirroring reverses the rows of cells, and the directions about the first. */
static guint
mirror_bin(guint bin)
{
  const guint row = OST_SIFT_CELLS * OST_SIFT_DIRECTIONS;

  return (OST_SIFT_CELLS - 1 - bin / row) * row + (bin % row - bin % OST_SIFT_DIRECTIONS) +
         -bin % OST_SIFT_DIRECTIONS;
}

OstFeatures *
ost_features_of(const OstKeypoint *keypoints, guint n, guint n_rings)
{
  guint size = n_rings ? OST_MAX_FEATURE_SIZE : OST_SIFT_SIZE;
  OstFeatures *features = ost_features_new(n, size);
  float unit = n_rings ? shared_unit(n_rings) : 0;
  guint places[2][OST_MAX_FEATURE_SIZE];

  for (guint d = 0; d < size; d++) {
    places[FALSE][d] = d * OST_FEATURE_BLOCK;
    places[TRUE][d] = (d < OST_SIFT_SIZE ? mirror_bin(d) : d) * OST_FEATURE_BLOCK;
  }
  for (guint i = 0; i < n; i++) {
    guint8 enhanced[OST_MAX_FEATURE_SIZE];
    guint8 *column = &features->blocks[ost_features_offset(features, i)];
    const guint8 *vector = n_rings ? enhanced : keypoints[i].sift;
    const guint *place = places[keypoints[i].mirrored];

    if (n_rings)
      enhance(&keypoints[i], unit, enhanced);
    for (guint d = 0; d < size; d++)
      column[place[d]] = vector[d];
  }
  return features;
}
