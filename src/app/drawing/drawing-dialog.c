/* Every change makes a new request, and the newest answer is shown. A stance that the user sets is
 * saved in the records at once, unless the piece is only a cut. */
#include "app/drawing/drawing-dialog.h"

#include "app/correction.h"
#include "app/dialogs.h"
#include "app/drawing/drawing-job.h"
#include "app/viewport/viewport.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/measure-text.h"
#include "mesh/survey.h"

#define OST_TYPE_DRAWING_DIALOG (ost_drawing_dialog_get_type())
G_DECLARE_FINAL_TYPE(OstDrawingDialog, ost_drawing_dialog, OST, DRAWING_DIALOG, AdwWindow)

struct _OstDrawingDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *spinner, *room, *section_right_row, *shaded_row, *complete_row;
  GtkStack *stack;
  GtkPicture *preview;
  AdwStatusPage *problem;
  OstViewport *viewport;
  GtkLabel *hint, *notes, *values[OST_N_QUANTITIES];
  GtkGrid *table;
  AdwComboRow *kind, *ratio;
  GtkSwitch *section_right, *shaded, *complete;

  OstWorkspace *workspace;
  GSettings *settings;
  OstWorker *previewer, *exporter;
  OstDrawingRequest request;
  OstMeasures *measures; /* of the last answer */
  gboolean picking, failed;
  OstVec3 points[3];
  guint n_points;
};

G_DEFINE_FINAL_TYPE(OstDrawingDialog, ost_drawing_dialog, ADW_TYPE_WINDOW)

static void
update(OstDrawingDialog *self)
{
  GtkWidget *widget = GTK_WIDGET(self);
  gboolean profile = self->request.kind == OST_FIGURE_PROFILE;

  gtk_stack_set_visible_child_name(self->stack, self->picking  ? "picking"
                                                : self->failed ? "problem"
                                                               : "paper");
  gtk_widget_action_set_enabled(widget, "drawing.export",
                                self->measures && !self->failed && !self->picking);
  gtk_widget_action_set_enabled(widget, "drawing.flip",
                                self->measures && !self->picking &&
                                    !(profile && self->request.complete));
  gtk_widget_action_set_enabled(widget, "drawing.pick",
                                self->measures && !self->picking &&
                                    !(profile && self->request.complete));
  gtk_widget_action_set_enabled(widget, "drawing.reset",
                                self->request.has_stance || self->request.flip);
  gtk_widget_set_sensitive(self->section_right_row, profile);
  gtk_widget_set_sensitive(self->shaded_row, profile);
  gtk_widget_set_sensitive(self->complete_row, profile);
  gtk_widget_set_sensitive(GTK_WIDGET(self->ratio),
                           !self->measures || self->measures->unit.metres > 0);
}

static OstDrawingJob *
make_job(OstDrawingDialog *self, const char *path)
{
  OstDrawingJob *job = g_new(OstDrawingJob, 1);
  int factor = gtk_widget_get_scale_factor(self->room);

  self->request.kind = adw_combo_row_get_selected(self->kind);
  self->request.ratio = adw_combo_row_get_selected(self->ratio);
  self->request.section_right = gtk_switch_get_active(self->section_right);
  self->request.shaded = gtk_switch_get_active(self->shaded);
  self->request.complete = gtk_switch_get_active(self->complete);
  *job = (OstDrawingJob){ost_drawing_request_copy(&self->request), g_strdup(path),
                         factor * MAX(gtk_widget_get_width(self->room), 1),
                         factor * MAX(gtk_widget_get_height(self->room), 1)};
  return job;
}

static void
redraw(OstDrawingDialog *self)
{
  ost_worker_start(self->previewer, make_job(self, NULL));
  update(self);
}

static void
resize(OstDrawingDialog *self)
{
  ost_worker_follow(self->previewer, make_job(self, NULL));
}

static void
show_measures(OstDrawingDialog *self)
{
  g_autofree char *notes = ost_measures_notes(self->measures);

  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    g_autofree char *value = ost_quantity_format(self->measures, i);

    gtk_label_set_text(self->values[i], value ? value : "–");
  }
  gtk_label_set_text(self->notes, notes);
  gtk_widget_set_visible(GTK_WIDGET(self->notes), *notes != '\0');
}

