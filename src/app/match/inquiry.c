#include "app/match/inquiry.h"

#include "app/widgets.h"

struct _OstInquiry {
  GObject parent;
  OstWorkspace *workspace;
  const OstAnswerType *type;
  OstWorker *worker;
  OstQuestion *asked;
  OstSearcher *searcher; /* the one that it was put to */
  OstInquiryState state;
};

G_DEFINE_FINAL_TYPE(OstInquiry, ost_inquiry, G_TYPE_OBJECT)

typedef struct {
  const OstAnswerType *type;
  OstSearcher *searcher;
  OstQuestion *question;
  gpointer answer;
} Asking;

static void
forget_answer(OstInquiry *self)
{
  g_clear_pointer(&self->state.question, ost_question_unref);
  g_clear_pointer(&self->state.answer, self->type->free);
  g_clear_pointer(&self->state.failure, g_free);
  self->state.outdated = FALSE;
}

static void
announce(OstInquiry *self)
{
  self->state.busy = ost_worker_get_busy(self->worker);
  g_signal_emit_by_name(self, "changed");
}

static void
run_asking(gpointer data, const OstProgress *progress, GError **error)
{
  Asking *job = data;

  job->answer = job->type->answer(job->searcher, job->question, progress, error);
}

static void
finish_asking(gpointer owner, gpointer data, const GError *error)
{
  OstInquiry *self = owner;
  Asking *job = data;

  forget_answer(self);
  self->state.question = ost_question_ref(job->question);
  self->state.answer = g_steal_pointer(&job->answer);
  self->state.failure = error ? g_utf8_make_valid(error->message, -1) : NULL;
  announce(self);
}

static void
free_asking(gpointer data)
{
  Asking *job = data;

  ost_searcher_unref(job->searcher);
  ost_question_unref(job->question);
  g_clear_pointer(&job->answer, job->type->free);
  g_free(job);
}

static const OstJobType asking_type = {run_asking, finish_asking, free_asking};

/* Only a method that seats knows of sizes. */
static OstQuestion *
suit_question(const OstQuestion *question, const OstMethod *method)
{
  OstSearch search = question->search;

  search.same_size &= method->seats;
  return ost_question_new(&search, question->subject, question->is_cut);
}

static void
put(OstInquiry *self, gboolean follows)
{
  OstSearcher *searcher = ost_workspace_get_searcher(self->workspace, self->state.method);
  Asking *job;

  g_clear_pointer(&self->searcher, ost_searcher_unref);
  self->searcher = searcher ? ost_searcher_ref(searcher) : NULL;
  self->state.indexing = !searcher;
  if (!searcher || !self->asked || !follows) {
    ost_worker_cancel(self->worker);
    self->state.outdated = TRUE;
  }
  if (searcher && self->asked) {
    job = g_new(Asking, 1);
    *job = (Asking){self->type, ost_searcher_ref(searcher),
                    suit_question(self->asked, self->state.method)};
    ost_worker_follow(self->worker, job);
  } else if (!searcher) {
    forget_answer(self);
  }
  announce(self);
}

static void
check_index(OstInquiry *self)
{
  if (self->state.method &&
      (!self->searcher ||
       self->searcher != ost_workspace_get_searcher(self->workspace, self->state.method)))
    put(self, FALSE);
}

void
ost_inquiry_ask(OstInquiry *self, const OstMethod *method, const OstQuestion *question,
                gboolean follows)
{
  g_autoptr(OstQuestion) old = self->asked;

  self->asked = question ? ost_question_ref(question) : NULL;
  self->state.method = method;
  put(self, follows);
}

void
ost_inquiry_clear(OstInquiry *self)
{
  ost_worker_cancel(self->worker);
  g_clear_pointer(&self->asked, ost_question_unref);
  g_clear_pointer(&self->searcher, ost_searcher_unref);
  forget_answer(self);
  self->state = (OstInquiryState){};
  announce(self);
}

OstInquiry *
ost_inquiry_new(OstWorkspace *workspace, const OstAnswerType *type)
{
  OstInquiry *self = g_object_new(OST_TYPE_INQUIRY, NULL);

  self->workspace = workspace;
  self->type = type;
  ost_connect(workspace, "index-changed", check_index, self);
  return self;
}

const OstInquiryState *
ost_inquiry_get_state(OstInquiry *self)
{
  return &self->state;
}

static void
ost_inquiry_finalize(GObject *object)
{
  OstInquiry *self = OST_INQUIRY(object);

  forget_answer(self);
  g_clear_pointer(&self->asked, ost_question_unref);
  g_clear_pointer(&self->searcher, ost_searcher_unref);
  G_OBJECT_CLASS(ost_inquiry_parent_class)->finalize(object);
}

static void
ost_inquiry_class_init(OstInquiryClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_inquiry_finalize;
  ost_add_signals(OST_TYPE_INQUIRY, "changed", NULL);
}

static void
ost_inquiry_init(OstInquiry *self)
{
  self->worker = ost_worker_new(self, &asking_type);
}
