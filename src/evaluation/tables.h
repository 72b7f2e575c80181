/* An evaluation's figures for other programs. They are the same in every locale. */
#pragma once

#include "evaluation/summary.h"

/* An object with the protocol and all figures of all runs. The first run's means over all queries,
 * or over their classes, also stand at its top under the measures' names. */
char *ost_evaluation_to_json(const OstEvaluation *evaluation, gboolean over_classes);

/* A row for each method, kind of query, way of averaging or class, and measure. */
char *ost_evaluation_to_csv(const OstEvaluation *evaluation);

/* Writes either, by the path's suffix. Of the selection only `over_classes` matters. */
gboolean ost_evaluation_write(const OstEvaluation *evaluation, OstSelection selection,
                              const char *path, GError **error);
