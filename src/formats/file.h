/* Loading a whole file. It is read and never mapped: a mapped file that shrinks kills its reader.
 */
#pragma once

#include "base/progress.h"

/* The bytes of an ordinary file of at most `limit` bytes, followed by a NUL. Free with g_free().
 * Errors give the cause alone. */
char *ost_file_load(const char *path, guint64 limit, gsize *size, const OstProgress *progress,
                    GError **error);

/* Puts the file's name before the cause in `error`, if that is set and is no cancellation. */
void ost_file_name_error(const char *path, GError **error);

/* Asks for huge pages under a large block that is about to be filled, and returns it. Faulting
 * small pages in would otherwise take longer than parsing. */
gpointer ost_file_advise_large(gpointer block, gsize size);
