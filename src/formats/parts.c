/* The names are picked out by pattern. Parsing the scene is left to the importer, which a damaged
 * one may crash. */
#include "formats/parts.h"

#include "formats/file.h"
#include "formats/model-limits.h"

#include <json-glib/json-glib.h>

#define MAX_PARTS 1000

/* A .glb file's JSON follows a binary header, and is followed by one that holds a NUL. */
#define GLB_MAGIC "glTF"
#define GLB_HEADER_SIZE 20

/* The JSON string of a URI that is neither embedded nor an image's. */
#define BUFFER_URI "\"uri\"\\s*:\\s*(\"(?!data:|[^\"]*\\.(?i:jpe?g|png|webp|ktx2)\")[^\"]*\")"
#define INLINE_URL "<Inline\\s[^>]*?\\burl\\s*=\\s*['\"]+([^'\"]+)"

typedef void (*AddPart)(const char *owner, const char *name, GPtrArray *parts);

static void
add_part(const char *owner, const char *name, GPtrArray *parts)
{
  g_autofree char *folder = g_path_get_dirname(owner);
  g_autofree char *base = g_canonicalize_filename(folder, NULL);
  g_autofree char *path = g_canonicalize_filename(name, base);

  if (!g_ptr_array_find_with_equal_func(parts, path, g_str_equal, NULL))
    g_ptr_array_add(parts, g_steal_pointer(&path));
}

/* A URI should be percent-encoded, but often is not. */
static void
add_buffer(const char *owner, const char *json, GPtrArray *parts)
{
  g_autoptr(JsonNode) uri = json_from_string(json, NULL);
  g_autofree char *name = uri ? g_uri_unescape_string(json_node_get_string(uri), NULL) : NULL;

  if (uri)
    add_part(owner, json_node_get_string(uri), parts);
  if (name)
    add_part(owner, name, parts);
}

static void
add_matches(const char *path, const char *pattern, AddPart add, GPtrArray *parts)
{
  gsize size = 0;
  g_autofree char *data = ost_file_load(path, OST_MAX_FILE_SIZE, &size, NULL, NULL);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  if (!data)
    return;
  gsize start = size > GLB_HEADER_SIZE && g_str_has_prefix(data, GLB_MAGIC) ? GLB_HEADER_SIZE : 0;

  for (g_regex_match(regex, data + start, 0, &match);
       g_match_info_matches(match) && parts->len < MAX_PARTS; g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);

    add(path, name, parts);
  }
}

void
ost_gltf_list_parts(const char *path, GPtrArray *parts)
{
  add_matches(path, BUFFER_URI, add_buffer, parts);
}

void
ost_x3d_list_parts(const char *path, GPtrArray *parts)
{
  add_matches(path, INLINE_URL, add_part, parts);
  for (guint i = 0; i < parts->len; i++)
    add_matches(parts->pdata[i], INLINE_URL, add_part, parts);
}
