#include "formats/parts.h"

#include "formats/file.h"
#include "formats/model-limits.h"

#include <json-glib/json-glib.h>

/* A .glb file starts with this, its version, its size, and the size and type of its JSON. */
#define GLB_MAGIC "glTF"
#define GLB_JSON_SIZE_AT 12
#define GLB_JSON_AT 20

#define INLINE_URL "<Inline\\s[^>]*?\\burl\\s*=\\s*['\"]+([^'\"]+)"

#define MAX_PARTS 1000

static void
add_part(const char *owner, const char *name, GPtrArray *parts)
{
  g_autofree char *folder = g_path_get_dirname(owner);
  g_autofree char *base = g_canonicalize_filename(folder, NULL);
  g_autofree char *path = g_canonicalize_filename(name, base);

  if (!g_ptr_array_find_with_equal_func(parts, path, g_str_equal, NULL))
    g_ptr_array_add(parts, g_steal_pointer(&path));
}

void
ost_gltf_list_parts(const char *path, GPtrArray *parts)
{
  gsize size = 0, start = 0;
  g_autofree char *data = ost_file_load(path, OST_MAX_FILE_SIZE, &size, NULL, NULL);
  g_autoptr(JsonParser) parser = json_parser_new();
  guint32 json_size;

  if (size > GLB_JSON_AT && g_str_has_prefix(data, GLB_MAGIC)) {
    memcpy(&json_size, data + GLB_JSON_SIZE_AT, sizeof json_size);
    start = GLB_JSON_AT;
    size = MIN(size - start, GUINT32_FROM_LE(json_size));
  }
  if (!data || !json_parser_load_from_data(parser, data + start, (gssize)size, NULL) ||
      !json_parser_get_root(parser))
    return;
  g_autoptr(JsonNode) found =
      json_path_query("$.buffers[*].uri", json_parser_get_root(parser), NULL);
  JsonArray *uris = json_node_get_array(found);

  for (guint i = 0; i < MIN(json_array_get_length(uris), MAX_PARTS); i++) {
    JsonNode *uri = json_array_get_element(uris, i);

    if (json_node_get_value_type(uri) == G_TYPE_STRING &&
        !g_str_has_prefix(json_node_get_string(uri), "data:"))
      add_part(path, json_node_get_string(uri), parts);
  }
}

static void
add_inlined(const char *path, const GRegex *pattern, GPtrArray *parts)
{
  gsize size;
  g_autofree char *data = ost_file_load(path, OST_MAX_FILE_SIZE, &size, NULL, NULL);
  g_autoptr(GMatchInfo) match = NULL;

  for (g_regex_match(pattern, data ?: "", 0, &match);
       g_match_info_matches(match) && parts->len < MAX_PARTS; g_match_info_next(match, NULL)) {
    g_autofree char *name = g_match_info_fetch(match, 1);

    add_part(path, name, parts);
  }
}

void
ost_x3d_list_parts(const char *path, GPtrArray *parts)
{
  g_autoptr(GRegex) pattern = g_regex_new(INLINE_URL, G_REGEX_RAW, 0, NULL);

  add_inlined(path, pattern, parts);
  for (guint i = 0; i < parts->len; i++)
    add_inlined(parts->pdata[i], pattern, parts);
}
