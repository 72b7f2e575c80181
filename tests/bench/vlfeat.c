#include "vlfeat.h"

#include "base/random.h"
#include "base/simd.h"
#include "features/rings.h"

#include <cblas.h>
#include <vl/dsift.h>
#include <vl/kmeans.h>
#include <vl/sift.h>

#define LEVELS_PER_OCTAVE 3
#define GRID_STEP 4
#define GRID_CELL 4
/* Tries for each keypoint that must fall on the surface. */
#define MOST_TRIES 100
/* Features go through the matrix product this many at a time, so that its result stays in cache. */
#define BATCH 256

void
matrix_free(Matrix *matrix)
{
  g_free(matrix->rows);
  g_free(matrix);
}

double
param(const OstParams *params, const char *name)
{
  int i = ost_params_find(params, name);

  g_assert(i >= 0);
  return params->values[i];
}

/* Filters are kept from image to image, as VLFeat advises. */
static VlSiftFilt *
get_filter(const OstDepthImage *image)
{
  static VlSiftFilt *filter;
  int width = (int)image->projection.width, height = (int)image->projection.height;

  if (filter && (filter->width != width || filter->height != height))
    g_clear_pointer(&filter, vl_sift_delete);
  if (!filter)
    filter = vl_sift_new(width, height, -1, LEVELS_PER_OCTAVE, 0);
  /* Or the gradients of the last image would be taken for this one's. */
  filter->grad_o = -1;
  return filter;
}

static void
add_keypoint(GArray *keypoints, float x, float y, const float *descriptor)
{
  OstKeypoint keypoint = {x, y};

  for (guint d = 0; d < OST_SIFT_SIZE; d++)
    keypoint.sift[d] = (guint8)MIN(512 * descriptor[d], 255);
  g_array_append_val(keypoints, keypoint);
}

static void
describe(VlSiftFilt *filter, const VlSiftKeypoint *key, int most_angles, GArray *keypoints)
{
  double angles[4] = {};
  float descriptor[OST_SIFT_SIZE] = {};
  int n = vl_sift_calc_keypoint_orientations(filter, angles, key);

  for (int a = 0; a < CLAMP(n, 1, most_angles); a++) {
    vl_sift_calc_keypoint_descriptor(filter, descriptor, key, angles[a]);
    add_keypoint(keypoints, key->x, key->y, descriptor);
  }
}

static GArray *
with_rings(GArray *keypoints, const OstParams *params, const OstDepthImage *image)
{
  guint n_rings = param(params, "rings");

  for (guint i = 0; i < keypoints->len; i++)
    ost_rings_measure(image, &g_array_index(keypoints, OstKeypoint, i), n_rings);
  return keypoints;
}

GArray *
vlfeat_strew(const OstParams *params, const OstDepthImage *image)
{
  VlSiftFilt *filter = get_filter(image);
  GArray *keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  guint count = param(params, "keypoints"), n = 0;
  float smallest = param(params, "smallest"), ratio = param(params, "largest") / smallest;
  gboolean on_surface = param(params, "on-surface") > 0;
  g_autofree VlSiftKeypoint *keys = g_new(VlSiftKeypoint, count);
  OstRandom random = {1};
  int last_octave = 0;

  for (guint tries = 0; n < count && tries < MOST_TRIES * count; tries++) {
    float x = ost_random_below(&random, filter->width),
          y = ost_random_below(&random, filter->height);

    if (on_surface && ost_depth_image_at(image, x, y) == 0)
      continue;
    vl_sift_keypoint_init(filter, &keys[n], x, y,
                          smallest * powf(ratio, ost_random_range(&random, 0, 1)));
    last_octave = MAX(last_octave, keys[n].o);
    n++;
  }
  vl_sift_process_first_octave(filter, image->values);
  do {
    for (guint i = 0; i < n; i++)
      if (keys[i].o == vl_sift_get_octave_index(filter))
        describe(filter, &keys[i], 1, keypoints);
  } while (vl_sift_get_octave_index(filter) < last_octave && !vl_sift_process_next_octave(filter));
  return with_rings(keypoints, params, image);
}

