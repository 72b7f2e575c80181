/* Loading a whole file. It is read and never mapped: a mapped file that shrinks kills its reader.
 */
#pragma once

#include "formats/formats.h"

#define OST_SPEND_STEP (1 << 20) /* bytes that are given back at once; whole pages */

/* Fails unless it is a readable, ordinary file of 1 to `limit` bytes. Errors give the cause alone.
 */
gboolean ost_file_check(const char *path, guint64 limit, GError **error);

/* The bytes of such a file, followed by a NUL. Free with g_free(). */
char *ost_file_load(const char *path, guint64 limit, gsize *size, const OstProgress *progress,
                    GError **error);

/* Puts the file's name before the cause in `error`, if that is set and is no cancellation. */
void ost_file_name_error(const char *path, GError **error);

void ost_source_spend(const OstSource *source);

/* A reader's promise never again to look before p. So a scan's file and its mesh are not both in
 * memory in full. */
static inline void
ost_source_pass(const OstSource *source, const char *p)
{
  while (source->spent && G_UNLIKELY(p - source->data - source->spent->size > 2 * OST_SPEND_STEP))
    ost_source_spend(source);
}
