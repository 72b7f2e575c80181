#include "app/evaluate/worst-list.h"

#include "app/dialogs.h"
#include "app/thumbnail.h"
#include "base/i18n.h"
#include "collection/cache.h"
#include "evaluation/query.h"

#include <glib/gstdio.h>

#define N_ROWS 10
#define PICTURE_SIZE 64

struct _OstWorstList {
  AdwBin parent_instance;
  OstWorkspace *workspace;
  GtkListBox *list;
  OstWorker *cutter, *opener;
  const OstEvaluation *evaluation;
  guint run;
  guint trials[N_ROWS];
  OstThumbnail *pictures[N_ROWS];
};

G_DEFINE_FINAL_TYPE(OstWorstList, ost_worst_list, ADW_TYPE_BIN)

/* Cuts the listed slices again to light them on their sources, or opens one of them. */
typedef struct {
  OstQuerySet *set;
  guint n;
  guint trials[N_ROWS];
  OstMesh *pieces[N_ROWS];
  OstVessel *fragment;
} Job;

static Job *
new_job(OstWorstList *self, guint first, guint n)
{
  Job *job = g_new0(Job, 1);

  job->set = ost_query_set_ref(self->evaluation->queries);
  job->n = n;
  memcpy(job->trials, self->trials + first, n * sizeof(guint));
  return job;
}

static void
free_job(gpointer data)
{
  Job *job = data;

  for (guint k = 0; k < job->n; k++)
    g_clear_pointer(&job->pieces[k], ost_mesh_unref);
  g_clear_pointer(&job->fragment, ost_vessel_unref);
  ost_query_set_unref(job->set);
  g_free(job);
}

static void
cut_pieces(gpointer data, const OstProgress *progress, GError **error)
{
  Job *job = data;

  for (guint k = 0; k < job->n && !ost_progress_cancelled(progress, error); k++)
    if (job->set->trials[job->trials[k]].share > 0)
      job->pieces[k] = ost_query_cut(job->set, job->trials[k], NULL);
}

static void
light_pieces(gpointer owner, gpointer data, const GError *error)
{
  OstWorstList *self = owner;
  const Job *job = data;

  for (guint k = 0; k < job->n; k++)
    if (job->pieces[k])
      ost_thumbnail_set_seated(self->pictures[k], job->set->trials[job->trials[k]].shape,
                               job->pieces[k], &OST_POSE_IDENTITY);
}

/* A slice becomes a file in the cache, so that it is a fragment like any other. */
static void
open_query(gpointer data, const OstProgress *progress, GError **error)
{
  Job *job = data;
  const OstTrial *trial = &job->set->trials[job->trials[0]];
  g_autofree char *cache = ost_cache_get_folder();
  g_autofree char *folder = g_build_filename(cache, "queries", NULL);
  g_autofree char *path = g_strconcat(folder, "/", trial->name, ".ply", NULL);

  if (trial->share == 0) {
    job->fragment = ost_vessel_ref(trial->shape);
    return;
  }
  g_mkdir_with_parents(folder, 0700);
  if (ost_query_save(job->set, job->trials[0], path, error))
    job->fragment = ost_vessel_open(path, NULL, error);
}

static void
show_query(gpointer owner, gpointer data, const GError *error)
{
  OstWorstList *self = owner;
  const Job *job = data;
  const OstTrial *trial = &job->set->trials[job->trials[0]];
  const OstMethod *method = self->evaluation->runs[self->run].method;

  if (error) {
    ost_show_error(owner, _("Could Not Open the Query"), error);
    return;
  }
  ost_workspace_set_method(self->workspace, method);
  g_settings_set_boolean(ost_workspace_get_settings(self->workspace), "leave-out",
                         job->set->protocol.leave_out);
  ost_workspace_set_query(self->workspace, job->fragment, trial->source);
  gtk_widget_activate_action(owner, "win.page", "s", "match");
  if (job->set->protocol.leave_out && trial->source)
    ost_toast(owner, _("The evaluation searched without “%s”"), trial->source->name);
}

