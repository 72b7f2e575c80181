#include "formats/textures.h"

#include "formats/file.h"
#include "formats/model-limits.h"

#define MAX_NAME_LENGTH 1024
#define IMAGE_NAME "\\.(jpe?g|png|tiff?|bmp|tga|gif|webp|ppm)$"

void
ost_textures_clear(OstTextures *textures)
{
  g_clear_pointer(&textures->images, g_ptr_array_unref);
  g_clear_pointer(&textures->numbers, g_hash_table_unref);
}

gboolean
ost_textures_named(const OstSource *source)
{
  if (source->options.names_textures)
    *source->options.names_textures = TRUE;
  return source->options.textures;
}

/* Follows the parts of a path from a folder, in any case, to an ordinary file. */
static char *
follow(const char *folder, const char *const *parts)
{
  g_autofree char *path = g_strdup(folder);

  for (; *parts; parts++) {
    char *next = g_build_filename(path, *parts, NULL);
    g_autoptr(GDir) dir = g_file_test(next, G_FILE_TEST_EXISTS) ? NULL : g_dir_open(path, 0, NULL);

    for (const char *entry; dir && (entry = g_dir_read_name(dir));)
      if (g_ascii_strcasecmp(entry, *parts) == 0) {
        g_free(next);
        next = g_build_filename(path, entry, NULL);
      }
    g_free(path);
    path = next;
  }
  return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *
ost_find_companion(const char *owner, const char *name, GString *sought)
{
  if (strlen(name) > MAX_NAME_LENGTH || *name == '\0')
    return NULL;
  if (sought)
    g_string_append_printf(sought, "%s%c%s%c", owner, '\0', name, '\0');
  g_autofree char *folder = g_path_get_dirname(owner);
  g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(name), "\"", ' '));
  g_auto(GStrv) parts = g_strsplit_set(bare, "/\\", -1);
  guint n = g_strv_length(parts);
  char *path = NULL;

  /* The whole path from the model's folder, then ever shorter tails of it. */
  for (guint i = 0; !path && i < n; i++)
    path = follow(folder, (const char *const *)parts + i);
  if (!path && n > 0)
    path = follow(folder, (const char *[]){"textures", parts[n - 1], NULL});
  if (!path && g_path_is_absolute(bare) && g_file_test(bare, G_FILE_TEST_IS_REGULAR))
    path = g_steal_pointer(&bare);
  return path;
}

gint32
ost_textures_add_bytes(OstTextures *textures, GBytes *image)
{
  if (!textures->images)
    textures->images = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  if (textures->images->len >= OST_MAX_TEXTURES ||
      textures->size + g_bytes_get_size(image) > OST_MAX_TEXTURE_SIZE)
    return -1;
  textures->size += g_bytes_get_size(image);
  g_ptr_array_add(textures->images, g_bytes_ref(image));
  return (gint32)textures->images->len - 1;
}

static gint32
load(OstTextures *textures, const char *owner, const char *name, GString *sought)
{
  g_autofree char *path = ost_find_companion(owner, name, sought);
  g_autofree char *unescaped = path ? NULL : g_uri_unescape_string(name, NULL);
  gsize size;

  if (unescaped) /* VRML, glTF and COLLADA name files by URL */
    path = ost_find_companion(owner, unescaped, sought);
  if (!path || !g_regex_match_simple(IMAGE_NAME, path, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    return -1;
  char *data = ost_file_load(path, OST_MAX_TEXTURE_SIZE - textures->size, &size, NULL, NULL);
  g_autoptr(GBytes) image = data ? g_bytes_new_take(data, size) : NULL;

  return image ? ost_textures_add_bytes(textures, image) : -1;
}

gint32
ost_textures_add(OstTextures *textures, const char *owner, const char *name, GString *sought)
{
  gpointer number;

  if (!textures->numbers)
    textures->numbers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  if (!g_hash_table_lookup_extended(textures->numbers, name, NULL, &number)) {
    if (g_hash_table_size(textures->numbers) >= OST_MAX_TEXTURES)
      return -1;
    number = GINT_TO_POINTER(load(textures, owner, name, sought));
    g_hash_table_insert(textures->numbers, g_strdup(name), number);
  }
  return GPOINTER_TO_INT(number);
}
