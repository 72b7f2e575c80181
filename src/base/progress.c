#include "base/progress.h"

void
ost_progress_report(const OstProgress *progress, const char *stage, guint done, guint total)
{
  if (progress && progress->report)
    progress->report(stage, done, total, progress->data);
}

gboolean
ost_progress_cancelled(const OstProgress *progress, GError **error)
{
  return progress && g_cancellable_set_error_if_cancelled(progress->cancellable, error);
}
