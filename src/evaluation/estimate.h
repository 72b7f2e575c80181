/* A mean of scores between 0 and 1, with its 95% confidence interval. */
#pragma once

#include <glib.h>

typedef struct {
  guint n;                /* the scores that counted; when 0, the rest is NaN */
  double mean, low, high; /* the interval never leaves 0 to 1, and never shrinks to a point */
} OstEstimate;

/* Passes over scores that are NaN. With `classes`, one below `n_classes` for each score, every
 * class that has a score weighs the same; with NULL, every score does. */
OstEstimate ost_estimate(const float *scores, const guint *classes, guint n, guint n_classes);
