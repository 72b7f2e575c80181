#include "formats/importer/scene-unit.h"

#include <gio/gio.h>
#include <math.h>

#define MILLIMETRE 0.001
#define ZIP_HEADER_SIZE 30 /* before an entry's name */

static double
take_collada_unit(struct aiMatrix4x4 *root)
{
  double metres = sqrtf(root->a1 * root->a1 + root->b1 * root->b1 + root->c1 * root->c1);

  *root = (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
  return metres;
}

static double
find_fbx_unit(const struct aiMetadata *metadata)
{
  for (guint i = 0; metadata && i < metadata->mNumProperties; i++) {
    const struct aiMetadataEntry *entry = &metadata->mValues[i];

    if (g_str_equal(metadata->mKeys[i].data, "UnitScaleFactor")) /* in centimetres */
      return 0.01 * (entry->mType == AI_FLOAT    ? *(float *)entry->mData
                     : entry->mType == AI_DOUBLE ? *(double *)entry->mData
                                                 : 0);
  }
  return 0;
}

static double
parse_3mf_unit(const char *xml)
{
  static const struct {
    const char *name;
    double metres;
  } units[] = {
      {"micron", 1e-6}, {"centimeter", 0.01}, {"inch", 0.0254}, {"foot", 0.3048}, {"meter", 1}};

  for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
    g_autofree char *pattern = g_strdup_printf("\\sunit\\s*=\\s*[\"']%s[\"']", units[i].name);

    if (g_regex_match_simple(pattern, xml, G_REGEX_RAW, 0))
      return units[i].metres;
  }
  return strstr(xml, "<model") ? MILLIMETRE : 0;
}

/* assimp drops it. It stands at the start of the archive's ".model" entry. */
static double
find_3mf_unit(const char *path)
{
  g_autofree char *zip = NULL;
  gsize size = 0, n_read, n_written;

  g_file_get_contents(path, &zip, &size, NULL);
  for (gsize at = 0; at + ZIP_HEADER_SIZE < size; at++) {
    const guint8 *header = (const guint8 *)zip + at;
    gsize name_end = at + ZIP_HEADER_SIZE + (header[26] | header[27] << 8);
    gsize start = name_end + (header[28] | header[29] << 8);
    char xml[4096] = "";

    if (memcmp(header, "PK\3\4", 4) != 0 || start >= size ||
        memcmp(zip + name_end - strlen(".model"), ".model", strlen(".model")) != 0)
      continue;
    g_autoptr(GZlibDecompressor) inflate = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_RAW);

    if (header[8] == 0) /* stored */
      memcpy(xml, zip + start, MIN(size - start, sizeof xml - 1));
    else
      g_converter_convert(G_CONVERTER(inflate), zip + start, size - start, xml, sizeof xml - 1, 0,
                          &n_read, &n_written, NULL);
    return parse_3mf_unit(xml);
  }
  return 0;
}

double
ost_scene_take_unit(const struct aiScene *scene, const char *path)
{
  g_autofree char *name = g_ascii_strdown(path, -1);

  if (g_str_has_suffix(name, ".dae"))
    return take_collada_unit(&scene->mRootNode->mTransformation);
  if (g_str_has_suffix(name, ".fbx"))
    return find_fbx_unit(scene->mMetaData);
  if (g_str_has_suffix(name, ".3mf"))
    return find_3mf_unit(path);
  return g_str_has_suffix(name, ".3ds") ? 0 : 1; /* glTF and X3D are in metres */
}
