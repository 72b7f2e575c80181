/* Precision against recall, with chance beneath. */
#pragma once

#include "evaluation/summary.h"
#include "figures/style.h"

/* A curve for each run, whatever the selection's own. For all groups, each has its curves, as long
 * as they are few enough to tell apart. */
void ost_draw_precision_recall(cairo_t *cr, OstRect area, const OstStyle *style,
                               const OstEvaluation *evaluation, OstSelection selection);

/* Writes that as SVG, PDF or PNG, by the path's suffix. */
gboolean ost_write_precision_recall(const OstEvaluation *evaluation, OstSelection selection,
                                    const char *path, GError **error);
