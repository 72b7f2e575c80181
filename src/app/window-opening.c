/* Every way to open something: choosers, drops, arguments, recent collections and the samples. */
#include "app/window-private.h"

#include "app/depth-dialog.h"
#include "app/dialogs.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "collection/samples.h"

/* As many as fit on the first page of a small window. */
#define RECENT_ROWS 3

typedef struct {
  char *path;
  OstReadOptions options;
  char *project; /* for as long as the workspace has no records */
  OstRecords *records;
  OstVessel *fragment;
} Reading;

static void
read_fragment(gpointer data, const OstProgress *progress, GError **error)
{
  Reading *job = data;

  if (!job->records)
    job->records = ost_records_open(*job->project ? job->project : NULL, NULL);
  if (job->options.pixel_size > 0)
    job->fragment = ost_vessel_open_image(job->path, job->options.pixel_size,
                                          job->options.depth_step, job->records, error);
  else
    job->fragment = ost_vessel_open(job->path, job->records, error);
}

static void
show_fragment(gpointer owner, gpointer data, const GError *error)
{
  OstWindow *self = owner;
  const Reading *job = data;
  g_autofree char *waiting = NULL;

  if (error) {
    ost_show_error(owner, _("The Fragment Could Not Be Opened"), error);
    return;
  }
  ost_workspace_set_fragment(self->workspace, job->fragment);
  gtk_widget_activate_action(owner, "win.page", "s", "match");
  waiting =
      g_strdup_printf(_("Open the collection in which to look for “%s”."), job->fragment->name);
  ost_status_page_set_text(self->welcome, waiting);
}

static void
free_reading(gpointer data)
{
  Reading *job = data;

  g_free(job->path);
  g_free(job->project);
  g_clear_pointer(&job->records, ost_records_unref);
  g_clear_pointer(&job->fragment, ost_vessel_unref);
  g_free(job);
}

static const OstJobType reading_type = {read_fragment, show_fragment, free_reading};

static void
open_fragment(GtkWidget *widget, const char *path, const OstReadOptions *options)
{
  OstWindow *self = OST_WINDOW(widget);
  OstRecords *records = ost_workspace_get_records(self->workspace);
  Reading *job = g_new(Reading, 1);

  *job = (Reading){g_strdup(path), *options, NULL, records ? ost_records_ref(records) : NULL};
  g_settings_get(ost_workspace_get_settings(self->workspace), "project", "^ay", &job->project);
  ost_worker_start(self->fragment_opener, job);
}

static void
show_reading(OstWindow *self)
{
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                  ost_worker_get_busy(self->fragment_opener) ? "progress" : NULL);
}

static void
use_catalogue(GtkWidget *widget, const char *path)
{
  ost_workspace_set_catalogue(OST_WINDOW(widget)->workspace, path);
}

void
ost_window_open(OstWindow *self, const char *path)
{
  g_autofree char *lower = g_ascii_strdown(path, -1);

  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    ost_workspace_open(self->workspace, path);
  else if (g_str_has_suffix(lower, ".csv") && ost_workspace_get_folder(self->workspace))
    use_catalogue(GTK_WIDGET(self), path);
  else if (g_str_has_suffix(lower, ".png"))
    ost_depth_dialog_present(GTK_WIDGET(self), ost_workspace_get_settings(self->workspace), path,
                             open_fragment);
  else
    open_fragment(GTK_WIDGET(self), path, &(OstReadOptions){});
}

void
ost_window_open_file(OstWindow *self, GFile *file)
{
  if (g_file_peek_path(file))
    ost_window_open(self, g_file_peek_path(file));
  else
    ost_toast(GTK_WIDGET(self), _("Only files on this computer or a mounted share can be opened"));
}

static void
open_chosen(GtkWidget *widget, const char *path)
{
  ost_window_open(OST_WINDOW(widget), path);
}

static void
open_path(GSimpleAction *action, GVariant *path, gpointer self)
{
  ost_window_open(self, g_variant_get_bytestring(path));
}

static void
open_recent(GSimpleAction *action, GVariant *path, gpointer self)
{
  ost_workspace_open(OST_WINDOW(self)->workspace, g_variant_get_bytestring(path));
}

static void
choose_collection(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_choose_file(self, OST_CHOOSE_FOLDER, _("Open a Collection"), NULL, NULL, open_chosen);
}

