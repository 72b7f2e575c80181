/* All that the methods show of one vessel and, if there is one, of the query beside it. */
#pragma once

#include "app/question.h"
#include "views/footprint.h"

typedef struct {
  /* What is asked; each is a reference. */
  OstSearcher *searcher; /* of a method that has words */
  OstVessel *vessel;
  OstQuestion *question; /* NULL, like `results`, while nothing is searched for */
  OstResults *results;   /* of the method that ranks, which may be another */

  /* What is found. */
  OstMesh *mesh;
  OstPose stance;
  GPtrArray *words; /* the evidence of `searcher` */
  guint rank;       /* from 1; 0 if the vessel is not among the results */

  /* The rest is zero unless the method that ranks seats the query on the vessel. */
  GPtrArray *seating;
  const OstSeat *seat;
  const OstProfileEvidence *profiles[2]; /* the vessel's and the query's; NULL without an axis */
  gboolean inverted;                     /* the profiles' axis points down the standing vessel */
  OstAxis axis;                          /* pointing up it */
  OstFootprint footprint;
} OstFindings;

/* Takes references. `question` and `results` may be NULL. */
OstFindings *ost_findings_new(const OstSearcher *searcher, const OstVessel *vessel,
                              const OstQuestion *question, const OstResults *results);
void ost_findings_free(OstFindings *findings);

/* Fills in what is found. It is no work for a main loop. */
gboolean ost_findings_gather(OstFindings *findings, GError **error);

/* Parts of `words`, or NULL. */
const OstViewEvidence *ost_findings_view(const OstFindings *findings, gboolean of_query, guint n);
const OstHistogramEvidence *ost_findings_histogram(const OstFindings *findings, gboolean of_query);
const OstComparisonEvidence *ost_findings_comparison(const OstFindings *findings);

guint ost_findings_count_views(const OstFindings *findings);
