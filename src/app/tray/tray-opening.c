/* Opening the folder of sherds, and identifying them against whatever the workspace searches. */
#include "app/tray/tray-private.h"
#include "app/widgets.h"
#include "collection/samples.h"

typedef struct {
  char *folder;
  OstRecords *records;
  OstCollection *sherds;
  GPtrArray *found;
} Opening;

static void
run_opening(gpointer data, const OstProgress *progress, GError **error)
{
  Opening *job = data;

  job->sherds = ost_collection_open(
      job->folder, &(OstOpenOptions){.records = job->records, .sherds = TRUE}, progress, error);
  if (job->sherds)
    job->found = ost_records_get(job->records, (OstVessel **)job->sherds->vessels->pdata,
                                 job->sherds->vessels->len, error);
}

static void
free_opening(gpointer data)
{
  Opening *job = data;

  g_free(job->folder);
  g_clear_pointer(&job->records, ost_records_unref);
  g_clear_pointer(&job->sherds, ost_collection_unref);
  g_clear_pointer(&job->found, g_ptr_array_unref);
  g_free(job);
}

static void
run_identifying(gpointer tray, const OstProgress *progress, GError **error)
{
  ost_tray_identify_all(tray, progress, error);
}

static void
finish_identifying(gpointer self, gpointer tray, const GError *error)
{
  ost_tray_page_restage(self);
}

static void
renew_tray(OstTrayPage *self)
{
  const OstMethod *method = ost_workspace_get_method(self->workspace);
  OstSearcher *searcher = self->sherds ? ost_workspace_get_searcher(self->workspace, method) : NULL;
  const OstSearch search = {
      .where = ost_workspace_get_filter(self->workspace),
      .same_size = method->seats && g_settings_get_boolean(self->settings, "same-size"),
  };
  const OstTray *old = self->tray;

  if (old && old->sherds == self->sherds && old->searcher == searcher &&
      old->same_size == search.same_size &&
      g_strv_equal((const char *const *)old->where, search.where))
    return;
  g_clear_pointer(&self->tray, ost_tray_unref);
  if (searcher)
    self->tray =
        ost_tray_new(self->sherds, searcher, ost_workspace_get_records(self->workspace), &search);

  /* A page that is not shown leaves the processors to the one that is. */
  if (self->tray && gtk_widget_get_mapped(GTK_WIDGET(self)))
    ost_worker_start(self->identifier, ost_tray_ref(self->tray));
  else
    ost_worker_cancel(self->identifier);
  ost_tray_page_restage(self);
}

static guint
find_first_undecided(const GPtrArray *records)
{
  for (guint i = 0; i < records->len; i++)
    if (((OstRecord *)records->pdata[i])->decision == OST_UNDECIDED)
      return i;
  return 0;
}

static void
reopen_changed(gpointer self)
{
  ost_tray_page_reopen(self);
}

/* Takes the sherds and their records; both may be NULL. */
static void
adopt(OstTrayPage *self, OstCollection *sherds, GPtrArray *records)
{
  g_autoptr(OstCollection) old = self->sherds;
  const OstVessel *selected = ost_tray_page_get_sherd(self);

  ost_tray_page_save_note(self);
  g_clear_pointer(&self->watch, ost_watch_free);
  g_clear_pointer(&self->tray, ost_tray_unref);
  g_clear_pointer(&self->records, g_ptr_array_unref);

  /* While the list changes its positions mean nothing, so there are no sherds for that time. */
  self->sherds = NULL;
  if (sherds)
    ost_vessel_items_update(self->items, sherds->vessels);
  else
    g_list_store_remove_all(self->items);
  self->sherds = sherds;
  self->records = records;
  if (sherds) {
    guint same =
        selected ? ost_vessel_items_find(G_LIST_MODEL(self->items), selected) : OST_NO_SHERD;

    self->watch = ost_watch_new(sherds, reopen_changed, self);
    ost_tray_page_select(self, same != OST_NO_SHERD ? same : find_first_undecided(records));
  }
  renew_tray(self);
  if (!old)
    ost_tray_page_focus_list(self);
}

