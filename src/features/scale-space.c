#include "features/scale-space.h"

#include <string.h>

/* The smoothing that Lowe takes any image to have already. */
#define NOMINAL_SCALE 0.5F
/* The last octave keeps at least this many pixels each way. */
#define SMALLEST_OCTAVE 16
/* Kernels reach four deviations, and the largest step between levels is 3.1 pixels. */
#define KERNEL_REACH 4
#define MAX_RADIUS 13
/* Added to every pixel, or the tails of repeated blurs would sink into slow subnormal numbers. */
#define PEDESTAL 1
/* Pixels that are summed at once, in registers. */
#define SPAN (4 * OST_LANES)

OstScaleSpace *
ost_scale_space_new(const OstDepthImage *image)
{
  OstScaleSpace *space = g_new0(OstScaleSpace, 1);
  guint width = image->projection.width, height = image->projection.height;
  gsize size = SPAN;

  space->image = image;
  do {
    space->octaves[space->n_octaves++] = (OstOctave){width, height};
    size += 2 * OST_LEVELS * ((gsize)width * height + SPAN);
    width /= 2;
    height /= 2;
  } while (MIN(width, height) >= SMALLEST_OCTAVE && space->n_octaves < OST_MAX_OCTAVES);
  space->memory = space->unused = g_aligned_alloc(size, sizeof(float), OST_LANES * sizeof(float));
  return space;
}

void
ost_scale_space_free(OstScaleSpace *space)
{
  g_aligned_free(space->memory);
  g_free(space);
}

/* Room for one level, and for a span that runs over its end. */
static void *
take_plane(OstScaleSpace *space, const OstOctave *octave)
{
  float *plane = space->unused;
  gsize size = (gsize)octave->width * octave->height;

  memset(plane + size, 0, SPAN * sizeof(float));
  space->unused += size + SPAN;
  return plane;
}

/* out = the sum over k of weights[|k|] * rows[k], in whole spans. The weights end with a 0
 * rather than a count, which keeps GCC from jamming two taps into a loop that it cannot vectorise.
 */
OST_INLINE void
convolve(float *out, const float *const *rows, const float *weights, int width)
{
  for (int x = 0; x < width; x += SPAN) {
    float sums[SPAN];

    for (int i = 0; i < SPAN; i++)
      sums[i] = weights[0] * rows[0][x + i];
    for (int k = 1; weights[k] > 0; k++) {
      const float *before = rows[-k] + x, *after = rows[k] + x;

#pragma omp simd
      for (int i = 0; i < SPAN; i++)
        sums[i] += weights[k] * (before[i] + after[i]);
    }
    for (int i = 0; i < SPAN; i++)
      out[x + i] = sums[i];
  }
}

/* A Gaussian is separable: each row is summed down the columns, then along itself. */
OST_KERNEL static void
blur(float *out, const float *in, const OstOctave *octave, gboolean wraps, float sigma)
{
  int width = (int)octave->width, height = (int)octave->height;
  int radius = MIN((int)ceilf(KERNEL_REACH * sigma), MAX_RADIUS);
  g_autofree float *padded = g_new0(float, width + SPAN + 2 * MAX_RADIUS);
  float weights[MAX_RADIUS + 2] = {1}, total = 1, *line = padded + MAX_RADIUS;
  const float *rows[2 * MAX_RADIUS + 1], *shifts[2 * MAX_RADIUS + 1];
  int left[MAX_RADIUS + 1], right[MAX_RADIUS + 1];

  for (int k = 1; k <= radius; k++) {
    weights[k] = (float)exp(-0.5 * k * k / (sigma * sigma));
    total += 2 * weights[k];
    right[k] = wraps ? (k - 1) % width : width - 1;
    left[k] = width - 1 - right[k];
  }
  for (int k = 0; k <= radius; k++)
    weights[k] /= total;
  for (int k = -radius; k <= radius; k++)
    shifts[radius + k] = line + k;
  for (int y = 0; y < height; y++) {
    for (int k = -radius; k <= radius; k++)
      rows[radius + k] = in + CLAMP(y + k, 0, height - 1) * width;
    convolve(line, rows + radius, weights, width);
    for (int k = 1; k <= radius; k++) {
      line[-k] = line[left[k]];
      line[width - 1 + k] = line[right[k]];
    }
    convolve(out + y * width, shifts + radius, weights, width);
  }
}

static gboolean
wraps(const OstScaleSpace *space)
{
  return space->image->projection.kind == OST_PROJECTION_CYLINDER;
}

static float
level_scale(guint level)
{
  return OST_BASE_SCALE * (float)exp2((double)level / OST_LEVELS_PER_OCTAVE);
}

OST_KERNEL static void
raise_image(float *restrict out, const float *restrict in, gsize n)
{
  for (gsize i = 0; i < n; i++)
    out[i] = in[i] + PEDESTAL;
}

OST_KERNEL static void
halve(float *restrict out, const float *restrict in, const OstOctave *octave, gsize stride)
{
  for (gsize y = 0; y < octave->height; y++)
    for (gsize x = 0; x < octave->width; x++)
      out[y * octave->width + x] = in[2 * (y * stride + x)];
}

const float *
ost_scale_space_level(OstScaleSpace *space, guint octave, guint level)
{
  OstOctave *o = &space->octaves[octave];

  if (o->levels[level])
    return o->levels[level];
  float *out = o->levels[level] = take_plane(space, o);
  float to = level_scale(level), from = level ? level_scale(level - 1) : NOMINAL_SCALE;
  float step = sqrtf(to * to - from * from);

  if (level > 0) {
    blur(out, ost_scale_space_level(space, octave, level - 1), o, wraps(space), step);
  } else if (octave > 0) {
    halve(out, ost_scale_space_level(space, octave - 1, OST_LEVELS_PER_OCTAVE), o, o[-1].width);
  } else {
    float *unused = space->unused, *raised = take_plane(space, o);

    raise_image(raised, space->image->values, (gsize)o->width * o->height);
    blur(out, raised, o, wraps(space), step);
    space->unused = unused;
  }
  return out;
}

const OstGradients *
ost_scale_space_gradients(OstScaleSpace *space, float scale, float *zoom)
{
  int steps = MAX((int)lroundf(OST_LEVELS_PER_OCTAVE * log2f(scale / OST_BASE_SCALE)), 0);
  int octave = MAX(MIN((steps - 1) / OST_LEVELS_PER_OCTAVE, (int)space->n_octaves - 1), 0);
  int level = MIN(steps - octave * OST_LEVELS_PER_OCTAVE, OST_LEVELS - 1);
  OstOctave *o = &space->octaves[octave];
  OstGradients *gradients = &o->gradients[level];

  if (!gradients->cells) {
    const float *smoothed = ost_scale_space_level(space, octave, level);

    *gradients = (OstGradients){o->width, o->height, wraps(space), take_plane(space, o)};
    ost_gradients_compute(gradients, smoothed);
  }
  *zoom = 1.0F / (1 << octave);
  return gradients;
}
