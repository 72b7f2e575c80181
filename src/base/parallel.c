#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#define MAX_THREADS 256

typedef struct {
  guint n;
  OstLoopFunc func;
  gpointer data;
  const char *stage;
  const OstProgress *progress;
  gboolean shared;
  atomic_uint next, done;
} Loop;

static atomic_uint chosen_threads;
static thread_local gboolean inside_shared_loop;

void
ost_parallel_set_threads(guint n_threads)
{
  chosen_threads = n_threads;
}

guint
ost_parallel_get_threads(void)
{
  guint n = chosen_threads;

  if (n == 0)
    n = g_get_num_processors();
  return MIN(n, MAX_THREADS);
}

static void *
work(void *data)
{
  Loop *loop = data;
  gboolean was_inside = inside_shared_loop;

  inside_shared_loop |= loop->shared;
  for (guint i; !ost_progress_cancelled(loop->progress, NULL) && (i = loop->next++) < loop->n;) {
    loop->func(i, loop->data);
    if (loop->stage)
      ost_progress_report(loop->progress, loop->stage, ++loop->done, loop->n);
  }
  inside_shared_loop = was_inside;
  return NULL;
}

/* Threads live for one loop. Starting one costs some 20 microseconds, and in return loops from
 * different callers, such as indexing and a live query, never wait for each other. */
gboolean
ost_parallel_for_progress(guint n, OstLoopFunc func, gpointer data, const char *stage,
                          const OstProgress *progress, GError **error)
{
  guint wanted = inside_shared_loop ? 1 : MIN(n, ost_parallel_get_threads());
  Loop loop = {n, func, data, stage, progress, wanted > 1};
  pthread_t threads[MAX_THREADS];
  guint started = 0;

  while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &loop) == 0)
    started++;
  work(&loop);
  for (guint i = 0; i < started; i++)
    pthread_join(threads[i], NULL);
  return !ost_progress_cancelled(progress, error);
}

void
ost_parallel_for(guint n, OstLoopFunc func, gpointer data)
{
  ost_parallel_for_progress(n, func, data, NULL, NULL, NULL);
}
