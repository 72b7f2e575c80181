/* A worker keeps only its newest job, but no decision may be lost. So edits wait in a queue, and
 * each job runs all that it finds there. */
#include "app/tray/tray-private.h"

typedef struct {
  GAsyncQueue *edits;
  OstRecords *records;
  OstCollection *sherds;
  GPtrArray *finished; /* of OstTrayTask */
  GPtrArray *found;    /* the sherds' records afterwards */
} Batch;

/* Held while edits run, which keeps them in order. */
static GMutex editing;

OstTrayTask *
ost_tray_task_new(OstTrayPage *self, gboolean (*run)(OstTrayTask *, const OstProgress *, GError **),
                  const char *heading)
{
  OstRecords *records = ost_workspace_get_records(self->workspace);
  const OstVessel *sherd = ost_tray_page_get_sherd(self), *vessel = ost_tray_page_get_vessel(self);
  const OstTrayTask task = {
      .run = run,
      .heading = heading,
      .records = records ? ost_records_ref(records) : NULL,
      .sherds = self->sherds ? ost_collection_ref(self->sherds) : NULL,
      .tray = self->tray ? ost_tray_ref(self->tray) : NULL,
      .sherd = sherd ? ost_vessel_ref(sherd) : NULL,
      .vessel = vessel ? ost_vessel_ref(vessel) : NULL,
  };

  return g_memdup2(&task, sizeof task);
}

static void
free_task(gpointer data)
{
  OstTrayTask *task = data;

  g_clear_error(&task->error);
  g_clear_pointer(&task->records, ost_records_unref);
  g_clear_pointer(&task->sherds, ost_collection_unref);
  g_clear_pointer(&task->tray, ost_tray_unref);
  g_clear_pointer(&task->sherd, ost_vessel_unref);
  g_clear_pointer(&task->vessel, ost_vessel_unref);
  g_clear_pointer(&task->next, free_task);
  g_free(task->text);
  g_free(task->path);
  g_strfreev(task->places);
  g_free(task->notice);
  g_free(task);
}

static void
run_edits(GAsyncQueue *edits, GPtrArray *finished)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&editing);

  for (OstTrayTask *task; (task = g_async_queue_try_pop(edits));) {
    task->run(task, NULL, &task->error);
    g_ptr_array_add(finished, task);
  }
}

static void
run_edit_batch(gpointer data, const OstProgress *progress, GError **error)
{
  Batch *batch = data;

  run_edits(batch->edits, batch->finished);
  if (batch->sherds)
    batch->found = ost_records_get(batch->records, (OstVessel **)batch->sherds->vessels->pdata,
                                   batch->sherds->vessels->len, error);
}

static void
report_task(OstTrayPage *self, OstTrayTask *task)
{
  ost_show_error(GTK_WIDGET(self), task->heading, task->error);
  if (task->error)
    return;
  if (task->notice)
    ost_toast(GTK_WIDGET(self), "%s", task->notice);
  if (task->done)
    task->done(self, task);
  if (task->reload)
    ost_workspace_reload(self->workspace);
}

static void
finish_edit_batch(gpointer owner, gpointer data, const GError *error)
{
  OstTrayPage *self = owner;
  Batch *batch = data;

  if (batch->found && batch->sherds == self->sherds) {
    g_ptr_array_unref(self->records);
    self->records = g_steal_pointer(&batch->found);
  } else if (batch->found) {
    ost_tray_page_reopen(self); /* the newer sherds may have come with older records */
  }
  for (guint i = 0; i < batch->finished->len; i++)
    report_task(self, batch->finished->pdata[i]);
  ost_tray_page_restage(self);
}

static void
free_batch(gpointer data)
{
  Batch *batch = data;

  g_async_queue_unref(batch->edits);
  g_clear_pointer(&batch->records, ost_records_unref);
  g_clear_pointer(&batch->sherds, ost_collection_unref);
  g_clear_pointer(&batch->found, g_ptr_array_unref);
  g_ptr_array_unref(batch->finished);
  g_free(batch);
}

void
ost_tray_page_edit(OstTrayPage *self, OstTrayTask *task)
{
  const Batch batch = {g_async_queue_ref(self->edits),
                       task->records ? ost_records_ref(task->records) : NULL,
                       self->sherds ? ost_collection_ref(self->sherds) : NULL,
                       g_ptr_array_new_with_free_func(free_task)};

  g_async_queue_push(self->edits, task);
  ost_worker_follow(self->editor, g_memdup2(&batch, sizeof batch));
}

void
ost_tray_page_finish_edits(OstTrayPage *self)
{
  g_autoptr(GPtrArray) finished = g_ptr_array_new_with_free_func(free_task);

  run_edits(self->edits, finished);
}

static void
run_export(gpointer data, const OstProgress *progress, GError **error)
{
  OstTrayTask *task = data;

  task->run(task, progress, &task->error);
}

static void
finish_export(gpointer self, gpointer task, const GError *error)
{
  report_task(self, task);
}

static gboolean
wait_turn(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  return TRUE;
}

static void
start_export(OstTrayPage *self, OstTrayTask *turn)
{
  ost_worker_start(self->exporter, g_steal_pointer(&turn->next));
}

void
ost_tray_page_export(OstTrayPage *self, OstTrayTask *task)
{
  OstTrayTask *turn = ost_tray_task_new(self, wait_turn, NULL);

  turn->next = task;
  turn->done = start_export;
  ost_tray_page_save_note(self);
  ost_tray_page_edit(self, turn);
}

void
ost_tray_page_init_tasks(OstTrayPage *self)
{
  static const OstJobType edit_type = {run_edit_batch, finish_edit_batch, free_batch};
  static const OstJobType export_type = {run_export, finish_export, free_task};

  self->edits = g_async_queue_new_full(free_task);
  self->editor = ost_worker_new(self, &edit_type);
  self->exporter = ost_worker_new(self, &export_type);
}
