/* Bar charts over the codewords. Each fills `area`, with a line of text above and below the bars if
 * there is room. `word` is singled out, unless it is OST_NO_WORD. Words are shown counted from 1.
 */
#pragma once

#include "figures/keypoints.h"

/* One bar for each of n shares (0 to 1), in its word's colour. */
void ost_draw_histogram(cairo_t *cr, const OstStyle *style, const float *shares, guint n,
                        guint word, OstRect area);

/* The query's and the vessel's frequencies overlaid: grey as far as both reach, and then in the
 * colour of the one that has more. */
void ost_draw_histograms(cairo_t *cr, const OstStyle *style, const float *query,
                         const float *vessel, guint n, guint word, OstRect area);

/* The word whose bar stands at x, in a chart of n > 0. */
guint ost_histogram_word_at(guint n, OstRect area, double x);

/* The same; but of bars too thin to point at, the one nearby with the greatest share. */
guint ost_histogram_peak_at(const float *shares, guint n, OstRect area, double x);
