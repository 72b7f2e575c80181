/* A keypoint is a pixel of a difference of Gaussians that is above or below all its 26 neighbours
 * in position and scale. A quadratic through them then places it between pixels and scales, and it
 * is dropped if it is faint, or drawn out along an edge. */
#include "features/detector.h"

#define N_DIFFERENCES (OST_LEVELS - 1)
/* As in VLFeat: a candidate may be a little under the threshold before it is refined; it moves to
 * the next pixel, a few times at most, when the quadratic's peak is well inside that; and it is
 * given up when the peak still lies far off. */
#define CANDIDATE_SHARE 0.8F
#define MOST_MOVES 5
#define MOVE_BEYOND 0.6F
#define MOST_OFFSET 1.5F

typedef struct {
  OstScaleSpace *space;
  const OstDetector *detector;
  guint octave;
  int width, height;
  const float *levels[OST_LEVELS];
  GArray *keypoints;
} Search;

/* The gradient and Hessian of the differences at one pixel, over x, y and scale. */
typedef struct {
  float value;
  OstVec3 slope;
  OstMat3 bend;
} Quadratic;

static Quadratic
fit_quadratic(const Search *search, int x, int y, int level)
{
  float d[3][3][3];

  for (int s = 0; s < 3; s++)
    for (int j = 0; j < 3; j++)
      for (int i = 0; i < 3; i++) {
        int at = (y + j - 1) * search->width + x + i - 1;

        d[s][j][i] = search->levels[level + s][at] - search->levels[level + s - 1][at];
      }
  float centre = d[1][1][1];
  float xy = (d[1][2][2] + d[1][0][0] - d[1][2][0] - d[1][0][2]) / 4;
  float xs = (d[2][1][2] + d[0][1][0] - d[2][1][0] - d[0][1][2]) / 4;
  float ys = (d[2][2][1] + d[0][0][1] - d[2][0][1] - d[0][2][1]) / 4;

  return (Quadratic){centre,
                     ost_scale((OstVec3){d[1][1][2] - d[1][1][0], d[1][2][1] - d[1][0][1],
                                         d[2][1][1] - d[0][1][1]},
                               0.5F),
                     {{d[1][1][2] + d[1][1][0] - 2 * centre, xy, xs},
                      {xy, d[1][2][1] + d[1][0][1] - 2 * centre, ys},
                      {xs, ys, d[2][1][1] + d[0][1][1] - 2 * centre}}};
}

/* Solves bend * offset = -slope by Cramer's rule. */
static OstVec3
peak_offset(const Quadratic *q)
{
  const OstMat3 *h = &q->bend;
  OstMat3 cofactors = {ost_cross(h->y, h->z), ost_cross(h->z, h->x), ost_cross(h->x, h->y)};
  float determinant = ost_dot(h->x, cofactors.x);

  return ost_scale(ost_mat3_apply(cofactors, q->slope),
                   isnormal(determinant) ? -1 / determinant : 0);
}

static int
move(float offset, int at, int size)
{
  return (offset > MOVE_BEYOND && at < size - 2) - (offset < -MOVE_BEYOND && at > 1);
}

/* trace^2 / determinant of the Hessian is (r + 1)^2 / r for curvatures in the ratio r. */
static gboolean
is_blob(const OstMat3 *h, float edge)
{
  float trace = h->x.x + h->y.y, determinant = h->x.x * h->y.y - h->x.y * h->x.y;

  return trace * trace * edge < (edge + 1) * (edge + 1) * determinant;
}

