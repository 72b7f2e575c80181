/* How good one ranking is: the measures of the Princeton Shape Benchmark, and where the source of
 * a fragment came. Each lies between 0 and 1, and more is better. */
#pragma once

#include <glib.h>

typedef enum {
  OST_MEASURE_TOP1,
  OST_MEASURE_TOP10,
  OST_MEASURE_NN,
  OST_MEASURE_FT,
  OST_MEASURE_ST,
  OST_MEASURE_E,
  OST_MEASURE_DCG,
  OST_MEASURE_AP,
  OST_N_MEASURES,
} OstMeasure;

/* Precision is given at the recalls 1/20, 2/20 ... 1. */
#define OST_RECALL_LEVELS 20

/* Whatever does not apply to the query is NaN. */
typedef struct {
  float value[OST_N_MEASURES];
  float chance[OST_N_MEASURES]; /* the exact mean over all orders of the same models */
  float precision[OST_RECALL_LEVELS], chance_precision[OST_RECALL_LEVELS];
} OstScores;

/* What a query should find among the models that were ranked. */
typedef struct {
  guint n_ranked;
  guint n_relevant;  /* of its class; 0 if the class measures do not apply */
  const guint *hits; /* the ranks of those, rising from 1 */
  guint n_sources;   /* its source and the copies of it; 0 if they are not there */
  guint source_rank; /* the first of those, from 1 */
} OstRelevance;

OstScores ost_scores_compute(const OstRelevance *relevance);

/* The short name, which is the same in every language, and a translated sentence. */
const char *ost_measure_name(OstMeasure measure);
const char *ost_measure_description(OstMeasure measure);
