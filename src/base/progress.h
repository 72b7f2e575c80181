/* How long work reports and is stopped. Every function that takes an OstProgress accepts NULL. */
#pragma once

#include <gio/gio.h>

/* Called from any worker thread, possibly from several at once. `stage` is translated. */
typedef void (*OstProgressFunc)(const char *stage, guint done, guint total, gpointer data);

typedef struct {
  GCancellable *cancellable; /* may be NULL */
  OstProgressFunc report;    /* may be NULL */
  gpointer data;
} OstProgress;

void ost_progress_report(const OstProgress *progress, const char *stage, guint done, guint total);

/* TRUE, with G_IO_ERROR_CANCELLED in `error`, once the work should stop. */
gboolean ost_progress_cancelled(const OstProgress *progress, GError **error);