static void
choose_fragment(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr(GString) suffixes = g_string_new(NULL);

  for (const OstFormat *format = ost_formats; format->suffix; format++)
    g_string_append_printf(suffixes, " %s", format->suffix + 1);
  ost_choose_file(self, OST_CHOOSE_OPEN, _("Open a Fragment"), NULL, suffixes->str + 1,
                  open_chosen);
}

static void
choose_catalogue(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_choose_file(self, OST_CHOOSE_OPEN, _("Choose a Catalogue"), NULL, "csv tsv txt",
                  use_catalogue);
}

static void
open_samples(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_open_samples(OST_WINDOW(self)->workspace);
}

/* Each time the next one. */
static void
open_sample_sherd(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstWindow *self = data;
  g_autofree char *samples = ost_samples_get_folder();
  g_autofree char *folder = g_build_filename(samples, OST_SAMPLE_SHERDS, NULL);
  g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  g_autoptr(GDir) dir = g_dir_open(folder, 0, &error);
  const char *name;

  while (dir && (name = g_dir_read_name(dir)))
    if (ost_format_for_path(name))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  if (paths->len > 0)
    ost_window_open(self, paths->pdata[self->n_sample_sherds++ % paths->len]);
  ost_show_error(data, _("The Fragment Could Not Be Opened"), error);
}

static void
enable_actions(OstWindow *self)
{
  gboolean open = ost_workspace_get_collection(self->workspace) != NULL;

  g_object_set(g_action_map_lookup_action(G_ACTION_MAP(self), "choose-catalogue"), "enabled", open,
               NULL);
  g_object_set(g_action_map_lookup_action(G_ACTION_MAP(self), "open-sample-sherd"), "enabled",
               open && ost_workspace_has_samples(self->workspace), NULL);
}

static gboolean
receive_drop(OstWindow *self, const GValue *value)
{
  for (const GSList *file = g_value_get_boxed(value); file; file = file->next)
    ost_window_open_file(self, file->data);
  return TRUE;
}

static void
add_recent(OstWindow *self, const char *folder, gboolean with_row)
{
  g_autofree char *name = g_filename_display_basename(folder);
  g_autofree char *place = g_filename_display_name(folder);
  g_autoptr(GString) label = g_string_new(name);
  g_autoptr(GMenuItem) item = NULL;
  GtkWidget *row;

  g_string_replace(label, "_", "__", 0); /* not a mnemonic */
  item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target(item, "win.open-recent", "^ay", folder);
  g_menu_append_item(self->recent_menu, item);
  if (!with_row)
    return;
  row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, "title-lines",
                     1, "subtitle-lines", 1, "icon-name", "folder-symbolic", NULL);
  g_object_set(row, "title", name, "subtitle", place, "action-target",
               g_variant_new_bytestring(folder), "action-name", "win.open-recent", NULL);
  gtk_list_box_append(self->recent_list, row);
}

static void
list_recent(OstWindow *self)
{
  g_auto(GStrv) folders = ost_workspace_list_recent(self->workspace);
  GtkListBoxRow *row;

  g_menu_remove_all(self->recent_menu);
  while ((row = gtk_list_box_get_row_at_index(self->recent_list, 0)))
    gtk_list_box_remove(self->recent_list, GTK_WIDGET(row));
  for (guint i = 0; folders[i]; i++)
    add_recent(self, folders[i], i < RECENT_ROWS);
  gtk_widget_set_visible(self->recent_box, folders[0] != NULL);
}

void
ost_window_init_opening(OstWindow *self)
{
  static const GActionEntry actions[] = {
      {"open-collection", choose_collection},   {"open-fragment", choose_fragment},
      {"choose-catalogue", choose_catalogue},   {"open-samples", open_samples},
      {"open-sample-sherd", open_sample_sherd}, {"open-path", open_path, "ay"},
      {"open-recent", open_recent, "ay"},
  };
  GtkDropTarget *drop = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(receive_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->states), GTK_EVENT_CONTROLLER(drop));
  self->fragment_opener = ost_worker_new(self, &reading_type);
  ost_connect(self->fragment_opener, "notify::busy", show_reading, self);
  ost_connect(self->workspace, "collection-changed", enable_actions, self);
  ost_connect(ost_workspace_get_settings(self->workspace), "changed::recent", list_recent, self);
  enable_actions(self);
  list_recent(self);
}
