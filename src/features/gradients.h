/* An image's gradients, and reading them on a turned grid about a keypoint. */
#pragma once

#include "base/simd.h"
#include "views/turns.h"

#include <glib.h>

/* A gradient fits one word, so that one load fetches it: the bits of its length as a float, with
 * its direction, in 256ths of a turn, in place of the last eight. */
#define OST_GRADIENT_DIRECTIONS 256
typedef guint32 OstGradient;

typedef struct {
  guint width, height;
  gboolean wraps;     /* the last column is followed by the first */
  OstGradient *cells; /* by rows, and then one of length 0 that stands for all outside */
} OstGradients;

/* A patch of an image: its centre, and its x and y axes, each as long as one descriptor cell. */
typedef struct {
  float x, y;
  float xx, xy, yx, yy;
} OstPatch;

typedef union {
  float length;
  OstGradient bits;
} OstGradientBits;

OST_INLINE OstGradient
ost_gradient_new(float length, float turns)
{
  guint32 direction = (guint32)(gint32)(turns * OST_GRADIENT_DIRECTIONS + 0.5F);

  return ((OstGradientBits){length}.bits & -OST_GRADIENT_DIRECTIONS) |
         direction % OST_GRADIENT_DIRECTIONS;
}

OST_INLINE float
ost_gradient_length(OstGradient gradient)
{
  return (OstGradientBits){.bits = gradient & -OST_GRADIENT_DIRECTIONS}.length;
}

/* Fills in `gradients->cells` by central differences, one-sided at the edges. */
void ost_gradients_compute(OstGradients *gradients, const float *image);

/* The gradients nearest to the n points (u[i], v[i]) of a patch, measured in cells. */
OST_INLINE void
ost_gradients_sample(const OstGradients *gradients, OstPatch patch, const float *u, const float *v,
                     guint n, OstGradient *restrict samples)
{
  float width = gradients->width, height = gradients->height;
  float laps_per_pixel = gradients->wraps ? 1 / width : 0;
  int stride = (int)gradients->width, outside = stride * (int)gradients->height;
  const OstGradient *cells = gradients->cells;

  for (guint i = 0; i < n; i++) {
    float x = floorf(patch.x + 0.5F + u[i] * patch.xx + v[i] * patch.yx);
    float y = floorf(patch.y + 0.5F + u[i] * patch.xy + v[i] * patch.yy);

    x -= floorf((x + 0.5F) * laps_per_pixel) * width;
    samples[i] =
        (x >= 0) & (x < width) & (y >= 0) & (y < height) ? (int)y * stride + (int)x : outside;
  }
  for (guint i = 0; i < n; i++)
    samples[i] = cells[samples[i]];
}