static void
activate_row(OstWorstList *self, GtkListBoxRow *row)
{
  ost_worker_start(self->opener, new_job(self, gtk_list_box_row_get_index(row), 1));
}

static GtkWidget *
new_picture(const OstVessel *vessel)
{
  GtkWidget *picture = ost_thumbnail_new(PICTURE_SIZE);
  g_autofree char *tip = g_strjoin("\n", vessel->name, vessel->class_name, NULL);

  ost_thumbnail_set_vessel(OST_THUMBNAIL(picture), vessel);
  gtk_widget_set_tooltip_text(picture, tip);
  gtk_widget_set_valign(picture, GTK_ALIGN_CENTER);
  return picture;
}

static char *
describe(const OstQuerySet *set, const OstTrial *trial, const OstOutcome *outcome)
{
  const char *class_name = set->collection->classes[trial->label];
  GString *text = g_string_new(set->groups->pdata[trial->group]);

  if (class_name)
    g_string_append_printf(text, " · %s", class_name);
  if (outcome->source_rank > 0)
    g_string_append_printf(g_string_append_c(text, '\n'), _("Its source is at rank %u"),
                           outcome->source_rank);
  else if (outcome->class_rank > 0)
    g_string_append_printf(g_string_append_c(text, '\n'), _("Its class is first met at rank %u"),
                           outcome->class_rank);
  return g_string_free(text, FALSE);
}

/* A match of the query's class is underlined. */
static void
add_row(OstWorstList *self, guint k)
{
  const OstQuerySet *set = self->evaluation->queries;
  const OstTrial *trial = &set->trials[self->trials[k]];
  const OstOutcome *outcome = &self->evaluation->runs[self->run].outcomes[self->trials[k]];
  g_autofree char *subtitle = describe(set, trial, outcome);
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);

  g_object_set(row, "title", trial->shape->name, "subtitle", subtitle, NULL);
  self->pictures[k] = OST_THUMBNAIL(new_picture(trial->shape));
  adw_action_row_add_prefix(row, GTK_WIDGET(self->pictures[k]));
  for (guint i = 0; i < OST_KEPT_MATCHES && outcome->first[i]; i++) {
    GtkWidget *picture = new_picture(outcome->first[i]);
    const char *class_name = outcome->first[i]->class_name;

    if (class_name && g_strcmp0(class_name, set->collection->classes[trial->label]) == 0)
      gtk_widget_add_css_class(picture, "evaluate-right");
    adw_action_row_add_suffix(row, picture);
  }
  adw_action_row_add_suffix(row, gtk_image_new_from_icon_name("go-next-symbolic"));
  gtk_list_box_append(self->list, GTK_WIDGET(row));
}

void
ost_worst_list_show(OstWorstList *self, const OstEvaluation *evaluation, OstSelection selection)
{
  g_autoptr(GArray) worst = ost_list_worst(evaluation, selection);
  guint n = MIN(worst->len, N_ROWS);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, 0));)
    gtk_list_box_remove(self->list, GTK_WIDGET(row));
  self->evaluation = evaluation;
  self->run = selection.run;
  for (guint k = 0; k < n; k++) {
    self->trials[k] = g_array_index(worst, guint, k);
    add_row(self, k);
  }
  ost_worker_cancel(self->opener);
  ost_worker_start(self->cutter, new_job(self, 0, n));
}

GtkWidget *
ost_worst_list_new(OstWorkspace *workspace)
{
  OstWorstList *self = g_object_new(OST_TYPE_WORST_LIST, NULL);

  self->workspace = workspace;
  return GTK_WIDGET(self);
}

static void
ost_worst_list_class_init(OstWorstListClass *class)
{
}

static void
ost_worst_list_init(OstWorstList *self)
{
  static const OstJobType cutting = {cut_pieces, light_pieces, free_job};
  static const OstJobType opening = {open_query, show_query, free_job};

  self->cutter = ost_worker_new(self, &cutting);
  self->opener = ost_worker_new(self, &opening);
  self->list = g_object_new(GTK_TYPE_LIST_BOX, "name", "evaluate-worst", "selection-mode",
                            GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->list), "boxed-list");
  g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(activate_row), self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
}
