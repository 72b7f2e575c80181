/* Parallel loops. Each iteration writes only its own slot, and the caller combines the slots in
 * order, so that results never depend on the thread count.
 *
 * Engine code that must lock uses pthread_mutex_t, which ThreadSanitizer can see and GMutex is not.
 */
#pragma once

#include "base/progress.h"

typedef void (*OstLoopFunc)(guint i, gpointer data);

/* Sets the number of threads for the whole process; 0, the default, means one per processor. */
void ost_parallel_set_threads(guint n_threads);
guint ost_parallel_get_threads(void);

/* Calls `func` for each i below n. A loop inside another runs on the thread that reached it. */
void ost_parallel_for(guint n, OstLoopFunc func, gpointer data);

/* The same, reporting `stage` (unless NULL) and stopping early, with FALSE, when cancelled. */
gboolean ost_parallel_for_progress(guint n, OstLoopFunc func, gpointer data, const char *stage,
                                   const OstProgress *progress, GError **error);