static void
finish_opening(gpointer owner, gpointer data, const GError *error)
{
  OstTrayPage *self = owner;
  Opening *job = data;

  g_clear_pointer(&self->failure, g_free);
  if (error || job->sherds->vessels->len == 0) {
    g_autofree char *shown = g_filename_display_basename(job->folder);

    self->failure = error ? g_utf8_make_valid(error->message, -1)
                          : g_strdup_printf(_("“%s” holds no model that can be read"), shown);
    adopt(self, NULL, NULL);
    return;
  }
  g_settings_set(self->settings, "folder", "^ay", job->folder);
  adopt(self, g_steal_pointer(&job->sherds), g_steal_pointer(&job->found));
}

void
ost_tray_page_reopen(OstTrayPage *self)
{
  OstRecords *records = ost_workspace_get_records(self->workspace);

  if (!self->folder)
    return;
  const Opening job = {g_strdup(self->folder), records ? ost_records_ref(records) : NULL};

  ost_worker_start(self->opener, g_memdup2(&job, sizeof job));
}

void
ost_tray_page_open(OstTrayPage *self, const char *folder)
{
  g_free(self->folder);
  self->folder = g_canonicalize_filename(folder, NULL);
  g_clear_pointer(&self->failure, g_free);
  adopt(self, NULL, NULL);
  ost_tray_page_reopen(self);
}

/* The tray of the last time is opened when the page is first looked at. */
static void
on_map(OstTrayPage *self)
{
  g_autofree char *last = NULL;

  g_settings_get(self->settings, "folder", "^ay", &last);
  if (!self->folder && *last)
    ost_tray_page_open(self, last);
  if (self->tray && !ost_worker_get_busy(self->identifier))
    ost_worker_start(self->identifier, ost_tray_ref(self->tray));
  ost_tray_page_restage(self);
  ost_tray_page_focus_list(self);
}

static void
open_chosen(GtkWidget *page, const char *folder)
{
  ost_tray_page_open(OST_TRAY_PAGE(page), folder);
}

static void
choose_folder(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_choose_file(self, OST_CHOOSE_FOLDER, _("Open a Tray of Sherds"), NULL, NULL, open_chosen);
}

static void
open_samples(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *samples = ost_samples_get_folder();
  g_autofree char *folder = g_build_filename(samples, OST_SAMPLE_SHERDS, NULL);

  ost_tray_page_open(self, folder);
}

static void
stop(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstTrayPage *self = data;

  ost_worker_cancel(ost_worker_get_busy(self->exporter) ? self->exporter
                    : ost_worker_get_busy(self->opener) ? self->opener
                                                        : self->identifier);
}

static gboolean
on_drop(OstTrayPage *self, const GValue *value)
{
  g_autofree char *path = g_file_get_path(g_value_get_object(value));
  g_autofree char *parent =
      path && !g_file_test(path, G_FILE_TEST_IS_DIR) ? g_path_get_dirname(path) : NULL;

  if (path)
    ost_tray_page_open(self, parent ?: path);
  return path != NULL;
}

void
ost_tray_page_init_opening(OstTrayPage *self)
{
  static const OstJobType opening_type = {run_opening, finish_opening, free_opening};
  static const OstJobType identifying_type = {run_identifying, finish_identifying,
                                              (GDestroyNotify)ost_tray_unref};
  static const GActionEntry actions[] = {
      {"open", choose_folder}, {"open-samples", open_samples}, {"stop", stop}};
  const char *const renewing[] = {"index-changed", "method-changed", "filter-changed"};
  GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);

  self->opener = ost_worker_new(self, &opening_type);
  self->identifier = ost_worker_new(self, &identifying_type);
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  for (guint i = 0; i < G_N_ELEMENTS(renewing); i++)
    ost_connect(self->workspace, renewing[i], renew_tray, self);
  ost_connect(self->settings, "changed::same-size", renew_tray, self);

  /* The workspace reloads after every correction, which may have been to a sherd. */
  ost_connect(self->workspace, "collection-changed", ost_tray_page_reopen, self);
  g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
  g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->start), GTK_EVENT_CONTROLLER(drop));
}
