/* Three things differ from SIFT on an ordinary image:
 *
 * - The gradient is the slope of the surface, (dr / r d(azimuth), dr / d(height)), which has no
 *   unit. Its length is taken as an angle, so that a shoulder does not drown the rest. What the
 *   angle lacks of a right angle goes to the two bins that point round the axis: otherwise an
 * upright wall would look like background, and normalising would make all cones alike.
 * - A patch's size follows the radius at its keypoint, which a fragment shares with its vessel.
 * - A cell is a mean over the part of it that is known, which is not next to the background. Where
 * that is little, the vessel is taken to be round, and the cell is filled from the rest of its row.
 */
#include "features/slopes.h"

#include "features/sift.h"

#include <string.h>

#define DIRECTIONS OST_SIFT_DIRECTIONS
#define CELLS OST_SIFT_CELLS
/* In samples, of which a cell has 16: a row with fewer is empty, and its mean counts for this many
 * in each of its cells. */
#define LEAST_KNOWN 2
#define ROW_WEIGHT 10
/* An upright wall, against one that lies flat; by measurement. */
#define UPRIGHT_WEIGHT 2
/* Steps of the golden ratio keep the keypoints of successive rows out of line. */
#define STAGGER 0.618034F

typedef struct {
  OstGradients slopes;
  OstGradients known; /* of length 1 and direction 0 wherever the slope is known */
} Relief;

OST_KERNEL static void
measure_row(const OstDepthImage *image, guint y, OstGradient *restrict slopes,
            OstGradient *restrict known)
{
  const OstProjection *p = &image->projection;
  gsize width = p->width;
  const float *row = &image->values[y * width], *above = row - width, *below = row + width;
  g_autofree float *round = g_new(float, width + 2);
  float per_column = width / (2 * OST_TAU), per_row = p->high / (2 * p->pixel);

  round[0] = row[width - 1];
  memcpy(round + 1, row, width * sizeof(float));
  round[width + 1] = row[0];
  for (gsize x = 0; x < width; x++) {
    float left = round[x], right = round[x + 2];
    gboolean inside = (left > 0) & (right > 0) & (above[x] > 0) & (below[x] > 0) & (row[x] > 0);
    float dx = (right - left) * per_column / (inside ? row[x] : 1);
    float dy = (below[x] - above[x]) * per_row;
    float steepness = 4 * ost_turns(sqrtf(dx * dx + dy * dy), 1);

    slopes[x] = inside ? ost_gradient_new(steepness, ost_turns(dy, dx)) : 0;
    known[x] = inside ? ost_gradient_new(1, 0) : 0;
  }
}

static void
measure_relief(const OstDepthImage *image, Relief *relief)
{
  guint width = image->projection.width, height = image->projection.height;

  relief->slopes = (OstGradients){width, height, TRUE, g_new0(OstGradient, width * height + 1)};
  relief->known = (OstGradients){width, height, TRUE, g_new0(OstGradient, width * height + 1)};
  for (guint y = 1; y + 1 < height; y++)
    measure_row(image, y, &relief->slopes.cells[y * width], &relief->known.cells[y * width]);
}

/* Turns one row of cells from sums into means; `known` holds each cell's weight in its first bin.
 */
static void
average_row(float cells[CELLS][DIRECTIONS], float known[CELLS][DIRECTIONS])
{
  float row[DIRECTIONS] = {}, weight = 0;

  for (int c = 0; c < CELLS; c++) {
    weight += known[c][0];
    for (int d = 0; d < DIRECTIONS; d++)
      row[d] += cells[c][d];
  }
  if (weight < LEAST_KNOWN) {
    memset(cells, 0, CELLS * sizeof cells[0]);
    return;
  }
  for (int c = 0; c < CELLS; c++) {
    float upright = 1;

    for (int d = 0; d < DIRECTIONS; d++) {
      cells[c][d] = (cells[c][d] + ROW_WEIGHT * row[d] / weight) / (known[c][0] + ROW_WEIGHT);
      upright -= cells[c][d];
    }
    cells[c][0] += UPRIGHT_WEIGHT * MAX(upright, 0);
    cells[c][DIRECTIONS / 2] += UPRIGHT_WEIGHT * MAX(upright, 0);
  }
}

static void
describe(const Relief *relief, OstPatch patch, guint8 sift[OST_SIFT_SIZE])
{
  float bins[CELLS][CELLS][DIRECTIONS], known[CELLS][CELLS][DIRECTIONS];

  ost_sift_pool(&relief->slopes, patch, 0, (float *)bins);
  ost_sift_pool(&relief->known, patch, 0, (float *)known);
  for (int r = 0; r < CELLS; r++)
    average_row(bins[r], known[r]);
  ost_sift_normalise((float *)bins, FALSE, sift);
}

GArray *
ost_slope_keypoints(const OstDepthImage *image, const OstSlopeSampling *sampling)
{
  const OstProjection *p = &image->projection;
  GArray *keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  g_autofree guint *columns = g_new(guint, p->width);
  Relief relief;

  measure_relief(image, &relief);
  for (guint y = 0; y < p->height; y++) {
    float cell = sampling->cell;
    guint n = 0;

    for (guint x = 0; x < p->width; x++)
      if (relief.known.cells[y * p->width + x])
        columns[n++] = x;
    for (guint s = 0; s < sampling->n_scales && n > 0; s++, cell *= sampling->growth)
      for (guint k = 0; k < sampling->per_row; k++) {
        float shift = fmodf((y * sampling->n_scales + s) * STAGGER, 1);
        guint x = columns[MIN((guint)((k + shift) * n / sampling->per_row), n - 1)];
        float radius = image->values[y * p->width + x] * p->high;
        OstPatch patch = {x, y, cell * p->width / OST_TAU, 0, 0, cell * radius / p->pixel};
        OstKeypoint keypoint = {x, y, patch.xx / OST_SIFT_MAGNIFICATION};

        describe(&relief, patch, keypoint.sift);
        g_array_append_val(keypoints, keypoint);
      }
  }
  g_free(relief.slopes.cells);
  g_free(relief.known.cells);
  return keypoints;
}
