/* Runs an evaluation in the background, and shows its progress, its failure or its scores. */
#include "app/evaluate/evaluate-page.h"

#include "app/dialogs.h"
#include "app/evaluate/protocol-panel.h"
#include "app/evaluate/scores-view.h"
#include "app/widgets.h"
#include "base/i18n.h"

#define OST_TYPE_EVALUATE_PAGE (ost_evaluate_page_get_type())
G_DECLARE_FINAL_TYPE(OstEvaluatePage, ost_evaluate_page, OST, EVALUATE_PAGE, GtkBox)

struct _OstEvaluatePage {
  GtkBox parent_instance;
  OstProtocolPanel *panel;
  GtkStack *states;
  GtkProgressBar *progress;
  AdwStatusPage *failure;

  OstWorkspace *workspace;
  OstWorker *worker;
  char *folder; /* of the collection that is being evaluated, or was last */
};

G_DEFINE_FINAL_TYPE(OstEvaluatePage, ost_evaluate_page, GTK_TYPE_BOX)

typedef struct {
  OstCollection *collection;
  OstProtocol protocol;
  GPtrArray *methods;
  OstParams *params; /* of each method */
  OstEvaluation *evaluation;
} Job;

static void
run_job(gpointer data, const OstProgress *progress, GError **error)
{
  Job *job = data;
  g_autoptr(OstQuerySet) set = ost_query_set_new(job->collection, &job->protocol, progress, error);
  g_autoptr(GPtrArray) searchers =
      g_ptr_array_new_with_free_func((GDestroyNotify)ost_searcher_unref);
  g_autofree OstContender *contenders = g_new0(OstContender, job->methods->len);

  if (!set)
    return;
  for (guint i = 0; i < job->methods->len; i++) {
    OstSearcher *searcher =
        ost_searcher_new(job->collection, job->methods->pdata[i], &job->params[i], progress, error);

    if (!searcher)
      return;
    g_ptr_array_add(searchers, searcher);
    contenders[i].searcher = searcher;
  }
  job->evaluation = ost_evaluate(set, contenders, job->methods->len, progress, error);
}

/* Shows what is to be seen when nothing runs: the last scores, if there are any. */
static void
show_rest(OstEvaluatePage *self)
{
  gtk_stack_set_visible_child_name(
      self->states, gtk_stack_get_child_by_name(self->states, "scores") ? "scores" : "empty");
}

static void
forget_scores(OstEvaluatePage *self)
{
  GtkWidget *scores = gtk_stack_get_child_by_name(self->states, "scores");

  if (scores)
    gtk_stack_remove(self->states, scores);
}

static void
finish_job(gpointer owner, gpointer data, const GError *error)
{
  OstEvaluatePage *self = owner;
  const Job *job = data;

  if (error) {
    ost_status_page_set_text(self->failure, error->message);
    gtk_stack_set_visible_child_name(self->states, "failed");
    return;
  }
  forget_scores(self);
  gtk_stack_add_named(self->states, ost_scores_view_new(self->workspace, job->evaluation),
                      "scores");
  show_rest(self);
}

static void
free_job(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->evaluation, ost_evaluation_unref);
  ost_collection_unref(job->collection);
  ost_protocol_clear(&job->protocol);
  g_ptr_array_unref(job->methods);
  g_free(job->params);
  g_free(job);
}

static void
run(GtkWidget *widget, const char *action, GVariant *parameter)
{
  OstEvaluatePage *self = OST_EVALUATE_PAGE(widget);
  Job *job = g_new0(Job, 1);

  job->collection = ost_collection_ref(ost_workspace_get_collection(self->workspace));
  job->protocol = ost_protocol_panel_get_protocol(self->panel);
  job->methods = ost_protocol_panel_get_methods(self->panel);
  job->params = g_new(OstParams, job->methods->len);
  for (guint i = 0; i < job->methods->len; i++)
    job->params[i] = *ost_workspace_get_params(self->workspace, job->methods->pdata[i]);
  const char *lack = job->methods->len == 0 ? _("Choose at least one method")
                     : job->protocol.kind == OST_PROTOCOL_QUERIES && !job->protocol.folder
                         ? _("Choose a folder of queries")
                         : NULL;

  if (lack) {
    ost_toast(widget, "%s", lack);
    free_job(job);
    return;
  }
  gtk_stack_set_visible_child_name(self->states, "running");
  ost_worker_start(self->worker, job);
}

static void
cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
  OstEvaluatePage *self = OST_EVALUATE_PAGE(widget);

  ost_worker_cancel(self->worker);
  show_rest(self);
}

static void
enable_actions(OstEvaluatePage *self)
{
  gboolean busy = ost_worker_get_busy(self->worker);

  gtk_widget_action_set_enabled(GTK_WIDGET(self), "evaluate.run",
                                !busy && ost_workspace_get_collection(self->workspace));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "evaluate.cancel", busy);
}

/* Scores outlast a change to the folder's files, but not the opening of another. */
static void
follow_collection(OstEvaluatePage *self)
{
  const OstCollection *collection = ost_workspace_get_collection(self->workspace);
  const char *folder = ost_workspace_get_folder(self->workspace);

  if (g_strcmp0(folder, self->folder) != 0) {
    g_free(self->folder);
    self->folder = g_strdup(folder);
    forget_scores(self);
    cancel(GTK_WIDGET(self), NULL, NULL);
  }
  ost_protocol_panel_set_classes(self->panel, collection ? collection->classes : (char *[]){NULL});
  enable_actions(self);
}

GtkWidget *
ost_evaluate_page_new(OstWorkspace *workspace)
{
  OstEvaluatePage *self = g_object_new(OST_TYPE_EVALUATE_PAGE, NULL);

  self->workspace = workspace;
  ost_connect(workspace, "collection-changed", follow_collection, self);
  ost_connect(self->worker, "notify::busy", enable_actions, self);
  follow_collection(self);
  return GTK_WIDGET(self);
}

static void
ost_evaluate_page_finalize(GObject *object)
{
  g_free(OST_EVALUATE_PAGE(object)->folder);
  G_OBJECT_CLASS(ost_evaluate_page_parent_class)->finalize(object);
}

static void
ost_evaluate_page_class_init(OstEvaluatePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_evaluate_page_finalize;
  g_type_ensure(OST_TYPE_PROTOCOL_PANEL);
  gtk_widget_class_set_template_from_resource(
      widget_class, "/org/ostrakon/Ostrakon/ui/evaluate/evaluate-page.ui");
  gtk_widget_class_bind_template_child(widget_class, OstEvaluatePage, panel);
  gtk_widget_class_bind_template_child(widget_class, OstEvaluatePage, states);
  gtk_widget_class_bind_template_child(widget_class, OstEvaluatePage, progress);
  gtk_widget_class_bind_template_child(widget_class, OstEvaluatePage, failure);
  gtk_widget_class_install_action(widget_class, "evaluate.run", NULL, run);
  gtk_widget_class_install_action(widget_class, "evaluate.cancel", NULL, cancel);
}

static void
ost_evaluate_page_init(OstEvaluatePage *self)
{
  static const OstJobType evaluating = {run_job, finish_job, free_job, .yields = TRUE};

  gtk_widget_init_template(GTK_WIDGET(self));
  self->worker = ost_worker_new(self, &evaluating);
  g_object_bind_property(self->worker, "fraction", self->progress, "fraction",
                         G_BINDING_SYNC_CREATE);
  g_object_bind_property(self->worker, "stage", self->progress, "text", G_BINDING_SYNC_CREATE);
}
