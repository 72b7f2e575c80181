#include "features/histogram.h"

#include "base/simd.h"

#include <math.h>

/* Stands in for a frequency of 0 under a logarithm. */
#define RAREST 1e-9F

/* ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)) for x = m 2^e with m near 1, to within 1e-7. Unlike
 * logf() it vectorises, and gives the same bits everywhere. */
OST_INLINE float
logarithm(float x)
{
  const gint32 root_half = 0x3f3504f3, mantissa_bits = 23;
  union {
    float value;
    gint32 bits;
  } m = {x};
  gint32 exponent = (m.bits - root_half) >> mantissa_bits;

  m.bits -= exponent * (1 << mantissa_bits);
  float t = (m.value - 1) / (m.value + 1), s = t * t;

  return exponent * (float)G_LN2 + t * (2 + s * (2 / 3.0F + s * (2 / 5.0F + s * (2 / 7.0F))));
}

OST_INLINE float
term(OstMetric metric, float p, float q)
{
  if (metric == OST_METRIC_L2 || metric == OST_METRIC_HELLINGER) {
    float gap = metric == OST_METRIC_L2 ? p - q : sqrtf(p) - sqrtf(q);

    return gap * gap;
  }
  return (p - q) * logarithm((p + RAREST) / (q + RAREST));
}

OST_INLINE float
sum_terms(OstMetric metric, const float *p, const float *q, gsize n)
{
  float lanes[OST_LANES] = {}, rest = 0;
  gsize i = 0;

  for (; i + OST_LANES <= n; i += OST_LANES)
#pragma omp simd
    for (gsize l = 0; l < OST_LANES; l++)
      lanes[l] += term(metric, p[i + l], q[i + l]);
  for (; i < n; i++)
    rest += term(metric, p[i], q[i]);
  return ost_lanes_sum(lanes) + rest;
}

/* Each case is compiled with its own term. */
OST_KERNEL float
ost_histogram_distance(OstMetric metric, const float *p, const float *q, guint n_words)
{
  switch (metric) {
  case OST_METRIC_L2:
    return sqrtf(sum_terms(OST_METRIC_L2, p, q, n_words));
  case OST_METRIC_HELLINGER:
    return sqrtf(sum_terms(OST_METRIC_HELLINGER, p, q, n_words));
  default:
    return sum_terms(OST_METRIC_KL, p, q, n_words);
  }
}

void
ost_histogram_normalise(float *counts, guint n_words, float prior)
{
  double total = (double)prior * n_words;

  for (guint i = 0; i < n_words; i++)
    total += counts[i];
  for (guint i = 0; i < n_words && total > 0; i++)
    counts[i] = (counts[i] + prior) / (float)total;
}

float *
ost_histogram_shares(OstMetric metric, const float *p, const float *q, guint n_words)
{
  float *shares = g_new(float, n_words);

  for (guint i = 0; i < n_words; i++)
    shares[i] = term(metric, p[i], q[i]);
  ost_histogram_normalise(shares, n_words, 0);
  return shares;
}
