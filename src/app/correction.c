#include "app/correction.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "collection/records.h"

typedef struct {
  OstCorrection correction;
  OstVessel *vessel;
  char *class_name;
  OstWorkspace *workspace;
  OstRecords *records;
  OstCollection *collection;
  OstChange *undone;
} Job;

static void
free_job(gpointer data)
{
  Job *job = data;

  g_clear_pointer(&job->vessel, ost_vessel_unref);
  g_clear_pointer(&job->undone, ost_change_free);
  g_free(job->class_name);
  ost_records_unref(job->records);
  ost_collection_unref(job->collection);
  g_free(job);
}

static void
write_correction(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const OstCorrection *c = &job->correction;
  GError *error = NULL;

  switch (c->kind) {
  case OST_CORRECT_CLASS:
    ost_records_set_class(job->records, job->vessel, job->class_name, &error);
    break;
  case OST_CORRECT_UNIT:
    ost_records_set_unit(job->records, job->vessel, c->unit, &error);
    break;
  case OST_CORRECT_ALL_UNITS:
    ost_records_set_collection_unit(job->records, job->collection, c->unit, &error);
    break;
  case OST_CORRECT_STANCE:
    ost_records_set_stance(job->records, job->vessel, c->stance.scale > 0 ? &c->stance : NULL,
                           &error);
    break;
  case OST_CORRECT_UNDO:
    job->undone = ost_records_undo(job->records, &error);
    break;
  }
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

static void
undo(GtkWidget *widget, AdwToast *toast)
{
  ost_correct(widget, g_object_get_data(G_OBJECT(toast), "workspace"),
              &(OstCorrection){OST_CORRECT_UNDO});
}

/* Only the last correction can be undone, so only its toast may show. */
static void
offer_undo(GtkWidget *widget, OstWorkspace *workspace, const char *message)
{
  static AdwToast *last;

  if (last)
    adw_toast_dismiss(last);
  g_set_weak_pointer(&last, ost_toast(widget, "%s", message));
  g_object_set_data(G_OBJECT(last), "workspace", workspace);
  adw_toast_set_button_label(last, _("_Undo"));
  ost_connect(last, "button-clicked", undo, widget);
}

static void
finish_correction(GObject *source, GAsyncResult *result, gpointer data)
{
  static const char *const messages[] = {
      [OST_CORRECT_CLASS] = N_("Class changed"),
      [OST_CORRECT_UNIT] = N_("Unit changed"),
      [OST_CORRECT_ALL_UNITS] = N_("The collection’s unit changed"),
      [OST_CORRECT_STANCE] = N_("Stance changed"),
  };
  g_autoptr(GtkApplication) application = data;
  Job *job = g_task_get_task_data(G_TASK(result));
  GtkWidget *widget = GTK_WIDGET(source);
  g_autoptr(GError) error = NULL;

  g_application_release(G_APPLICATION(application));
  if (!gtk_widget_get_realized(widget))
    return;
  if (!g_task_propagate_boolean(G_TASK(result), &error)) {
    ost_show_error(widget, _("The Correction Could Not Be Saved"), error);
    return;
  }
  ost_workspace_reload(job->workspace);
  if (job->undone)
    ost_toast(widget, "%s", job->undone->sentence);
  else
    offer_undo(widget, job->workspace, _(messages[job->correction.kind]));
}

void
ost_correct(GtkWidget *widget, OstWorkspace *workspace, const OstCorrection *correction)
{
  OstRecords *records = ost_workspace_get_records(workspace);
  OstCollection *collection = ost_workspace_get_collection(workspace);
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(gtk_widget_get_root(widget)));

  if (!records || !collection)
    return;

  g_autoptr(GTask) task = g_task_new(widget, NULL, finish_correction, g_object_ref(application));
  Job job = {*correction,
             correction->vessel ? ost_vessel_ref(correction->vessel) : NULL,
             g_strdup(correction->class_name),
             workspace,
             ost_records_ref(records),
             ost_collection_ref(collection)};

  /* Closing the window now must not lose it. */
  g_application_hold(G_APPLICATION(application));
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_job);
  g_task_run_in_thread(task, write_correction);
}