static void
refine(const Search *search, int x, int y, int level)
{
  Quadratic q;
  OstVec3 offset;

  for (int tries = 1;; tries++) {
    q = fit_quadratic(search, x, y, level);
    offset = peak_offset(&q);
    int dx = move(offset.x, x, search->width), dy = move(offset.y, y, search->height);

    if ((dx == 0 && dy == 0) || tries == MOST_MOVES)
      break;
    x += dx;
    y += dy;
  }
  OstVec3 at = ost_add((OstVec3){x, y, level}, offset);

  if (!(fabsf(q.value + ost_dot(q.slope, offset) / 2) > search->detector->peak &&
        is_blob(&q.bend, search->detector->edge) && fabsf(offset.x) < MOST_OFFSET &&
        fabsf(offset.y) < MOST_OFFSET && fabsf(offset.z) < MOST_OFFSET && at.x >= 0 &&
        at.x <= search->width - 1 && at.y >= 0 && at.y <= search->height - 1 && at.z >= 0))
    return;
  float size = 1 << search->octave, angles[OST_MAX_ORIENTATIONS];
  OstKeypoint keypoint = {at.x * size, at.y * size,
                          OST_BASE_SCALE * size *
                              (float)exp2((double)at.z / OST_LEVELS_PER_OCTAVE)};
  guint n = ost_sift_orientations(search->space, &keypoint, angles, OST_MAX_ORIENTATIONS);

  for (guint i = 0; i < n; i++) {
    keypoint.angle = angles[i];
    ost_sift_describe(search->space, &keypoint, search->detector->root);
    g_array_append_val(search->keypoints, keypoint);
  }
}

/* Marks the pixels of row y that are extrema among their eight neighbours in one difference. */
OST_KERNEL static gboolean
mark_row(const float *restrict lower, const float *restrict upper, int width, float least,
         gint32 *restrict marks)
{
  gint32 any = 0;

#pragma omp simd reduction(| : any)
  for (int x = 0; x < width; x++) {
    float centre = upper[x] - lower[x], most = least, fewest = -least;

#pragma GCC unroll 9
    for (int k = 0; k < 9; k++) {
      int at = x + (k / 3 - 1) * width + k % 3 - 1;
      float neighbour = k == 4 ? 0 : upper[at] - lower[at];

      most = neighbour > most ? neighbour : most;
      fewest = neighbour < fewest ? neighbour : fewest;
    }
    marks[x] = (centre > most) | (centre < fewest);
    any |= marks[x];
  }
  return any;
}

/* Whether an extremum within its own difference also passes the 18 pixels of those beside it. */
static gboolean
is_extreme_in_scale(const Search *search, int at, int level)
{
  const float *const *levels = search->levels;
  float centre = levels[level + 1][at] - levels[level][at], sign = copysignf(1, centre);
  gboolean extreme = TRUE;

  for (int s = level - 1; s <= level + 1; s += 2)
    for (int y = -1; y <= 1; y++)
      for (int i = at + y * search->width - 1; i <= at + y * search->width + 1; i++)
        extreme &= sign * (centre - (levels[s + 1][i] - levels[s][i])) > 0;
  return extreme;
}

static void
search_level(const Search *search, int level, gint32 *marks)
{
  int width = search->width;

  for (int y = 1; y < search->height - 1; y++) {
    int row = y * width;

    /* A whole row's worth is marked, which suits the vectors; the last two marks mean nothing. */
    if (!mark_row(search->levels[level] + row + 1, search->levels[level + 1] + row + 1, width,
                  CANDIDATE_SHARE * search->detector->peak, marks + 1))
      continue;
    for (int x = 1; x < width - 1; x++)
      if (marks[x] && is_extreme_in_scale(search, row + x, level))
        refine(search, x, y, level);
  }
}

GArray *
ost_detect_keypoints(const OstDepthImage *image, const OstDetector *detector)
{
  g_autoptr(OstScaleSpace) space = ost_scale_space_new(image);
  g_autofree gint32 *marks = g_new(gint32, image->projection.width + 1);
  Search search = {space, detector, .keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint))};

  for (; search.octave < space->n_octaves; search.octave++) {
    search.width = (int)space->octaves[search.octave].width;
    search.height = (int)space->octaves[search.octave].height;
    for (guint level = 0; level < OST_LEVELS; level++)
      search.levels[level] = ost_scale_space_level(space, search.octave, level);
    for (int level = 1; level < N_DIFFERENCES - 1; level++)
      search_level(&search, level, marks);
  }
  return search.keypoints;
}
