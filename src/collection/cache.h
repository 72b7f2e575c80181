/* Derived data under $XDG_CACHE_HOME/ostrakon: one checksummed file for each key.
 *
 * An entry is written aside and renamed into place, and never changed afterwards, so any number of
 * threads and processes may share the cache. One that is missing or damaged is just not found, and
 * one that cannot be written is not kept. */
#pragma once

#include "collection/key.h"

#define OST_CACHE_DEFAULT_LIMIT G_GUINT64_CONSTANT(10000000000)

/* The entry's bytes, aligned to 64, or NULL. `kind` is its subfolder, such as "thumbnails". */
GBytes *ost_cache_get(const char *kind, OstKey key);

/* Copies an entry of exactly `size` bytes into `value`. */
gboolean ost_cache_get_value(const char *kind, OstKey key, gpointer value, gsize size);

/* Whether there is such an entry, sound or not. */
gboolean ost_cache_has(const char *kind, OstKey key);

void ost_cache_put(const char *kind, OstKey key, gconstpointer data, gsize size);

/* Puts an entry and returns it aligned to 64: mapped from the disk if it could be written. */
GBytes *ost_cache_keep(const char *kind, OstKey key, GBytes *bytes);

/* Why an entry could not be written, once for each run of failures; NULL if all were. */
char *ost_cache_take_failure(void);

char *ost_cache_get_folder(void);

/* The bytes that the cache takes on disk. This and what follows visit every entry. */
guint64 ost_cache_measure(void);

/* The bound is kept with the cache, so that both programs obey the same one. As the cache outgrows
 * it, the entries unused for longest go. */
guint64 ost_cache_get_limit(void);
gboolean ost_cache_set_limit(guint64 bytes, GError **error);

/* Enforces the bound, if anything was written since the last time. */
void ost_cache_trim(void);

/* Removes every entry. Open collections and searchers go on working. */
void ost_cache_clear(void);
