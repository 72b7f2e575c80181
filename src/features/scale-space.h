/* Lowe's Gaussian scale space. Each octave has half the size of the one before, and its level l is
 * smoothed to 1.6 * 2^(l / 3) of its own pixels. Levels are computed when first asked for, so a
 * scale space belongs to one thread. */
#pragma once

#include "features/gradients.h"
#include "views/depth-image.h"

#define OST_BASE_SCALE 1.6F
#define OST_LEVELS_PER_OCTAVE 3
/* Finding extrema of differences at three scales takes three levels more. */
#define OST_LEVELS (OST_LEVELS_PER_OCTAVE + 3)
#define OST_MAX_OCTAVES 8

typedef struct {
  guint width, height;
  float *levels[OST_LEVELS];
  OstGradients gradients[OST_LEVELS];
} OstOctave;

typedef struct {
  const OstDepthImage *image; /* borrowed */
  guint n_octaves;
  OstOctave octaves[OST_MAX_OCTAVES];
  float *memory, *unused;
} OstScaleSpace;

/* The image is at least 2 pixels each way. A panorama is smoothed across its seam. */
OstScaleSpace *ost_scale_space_new(const OstDepthImage *image);
void ost_scale_space_free(OstScaleSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstScaleSpace, ost_scale_space_free)

/* The smoothed image, plus a constant. */
const float *ost_scale_space_level(OstScaleSpace *space, guint octave, guint level);

/* The gradients of the level nearest to a scale in the image's pixels, and how many of that
 * level's pixels make one of the image's. */
const OstGradients *ost_scale_space_gradients(OstScaleSpace *space, float scale, float *zoom);