static void
show_answer(gpointer owner, gpointer data, const GError *error)
{
  OstDrawingDialog *self = owner;
  OstDrawingJob *job = data;

  if (job->measures) {
    ost_drawing_request_clear(&self->request);
    self->request = ost_drawing_request_copy(&job->request);
    ost_measures_free(self->measures);
    self->measures = g_steal_pointer(&job->measures);
    show_measures(self);
  }
  self->failed = error != NULL;
  ost_status_page_set_text(self->problem, error ? error->message : NULL);
  gtk_picture_set_paintable(self->preview, GDK_PAINTABLE(job->preview));
  update(self);
}

/* NULL leaves the stance to be found. */
static void
set_stance(OstDrawingDialog *self, const OstPose *stance)
{
  GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(self));
  OstDrawingRequest *request = &self->request;

  if (!request->is_piece && (stance || request->has_stance))
    ost_correct(GTK_WIDGET(window), self->workspace,
                &(OstCorrection){OST_CORRECT_STANCE, request->subject,
                                 .stance = stance ? *stance : (OstPose){.scale = 0}});
  request->has_stance = stance != NULL;
  request->stance = stance ? *stance : OST_POSE_IDENTITY;
  request->flip = self->picking = FALSE;
  redraw(self);
}

/* Turning over a piece that has no axis does not give it one. */
static void
flip(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstDrawingDialog *self = OST_DRAWING_DIALOG(widget);
  OstPose flipped =
      ost_stance_flip(self->request.has_stance ? &self->request.stance : &self->measures->stance);

  if (self->measures->has_axis) {
    set_stance(self, &flipped);
  } else {
    self->request.flip = !self->request.flip;
    redraw(self);
  }
}

static void
reset(GtkWidget *widget, const char *name, GVariant *unused)
{
  set_stance(OST_DRAWING_DIALOG(widget), NULL);
}

static void
show_points(OstDrawingDialog *self, const OstPose *stance)
{
  const char *const hints[] = {_("Click the top of the rim at one end. Drag to turn the piece."),
                               _("Now click the rim in the middle."),
                               _("Now click the rim at its other end.")};
  OstVec3 places[3];
  OstMark marks[3] = {};

  for (guint i = 0; i < self->n_points; i++) {
    places[i] = ost_pose_apply(stance, self->points[i]);
    marks[i] = (OstMark){&places[i], 1, OST_COLOUR_PIECE};
  }
  ost_viewport_set_marks(self->viewport, marks, self->n_points);
  gtk_label_set_text(self->hint, hints[self->n_points % G_N_ELEMENTS(hints)]);
}

static void
start_picking(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstDrawingDialog *self = OST_DRAWING_DIALOG(widget);

  self->picking = TRUE;
  self->n_points = 0;
  ost_viewport_set_unit(self->viewport, self->measures->unit);
  ost_viewport_set_layers(
      self->viewport, &(OstLayer){self->request.mesh, &self->measures->stance, OST_LOOK_CLAY}, 1);
  ost_viewport_frame(self->viewport, &(OstVec3){0, -0.8F, 0.6F});
  show_points(self, &self->measures->stance);
  update(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void
pick(OstDrawingDialog *self, const OstPick *place)
{
  g_autoptr(GError) error = NULL;
  OstPose stance;

  if (!self->picking)
    return;
  self->points[self->n_points] = place->local;
  self->n_points = (self->n_points + 1) % G_N_ELEMENTS(self->points);
  show_points(self, &self->measures->stance);
  if (self->n_points > 0)
    return;
  if (ost_stance_from_rim(self->request.mesh, self->points, &stance, &error))
    set_stance(self, &stance);
  else
    ost_toast(GTK_WIDGET(self->stack), "%s", error->message);
}

static void
escape(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstDrawingDialog *self = OST_DRAWING_DIALOG(widget);

  if (self->picking) {
    self->picking = FALSE;
    update(self);
  } else {
    gtk_window_close(GTK_WINDOW(self));
  }
}

static void
report_export(gpointer owner, gpointer job, const GError *error)
{
  ost_report_saving(GTK_WIDGET(OST_DRAWING_DIALOG(owner)->stack), ((OstDrawingJob *)job)->path,
                    error);
}

static void
export_to(GtkWidget *widget, const char *path)
{
  OstDrawingDialog *self = OST_DRAWING_DIALOG(widget);

  ost_worker_follow(self->exporter, make_job(self, path));
}

static void
choose_export(GtkWidget *widget, const char *action, GVariant *unused)
{
  const OstDrawingRequest *request = &OST_DRAWING_DIALOG(widget)->request;
  /* Translators: names proposed for files. %s is the name of a vessel or a sherd. */
  g_autofree char *name = g_strdup_printf(request->kind == OST_FIGURE_PROFILE ? _("%s drawing.svg")
                                                                              : _("%s rollout.png"),
                                          request->subject->name);

  ost_choose_file(widget, OST_CHOOSE_SAVE, _("Export as SVG, PDF or PNG"), name, "svg pdf png",
                  export_to);
}

static void
ost_drawing_dialog_finalize(GObject *object)
{
  OstDrawingDialog *self = OST_DRAWING_DIALOG(object);

  ost_drawing_request_clear(&self->request);
  ost_measures_free(self->measures);
  g_object_unref(self->settings);
  g_object_unref(self->workspace);
  G_OBJECT_CLASS(ost_drawing_dialog_parent_class)->finalize(object);
}

static void
ost_drawing_dialog_class_init(OstDrawingDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = ost_drawing_dialog_finalize;
  g_type_ensure(OST_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/drawing-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, heading);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, spinner);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, room);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, section_right_row);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, shaded_row);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, complete_row);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, stack);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, problem);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, viewport);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, hint);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, notes);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, table);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, kind);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, ratio);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, section_right);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, shaded);
  gtk_widget_class_bind_template_child(widget_class, OstDrawingDialog, complete);
  gtk_widget_class_bind_template_callback(widget_class, resize);
  gtk_widget_class_bind_template_callback(widget_class, pick);
  gtk_widget_class_install_action(widget_class, "drawing.flip", NULL, flip);
  gtk_widget_class_install_action(widget_class, "drawing.reset", NULL, reset);
  gtk_widget_class_install_action(widget_class, "drawing.pick", NULL, start_picking);
  gtk_widget_class_install_action(widget_class, "drawing.escape", NULL, escape);
  gtk_widget_class_install_action(widget_class, "drawing.export", NULL, choose_export);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "drawing.escape", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "drawing.export",
                                      NULL);
}

