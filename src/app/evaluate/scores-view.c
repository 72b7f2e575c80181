#include "app/evaluate/scores-view.h"

#include "app/dialogs.h"
#include "app/evaluate/confusion-view.h"
#include "app/evaluate/score-table.h"
#include "app/evaluate/worst-list.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "evaluation/tables.h"
#include "figures/confusion.h"
#include "figures/precision-recall.h"

#define FIGURE_MARGIN 16
#define LISTED_FAILURES 5

struct _OstScoresView {
  GtkBox parent_instance;
  GtkDropDown *kinds, *classes, *average, *runs;
  AdwPreferencesGroup *table_group, *worst_group;
  AdwBin *table;
  GtkLabel *failures;
  GtkDrawingArea *curves;
  OstConfusionView *confusion;

  OstWorstList *worst; /* NULL until the view is filled */
  OstWorker *exporter;
  OstEvaluation *evaluation;
  GArray *labels; /* of the classes that can be chosen, after OST_ALL */
};

G_DEFINE_FINAL_TYPE(OstScoresView, ost_scores_view, GTK_TYPE_BOX)

static OstSelection
get_selection(OstScoresView *self)
{
  guint kind = gtk_drop_down_get_selected(self->kinds);

  return (OstSelection){
      gtk_drop_down_get_selected(self->runs), kind ? kind - 1 : OST_ALL,
      g_array_index(self->labels, guint, gtk_drop_down_get_selected(self->classes)),
      gtk_drop_down_get_selected(self->average) == 1};
}

static void
show_selection(OstScoresView *self)
{
  if (!self->worst)
    return;
  OstSelection selection = get_selection(self);

  adw_bin_set_child(self->table, ost_score_table_new(self->evaluation, selection));
  gtk_widget_queue_draw(GTK_WIDGET(self->curves));
  ost_confusion_view_show(self->confusion, self->evaluation, selection);
  ost_worst_list_show(self->worst, self->evaluation, selection);
}

/* Picking the class that is shown alone shows all again. */
static void
pick_class(OstScoresView *self, guint label)
{
  guint position = 0;

  for (guint i = 1; i < self->labels->len; i++)
    if (g_array_index(self->labels, guint, i) == label && get_selection(self).label != label)
      position = i;
  gtk_drop_down_set_selected(self->classes, position);
}

static void
draw_curves(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  OstScoresView *self = data;
  OstStyle style = ost_window_style();
  OstRect inside = {FIGURE_MARGIN, FIGURE_MARGIN, width - 2 * FIGURE_MARGIN,
                    height - 2 * FIGURE_MARGIN};

  ost_draw_precision_recall(cr, inside, &style, self->evaluation, get_selection(self));
}

typedef gboolean (*WriteFunc)(const OstEvaluation *evaluation, OstSelection selection,
                              const char *path, GError **error);

typedef struct {
  WriteFunc write;
  OstEvaluation *evaluation;
  OstSelection selection;
  char *path;
} Export;

static void
run_export(gpointer data, const OstProgress *progress, GError **error)
{
  const Export *export = data;

  export->write(export->evaluation, export->selection, export->path, error);
}

static void
finish_export(gpointer owner, gpointer data, const GError *error)
{
  g_autofree char *name = g_filename_display_basename(((Export *)data)->path);

  if (error)
    ost_show_error(owner, _("Could Not Export"), error);
  else
    ost_toast(owner, _("Saved “%s”"), name);
}

static void
free_export(gpointer data)
{
  Export *export = data;

  ost_evaluation_unref(export->evaluation);
  g_free(export->path);
  g_free(export);
}

static void
start_export(GtkWidget *widget, WriteFunc write, const char *path)
{
  OstScoresView *self = OST_SCORES_VIEW(widget);
  Export export = {write, ost_evaluation_ref(self->evaluation), get_selection(self),
                   g_strdup(path)};

  ost_worker_follow(self->exporter, g_memdup2(&export, sizeof export));
}

static void
export_scores(GtkWidget *widget, const char *path)
{
  start_export(widget, ost_evaluation_write, path);
}

static void
export_curves(GtkWidget *widget, const char *path)
{
  start_export(widget, ost_write_precision_recall, path);
}

static void
export_confusion(GtkWidget *widget, const char *path)
{
  start_export(widget, ost_write_confusion, path);
}

static const struct {
  const char *action, *title, *name, *suffixes;
  OstChosenFunc chosen;
} exports[] = {
    {"evaluate.export-scores", N_("Export the Scores as CSV or JSON"), "scores.csv", "csv json",
     export_scores},
    {"evaluate.export-curves", N_("Export the Curves as SVG, PDF or PNG"), "precision-recall.svg",
     "svg pdf png", export_curves},
    {"evaluate.export-confusion", N_("Export the Matrix as SVG, PDF or PNG"), "confusion.svg",
     "svg pdf png", export_confusion},
};

static void
choose_export(GtkWidget *widget, const char *action, GVariant *parameter)
{
  for (guint i = 0; i < G_N_ELEMENTS(exports); i++)
    if (g_str_equal(action, exports[i].action))
      ost_choose_file(widget, OST_CHOOSE_SAVE, _(exports[i].title), exports[i].name,
                      exports[i].suffixes, exports[i].chosen);
}

/* A choice is shown only if it offers more than `least`. */
static void
set_choices(GtkDropDown *choice, GtkStringList *names, guint least)
{
  gtk_drop_down_set_model(choice, G_LIST_MODEL(names));
  gtk_widget_set_visible(GTK_WIDGET(choice), g_list_model_get_n_items(G_LIST_MODEL(names)) > least);
}

