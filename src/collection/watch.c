#include "collection/watch.h"

#include "formats/formats.h"

/* A copy of many files, or of a big one, is reported once, when it has paused for this long. */
#define QUIET_MILLISECONDS 1000

struct OstWatch {
  GPtrArray *monitors;
  guint timer;
  void (*changed)(gpointer data);
  gpointer data;
};

static void
on_quiet(gpointer data)
{
  OstWatch *watch = data;

  watch->timer = 0;
  watch->changed(watch->data);
}

static void
wait_for_quiet(OstWatch *watch)
{
  g_clear_handle_id(&watch->timer, g_source_remove);
  watch->timer = g_timeout_add_once(QUIET_MILLISECONDS, on_quiet, watch);
}

/* A project file or a report in the folder is written often, and is no part of the collection. */
static gboolean
matters(GFileMonitor *monitor, GFile *file)
{
  static const char *const others[] = {".csv", ".tsv", ".cla", ".bin", NULL};
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *suffix = g_ascii_strdown(strrchr(name, '.') ?: "", -1);

  if (g_file_equal(file, g_object_get_data(G_OBJECT(monitor), "watched")))
    return TRUE;
  return name[0] != '.' && (ost_format_for_path(name) || g_strv_contains(others, suffix) ||
                            g_file_test(g_file_peek_path(file), G_FILE_TEST_IS_DIR));
}

static void
on_event(GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, OstWatch *watch)
{
  if (matters(monitor, file))
    wait_for_quiet(watch);
}

static void
add_monitor(OstWatch *watch, const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  GFileMonitor *monitor = g_file_monitor(file, G_FILE_MONITOR_WATCH_MOUNTS, NULL, NULL);

  if (monitor) {
    g_object_set_data_full(G_OBJECT(monitor), "watched", g_steal_pointer(&file), g_object_unref);
    g_signal_connect(monitor, "changed", G_CALLBACK(on_event), watch);
    g_ptr_array_add(watch->monitors, monitor);
  }
}

static void
stop_monitor(gpointer monitor)
{
  g_file_monitor_cancel(monitor);
  g_object_unref(monitor);
}

OstWatch *
ost_watch_new(const OstCollection *collection, void (*changed)(gpointer data), gpointer data)
{
  OstWatch *watch = g_new(OstWatch, 1);

  *watch = (OstWatch){g_ptr_array_new_with_free_func(stop_monitor), 0, changed, data};
  for (guint i = 0; collection->folders[i]; i++)
    add_monitor(watch, collection->folders[i]);
  if (collection->catalogue)
    add_monitor(watch, collection->catalogue);
  if (collection->outdated)
    wait_for_quiet(watch);
  return watch;
}

void
ost_watch_free(OstWatch *watch)
{
  g_clear_handle_id(&watch->timer, g_source_remove);
  g_ptr_array_unref(watch->monitors);
  g_free(watch);
}
