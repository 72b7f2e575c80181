/* The confusion matrix: a row for each class of query, a column for each class of first match. */
#pragma once

#include "evaluation/summary.h"
#include "figures/style.h"

/* The height that suits a width. Cells shrink with the width, and text with the cells. */
double ost_confusion_get_height(const OstConfusion *confusion, const OstStyle *style, double width);

/* Draws from (0, 0), and returns the place that the cells took. `classes` are the collection's. */
OstRect ost_draw_confusion(cairo_t *cr, double width, const OstStyle *style,
                           const OstConfusion *confusion, char *const *classes);

/* The name of the class in a row or column. */
const char *ost_confusion_get_name(const OstConfusion *confusion, char *const *classes, guint i);

/* Writes the matrices of all runs side by side as SVG, PDF or PNG, by the path's suffix. */
gboolean ost_write_confusion(const OstEvaluation *evaluation, OstSelection selection,
                             const char *path, GError **error);