static void
fill_choices(OstScoresView *self)
{
  const OstQuerySet *set = self->evaluation->queries;
  g_autoptr(GtkStringList) kinds = gtk_string_list_new((const char *[]){_("All queries"), NULL});
  g_autoptr(GtkStringList) classes = gtk_string_list_new((const char *[]){_("All classes"), NULL});
  g_autoptr(GtkStringList) runs = gtk_string_list_new(NULL);
  g_autofree gboolean *asked = g_new0(gboolean, set->n_classes + 1);

  for (guint g = 0; g < set->groups->len; g++)
    gtk_string_list_append(kinds, set->groups->pdata[g]);
  for (guint r = 0; r < self->evaluation->n_runs; r++)
    gtk_string_list_append(runs, self->evaluation->runs[r].name);
  for (guint i = 0; i < set->n_trials; i++)
    asked[set->trials[i].label] |= ost_outcome_counts(&self->evaluation->runs[0].outcomes[i]);
  g_array_append_vals(self->labels, &(guint){OST_ALL}, 1);
  for (guint label = 0; label < set->n_classes; label++)
    if (asked[label]) {
      gtk_string_list_append(classes, set->collection->classes[label]);
      g_array_append_val(self->labels, label);
    }
  set_choices(self->kinds, kinds, 2);
  set_choices(self->classes, classes, 2);
  set_choices(self->runs, runs, 1);
}

/* The settings may since have changed, so the view says what it shows. */
static void
describe_protocol(OstScoresView *self)
{
  const OstProtocol *protocol = &self->evaluation->queries->protocol;
  GString *text = g_string_new(NULL);
  gboolean slices = protocol->kind == OST_PROTOCOL_SLICES;
  const char *sentences[] = {
      protocol->kind == OST_PROTOCOL_WHOLE ? _("Each vessel against the rest.")
      : protocol->leave_out                ? _("Each query’s source was left out.")
                                           : NULL,
      slices && protocol->upright ? _("Slices stood upright.") : NULL,
      slices && !protocol->cap ? _("Cuts were left open.") : NULL,
      slices && protocol->as_cut ? _("Slices shared their source’s triangles.") : NULL,
  };

  for (guint i = 0; i < G_N_ELEMENTS(sentences); i++)
    if (sentences[i])
      g_string_append_printf(text, "%s ", sentences[i]);
  /* xgettext:no-c-format */
  g_string_append(text, _("Under each score is its 95% confidence interval."));
  adw_preferences_group_set_description(self->table_group, text->str);
  g_string_free(text, TRUE);
}

static void
show_failures(OstScoresView *self)
{
  g_autoptr(GPtrArray) failures = ost_evaluation_list_failures(self->evaluation);
  g_autoptr(GString) text = g_string_new(NULL);
  guint n = failures->len;

  g_string_printf(text,
                  g_dngettext(GETTEXT_PACKAGE,
                              "%u query could not be used:", "%u queries could not be used:", n),
                  n);
  for (guint i = 0; i < MIN(n, LISTED_FAILURES); i++)
    g_string_append_printf(text, "\n%s", (char *)failures->pdata[i]);
  gtk_label_set_text(self->failures, text->str);
  gtk_widget_set_visible(GTK_WIDGET(self->failures), n > 0);
}

GtkWidget *
ost_scores_view_new(OstWorkspace *workspace, const OstEvaluation *evaluation)
{
  OstScoresView *self = g_object_new(OST_TYPE_SCORES_VIEW, NULL);

  self->evaluation = ost_evaluation_ref(evaluation);
  fill_choices(self);
  describe_protocol(self);
  show_failures(self);
  self->worst = OST_WORST_LIST(ost_worst_list_new(workspace));
  adw_preferences_group_add(self->worst_group, GTK_WIDGET(self->worst));
  show_selection(self);
  return GTK_WIDGET(self);
}

static void
ost_scores_view_dispose(GObject *object)
{
  OST_SCORES_VIEW(object)->worst = NULL;
  G_OBJECT_CLASS(ost_scores_view_parent_class)->dispose(object);
}

static void
ost_scores_view_finalize(GObject *object)
{
  OstScoresView *self = OST_SCORES_VIEW(object);

  ost_evaluation_unref(self->evaluation);
  g_array_unref(self->labels);
  G_OBJECT_CLASS(ost_scores_view_parent_class)->finalize(object);
}

static void
ost_scores_view_class_init(OstScoresViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_scores_view_dispose;
  G_OBJECT_CLASS(class)->finalize = ost_scores_view_finalize;
  g_type_ensure(OST_TYPE_CONFUSION_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/ostrakon/Ostrakon/ui/evaluate/scores-view.ui");
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, kinds);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, classes);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, average);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, runs);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, table_group);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, worst_group);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, table);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, failures);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, curves);
  gtk_widget_class_bind_template_child(widget_class, OstScoresView, confusion);
  gtk_widget_class_bind_template_callback(widget_class, show_selection);
  gtk_widget_class_bind_template_callback(widget_class, pick_class);
  for (guint i = 0; i < G_N_ELEMENTS(exports); i++)
    gtk_widget_class_install_action(widget_class, exports[i].action, NULL, choose_export);
}

static void
ost_scores_view_init(OstScoresView *self)
{
  static const OstJobType exporting = {run_export, finish_export, free_export};

  gtk_widget_init_template(GTK_WIDGET(self));
  self->exporter = ost_worker_new(self, &exporting);
  self->labels = g_array_new(FALSE, FALSE, sizeof(guint));
  gtk_drawing_area_set_draw_func(self->curves, draw_curves, self, NULL);
}
