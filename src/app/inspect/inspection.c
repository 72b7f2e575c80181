#include "app/inspect/inspection.h"

#include "app/widgets.h"
#include "figures/keypoints.h"

G_DEFINE_FINAL_TYPE(OstInspection, ost_inspection, G_TYPE_OBJECT)

const OstMethod *
ost_inspection_get_method(OstInspection *self)
{
  return ost_method_for_pictures(ost_workspace_get_method(self->workspace));
}

const OstViewEvidence *
ost_inspection_get_view(OstInspection *self)
{
  return self->findings ? ost_findings_view(self->findings, FALSE, self->view) : NULL;
}

void
ost_inspection_choose_word(OstInspection *self, guint word)
{
  self->word = word;
  g_signal_emit_by_name(self, "chosen");
}

void
ost_inspection_choose_keypoint(OstInspection *self, const OstKeypoint *keypoint)
{
  self->keypoint = keypoint;
  ost_inspection_choose_word(self, keypoint ? keypoint->word : self->word);
}

/* A good one to begin with: near the middle, with a patch about a quarter as high as the image. */
static const OstKeypoint *
middle_keypoint(const OstViewEvidence *view)
{
  const OstKeypoint *best = NULL;
  float least = INFINITY;

  for (guint i = 0; view && i < view->n_keypoints; i++) {
    const OstProjection *p = &view->image->projection;
    const OstKeypoint *k = &view->keypoints[i];
    float cost = hypotf(k->x - p->width / 2.0F, k->y - p->height / 2.0F) +
                 fabsf(ost_patch_side(k) - p->height / 4.0F);

    if (cost < least) {
      least = cost;
      best = k;
    }
  }
  return best;
}

void
ost_inspection_choose_view(OstInspection *self, guint view)
{
  self->view = view;
  ost_inspection_choose_keypoint(self, middle_keypoint(ost_inspection_get_view(self)));
}

static void
announce(OstInspection *self)
{
  g_signal_emit_by_name(self, "changed");
  g_signal_emit_by_name(self, "chosen");
}

typedef struct {
  OstSearcher *searcher;
  OstVessel *vessel;
  OstVocabulary *vocabulary;
} Reading;

static void
read_vocabulary(gpointer data, const OstProgress *progress, GError **error)
{
  Reading *job = data;

  job->vocabulary = ost_vocabulary_new(job->searcher, job->vessel, progress, error);
}

static void set_findings(OstInspection *self, OstFindings *findings, const GError *error);

static void
take_vocabulary(gpointer owner, gpointer data, const GError *error)
{
  OstInspection *self = owner;

  self->vocabulary = g_steal_pointer(&((Reading *)data)->vocabulary);
  if (error)
    set_findings(self, NULL, error);
  else
    announce(self);
}

static void
free_reading(gpointer data)
{
  Reading *job = data;

  ost_searcher_unref(job->searcher);
  ost_vessel_unref(job->vessel);
  g_free(job->vocabulary);
  g_free(job);
}

void
ost_inspection_ask_for_vocabulary(OstInspection *self)
{
  if (self->findings && !self->vocabulary && !ost_worker_get_busy(self->reader)) {
    Reading job = {ost_searcher_ref(self->findings->searcher),
                   ost_vessel_ref(self->findings->vessel)};

    ost_worker_start(self->reader, g_memdup2(&job, sizeof job));
  }
}

static gboolean
same_codebook(const OstFindings *a, const OstFindings *b)
{
  return a && b && a->searcher == b->searcher &&
         (a->searcher->index.method->count_words || ost_same_file(a->vessel, b->vessel));
}

static void
set_findings(OstInspection *self, OstFindings *findings, const GError *error)
{
  OstFindings *before = self->findings;
  gboolean keeps_words = same_codebook(before, findings);

  self->findings = findings;
  g_free(self->failure);
  self->failure = error ? g_strdup(error->message) : NULL;
  if (!keeps_words) {
    ost_worker_cancel(self->reader);
    g_clear_pointer(&self->vocabulary, g_free);
    self->word = OST_NO_WORD;
  }
  if (findings && self->view >= ost_findings_count_views(findings))
    self->view = 0;
  self->keypoint = middle_keypoint(ost_inspection_get_view(self));
  if (self->word == OST_NO_WORD && self->keypoint)
    self->word = self->keypoint->word;
  announce(self);
  g_clear_pointer(&before, ost_findings_free);
}

