#include "app/activity-bar.h"

#include "app/widgets.h"
#include "base/i18n.h"

/* Work that is over sooner than this is not worth a bar that comes and goes. */
#define PATIENCE_US (400 * G_TIME_SPAN_MILLISECOND)

struct _OstActivityBar {
  AdwBin parent;
  GtkWidget *revealer, *label, *progress, *stop, *resume;
  gint64 busy_since; /* 0 when idle */
};

G_DEFINE_FINAL_TYPE(OstActivityBar, ost_activity_bar, ADW_TYPE_BIN)

static void
update(OstActivityBar *self, OstWorkspace *workspace)
{
  OstWorker *worker = ost_workspace_get_activity(workspace);
  gboolean stopped = ost_workspace_is_stopped(workspace) && ost_workspace_get_collection(workspace);
  gint64 now = g_get_monotonic_time();
  g_autofree char *stage = NULL;
  double fraction = 0;

  if (!worker || !self->busy_since)
    self->busy_since = worker ? now : 0;
  gtk_revealer_set_reveal_child(
      GTK_REVEALER(self->revealer),
      stopped || (worker && (now - self->busy_since > PATIENCE_US ||
                             gtk_revealer_get_reveal_child(GTK_REVEALER(self->revealer)))));
  if (worker)
    g_object_get(worker, "stage", &stage, "fraction", &fraction, NULL);
  else if (stopped)
    stage = g_strdup(_("Indexing was stopped."));
  else
    return;
  if (*stage)
    gtk_label_set_label(GTK_LABEL(self->label), stage);
  gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), fraction);
  gtk_widget_set_visible(self->progress, worker != NULL);
  gtk_widget_set_visible(self->stop, worker != NULL);
  gtk_widget_set_visible(self->resume, worker == NULL);
}

void
ost_activity_bar_follow(OstActivityBar *self, OstWorkspace *workspace)
{
  ost_connect(workspace, "activity-changed", update, self);
}

static void
ost_activity_bar_class_init(OstActivityBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/activity-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, OstActivityBar, revealer);
  gtk_widget_class_bind_template_child(widget_class, OstActivityBar, label);
  gtk_widget_class_bind_template_child(widget_class, OstActivityBar, progress);
  gtk_widget_class_bind_template_child(widget_class, OstActivityBar, stop);
  gtk_widget_class_bind_template_child(widget_class, OstActivityBar, resume);
}

static void
ost_activity_bar_init(OstActivityBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
