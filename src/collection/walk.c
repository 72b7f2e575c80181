/* Real folders are searched before linked ones, so that a folder that can be reached in two ways
 * is known by its own name. */
#include "collection/walk.h"

#include "base/error.h"
#include "base/i18n.h"
#include "collection/reading.h"
#include "formats/formats.h"

#include <dirent.h>
#include <errno.h>

typedef struct {
  const char *folder;
  OstListing *listing;
  GHashTable *visited; /* the absolute paths of folders */
  GQueue real, linked; /* the relative paths of folders that are still to be searched */
} Walk;

static void
free_skipped(gpointer data)
{
  OstSkipped *skipped = data;

  g_free(skipped->path);
  g_free(skipped->reason);
  g_free(skipped);
}

GPtrArray *
ost_skipped_list_new(void)
{
  return g_ptr_array_new_with_free_func(free_skipped);
}

void
ost_skipped_add(GPtrArray *list, const char *path, const char *reason)
{
  OstSkipped skipped = {g_strdup(path), g_utf8_make_valid(reason, -1)};
  guint at = list->len;

  while (at > 0 && strcmp(((OstSkipped *)list->pdata[at - 1])->path, path) > 0)
    at--;
  g_ptr_array_insert(list, (int)at, g_memdup2(&skipped, sizeof skipped));
}

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp(*(char *const *)a, *(char *const *)b);
}

static int
compare_vessels(gconstpointer a, gconstpointer b)
{
  return strcmp((*(OstVessel *const *)a)->relative, (*(OstVessel *const *)b)->relative);
}

static int
is_visible(const struct dirent *entry)
{
  return entry->d_name[0] != '.';
}

static int
compare_entries(const struct dirent **a, const struct dirent **b)
{
  return strcmp((*a)->d_name, (*b)->d_name);
}

static void
visit_entry(Walk *walk, const char *parent, const char *parent_place, const char *name)
{
  g_autofree char *relative = g_build_filename(parent, name, NULL);
  g_autofree char *path = g_build_filename(walk->folder, relative, NULL);
  struct stat status;
  gboolean exists = stat(path, &status) == 0;

  if (exists && S_ISDIR(status.st_mode)) {
    g_queue_push_tail(g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? &walk->linked : &walk->real,
                      g_steal_pointer(&relative));
  } else if (exists && !S_ISREG(status.st_mode)) {
    return; /* a pipe or a device would never end */
  } else if (g_str_has_suffix(name, ".cla")) {
    g_ptr_array_add(walk->listing->cla, g_steal_pointer(&path));
  } else if (ost_file_is_model(path)) {
    g_autofree char *place = g_build_filename(parent_place, name, NULL);

    /* A broken link is listed too: reading it gives the reason to report. */
    g_ptr_array_add(walk->listing->vessels,
                    ost_vessel_new(path, relative, place, exists ? &status : NULL));
  }
}

static gboolean
visit_folder(Walk *walk, const char *relative, GError **error)
{
  g_autofree char *path = g_build_filename(walk->folder, relative, NULL);
  g_autofree char *place = realpath(path, NULL);
  struct dirent **entries = NULL;
  int n = place ? scandir(path, &entries, is_visible, compare_entries) : -1;

  if (n < 0) {
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(path);

    return ost_fail(error, OST_ERROR_BAD_INPUT, _("Cannot open the folder “%s”: %s"), shown, cause);
  }
  if (!*relative) {
    walk->listing->place = g_strdup(place);
    for (char *above = g_path_get_dirname(place); g_hash_table_add(walk->visited, above);)
      above = g_path_get_dirname(above);
  }
  gboolean is_new = g_hash_table_add(walk->visited, g_strdup(place)) || !*relative;

  for (int i = 0; i < n; i++) {
    if (is_new)
      visit_entry(walk, relative, place, entries[i]->d_name);
    free(entries[i]);
  }
  free(entries);
  if (is_new)
    g_ptr_array_add(walk->listing->folders, g_steal_pointer(&path));
  return TRUE;
}

static gboolean
visit_all(Walk *walk, const OstProgress *progress, GError **error)
{
  if (!visit_folder(walk, "", error))
    return FALSE;
  while (walk->listing->vessels->len <= OST_MAX_FILES) {
    g_autofree char *relative = g_queue_pop_head(&walk->real) ?: g_queue_pop_head(&walk->linked);
    g_autoptr(GError) failure = NULL;

    if (ost_progress_cancelled(progress, error))
      return FALSE;
    if (!relative)
      return TRUE;
    if (!visit_folder(walk, relative, &failure)) {
      g_autofree char *path = g_build_filename(walk->folder, relative, NULL);

      ost_skipped_add(walk->listing->skipped, path, failure->message);
    }
  }
  g_autofree char *shown = g_filename_display_name(walk->folder);

  return ost_fail(error, OST_ERROR_LIMIT, _("“%s” holds more models than the limit of %d"), shown,
                  OST_MAX_FILES);
}

OstListing *
ost_listing_new(const char *folder, const OstProgress *progress, GError **error)
{
  g_autoptr(OstListing) listing = g_new0(OstListing, 1);
  g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Walk walk = {folder, listing, visited};

  listing->vessels = g_ptr_array_new_with_free_func((GDestroyNotify)ost_vessel_unref);
  listing->cla = g_ptr_array_new_with_free_func(g_free);
  listing->folders = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  listing->skipped = ost_skipped_list_new();
  gboolean done = visit_all(&walk, progress, error);

  g_queue_clear_full(&walk.real, g_free);
  g_queue_clear_full(&walk.linked, g_free);
  g_ptr_array_sort(listing->vessels, compare_vessels);
  g_ptr_array_sort(listing->cla, compare_paths);
  return done ? g_steal_pointer(&listing) : NULL;
}

void
ost_listing_free(OstListing *listing)
{
  g_ptr_array_unref(listing->vessels);
  g_ptr_array_unref(listing->cla);
  g_ptr_array_unref(listing->folders);
  g_ptr_array_unref(listing->skipped);
  g_free(listing->place);
  g_free(listing);
}
