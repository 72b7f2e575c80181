#include "methods/evidence.h"

static void
free_evidence(gpointer data)
{
  OstEvidence *evidence = data;

  if (evidence->kind == OST_EVIDENCE_PROFILE)
    g_free(evidence->profile.points);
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
  for (guint i = 0; i < list->len; i++) {
    const OstEvidence *evidence = list->pdata[i];

    if (evidence->kind == kind && evidence->of_query == of_query)
      return evidence;
  }
  return NULL;
}