/* The job is the place of a pointer, so that the findings can be taken out of it. */
static void
gather(gpointer job, const OstProgress *progress, GError **error)
{
  ost_findings_gather(*(OstFindings **)job, error);
}

static void
take_findings(gpointer owner, gpointer job, const GError *error)
{
  set_findings(owner, error ? NULL : g_steal_pointer((OstFindings **)job), error);
}

static void
free_gathering(gpointer job)
{
  g_clear_pointer((OstFindings **)job, ost_findings_free);
  g_free(job);
}

static void
renew(OstInspection *self)
{
  OstWorkspace *workspace = self->workspace;

  self->stale = !self->active;
  if (self->stale)
    return;

  OstSearcher *searcher = ost_workspace_get_searcher(workspace, ost_inspection_get_method(self));
  OstVessel *vessel = searcher && self->vessel
                          ? ost_collection_find(searcher->collection, self->vessel->relative)
                          : NULL;

  if (!vessel || !self->findings || self->findings->searcher != searcher)
    set_findings(self, NULL, NULL);
  if (vessel) {
    OstFindings *job = ost_findings_new(searcher, vessel, ost_workspace_get_question(workspace),
                                        ost_workspace_get_results(workspace));

    ost_worker_start(self->finder, g_memdup2(&job, sizeof job));
  } else {
    ost_worker_cancel(self->finder);
  }
}

void
ost_inspection_set_vessel(OstInspection *self, const OstVessel *vessel)
{
  g_autoptr(OstVessel) before = self->vessel;

  self->vessel = vessel ? ost_vessel_ref(vessel) : NULL;
  renew(self);
}

static void
follow_workspace(OstInspection *self)
{
  const OstHit *hit = ost_workspace_get_hit(self->workspace);
  const OstResults *results = ost_workspace_get_results(self->workspace);

  if (!hit && ost_workspace_get_fragment(self->workspace) && results && results->n_hits > 0)
    hit = &results->hits[0];
  ost_inspection_set_vessel(self, hit ? hit->vessel : ost_workspace_get_vessel(self->workspace));
}

void
ost_inspection_set_active(OstInspection *self, gboolean active)
{
  self->active = active;
  if (!self->stale)
    return;
  /* Findings on another vessel would show for a moment as the page appears. */
  if (self->findings && !ost_same_file(self->findings->vessel, self->vessel))
    set_findings(self, NULL, NULL);
  renew(self);
}

void
ost_inspection_attach(OstInspection *self, OstFigure *figure, OstFigureFunc picture)
{
  ost_figure_set_func(figure, picture, self);
  ost_connect(self, "chosen", gtk_widget_queue_draw, figure);
}

/* While a vessel is sliced, new results leave the user's choice of vessel alone. */
static void
on_results_changed(OstInspection *self)
{
  if (ost_workspace_get_fragment(self->workspace))
    follow_workspace(self);
  else
    renew(self);
}

OstInspection *
ost_inspection_new(OstWorkspace *workspace)
{
  OstInspection *self = g_object_new(OST_TYPE_INSPECTION, NULL);

  self->workspace = workspace;
  ost_connect(workspace, "subject-changed", follow_workspace, self);
  ost_connect(workspace, "hit-changed", follow_workspace, self);
  ost_connect(workspace, "results-changed", on_results_changed, self);
  ost_connect(workspace, "index-changed", renew, self);
  follow_workspace(self);
  return self;
}

static void
ost_inspection_finalize(GObject *object)
{
  OstInspection *self = OST_INSPECTION(object);

  g_clear_pointer(&self->vessel, ost_vessel_unref);
  g_clear_pointer(&self->findings, ost_findings_free);
  g_free(self->failure);
  g_free(self->vocabulary);
  G_OBJECT_CLASS(ost_inspection_parent_class)->finalize(object);
}

static void
ost_inspection_class_init(OstInspectionClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_inspection_finalize;
  ost_add_signals(OST_TYPE_INSPECTION, "changed", "chosen", NULL);
}

static void
ost_inspection_init(OstInspection *self)
{
  static const OstJobType gathering = {gather, take_findings, free_gathering};
  static const OstJobType reading = {read_vocabulary, take_vocabulary, free_reading};

  self->word = OST_NO_WORD;
  self->finder = ost_worker_new(self, &gathering);
  self->reader = ost_worker_new(self, &reading);
}
