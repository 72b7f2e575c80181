#include "methods/evidence.h"

static void
free_evidence(gpointer data)
{
  OstEvidence *evidence = data;

  switch (evidence->kind) {
  case OST_EVIDENCE_PROFILE:
    g_free(evidence->profile.points);
    break;
  case OST_EVIDENCE_SEAT:
    break;
  case OST_EVIDENCE_VIEW:
    g_free(evidence->view.image);
    g_free(evidence->view.keypoints);
    break;
  case OST_EVIDENCE_HISTOGRAM:
    g_free(evidence->histogram.frequencies);
    break;
  case OST_EVIDENCE_COMPARISON:
    g_free(evidence->comparison.shares);
    break;
  }
  g_free(evidence);
}

GPtrArray *
ost_evidence_list_new(void)
{
  return g_ptr_array_new_with_free_func(free_evidence);
}

OstEvidence *
ost_evidence_add(GPtrArray *list, OstEvidenceKind kind, gboolean of_query)
{
  OstEvidence *evidence = g_new0(OstEvidence, 1);

  evidence->kind = kind;
  evidence->of_query = of_query;
  g_ptr_array_add(list, evidence);
  return evidence;
}

const OstEvidence *
ost_evidence_find(const GPtrArray *list, OstEvidenceKind kind, gboolean of_query)
{
  return ost_evidence_nth(list, kind, of_query, 0);
}

const OstEvidence *
ost_evidence_nth(const GPtrArray *list, OstEvidenceKind kind, gboolean of_query, guint n)
{
  for (guint i = 0; i < list->len; i++) {
    const OstEvidence *evidence = list->pdata[i];

    if (evidence->kind == kind && evidence->of_query == of_query && n-- == 0)
      return evidence;
  }
  return NULL;
}

guint
ost_evidence_count(const GPtrArray *list, OstEvidenceKind kind, gboolean of_query)
{
  guint n = 0;

  while (ost_evidence_nth(list, kind, of_query, n))
    n++;
  return n;
}
