#include "base/random.h"
#include "features/histogram.h"
#include "features/kmeans.h"
#include "features/sift.h"

/* Descriptors with few bins, so that many pairs are as far apart as any can be, and rings that are
 * all black or all white. */
static OstFeatures *
extreme_features(guint n, guint n_rings, OstRandom *random)
{
  g_autofree OstKeypoint *keypoints = g_new0(OstKeypoint, n);

  for (guint i = 0; i < n; i++) {
    float bins[OST_SIFT_SIZE] = {};

    for (guint k = 1 + ost_random_below(random, 40); k > 0; k--)
      bins[ost_random_below(random, OST_SIFT_SIZE)] = ost_random_range(random, 0.1F, 1);
    ost_sift_normalise(bins, i % 3 == 0, keypoints[i].sift);
    keypoints[i].n_rings = n_rings;
    for (guint r = 0; r < n_rings; r++)
      keypoints[i].rings[r] = i % 2;
  }
  return ost_features_of(keypoints, n, n_rings);
}

static int
squared_distance(const OstCodebook *codebook, guint word, const OstFeatures *features, guint i)
{
  int sum = 0;

  for (guint d = 0; d < features->size; d++) {
    int gap = codebook->rows[word * (features->size + 1) + d] -
              features->blocks[ost_features_offset(features, i) + d * OST_FEATURE_BLOCK];

    sum += gap * gap;
  }
  return sum;
}

static void
test_quantiser_is_exact(void)
{
  const guint rings[] = {0, 1, 5, OST_MAX_RINGS}, words[] = {1, 2, 7, 81};
  OstRandom random = {3};

  for (guint round = 0; round < 16; round++) {
    guint n_rings = rings[round % 4], n_words = words[round / 4];
    g_autoptr(OstFeatures) learnt = extreme_features(n_words, n_rings, &random);
    g_autoptr(OstFeatures) features = extreme_features(190 + round, n_rings, &random);
    g_autoptr(OstCodebook) codebook = ost_kmeans(learnt, n_words, NULL, NULL);
    g_autofree OstAssignment *found = ost_codebook_quantise(codebook, features);

    for (guint i = 0; i < features->n; i++) {
      int square = squared_distance(codebook, found[i].word, features, i);

      g_assert_cmpint(ABS(2 * found[i].error - square), <=, 2);
      for (guint word = 0; word < n_words; word++)
        g_assert_cmpint(squared_distance(codebook, word, features, i), >=, square - 1);
    }
  }
}

/* One cluster holds most features, so most words start in it and have to find the others. */
static void
test_kmeans_finds_clusters(void)
{
  g_autoptr(OstFeatures) features = ost_features_new(1000, OST_SIFT_SIZE);

  for (guint i = 0; i < 1000; i++)
    features
        ->blocks[ost_features_offset(features, i) + (i < 950 ? 0 : 1 + i % 5) * OST_FEATURE_BLOCK] =
        200;
  for (guint n_words = 6; n_words < 2000; n_words *= 16) {
    g_autoptr(OstCodebook) codebook = ost_kmeans(features, n_words, NULL, NULL);
    g_autofree OstAssignment *found = ost_codebook_quantise(codebook, features);

    for (guint i = 0; i < 1000; i++)
      g_assert_cmpuint(found[i].error, ==, 0);
  }
}

static void
test_kmeans_takes_means(void)
{
  const guint8 values[] = {10, 20, 60, 200, 210};
  g_autoptr(OstFeatures) features = ost_features_new(G_N_ELEMENTS(values), 1);

  memcpy(features->blocks, values, sizeof values);
  g_autoptr(OstCodebook) codebook = ost_kmeans(features, 2, NULL, NULL);

  g_assert_cmpuint(codebook->rows[0], ==, 30);
  g_assert_cmpuint(codebook->rows[2], ==, 205);
}

static void
test_distances(void)
{
  enum {
    N = 53
  };
  float p[N], q[N], counts[] = {3, 0, 1};
  double l2 = 0, hellinger = 0, kl = 0;
  OstRandom random = {4};

  ost_histogram_normalise(counts, 3, 2);
  g_assert_cmpfloat_with_epsilon(counts[1], 0.2, 1e-7);
  for (guint i = 0; i < N; i++) {
    p[i] = ost_random_below(&random, 4) * ost_random_below(&random, 50);
    q[i] = ost_random_below(&random, 9);
  }
  ost_histogram_normalise(p, N, 0.1F);
  ost_histogram_normalise(q, N, 0.1F);
  for (guint i = 0; i < N; i++) {
    l2 += pow(p[i] - q[i], 2);
    hellinger += pow(sqrtf(p[i]) - sqrtf(q[i]), 2);
    kl += (q[i] - p[i]) * logf(q[i] / p[i]);
  }
  g_assert_cmpfloat_with_epsilon(ost_histogram_distance(OST_METRIC_L2, p, q, N), sqrt(l2), 1e-6);
  g_assert_cmpfloat_with_epsilon(ost_histogram_distance(OST_METRIC_HELLINGER, p, q, N),
                                 sqrt(hellinger), 1e-6);
  g_assert_cmpfloat_with_epsilon(ost_histogram_distance(OST_METRIC_KL, p, q, N), kl, 1e-4);
  g_assert_cmpfloat(ost_histogram_distance(OST_METRIC_KL, p, p, N), ==, 0);

  g_autofree float *shares = ost_histogram_shares(OST_METRIC_L2, p, q, N);

  for (guint i = 0; i < N; i++)
    g_assert_cmpfloat_with_epsilon(shares[i], pow(p[i] - q[i], 2) / l2, 1e-6);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/codebook/quantiser-is-exact", test_quantiser_is_exact);
  g_test_add_func("/codebook/kmeans-finds-clusters", test_kmeans_finds_clusters);
  g_test_add_func("/codebook/kmeans-takes-means", test_kmeans_takes_means);
  g_test_add_func("/codebook/distances", test_distances);
  return g_test_run();
}
