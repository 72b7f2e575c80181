/* The dialog in which the user says which file a lost one has become. */
#include "app/tray/tray-private.h"

#define DIALOG_WIDTH 560
#define DIALOG_HEIGHT 440

static gboolean
relink(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  g_autoptr(OstVessel) found = ost_vessel_open(task->path, NULL, error);

  if (!found || !ost_records_relink(task->records, task->text, found, error))
    return FALSE;
  task->notice = g_strdup_printf(_("The records now belong to “%s”"), found->name);
  task->reload = TRUE;
  return TRUE;
}

static void
on_located(GtkWidget *button, const char *path)
{
  OstTrayPage *self = g_object_get_data(G_OBJECT(button), "page");
  OstTrayTask *task = ost_tray_task_new(self, relink, _("The Records Were Not Changed"));

  task->text = g_strdup(g_object_get_data(G_OBJECT(button), "place"));
  task->path = g_strdup(path);
  ost_tray_page_edit(self, task);
  gtk_button_set_label(GTK_BUTTON(button), _("Located"));
  gtk_widget_set_sensitive(button, FALSE);
}

static void
locate(GtkWidget *button)
{
  ost_choose_file(button, OST_CHOOSE_OPEN, _("Locate the File"), NULL, NULL, on_located);
}

static GtkWidget *
make_row(OstTrayPage *self, const char *place)
{
  g_autofree char *name = g_filename_display_basename(place);
  g_autofree char *folder = g_path_get_dirname(place);
  g_autofree char *shown = g_filename_display_name(folder);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Locate…"), "valign", GTK_ALIGN_CENTER, NULL);

  g_object_set(row, "title", name, "subtitle", shown, "activatable-widget", button, NULL);
  g_object_set_data(G_OBJECT(button), "page", self);
  g_object_set_data_full(G_OBJECT(button), "place", g_strdup(place), g_free);
  g_signal_connect(button, "clicked", G_CALLBACK(locate), NULL);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
  return row;
}

static gboolean
list_lost(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  task->places = ost_records_list_lost(task->records, error);
  return task->places != NULL;
}

static void
show_lost(OstTrayPage *self, OstTrayTask *task)
{
  if (!task->places[0]) {
    ost_toast(GTK_WIDGET(self), _("Every file that has records is in its place"));
    return;
  }
  AdwPreferencesWindow *dialog =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Lost Files"), "transient-for",
                   gtk_widget_get_root(GTK_WIDGET(self)), "modal", TRUE, "destroy-with-parent",
                   TRUE, "search-enabled", FALSE, "default-width", DIALOG_WIDTH, "default-height",
                   DIALOG_HEIGHT, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = ADW_PREFERENCES_GROUP(adw_preferences_group_new());

  adw_preferences_group_set_description(
      group, _("These files have records, but are not where they were. A file that was only moved "
               "or renamed is found again when you open its folder. Locate one that has also been "
               "exported anew."));
  for (GStrv place = task->places; *place; place++)
    adw_preferences_group_add(group, make_row(self, *place));
  adw_preferences_page_add(page, group);
  adw_preferences_window_add(dialog, page);
  gtk_window_present(GTK_WINDOW(dialog));
}

void
ost_tray_page_show_lost(OstTrayPage *self)
{
  OstTrayTask *task = ost_tray_task_new(self, list_lost, _("The Records Were Not Read"));

  task->done = show_lost;
  ost_tray_page_edit(self, task);
}
