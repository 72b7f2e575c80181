/* Lowe sums the gradient of every pixel of a patch, each with its own weights. Here the patch is
 * read on a fixed grid that turns and grows with it, four samples to a cell. The gradients are
 * smoothed over more than the grid's step, so the sums come out the same to within a few per cent,
 * while the weights become constants and the cost no longer grows with the scale. */
#include "features/sift.h"

#include <pthread.h>
#include <string.h>

#define PER_CELL 4
/* Interpolation between cells reaches half a cell beyond the outer ones. */
#define SIDE ((OST_SIFT_CELLS + 1) * PER_CELL)
#define N_SAMPLES (SIDE * SIDE)
/* Lowe's values: the deviations of the two Gaussian windows, in cells, and the rest. */
#define DESCRIPTOR_WINDOW 2.0
#define ORIENTATION_WINDOW (1.5 / OST_SIFT_MAGNIFICATION)
#define ORIENTATION_BINS 36
#define SECOND_PEAK 0.8F
#define CUT_OFF 0.2F
/* The orientation is read from a disc of three deviations, which holds this many samples. */
#define DISC_RADIUS 6
#define DISC_SAMPLES 112
/* Below this sum of squares, gradients are rounding errors. */
#define FLAT 1e-10F

/* What goes to a bin of the orientation histogram, and to the next. */
typedef float Pair __attribute__((vector_size(2 * sizeof(float)), aligned(4), may_alias));
typedef float Directions __attribute__((vector_size(OST_SIFT_DIRECTIONS * sizeof(float))));

static struct {
  float u[N_SAMPLES], v[N_SAMPLES];
  /* A sample's window times its nearness to the cells before and after it, along one side. */
  float before[SIDE], after[SIDE];
  Directions directions[OST_GRADIENT_DIRECTIONS]; /* a direction's share in each of the eight */
  float disc_u[DISC_SAMPLES], disc_v[DISC_SAMPLES], disc_weights[DISC_SAMPLES];
} grid;

static float
grid_position(int i, int side)
{
  return (i - (side - 1) / 2.0F) / PER_CELL;
}

static void
lay_out_grid(void)
{
  for (int i = 0; i < N_SAMPLES; i++) {
    grid.u[i] = grid_position(i % SIDE, SIDE);
    grid.v[i] = grid_position(i / SIDE, SIDE);
  }
  for (int i = 0; i < SIDE; i++) {
    double window = exp(-0.5 * pow(grid.u[i] / DESCRIPTOR_WINDOW, 2));
    double along = (i % PER_CELL + 0.5) / PER_CELL;

    grid.before[i] = (float)(window * (1 - along));
    grid.after[i] = (float)(window * along);
  }
  for (int i = 0; i < OST_GRADIENT_DIRECTIONS; i++) {
    float bin = (float)i * OST_SIFT_DIRECTIONS / OST_GRADIENT_DIRECTIONS, along = bin - floorf(bin);

    grid.directions[i][(int)bin] = 1 - along;
    grid.directions[i][((int)bin + 1) % OST_SIFT_DIRECTIONS] = along;
  }
  for (int i = 0, n = 0; i < 4 * DISC_RADIUS * DISC_RADIUS; i++) {
    float u = grid_position(i % (2 * DISC_RADIUS), 2 * DISC_RADIUS);
    float v = grid_position(i / (2 * DISC_RADIUS), 2 * DISC_RADIUS);

    if (hypotf(u, v) * PER_CELL < DISC_RADIUS) {
      grid.disc_u[n] = u;
      grid.disc_v[n] = v;
      grid.disc_weights[n++] = (float)exp(-0.5 * pow(hypotf(u, v) / ORIENTATION_WINDOW, 2));
    }
  }
}

static void
need_grid(void)
{
  static pthread_once_t once = PTHREAD_ONCE_INIT;

  pthread_once(&once, lay_out_grid);
}

