/* An evaluation's scores, gathered over some of its queries. */
#pragma once

#include "evaluation/estimate.h"
#include "evaluation/evaluation.h"

#define OST_ALL G_MAXUINT

typedef struct {
  guint run;
  guint group;           /* or OST_ALL */
  guint label;           /* or OST_ALL */
  gboolean over_classes; /* each class weighs the same, and not each query */
} OstSelection;

typedef struct {
  guint n_queries; /* to which some measure applies */
  OstEstimate value[OST_N_MEASURES];
  double chance[OST_N_MEASURES];
  double precision[OST_RECALL_LEVELS]; /* NaN where no query has one */
  double chance_precision[OST_RECALL_LEVELS];
  double seconds; /* the mean for a search */
} OstSummary;

OstSummary ost_summarise(const OstEvaluation *evaluation, OstSelection selection);

/* The numbers of the selected trials, as an array of guint, the worst first: those whose source
 * came late, and among equals those with the least average precision. */
GArray *ost_list_worst(const OstEvaluation *evaluation, OstSelection selection);

/* How often a query of each class had a vessel of each class as its first match. */
typedef struct {
  guint n_rows, n_columns; /* the first n_rows columns are the rows' own classes */
  guint *labels;           /* of each column; the set's n_classes for vessels without one */
  guint *counts;           /* by rows */
} OstConfusion;

OstConfusion ost_confusion_count(const OstEvaluation *evaluation, OstSelection selection);
void ost_confusion_clear(OstConfusion *confusion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstConfusion, ost_confusion_clear)
