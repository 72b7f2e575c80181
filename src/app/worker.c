#include "app/worker.h"

#include <sys/resource.h>

/* Progress arrives far faster than anyone reads it. */
#define REPORT_MS 100
/* Such a thread gets a third of the time that a usual one on its processor does. */
#define YIELDING_NICENESS 5

struct _OstWorker {
  GObject parent;
  const OstJobType *type;
  gpointer owner;
  gpointer running, waiting;
  GCancellable *cancellable; /* of the running job */
  guint report_source;

  GMutex lock; /* guards the two below */
  char *stage;
  double fraction;
};

G_DEFINE_FINAL_TYPE(OstWorker, ost_worker, G_TYPE_OBJECT)

enum {
  PROP_BUSY = 1,
  PROP_STAGE,
  PROP_FRACTION,
  N_PROPS
};
static GParamSpec *props[N_PROPS];
static guint n_running;

static void advance(OstWorker *self);

static void
record_progress(const char *stage, guint done, guint total, gpointer data)
{
  OstWorker *self = data;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  g_free(self->stage);
  self->stage = g_strdup(stage);
  self->fraction = total > 0 ? (double)MIN(done, total) / total : 0;
}

static gboolean
announce_progress(gpointer self)
{
  g_object_notify_by_pspec(self, props[PROP_STAGE]);
  g_object_notify_by_pspec(self, props[PROP_FRACTION]);
  return G_SOURCE_CONTINUE;
}

static void
run_job(GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  OstWorker *self = source;
  GError *error = NULL;

  self->type->run(job, &(OstProgress){cancellable, record_progress, self}, &error);
  if (error)
    g_task_return_error(task, error);
  else
    g_task_return_boolean(task, TRUE);
}

/* On Linux niceness is a thread's own, and passes to those that it starts. It cannot be taken back,
 * so this is no work for one of GLib's shared threads. */
static gpointer
run_yielding(gpointer data)
{
  g_autoptr(GTask) task = data;

  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + YIELDING_NICENESS);
  run_job(task, g_task_get_source_object(task), g_task_get_task_data(task),
          g_task_get_cancellable(task));
  return NULL;
}

static void
finish_job(GObject *source, GAsyncResult *result, gpointer job)
{
  OstWorker *self = OST_WORKER(source);
  g_autoptr(GCancellable) cancellable = g_steal_pointer(&self->cancellable);
  g_autoptr(GError) error = NULL;

  g_task_propagate_boolean(G_TASK(result), &error);
  g_clear_handle_id(&self->report_source, g_source_remove);
  self->running = NULL;
  n_running--;
  if (!g_cancellable_is_cancelled(cancellable))
    self->type->done(self->owner, job, error);
  self->type->free(job);
  advance(self);
}

/* Starts the waiting job, if the way is clear. */
static void
advance(OstWorker *self)
{
  if (self->waiting && !self->running) {
    g_autoptr(GTask) task = NULL;

    self->running = g_steal_pointer(&self->waiting);
    self->cancellable = g_cancellable_new();
    self->report_source = g_timeout_add(REPORT_MS, announce_progress, self);
    n_running++;
    record_progress(NULL, 0, 0, self);
    announce_progress(self);
    task = g_task_new(self, self->cancellable, finish_job, self->running);
    g_task_set_task_data(task, self->running, NULL);
    if (self->type->yields)
      g_thread_unref(g_thread_new("yielding", run_yielding, g_steal_pointer(&task)));
    else
      g_task_run_in_thread(task, run_job);
  }
  g_object_notify_by_pspec(G_OBJECT(self), props[PROP_BUSY]);
}

void
ost_worker_follow(OstWorker *self, gpointer job)
{
  g_clear_pointer(&self->waiting, self->type->free);
  self->waiting = job;
  advance(self);
}

void
ost_worker_start(OstWorker *self, gpointer job)
{
  g_cancellable_cancel(self->cancellable);
  ost_worker_follow(self, job);
}

void
ost_worker_cancel(OstWorker *self)
{
  ost_worker_start(self, NULL);
}

gboolean
ost_worker_get_busy(OstWorker *self)
{
  return self->waiting || (self->running && !g_cancellable_is_cancelled(self->cancellable));
}

gboolean
ost_workers_running(void)
{
  return n_running > 0;
}

/* A running job keeps the worker alive a little longer, in silence. */
static void
lose_owner(gpointer data, GObject *owner)
{
  OstWorker *self = data;

  g_object_freeze_notify(data);
  ost_worker_cancel(self);
  g_object_unref(self);
}

OstWorker *
ost_worker_new(gpointer owner, const OstJobType *type)
{
  OstWorker *self = g_object_new(OST_TYPE_WORKER, NULL);

  self->owner = owner;
  self->type = type;
  g_object_weak_ref(owner, lose_owner, self);
  return self;
}

static void
ost_worker_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  OstWorker *self = OST_WORKER(object);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  if (id == PROP_BUSY)
    g_value_set_boolean(value, ost_worker_get_busy(self));
  else if (id == PROP_STAGE)
    g_value_set_string(value, self->stage ? self->stage : "");
  else
    g_value_set_double(value, self->fraction);
}

static void
ost_worker_finalize(GObject *object)
{
  OstWorker *self = OST_WORKER(object);

  g_free(self->stage);
  g_mutex_clear(&self->lock);
  G_OBJECT_CLASS(ost_worker_parent_class)->finalize(object);
}

static void
ost_worker_class_init(OstWorkerClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);

  object_class->get_property = ost_worker_get_property;
  object_class->finalize = ost_worker_finalize;
  props[PROP_BUSY] = g_param_spec_boolean("busy", NULL, NULL, FALSE, G_PARAM_READABLE);
  props[PROP_STAGE] = g_param_spec_string("stage", NULL, NULL, "", G_PARAM_READABLE);
  props[PROP_FRACTION] = g_param_spec_double("fraction", NULL, NULL, 0, 1, 0, G_PARAM_READABLE);
  g_object_class_install_properties(object_class, N_PROPS, props);
}

static void
ost_worker_init(OstWorker *self)
{
  g_mutex_init(&self->lock);
}