/* Double precision, rounded, is the same with every CPU's variant of the C library. */
static OstPatch
patch_of(const OstKeypoint *keypoint, float angle, float zoom)
{
  float cell = OST_SIFT_MAGNIFICATION * keypoint->scale * zoom;
  float along = cell * (float)cos((double)angle), across = cell * (float)sin((double)angle);

  return (OstPatch){keypoint->x * zoom, keypoint->y * zoom, along, across, -across, along};
}

/* The histogram of directions about the keypoint, smoothed as by six passes of a three-bin mean.
 * `smooth` has one more bin at each end, where the circle closes. */
OST_KERNEL static void
count_directions(const OstGradients *gradients, OstPatch patch, float smooth[ORIENTATION_BINS + 2])
{
  enum {
    REACH = 6,
    TALLIES = 4 /* successive samples go to different tallies, so that they need not wait */
  };
  static const float six_passes[2 * REACH + 1] = {1,   6,  21, 50, 90, 126, 141,
                                                  126, 90, 50, 21, 6,  1};
  OstGradient samples[DISC_SAMPLES];
  gint32 bins[DISC_SAMPLES];
  float shares[2 * DISC_SAMPLES], circle[3 * ORIENTATION_BINS], sums[3 * OST_LANES] = {};
  Pair tallies[TALLIES][ORIENTATION_BINS] = {}, totals[ORIENTATION_BINS + 1];

  ost_gradients_sample(gradients, patch, grid.disc_u, grid.disc_v, DISC_SAMPLES, samples);
  for (guint i = 0; i < DISC_SAMPLES; i++) {
    gint32 direction = (gint32)(samples[i] % OST_GRADIENT_DIRECTIONS);
    float bin = direction * ((float)ORIENTATION_BINS / OST_GRADIENT_DIRECTIONS);
    float weight = ost_gradient_length(samples[i]) * grid.disc_weights[i];

    bins[i] = (gint32)bin;
    shares[2 * i] = weight * (bins[i] + 1 - bin);
    shares[2 * i + 1] = weight * (bin - bins[i]);
  }
  for (guint i = 0; i < DISC_SAMPLES; i += TALLIES)
    for (guint t = 0; t < TALLIES; t++)
      tallies[t][bins[i + t]] += *(Pair *)&shares[2 * (i + t)];
  for (int b = 0; b < ORIENTATION_BINS; b++)
    totals[b + 1] = tallies[0][b] + tallies[1][b] + tallies[2][b] + tallies[3][b];
  totals[0] = totals[ORIENTATION_BINS];
  for (int b = 0; b < ORIENTATION_BINS; b++)
    circle[b] = circle[b + ORIENTATION_BINS] = circle[b + 2 * ORIENTATION_BINS] =
        totals[b + 1][0] + totals[b][1];
  for (int k = -REACH; k <= REACH; k++)
#pragma omp simd
    for (int b = 0; b < 3 * OST_LANES; b++)
      sums[b] += six_passes[REACH + k] * circle[ORIENTATION_BINS - 1 + b + k];
  memcpy(smooth, sums, (ORIENTATION_BINS + 2) * sizeof(float));
}

/* The top of the parabola through a bin and its neighbours. */
static float
peak_angle(const float *histogram, int bin)
{
  float before = histogram[bin - 1], after = histogram[bin + 1];
  float bend = before + after - 2 * histogram[bin];

  return OST_TAU * (bin + (bend < 0 ? (before - after) / (2 * bend) : 0)) / ORIENTATION_BINS;
}

guint
ost_sift_orientations(OstScaleSpace *space, const OstKeypoint *keypoint, float *angles, guint most)
{
  float zoom, smooth[ORIENTATION_BINS + 2], highest = 0;
  const OstGradients *gradients = ost_scale_space_gradients(space, keypoint->scale, &zoom);
  const float *h = smooth + 1;
  int top = 0;
  guint n = 1;

  need_grid();
  count_directions(gradients, patch_of(keypoint, 0, zoom), smooth);
  for (int b = 0; b < ORIENTATION_BINS; b++) {
    top = h[b] > highest ? b : top;
    highest = MAX(h[b], highest);
  }
  angles[0] = highest > 0 ? peak_angle(h, top) : 0;
  for (int b = 0; b < ORIENTATION_BINS && n < most; b++)
    if ((b != top) & (h[b] > SECOND_PEAK * highest) & (h[b] > h[b - 1]) & (h[b] > h[b + 1]))
      angles[n++] = peak_angle(h, b);
  return n;
}

