/* Runs a set of queries through several methods, and scores every ranking. */
#pragma once

#include "collection/searcher.h"
#include "evaluation/matrix.h"
#include "evaluation/measures.h"
#include "evaluation/protocol.h"

/* What ranks: a method, or else another program's table of distances. */
typedef struct {
  const OstSearcher *searcher;
  const OstMatrix *matrix; /* for the protocol `whole` only */
  OstMatrix *output;       /* receives the searcher's distances; may be NULL */
} OstContender;

#define OST_KEPT_MATCHES 5

typedef struct {
  OstScores scores;
  guint class_rank;  /* of the first vessel of the query's class, from 1; 0 for none */
  guint source_rank; /* likewise */
  const OstVessel *first[OST_KEPT_MATCHES]; /* NULL past the end of a short ranking */
  double seconds;                           /* that the search took, on one thread */
} OstOutcome;

/* Whether any measure applies to the query. */
static inline gboolean
ost_outcome_counts(const OstOutcome *outcome)
{
  return outcome->class_rank > 0 || outcome->source_rank > 0;
}

typedef struct {
  char *name;
  const OstMethod *method; /* NULL for a matrix */
  OstParams params;
  OstOutcome *outcomes; /* one for each trial */
} OstRun;

/* It never changes once it is made. */
typedef struct {
  OstQuerySet *queries;
  char **failures; /* for each trial NULL, or why it could not be made; it then has no scores */
  guint n_runs;
  OstRun runs[];
} OstEvaluation;

/* Every contender gets the very same queries. Fails only when cancelled. */
OstEvaluation *ost_evaluate(const OstQuerySet *queries, const OstContender *contenders, guint n,
                            const OstProgress *progress, GError **error);

/* A sentence for each query that could not be read, made or joined to its table. The evaluation
 * owns the strings. */
GPtrArray *ost_evaluation_list_failures(const OstEvaluation *evaluation);

OstEvaluation *ost_evaluation_ref(const OstEvaluation *evaluation);
void ost_evaluation_unref(OstEvaluation *evaluation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstEvaluation, ost_evaluation_unref)
