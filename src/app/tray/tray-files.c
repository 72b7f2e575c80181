/* What the page writes and reads on request: exports, project files, and the tray's unit. */
#include "app/tray/tray-private.h"

#include "figures/report.h"
#include "mesh/units.h"

#define PROJECT_SUFFIX "ostrakon"

static gboolean
export_table(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  return ost_tray_export_table(task->tray, task->path, progress, error);
}

static gboolean
export_report(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  g_autoptr(GSettings) drawing = g_settings_new(OST_APP_ID ".drawing");

  return ost_report_write(task->tray, task->path, g_settings_get_boolean(drawing, "section-right"),
                          progress, error);
}

static gboolean
export_seated(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  guint position = 0;
  OstHit hit;

  g_ptr_array_find(task->tray->sherds->vessels, task->sherd, &position);
  return ost_tray_get_hit(task->tray, position, task->vessel, &hit, error) &&
         ost_export_seated(task->sherd, &hit, task->path, error);
}

static gboolean
back_up(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  return ost_records_export(task->records, task->path, error);
}

static gboolean
open_project(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  g_clear_pointer(&task->records, ost_records_unref);
  task->records = ost_records_open(task->path, error);
  return task->records != NULL;
}

static gboolean
save_project_as(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  return back_up(task, progress, error) && open_project(task, progress, error);
}

static void
use_project(OstTrayPage *self, OstTrayTask *task)
{
  g_autofree char *shown = g_filename_display_basename(ost_records_get_path(task->records));

  ost_workspace_set_records(self->workspace, task->records);
  ost_toast(GTK_WIDGET(self), _("Records are now kept in “%s”"), shown);
}

static gboolean
import_project(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  guint n;

  if (!ost_records_import(task->records, task->path, &n, error))
    return FALSE;
  task->notice = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u decision was added", "%u decisions were added", n), n);
  task->reload = TRUE;
  return TRUE;
}

static void
announce_saved(OstTrayPage *self, OstTrayTask *task)
{
  ost_report_saving(GTK_WIDGET(self), task->path, NULL);
}

/* The actions that ask for a file. */
static const struct {
  const char *action, *title, *suffix;
  OstChoice choice;
  gboolean (*run)(OstTrayTask *task, const OstProgress *progress, GError **error);
  void (*done)(OstTrayPage *self, OstTrayTask *task);
} requests[] = {
    {"export-csv", N_("Export the Table"), "csv", OST_CHOOSE_SAVE, export_table, announce_saved},
    {"export-json", N_("Export the Table"), "json", OST_CHOOSE_SAVE, export_table, announce_saved},
    {"export-report", N_("Export the Report"), "pdf", OST_CHOOSE_SAVE, export_report,
     announce_saved},
    {"export-seated", N_("Export the Seated Sherd"), "ply", OST_CHOOSE_SAVE, export_seated,
     announce_saved},
    {"back-up", N_("Back Up the Project"), PROJECT_SUFFIX, OST_CHOOSE_SAVE, back_up,
     announce_saved},
    {"save-project", N_("Save the Project As"), PROJECT_SUFFIX, OST_CHOOSE_SAVE, save_project_as,
     use_project},
    {"open-project", N_("Open a Project"), PROJECT_SUFFIX, OST_CHOOSE_OPEN, open_project,
     use_project},
    {"import", N_("Import Records"), PROJECT_SUFFIX, OST_CHOOSE_OPEN, import_project},
};

static void
on_file_chosen(GtkWidget *widget, const char *path)
{
  OstTrayPage *self = OST_TRAY_PAGE(widget);
  guint i = self->request;
  const char *heading = requests[i].choice == OST_CHOOSE_SAVE ? _("The File Could Not Be Saved")
                                                              : _("The Project Was Not Opened");

  /* The folder or the index may have changed while the chooser was open. */
  if (!g_action_group_get_action_enabled(G_ACTION_GROUP(self->actions), requests[i].action)) {
    ost_toast(widget, _("The tray changed meanwhile; try again"));
    return;
  }
  OstTrayTask *task = ost_tray_task_new(self, requests[i].run, heading);

  task->path = g_strdup(path);
  task->done = requests[i].done;
  ost_tray_page_export(self, task);
}

static void
choose_file(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstTrayPage *self = data;
  guint i = 0;

  while (!g_str_equal(requests[i].action, g_action_get_name(G_ACTION(action))))
    i++;
  g_autofree char *stem = requests[i].run == export_seated
                              ? g_strdup_printf(_("%s on %s"), ost_tray_page_get_sherd(self)->name,
                                                ost_tray_page_get_vessel(self)->name)
                          : self->sherds ? g_filename_display_basename(self->folder)
                                         : g_strdup(_("Records"));
  g_autofree char *name = g_strconcat(stem, ".", requests[i].suffix, NULL);

  self->request = i;
  ost_choose_file(data, requests[i].choice, _(requests[i].title),
                  requests[i].choice == OST_CHOOSE_SAVE ? name : NULL, requests[i].suffix,
                  on_file_chosen);
}

static void
open_usual_project(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OstTrayTask *task = ost_tray_task_new(self, open_project, _("The Project Was Not Opened"));

  task->done = use_project;
  ost_tray_page_export(self, task);
}

static gboolean
write_unit(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  OstUnit unit = {};

  task->reload = TRUE;
  return (!*task->text || ost_unit_parse(task->text, &unit, error)) &&
         ost_records_set_collection_unit(task->records, task->sherds, unit, error);
}

static void
set_unit(GSimpleAction *action, GVariant *symbol, gpointer self)
{
  OstTrayTask *task = ost_tray_task_new(self, write_unit, _("The Records Were Not Changed"));

  task->text = g_variant_dup_string(symbol, NULL);
  ost_tray_page_edit(self, task);
}

void
ost_tray_page_init_files(OstTrayPage *self)
{
  static const GActionEntry actions[] = {{"usual-project", open_usual_project},
                                         {"unit", set_unit, "s", "''"}};
  GActionMap *map = G_ACTION_MAP(self->actions);

  g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
  for (guint i = 0; i < G_N_ELEMENTS(requests); i++)
    g_action_map_add_action_entries(map, &(GActionEntry){requests[i].action, choose_file}, 1, self);
  for (const OstUnitName *unit = ost_unit_names; unit->symbol; unit++) {
    g_autofree char *action = g_strconcat("tray.unit::", unit->symbol, NULL);

    g_menu_append(self->unit_menu, _(unit->name), action);
  }
}