/* The weights are separable: each row of samples is shared out among the columns of cells, and
 * then among the rows. A border of cells takes what falls outside, and is dropped. */
OST_KERNEL void
ost_sift_pool(const OstGradients *gradients, OstPatch patch, float angle, float bins[OST_SIFT_SIZE])
{
  guint32 turn = (guint32)(gint32)floorf(angle / OST_TAU * OST_GRADIENT_DIRECTIONS + 0.5F);
  OstGradient samples[N_SAMPLES];
  float lengths[N_SAMPLES];
  Directions cells[OST_SIFT_CELLS + 2][OST_SIFT_CELLS] = {};

  need_grid();
  ost_gradients_sample(gradients, patch, grid.u, grid.v, N_SAMPLES, samples);
  for (int i = 0; i < N_SAMPLES; i++) {
    lengths[i] = ost_gradient_length(samples[i]);
    samples[i] = (samples[i] - turn) % OST_GRADIENT_DIRECTIONS;
  }
  for (int y = 0; y < SIDE; y++) {
    Directions row[OST_SIFT_CELLS + 2] = {};

#pragma GCC unroll 20
    for (int x = 0; x < SIDE; x++) {
      Directions sample = grid.directions[samples[y * SIDE + x]] * lengths[y * SIDE + x];

      row[x / PER_CELL] += sample * grid.before[x];
      row[x / PER_CELL + 1] += sample * grid.after[x];
    }
    for (int c = 0; c < OST_SIFT_CELLS; c++) {
      cells[y / PER_CELL][c] += row[c + 1] * grid.before[y];
      cells[y / PER_CELL + 1][c] += row[c + 1] * grid.after[y];
    }
  }
  memcpy(bins, (float *)cells + OST_SIFT_CELLS * OST_SIFT_DIRECTIONS,
         OST_SIFT_SIZE * sizeof(float));
}

OST_INLINE float
sum_of_squares(const float bins[OST_SIFT_SIZE])
{
  float lanes[OST_LANES] = {};

  for (int i = 0; i < OST_SIFT_SIZE; i += OST_LANES)
#pragma omp simd
    for (int l = 0; l < OST_LANES; l++)
      lanes[l] += bins[i + l] * bins[i + l];
  return ost_lanes_sum(lanes);
}

OST_KERNEL void
ost_sift_normalise(float *restrict bins, gboolean root, guint8 *restrict sift)
{
  float energy = sum_of_squares(bins), most = CUT_OFF * sqrtf(energy);

  for (int i = 0; i < OST_SIFT_SIZE; i++)
    bins[i] = MIN(bins[i], most);
  for (int i = 0; i < OST_SIFT_SIZE && root; i++)
    bins[i] = sqrtf(bins[i]);
  float scale = energy > FLAT ? OST_FEATURE_LENGTH / sqrtf(sum_of_squares(bins)) : 0;

  for (int i = 0; i < OST_SIFT_SIZE; i++)
    sift[i] = (guint8)(int)(bins[i] * scale + 0.5F);
}

void
ost_sift_describe(OstScaleSpace *space, OstKeypoint *keypoint, gboolean root)
{
  float zoom, bins[OST_SIFT_SIZE];
  const OstGradients *gradients = ost_scale_space_gradients(space, keypoint->scale, &zoom);

  ost_sift_pool(gradients, patch_of(keypoint, keypoint->angle, zoom), keypoint->angle, bins);
  ost_sift_normalise(bins, root, keypoint->sift);
}

void
ost_sift_fold(OstKeypoint *keypoint)
{
  int excess = 0;

  for (int i = 0; i < OST_SIFT_SIZE / 2; i++)
    excess += keypoint->sift[OST_SIFT_SIZE / 2 + i] - keypoint->sift[i];
  keypoint->mirrored = excess > 0;
}
