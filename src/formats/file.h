/* Loading a whole file. It is read and never mapped: a mapped file that shrinks kills its reader.
 */
#pragma once

#include "base/progress.h"

/* Fails unless it is a readable, ordinary file of 1 to `limit` bytes. Errors give the cause alone.
 */
gboolean ost_file_check(const char *path, guint64 limit, GError **error);

/* The bytes of such a file, followed by a NUL. Free with g_free(). */
char *ost_file_load(const char *path, guint64 limit, gsize *size, const OstProgress *progress,
                    GError **error);

/* Puts the file's name before the cause in `error`, if that is set and is no cancellation. */
void ost_file_name_error(const char *path, GError **error);

/* Asks for huge pages under a large block that is about to be filled, and returns it. Faulting
 * small pages in would otherwise take longer than parsing. */
gpointer ost_file_advise_large(gpointer block, gsize size);
