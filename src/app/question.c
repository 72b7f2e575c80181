#include "app/question.h"

typedef struct {
  OstQuestion question;
  OstMesh *mesh;
  OstVessel *leave_out, *whole;
  OstVec3 viewpoint, up;
  GStrv where;
} Storage;

OstQuestion *
ost_question_new(const OstSearch *search, const OstVessel *subject, gboolean is_cut)
{
  Storage *self = g_atomic_rc_box_new0(Storage);

  self->question = (OstQuestion){*search, ost_vessel_ref(subject), is_cut};
  self->mesh = ost_mesh_ref(search->mesh);
  self->leave_out = search->leave_out ? ost_vessel_ref(search->leave_out) : NULL;
  self->whole = search->whole ? ost_vessel_ref(search->whole) : NULL;
  self->where = g_strdupv((char **)search->where);
  self->question.search.where = (const char *const *)self->where;
  if (search->viewpoint) {
    self->viewpoint = *search->viewpoint;
    self->question.search.viewpoint = &self->viewpoint;
  }
  if (search->up) {
    self->up = *search->up;
    self->question.search.up = &self->up;
  }
  return &self->question;
}

OstQuestion *
ost_question_ref(const OstQuestion *question)
{
  return g_atomic_rc_box_acquire((OstQuestion *)question);
}

static void
clear(gpointer data)
{
  Storage *self = data;

  ost_vessel_unref(self->question.subject);
  ost_mesh_unref(self->mesh);
  g_clear_pointer(&self->leave_out, ost_vessel_unref);
  g_clear_pointer(&self->whole, ost_vessel_unref);
  g_strfreev(self->where);
}

void
ost_question_unref(OstQuestion *question)
{
  g_atomic_rc_box_release_full(question, clear);
}

gboolean
ost_question_seat(const OstQuestion *question, const OstSearcher *searcher, OstHit *hit,
                  const OstProgress *progress, GError **error)
{
  OstSearch search = {question->search.mesh, .same_size = question->search.same_size, .n_seated = 1,
                      .only = hit->vessel};
  g_autoptr(OstResults) results = ost_searcher_search(searcher, &search, progress, error);

  if (results && results->n_hits > 0)
    hit->match = results->hits[0].match;
  return results != NULL;
}
