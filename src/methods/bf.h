/* What the three bag-of-features methods share: the steps of Ohbuchi and colleagues' BF-SIFT, as
 * the paper on local codebooks gives them in its section 2. */
#pragma once

#include "base/i18n.h"
#include "methods/bag.h"

/* Their lists of parameters all begin with these, and those that detect keypoints go on with the
 * detector's. */
enum {
  OST_BF_VIEWS,
  OST_BF_SIZE,
  OST_BF_ROOT,
  OST_BF_MIRROR,
  OST_BF_WORDS,
  OST_BF_PRIOR,
  OST_BF_N_PARAMS
};
enum {
  OST_BF_PEAK = OST_BF_N_PARAMS,
  OST_BF_EDGE,
  OST_BF_N_DETECTOR_PARAMS
};

/* clang-format off */
#define OST_BF_SPECS(words, most_words, prior) \
  {"views", N_("Depth views of each shape"), 1, OST_MAX_VIEWS, 42, TRUE}, \
  {"size", N_("Side of a depth view, in pixels"), 32, 512, 256, TRUE}, \
  {"root", N_("Take the square root of each descriptor"), 0, 1, 1, TRUE}, \
  {"mirror", N_("Count a patch and its mirror image as one word"), 0, 1, 1, TRUE}, \
  {"words", N_("Words in the codebook"), 2, most_words, words, TRUE}, \
  {"prior", N_("Added to each word’s count"), 0.001, 10, prior}

#define OST_BF_DETECTOR_SPECS \
  {"peak", N_("Least contrast of a keypoint"), 0.0001, 0.1, 0.003}, \
  {"edge", N_("Greatest ratio of a keypoint’s curvatures"), 1, 1000, 10}
/* clang-format on */

/* The recipe with SIFT's own detector. */
OstRecipe ost_bf_recipe(const OstParams *params);
