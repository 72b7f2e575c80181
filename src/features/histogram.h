/* Histograms of words, and distances between them. */
#pragma once

#include <glib.h>

/* Each is a sum of one term a word, between frequencies p and q. */
typedef enum {
  OST_METRIC_L2,        /* the root of the sum of (p - q)^2 */
  OST_METRIC_HELLINGER, /* the root of the sum of (sqrt p - sqrt q)^2 */
  OST_METRIC_KL,        /* symmetric Kullback-Leibler: the sum of (p - q) ln(p / q) */
} OstMetric;

/* Turns counts into frequencies that sum to 1, after adding `prior` to each. Zeros stay zeros. */
void ost_histogram_normalise(float *counts, guint n_words, float prior);

float ost_histogram_distance(OstMetric metric, const float *p, const float *q, guint n_words);

/* Each word's share of the sum; all 0 for equal histograms. Free with g_free(). */
float *ost_histogram_shares(OstMetric metric, const float *p, const float *q, guint n_words);