static void
ost_drawing_dialog_init(OstDrawingDialog *self)
{
  static const OstJobType preview = {ost_drawing_job_run, show_answer, ost_drawing_job_free};
  static const OstJobType export = {ost_drawing_job_run, report_export, ost_drawing_job_free};

  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    gtk_grid_attach(self->table,
                    g_object_new(GTK_TYPE_LABEL, "label", ost_quantity_name(i), "xalign", 0.0,
                                 "wrap", TRUE, "hexpand", TRUE, NULL),
                    0, i, 1, 1);
    self->values[i] =
        g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "name", ost_quantity_key(i), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->values[i]), "numeric");
    gtk_grid_attach(self->table, GTK_WIDGET(self->values[i]), 1, i, 1, 1);
  }
  ost_widget_name_by_tooltips(GTK_WIDGET(self));
  self->previewer = ost_worker_new(self, &preview);
  self->exporter = ost_worker_new(self, &export);
  g_object_bind_property(self->previewer, "busy", self->spinner, "spinning", G_BINDING_DEFAULT);
  self->settings = g_settings_new(OST_APP_ID ".drawing");
  g_settings_bind(self->settings, "ratio", self->ratio, "selected", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(self->settings, "section-right", self->section_right, "active",
                  G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(self->settings, "shaded", self->shaded, "active", G_SETTINGS_BIND_DEFAULT);
}

void
ost_drawing_dialog_present(GtkWidget *parent, OstWorkspace *workspace, const OstVessel *subject,
                           const OstMesh *piece, const OstHit *hit)
{
  OstDrawingDialog *self =
      g_object_new(OST_TYPE_DRAWING_DIALOG, "transient-for", gtk_widget_get_root(parent), NULL);
  gpointer controls[] = {self->kind, self->ratio, self->section_right, self->shaded,
                         self->complete};
  gboolean seated = hit && hit->match.seated;
  g_autofree char *match = g_markup_escape_text(seated ? hit->vessel->name : "", -1);

  self->workspace = g_object_ref(workspace);
  self->request = ost_drawing_request_copy(&(OstDrawingRequest){
      (OstVessel *)subject, (OstMesh *)piece, piece ? NULL : ost_workspace_get_records(workspace),
      piece != NULL, seated ? *hit : (OstHit){}});
  adw_window_title_set_subtitle(self->heading, subject->name);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->complete_row), match);
  gtk_widget_set_visible(self->complete_row, seated);
  for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
    ost_connect(controls[i], GTK_IS_SWITCH(controls[i]) ? "notify::active" : "notify::selected",
                redraw, self);
  update(self);
  gtk_window_present(GTK_WINDOW(self));
}
