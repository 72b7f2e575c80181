/* Background work of one kind, of which only the newest request matters.
 *
 * A worker runs one job at a time and keeps at most one waiting. Properties to bind to: "busy",
 * "stage" (translated text, never NULL) and "fraction" (0 to 1). */
#pragma once

#include "base/progress.h"

#define OST_TYPE_WORKER (ost_worker_get_type())
G_DECLARE_FINAL_TYPE(OstWorker, ost_worker, OST, WORKER, GObject)

/* A job is a struct that holds its own references to what it reads, and receives its results. */
typedef struct {
  /* On another thread, so it must not touch widgets or the workspace. */
  void (*run)(gpointer job, const OstProgress *progress, GError **error);
  /* On the main thread; never for a job that was cancelled or has outlived its owner. */
  void (*done)(gpointer owner, gpointer job, const GError *error);
  /* On the main thread, for every job. */
  void (*free)(gpointer job);
  gboolean yields; /* the processors to the main loop and to jobs that do not */
} OstJobType;

/* `type` must be static. The worker belongs to `owner`, a GObject, and ends with it. */
OstWorker *ost_worker_new(gpointer owner, const OstJobType *type);

/* Takes the job and cancels all earlier ones. */
void ost_worker_start(OstWorker *self, gpointer job);

/* Takes the job, but lets a running one finish and be shown first. This is for following a drag,
 * whose every step would otherwise cancel the one before. */
void ost_worker_follow(OstWorker *self, gpointer job);

void ost_worker_cancel(OstWorker *self);

/* Whether a result is still to come. In `done` it tells whether a newer job is waiting. */
gboolean ost_worker_get_busy(OstWorker *self);

/* Whether any worker has a thread running, be it for a cancelled job. */
gboolean ost_workers_running(void);
