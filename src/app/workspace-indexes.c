/* The workspace's methods, and their searchers, which are built one after another. */
#include "app/widgets.h"
#include "app/workspace-private.h"

#include "base/i18n.h"
#include "collection/cache.h"

typedef struct {
  OstCollection *collection;
  const OstMethod *method;
  OstParams params;
  OstSearcher *searcher;
} Indexing;

static OstIndexSlot *
find_slot(OstWorkspace *self, const OstMethod *method)
{
  OstIndexSlot *slot = (OstIndexSlot *)self->slots->data;

  while (slot->method != method)
    slot++;
  return slot;
}

static void
clear_slot(gpointer data)
{
  OstIndexSlot *slot = data;

  g_clear_pointer(&slot->searcher, ost_searcher_unref);
  g_clear_pointer(&slot->failure, g_free);
}

static void
run_indexing(gpointer data, const OstProgress *progress, GError **error)
{
  Indexing *job = data;

  job->searcher = ost_searcher_new(job->collection, job->method, &job->params, progress, error);
}

static void
finish_indexing(gpointer owner, gpointer data, const GError *error)
{
  OstWorkspace *self = owner;
  Indexing *job = data;
  OstIndexSlot *slot = find_slot(self, job->method);
  g_autofree char *trouble = ost_cache_take_failure();

  slot->searcher = g_steal_pointer(&job->searcher);
  slot->failure = error ? g_strdup(error->message) : NULL;
  self->indexing = NULL;
  ost_workspace_index_next(self);
  g_signal_emit_by_name(self, "index-changed");
  if (trouble)
    g_signal_emit_by_name(self, "notice", trouble);
}

static void
free_indexing(gpointer data)
{
  Indexing *job = data;

  ost_collection_unref(job->collection);
  g_clear_pointer(&job->searcher, ost_searcher_unref);
  g_free(job);
}

static const OstJobType indexing_type = {run_indexing, finish_indexing, free_indexing,
                                         .yields = TRUE};

/* The ranking comes first, then its pictures, then whatever else was asked for. */
static const OstIndexSlot *
most_urgent(OstWorkspace *self)
{
  const OstMethod *first[] = {self->method, ost_method_for_pictures(self->method)};

  for (guint i = 0; i < G_N_ELEMENTS(first); i++) {
    const OstIndexSlot *slot = find_slot(self, first[i]);

    if (!slot->searcher && !slot->failure)
      return slot;
  }
  for (guint i = 0; i < self->slots->len; i++) {
    const OstIndexSlot *slot = &g_array_index(self->slots, OstIndexSlot, i);

    if (slot->wanted && !slot->searcher && !slot->failure)
      return slot;
  }
  return NULL;
}

void
ost_workspace_index_next(OstWorkspace *self)
{
  const OstIndexSlot *slot = self->collection && !self->stopped ? most_urgent(self) : NULL;
  Indexing *job;

  if (!slot) {
    self->indexing = NULL;
    ost_worker_cancel(self->indexer);
  } else if (slot->method != self->indexing) {
    job = g_new(Indexing, 1);
    *job = (Indexing){ost_collection_ref(self->collection), slot->method, slot->params};
    self->indexing = slot->method;
    ost_worker_start(self->indexer, job);
  }
}

void
ost_workspace_renew_indexes(OstWorkspace *self)
{
  for (guint i = 0; i < self->slots->len; i++) {
    OstIndexSlot *slot = &g_array_index(self->slots, OstIndexSlot, i);

    clear_slot(slot);
    slot->wanted = FALSE;
  }
  self->indexing = NULL;
  ost_workspace_index_next(self);
}

const OstMethod *
ost_workspace_get_method(OstWorkspace *self)
{
  return self->method;
}

void
ost_workspace_set_method(OstWorkspace *self, const OstMethod *method)
{
  if (self->method == method)
    return;
  self->method = method;
  g_settings_set_string(self->settings, "method", method->name);
  for (guint i = 0; i < self->slots->len; i++)
    g_array_index(self->slots, OstIndexSlot, i).wanted = FALSE;
  ost_workspace_index_next(self);
  g_signal_emit_by_name(self, "method-changed");
  g_signal_emit_by_name(self, "index-changed");
}

const OstParams *
ost_workspace_get_params(OstWorkspace *self, const OstMethod *method)
{
  return &find_slot(self, method)->params;
}

void
ost_workspace_set_params(OstWorkspace *self, const OstMethod *method, const OstParams *params)
{
  OstIndexSlot *slot = find_slot(self, method);
  g_autofree char *before = ost_params_to_string(&slot->params);
  g_autofree char *after = ost_params_to_string(params);

  if (g_str_equal(before, after))
    return;
  slot->params = *params;
  slot->wanted = TRUE;
  clear_slot(slot);
  if (self->indexing == method)
    self->indexing = NULL;
  ost_workspace_index_next(self);
  g_signal_emit_by_name(self, "method-changed");
  g_signal_emit_by_name(self, "index-changed");
}

OstSearcher *
ost_workspace_get_searcher(OstWorkspace *self, const OstMethod *method)
{
  OstIndexSlot *slot = find_slot(self, method);

  if (!slot->searcher && !slot->wanted) {
    slot->wanted = TRUE;
    ost_workspace_index_next(self);
  }
  return slot->searcher;
}

const char *
ost_workspace_get_index_failure(OstWorkspace *self, const OstMethod *method)
{
  const OstIndexSlot *slot = find_slot(self, method);

  if (self->stopped && !slot->searcher)
    return _("Indexing was stopped.");
  return self->collection ? slot->failure : self->failure;
}

static void
announce_activity(OstWorkspace *self)
{
  g_signal_emit_by_name(self, "activity-changed");
}

void
ost_workspace_init_indexes(OstWorkspace *self)
{
  g_autofree char *name = g_settings_get_string(self->settings, "method");

  self->slots = g_array_new(FALSE, TRUE, sizeof(OstIndexSlot));
  g_array_set_clear_func(self->slots, clear_slot);
  for (const OstMethod *const *method = ost_methods(); *method; method++) {
    OstIndexSlot slot = {*method, ost_params_default((*method)->params)};

    g_array_append_val(self->slots, slot);
  }
  self->method = ost_method_find(name, NULL);
  if (!self->method)
    self->method = ost_methods()[0];
  self->indexer = ost_worker_new(self, &indexing_type);
  ost_connect(self->indexer, "notify", announce_activity, self);
  ost_connect(self->opener, "notify", announce_activity, self);
}