GArray *
vlfeat_grid(const OstParams *params, const OstDepthImage *image)
{
  static VlDsiftFilter *filter;
  int width = (int)image->projection.width, height = (int)image->projection.height;
  GArray *keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));

  if (filter && (filter->imWidth != width || filter->imHeight != height))
    g_clear_pointer(&filter, vl_dsift_delete);
  if (!filter) {
    filter = vl_dsift_new_basic(width, height, GRID_STEP, GRID_CELL);
    vl_dsift_set_flat_window(filter, VL_TRUE);
  }
  vl_dsift_process(filter, image->values);
  for (int i = 0; i < vl_dsift_get_keypoint_num(filter); i++) {
    const VlDsiftKeypoint *key = &vl_dsift_get_keypoints(filter)[i];

    add_keypoint(keypoints, key->x, key->y, vl_dsift_get_descriptors(filter) + i * OST_SIFT_SIZE);
  }
  return with_rings(keypoints, params, image);
}

GArray *
vlfeat_detect(const OstParams *params, const OstDepthImage *image)
{
  VlSiftFilt *filter = get_filter(image);
  GArray *keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));

  vl_sift_set_peak_thresh(filter, param(params, "peak"));
  vl_sift_set_edge_thresh(filter, param(params, "edge"));
  vl_sift_process_first_octave(filter, image->values);
  do {
    vl_sift_detect(filter);
    for (int i = 0; i < vl_sift_get_nkeypoints(filter); i++)
      describe(filter, &vl_sift_get_keypoints(filter)[i], 4, keypoints);
  } while (!vl_sift_process_next_octave(filter));
  return keypoints;
}

Matrix *
matrix_of(const OstKeypoint *keypoints, guint n, guint n_rings)
{
  Matrix *matrix = g_new(Matrix, 1);
  guint size = n_rings ? OST_MAX_FEATURE_SIZE : OST_SIFT_SIZE;

  *matrix = (Matrix){n, size, g_new(float, (gsize)n *size)};
  for (guint i = 0; i < n; i++) {
    float *row = matrix->rows + (gsize)i * size;

    for (guint d = 0; d < OST_SIFT_SIZE; d++)
      row[d] = keypoints[i].sift[d] * (1 / 512.0F);
    if (n_rings)
      ost_rings_histogram(keypoints[i].rings, n_rings, row + OST_SIFT_SIZE);
  }
  return matrix;
}

/* The nearest word w to x has the greatest x . w - |w|^2 / 2. Products are stored word by word, so
 * that the search for the greatest runs in vector lanes. */
OST_KERNEL static void
count_best(const float *products, const float *halves, guint n_words, guint n, float *histogram)
{
  float best[BATCH];
  guint words[BATCH] = {};

  for (guint i = 0; i < n; i++)
    best[i] = -INFINITY;
  for (guint w = 0; w < n_words; w++)
    for (guint i = 0; i < n; i++) {
      float value = products[w * n + i] - halves[w];

      words[i] = value > best[i] ? w : words[i];
      best[i] = value > best[i] ? value : best[i];
    }
  for (guint i = 0; i < n; i++)
    histogram[words[i]]++;
}

void
quantise_by_blas(const Matrix *words, const Matrix *features, float *histogram)
{
  int size = (int)words->size;
  g_autofree float *products = g_new(float, (gsize)BATCH * words->n);
  g_autofree float *halves = g_new(float, words->n);

  for (guint w = 0; w < words->n; w++)
    halves[w] = cblas_sdot(size, words->rows + w * size, 1, words->rows + w * size, 1) / 2;
  for (guint first = 0; first < features->n; first += BATCH) {
    int n = (int)MIN(BATCH, features->n - first);

    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)words->n, n, size, 1, words->rows,
                size, features->rows + (gsize)first * size, size, 0, products, n);
    count_best(products, halves, words->n, n, histogram);
  }
}

void
quantise_by_vlfeat(const Matrix *words, const Matrix *features, float *histogram)
{
  VlKMeans *means = vl_kmeans_new(VL_TYPE_FLOAT, VlDistanceL2);
  g_autofree vl_uint32 *nearest = g_new(vl_uint32, features->n);

  vl_kmeans_set_centers(means, words->rows, words->size, words->n);
  vl_kmeans_quantize(means, nearest, NULL, features->rows, features->n);
  for (guint i = 0; i < features->n; i++)
    histogram[nearest[i]]++;
  vl_kmeans_delete(means);
}
