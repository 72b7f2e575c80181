/* Opening the workspace's collection, and keeping it in step with the disk. */
#include "app/widgets.h"
#include "app/workspace-private.h"

#include "base/i18n.h"
#include "collection/samples.h"

/* As many as a menu holds at a glance. */
#define MOST_RECENT 8

typedef struct {
  char *folder, *catalogue;
  gboolean samples;
  char *project; /* to be opened first, if there are no records yet */
  OstRecords *records;
  GError *records_error;
  OstVessel *fragment; /* replaced by what the records now say of it */
  const OstMethod *method;
  OstParams params;
  GAsyncQueue *arrivals; /* NULL when the old vessels are shown meanwhile */
  OstCollection *collection;
} Opening;

static void
announce_vessel(OstVessel *vessel, gpointer arrivals)
{
  g_async_queue_push(arrivals, ost_vessel_ref(vessel));
}

static void
run_opening(gpointer data, const OstProgress *progress, GError **error)
{
  Opening *job = data;
  g_autofree char *samples = job->samples ? ost_samples_get_folder() : NULL;
  g_autoptr(OstVessel) fragment = g_steal_pointer(&job->fragment);
  OstOpenOptions options = {
      .catalogue = job->catalogue,
      .method = job->method,
      .params = &job->params,
      .found = job->arrivals ? announce_vessel : NULL,
      .found_data = job->arrivals,
  };

  if (!job->records)
    job->records = ost_records_open(*job->project ? job->project : NULL, &job->records_error);
  options.records = job->records;
  if (!samples || ost_samples_write(samples, progress, error))
    job->collection = ost_collection_open(job->folder, &options, progress, error);
  if (job->collection && job->catalogue && job->records)
    ost_records_set_catalogue(job->records, job->collection, job->catalogue, &job->records_error);
  if (fragment)
    job->fragment = ost_vessel_open(fragment->path, job->records, NULL);
}

static void
note_recent(OstWorkspace *self)
{
  g_auto(GStrv) earlier = ost_workspace_list_recent(self);
  const char *folders[MOST_RECENT + 1] = {self->folder};
  guint n = 1;

  for (char **folder = earlier; *folder && n < MOST_RECENT; folder++)
    if (!g_str_equal(*folder, self->folder))
      folders[n++] = *folder;
  g_settings_set(self->settings, "recent", "^aay", folders);
}

GStrv
ost_workspace_list_recent(OstWorkspace *self)
{
  GStrv folders;

  g_settings_get(self->settings, "recent", "^aay", &folders);
  return folders;
}

static void
forget_arrivals(OstWorkspace *self)
{
  g_clear_pointer(&self->arrivals, g_async_queue_unref);
  g_ptr_array_set_size(self->arrived, 0);
}

static void
reload_changed(gpointer self)
{
  ost_workspace_reload(self);
}

/* Makes `collection`, which may be NULL, the present one. */
static void
adopt(OstWorkspace *self, OstCollection *collection)
{
  g_autoptr(OstCollection) old = self->collection;

  self->collection = collection;
  g_clear_pointer(&self->watch, ost_watch_free);
  forget_arrivals(self);
  if (collection) {
    self->watch = ost_watch_new(collection, reload_changed, self);
    ost_vessel_items_update(self->vessels, collection->vessels);
  } else {
    g_list_store_remove_all(self->vessels);
    ost_workspace_set_results(self, NULL, NULL);
  }
  ost_workspace_renew_indexes(self);
  ost_workspace_renew_choices(self);
  g_signal_emit_by_name(self, "collection-changed");
  g_signal_emit_by_name(self, "index-changed");
}

static void
finish_opening(gpointer owner, gpointer data, const GError *error)
{
  OstWorkspace *self = owner;
  Opening *job = data;

  if (job->records && !self->records) {
    self->records = ost_records_ref(job->records);
    g_signal_emit_by_name(self, "records-changed");
  }
  if (job->records_error && (job->arrivals || job->catalogue))
    g_signal_emit_by_name(self, "notice", job->records_error->message);
  else if (job->records || error)
    g_clear_pointer(&self->catalogue, g_free); /* the records now have it, or it is of no use */
  if (error && job->catalogue && self->collection) {
    g_signal_emit_by_name(self, "notice", error->message);
    return;
  }
  if (error)
    self->failure = g_utf8_make_valid(error->message, -1);
  else if (job->arrivals && job->collection->vessels->len > 0)
    note_recent(self);
  if (job->fragment && ost_same_file(job->fragment, self->fragment))
    ost_workspace_set_fragment(self, job->fragment);
  adopt(self, g_steal_pointer(&job->collection));
}

static void
free_opening(gpointer data)
{
  Opening *job = data;

  g_free(job->folder);
  g_free(job->catalogue);
  g_free(job->project);
  g_clear_error(&job->records_error);
  g_clear_pointer(&job->fragment, ost_vessel_unref);
  g_clear_pointer(&job->records, ost_records_unref);
  g_clear_pointer(&job->arrivals, g_async_queue_unref);
  g_clear_pointer(&job->collection, ost_collection_unref);
  g_free(job);
}

static const OstJobType opening_type = {run_opening, finish_opening, free_opening, .yields = TRUE};

static int
compare_paths(gconstpointer a, gconstpointer b)
{
  return strcmp((*(OstVessel *const *)a)->path, (*(OstVessel *const *)b)->path);
}

