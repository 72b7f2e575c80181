/* Wilson's interval, which stays honest at 0, at 1 and for few queries, on an effective count.
 *
 * Unequal weights w leave 1 / sum(w^2) effective scores. Scores that are not just 0 or 1 spread
 * less than coin tosses with the same mean m would, and count for more by that ratio; one imagined
 * score of the greatest spread, m (1 - m), keeps a handful of alike scores from seeming certain.
 * For hits and misses of equal weight this is exactly Wilson's interval. */
#include "evaluation/estimate.h"

#include <math.h>

#define Z_95 1.959964
/* Below this, m (1 - m) is rounding error: all scores are 0, or all are 1. */
#define CERTAIN 1e-9

OstEstimate
ost_estimate(const float *scores, const guint *classes, guint n, guint n_classes)
{
  g_autofree guint *sizes = g_new0(guint, classes ? n_classes : 1);
  g_autofree double *weights = g_new0(double, n);
  guint counted = 0, classes_seen = 0;
  double mean = 0, squares = 0, spread = 0;

  for (guint i = 0; i < n; i++)
    if (!isnan(scores[i])) {
      counted++;
      classes_seen += sizes[classes ? classes[i] : 0]++ == 0;
    }
  if (counted == 0)
    return (OstEstimate){0, NAN, NAN, NAN};
  for (guint i = 0; i < n; i++)
    if (!isnan(scores[i])) {
      weights[i] = 1.0 / classes_seen / sizes[classes ? classes[i] : 0];
      mean += weights[i] * scores[i];
    }
  mean = CLAMP(mean, 0, 1);
  for (guint i = 0; i < n; i++)
    if (weights[i] > 0) {
      squares += weights[i] * weights[i];
      spread += weights[i] * weights[i] * (scores[i] - mean) * (scores[i] - mean);
    }
  double widest = mean * (1 - mean);
  double ratio = widest > CERTAIN ? spread / squares / widest : 1;
  double effective = (counted + 1) / (counted * ratio + 1) / squares;
  double pull = Z_95 * Z_95 / effective;
  double centre = (mean + pull / 2) / (1 + pull);
  double half = sqrt(pull * widest + pull * pull / 4) / (1 + pull);

  return (OstEstimate){counted, mean, fmax(0, centre - half), fmin(1, centre + half)};
}
