#include "collection/content.h"

#include "collection/cache.h"
#include "formats/textures.h"

/* The coarsest file times in use, FAT's, move in steps of two seconds. */
#define SETTLE_SECONDS 2

OstKey
ost_file_sign(const char *place, const struct stat *status)
{
  const gint64 numbers[] = {status->st_size,  (gint64)status->st_ino,
                            status->st_mtime, status->st_mtim.tv_nsec,
                            status->st_ctime, status->st_ctim.tv_nsec};

  return ost_key_join(ost_key_of_data(place, strlen(place)),
                      ost_key_of_data(numbers, sizeof numbers));
}

gboolean
ost_file_is_settled(const struct stat *status)
{
  return ABS(time(NULL) - status->st_ctime) > SETTLE_SECONDS;
}

/* The key of a file that a model names, which is read only when its signature is new. All zeros if
 * it is missing, or `path` is NULL. */
static OstKey
key_companion(const char *path)
{
  struct stat status;
  OstKey key = {};

  if (!path || stat(path, &status) != 0)
    return key;
  OstKey signature = ost_file_sign(path, &status);
  gboolean settled = ost_file_is_settled(&status);

  if (!ost_cache_get_value("companions", signature, &key, sizeof key) &&
      ost_key_of_file(path, &key, NULL) && settled)
    ost_cache_put("companions", signature, &key, sizeof key);
  return key;
}

gboolean
ost_content_key(const char *path, OstKey *key, gboolean *has_parts, GError **error)
{
  const OstFormat *format = ost_format_for_path(path);
  g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);

  if (!ost_key_of_file(path, key, error))
    return FALSE;
  if (format && format->list_parts)
    format->list_parts(path, parts);
  for (guint i = 0; i < parts->len; i++)
    *key = ost_key_join(*key, key_companion(parts->pdata[i]));
  if (has_parts)
    *has_parts = parts->len > 0;
  return TRUE;
}

/* The list holds paths as they were given, which may be relative. */
static OstKey
key_sought(const OstVessel *vessel)
{
  return ost_key_derive(ost_vessel_key(vessel, "sought"), "%s %s", vessel->place, vessel->path);
}

void
ost_content_note_textures(const OstVessel *vessel, const GString *sought)
{
  ost_cache_put("companions", key_sought(vessel), sought->str, sought->len + 1);
}

gboolean
ost_content_join_textures(const OstVessel *vessel, OstKey *key)
{
  if (!vessel->facts.textured)
    return TRUE;
  g_autoptr(GBytes) sought = ost_cache_get("companions", key_sought(vessel));

  if (!sought)
    return FALSE;
  for (const char *owner = g_bytes_get_data(sought, NULL); *owner;) {
    const char *name = owner + strlen(owner) + 1;
    g_autofree char *path = ost_find_companion(owner, name, NULL);

    *key = ost_key_join(*key, key_companion(path));
    owner = name + strlen(name) + 1;
  }
  return TRUE;
}