static void
show_arrivals(OstWorkspace *self)
{
  guint before = self->arrived->len;
  OstVessel *vessel;

  while (self->arrivals && (vessel = g_async_queue_try_pop(self->arrivals)))
    g_ptr_array_add(self->arrived, vessel);
  if (self->arrived->len > before) {
    g_ptr_array_sort(self->arrived, compare_paths);
    ost_vessel_items_update(self->vessels, self->arrived);
  }
}

void
ost_workspace_reload(OstWorkspace *self)
{
  gboolean had_failed = self->failure != NULL;
  Opening *job;

  if (!self->folder)
    return;
  g_clear_pointer(&self->failure, g_free);
  forget_arrivals(self);
  if (!self->collection) {
    self->stopped = FALSE;
    self->arrivals = g_async_queue_new_full((GDestroyNotify)ost_vessel_unref);
  }
  job = g_new(Opening, 1);
  *job = (Opening){
      .folder = g_strdup(self->folder),
      .catalogue = g_strdup(self->catalogue),
      .samples = ost_workspace_has_samples(self) && !self->collection,
      .records = self->records ? ost_records_ref(self->records) : NULL,
      .fragment = self->fragment && !ost_workspace_look_up(self, self->fragment)
                      ? ost_vessel_ref(self->fragment)
                      : NULL,
      .method = self->method,
      .params = *ost_workspace_get_params(self, self->method),
      .arrivals = self->arrivals ? g_async_queue_ref(self->arrivals) : NULL,
  };
  g_settings_get(self->settings, "project", "^ay", &job->project);
  ost_worker_start(self->opener, job);
  if (had_failed) {
    g_signal_emit_by_name(self, "collection-changed");
    g_signal_emit_by_name(self, "index-changed");
  }
}

void
ost_workspace_open(OstWorkspace *self, const char *folder)
{
  g_autofree char *old = self->folder;

  self->folder = g_canonicalize_filename(folder, NULL);
  g_clear_pointer(&self->catalogue, g_free);
  g_clear_pointer(&self->failure, g_free);
  self->stopped = FALSE;
  adopt(self, NULL);
  ost_workspace_reload(self);
}

static char *
get_sample_collection(void)
{
  g_autofree char *samples = ost_samples_get_folder();

  return g_canonicalize_filename(OST_SAMPLE_VESSELS, samples);
}

void
ost_workspace_open_samples(OstWorkspace *self)
{
  g_autofree char *folder = get_sample_collection();

  ost_workspace_open(self, folder);
}

gboolean
ost_workspace_has_samples(OstWorkspace *self)
{
  g_autofree char *folder = get_sample_collection();

  return g_strcmp0(folder, self->folder) == 0;
}

void
ost_workspace_set_catalogue(OstWorkspace *self, const char *path)
{
  g_free(self->catalogue);
  self->catalogue = g_strdup(path);
  ost_workspace_reload(self);
}

const char *
ost_workspace_get_folder(OstWorkspace *self)
{
  return self->folder;
}

OstCollection *
ost_workspace_get_collection(OstWorkspace *self)
{
  return self->collection;
}

const char *
ost_workspace_get_failure(OstWorkspace *self)
{
  return self->failure;
}

GListModel *
ost_workspace_get_vessels(OstWorkspace *self)
{
  return G_LIST_MODEL(self->vessels);
}

OstRecords *
ost_workspace_get_records(OstWorkspace *self)
{
  return self->records;
}

void
ost_workspace_set_records(OstWorkspace *self, OstRecords *records)
{
  g_autoptr(OstRecords) old = self->records;

  self->records = ost_records_ref(records);
  g_settings_set(self->settings, "project", "^ay", ost_records_get_path(records));
  g_signal_emit_by_name(self, "records-changed");
  ost_workspace_reload(self);
}

void
ost_workspace_stop(OstWorkspace *self)
{
  self->stopped = TRUE;
  ost_worker_cancel(self->opener);
  if (self->folder && !self->collection && !self->failure) {
    self->failure = g_strdup(_("Reading was stopped. What was read so far has been kept."));
    adopt(self, NULL);
  } else {
    ost_workspace_index_next(self);
    g_signal_emit_by_name(self, "index-changed");
  }
}

void
ost_workspace_resume(OstWorkspace *self)
{
  self->stopped = FALSE;
  ost_workspace_reload(self);
  g_signal_emit_by_name(self, "index-changed");
}

gboolean
ost_workspace_is_stopped(OstWorkspace *self)
{
  return self->stopped;
}

OstWorker *
ost_workspace_get_activity(OstWorkspace *self)
{
  if (ost_worker_get_busy(self->opener))
    return self->opener;
  return ost_worker_get_busy(self->indexer) ? self->indexer : NULL;
}

void
ost_workspace_init_collection(OstWorkspace *self)
{
  self->vessels = g_list_store_new(OST_TYPE_VESSEL_ITEM);
  self->arrived = g_ptr_array_new_with_free_func((GDestroyNotify)ost_vessel_unref);
  self->opener = ost_worker_new(self, &opening_type);
  ost_connect(self->opener, "notify::fraction", show_arrivals, self);
}

void
ost_workspace_clear_collection(OstWorkspace *self)
{
  forget_arrivals(self);
  g_ptr_array_unref(self->arrived);
  g_object_unref(self->vessels);
  g_clear_pointer(&self->watch, ost_watch_free);
  g_clear_pointer(&self->collection, ost_collection_unref);
  g_clear_pointer(&self->records, ost_records_unref);
  g_free(self->folder);
  g_free(self->catalogue);
  g_free(self->failure);
}
