#include "app/inspect/findings.h"

#include "app/vessel-item.h"

OstFindings *
ost_findings_new(const OstSearcher *searcher, const OstVessel *vessel, const OstQuestion *question,
                 const OstResults *results)
{
  OstFindings *self = g_new0(OstFindings, 1);

  self->searcher = ost_searcher_ref(searcher);
  self->vessel = ost_vessel_ref(vessel);
  if (question && results) {
    self->question = ost_question_ref(question);
    self->results = ost_results_ref(results);
  }
  return self;
}

void
ost_findings_free(OstFindings *findings)
{
  ost_searcher_unref(findings->searcher);
  ost_vessel_unref(findings->vessel);
  g_clear_pointer(&findings->question, ost_question_unref);
  g_clear_pointer(&findings->results, ost_results_unref);
  g_clear_pointer(&findings->mesh, ost_mesh_unref);
  g_clear_pointer(&findings->words, g_ptr_array_unref);
  g_clear_pointer(&findings->seating, g_ptr_array_unref);
  g_free(findings->footprint.vessel);
  g_free(findings->footprint.fragment);
  g_free(findings);
}

static gboolean
gather_seating(OstFindings *self, GError **error)
{
  const OstSearch *search = &self->question->search;

  self->seating = ost_searcher_explain(self->results->searcher, search,
                                       &self->results->hits[self->rank - 1], error);
  if (!self->seating)
    return FALSE;
  for (guint i = 0; i < self->seating->len; i++) {
    const OstEvidence *evidence = self->seating->pdata[i];

    if (evidence->kind == OST_EVIDENCE_SEAT)
      self->seat = &evidence->seat;
    else if (evidence->kind == OST_EVIDENCE_PROFILE)
      self->profiles[evidence->of_query] = &evidence->profile;
  }
  if (self->seat && self->profiles[0]) {
    OstPose back = ost_pose_invert(&self->profiles[0]->frame);
    OstVec3 direction = self->profiles[0]->frame.rotation.z;

    self->inverted = ost_dot(direction, self->stance.rotation.z) < 0;
    self->axis = (OstAxis){back.translation, ost_scale(direction, self->inverted ? -1 : 1)};
    self->footprint =
        ost_footprint_render(self->mesh, &self->axis, search->mesh, &self->seat->pose);
  }
  return TRUE;
}

gboolean
ost_findings_gather(OstFindings *findings, GError **error)
{
  const OstResults *results = findings->results;
  OstVessel *vessel = findings->vessel;
  int member = ost_searcher_find_member(findings->searcher, vessel);

  findings->mesh = ost_vessel_load_mesh(vessel, error);
  if (!findings->mesh || !ost_vessel_get_stance(vessel, &findings->stance, error))
    return FALSE;
  findings->words = results && member >= 0
                        ? ost_searcher_explain(findings->searcher, &findings->question->search,
                                               &(OstHit){vessel, {member}}, error)
                        : ost_searcher_explain_vessel(findings->searcher, vessel, error);
  if (!findings->words)
    return FALSE;
  for (guint i = 0; results && i < results->n_hits && !findings->rank; i++)
    if (ost_same_file(results->hits[i].vessel, vessel))
      findings->rank = i + 1;
  return !results || !findings->rank || !results->searcher->index.method->seats ||
         gather_seating(findings, error);
}

const OstViewEvidence *
ost_findings_view(const OstFindings *findings, gboolean of_query, guint n)
{
  const OstEvidence *found = ost_evidence_nth(findings->words, OST_EVIDENCE_VIEW, of_query, n);

  return found ? &found->view : NULL;
}

const OstHistogramEvidence *
ost_findings_histogram(const OstFindings *findings, gboolean of_query)
{
  const OstEvidence *found = ost_evidence_find(findings->words, OST_EVIDENCE_HISTOGRAM, of_query);

  return found ? &found->histogram : NULL;
}

const OstComparisonEvidence *
ost_findings_comparison(const OstFindings *findings)
{
  const OstEvidence *found = ost_evidence_find(findings->words, OST_EVIDENCE_COMPARISON, FALSE);

  return found ? &found->comparison : NULL;
}

guint
ost_findings_count_views(const OstFindings *findings)
{
  return ost_evidence_count(findings->words, OST_EVIDENCE_VIEW, FALSE);
}
