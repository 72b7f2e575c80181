/* A place in a depth image and what was measured there. */
#pragma once

#include <glib.h>

/* A SIFT descriptor is a square of 4 x 4 cells, each a histogram of 8 gradient directions. */
#define OST_SIFT_CELLS 4
#define OST_SIFT_DIRECTIONS 8
#define OST_SIFT_SIZE (OST_SIFT_CELLS * OST_SIFT_CELLS * OST_SIFT_DIRECTIONS)

/* A cell is this many times the keypoint's scale wide, so the patch is 12 times. */
#define OST_SIFT_MAGNIFICATION 3

/* No descriptor is longer than this, but for rounding: see features/codebook.h. */
#define OST_FEATURE_LENGTH 248

#define OST_MAX_RINGS 16

typedef struct {
  float x, y;  /* in image coordinates */
  float scale; /* sigma, in pixels */
  float angle; /* of the patch's x axis, in radians from the image's x axis towards its y axis */

  /* sift[(row * 4 + column) * 8 + d] is the gradient towards angle + 2 pi d / 8, uphill. */
  guint8 sift[OST_SIFT_SIZE];
  gboolean mirrored; /* its word is that of its mirror image in the patch's x axis */

  guint n_rings;              /* 0 when the method has none */
  float rings[OST_MAX_RINGS]; /* rings[i]: the mean value of the pixels i + 1 steps away */

  guint layer; /* where a method counts the words of some keypoints apart; else 0 */
  guint word;  /* the nearest codeword, plus `layer` times the size of the codebook */
  float error; /* the distance from it: the least are the word's typical patches */
} OstKeypoint;
