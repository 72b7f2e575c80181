#include "formats/ply-header.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/text.h"

static const char *const type_names[][2] = {
    {"char", "int8"},     {"uchar", "uint8"},    {"short", "int16"}, {"ushort", "uint16"},
    {"int", "int32"},     {"uint", "uint32"},    {"long", "int64"},  {"ulong", "uint64"},
    {"float", "float32"}, {"double", "float64"},
};

static const char *const role_names[OST_PLY_N_ROLES][3] = {
    [OST_PLY_X] = {"x"},
    {"y"},
    {"z"},
    [OST_PLY_NX] = {"nx", "normal_x"},
    {"ny", "normal_y"},
    {"nz", "normal_z"},
    [OST_PLY_RED] = {"red", "diffuse_red", "r"},
    {"green", "diffuse_green", "g"},
    {"blue", "diffuse_blue", "b"},
    [OST_PLY_U] = {"s", "u", "texture_u"},
    {"t", "v", "texture_v"},
    [OST_PLY_TEXTURE] = {"texnumber"},
    [OST_PLY_CORNERS] = {"vertex_indices", "vertex_index"},
    [OST_PLY_CORNER_UVS] = {"texcoord"},
};

void
ost_ply_header_clear(OstPlyHeader *header)
{
  g_clear_pointer(&header->elements, g_array_unref);
  g_clear_pointer(&header->properties, g_array_unref);
}

static const char *
read_type(const char *p, OstPlyType *type)
{
  for (guint i = 0; p && i < 2 * G_N_ELEMENTS(type_names); i++) {
    const char *rest = ost_text_word(p, type_names[i / 2][i % 2]);

    *type = i / 2;
    if (rest)
      return rest;
  }
  return NULL;
}

static gboolean
read_property(OstPlyHeader *header, OstBuilder *builder, const char *p)
{
  const char *list = ost_text_word(p, "list");
  OstPlyProperty property = {.is_list = list != NULL};

  p = read_type(list ? read_type(list, &property.count_type) : p, &property.type);
  if (!p || header->elements->len == 0)
    return FALSE;
  OstPlyElement *element =
      &g_array_index(header->elements, OstPlyElement, header->elements->len - 1);

  for (guint role = 0; role < OST_PLY_N_ROLES; role++)
    for (guint i = 0; i < G_N_ELEMENTS(*role_names) && role_names[role][i]; i++)
      if (ost_text_word(p, role_names[role][i]) && !(element->roles & 1U << role) &&
          property.is_list == (role >= OST_PLY_CORNERS))
        property.role = role;
  if (property.role == OST_PLY_RED && property.type == OST_PLY_UINT8)
    builder->colour_range = G_MAXUINT8;
  element->roles |= 1U << property.role;
  element->n_properties++;
  g_array_append_val(header->properties, property);
  return TRUE;
}

static gboolean
read_element(OstPlyHeader *header, const char *p)
{
  OstPlyElement element = {.kind = ost_text_word(p, "vertex")      ? OST_PLY_VERTICES
                                   : ost_text_word(p, "face")      ? OST_PLY_FACES
                                   : ost_text_word(p, "tristrips") ? OST_PLY_STRIPS
                                                                   : OST_PLY_OTHER,
                           .first = header->properties->len};

  p = ost_text_count(ost_text_skip_blanks(p + strcspn(p, " \t\r\n")), &element.count);
  g_array_append_val(header->elements, element);
  return p && ost_text_is_line_end(*ost_text_skip_blanks(p));
}

static gboolean
read_format(OstPlyHeader *header, const char *p)
{
  gboolean little = ost_text_word(p, "binary_little_endian") != NULL;

  if (ost_text_word(p, "ascii"))
    header->encoding = OST_PLY_TEXT;
  else if (little || ost_text_word(p, "binary_big_endian"))
    header->encoding =
        little == (G_BYTE_ORDER == G_LITTLE_ENDIAN) ? OST_PLY_NATIVE : OST_PLY_SWAPPED;
  return header->encoding != OST_PLY_UNSTATED;
}

static void
read_comment(OstPlyHeader *header, OstBuilder *builder, const char *p)
{
  const char *rest;
  guint64 n_caps;

  if ((rest = ost_text_word(p, "TextureFile"))) {
    g_autofree char *name = ost_text_rest(rest);

    if (ost_textures_named(builder->source) && header->n_textures < OST_MAX_TEXTURES)
      header->textures[header->n_textures++] = ost_textures_add(
          &builder->textures, builder->source->path, name, builder->source->options.sought);
  } else if ((rest = ost_text_word(p, OST_PLY_CAPS)) && ost_text_count(rest, &n_caps)) {
    builder->n_caps = MIN(n_caps, OST_MAX_TRIANGLES);
  } else {
    ost_text_unit(p, &builder->unit);
  }
}

/* Binary data may start with a line feed, so just one line end is passed: the first line's kind. */
static const char *
find_body(const char *first_line, const char *last_line)
{
  const char *first_end = ost_text_line_end(first_line), *end = ost_text_line_end(last_line);
  gboolean lone_returns = first_end[0] == '\r' && first_end[1] != '\n';

  return end + (*end == '\0' ? 0 : end[0] == '\r' && end[1] == '\n' && !lone_returns ? 2 : 1);
}

gboolean
ost_ply_header_read(OstPlyHeader *header, OstBuilder *builder, GError **error)
{
  const char *start = ost_text_start(builder->source), *p = start, *rest;

  if (!ost_text_word(start, "ply"))
    return ost_text_check_end(builder->source, start + strlen(start), error) &&
           ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not a PLY file"));
  header->elements = g_array_new(FALSE, FALSE, sizeof(OstPlyElement));
  header->properties = g_array_new(FALSE, FALSE, sizeof(OstPlyProperty));
  while (!ost_text_word(p = ost_text_next_line(p), "end_header")) {
    gboolean ok = *p != '\0'; /* lines of other kinds, such as a bare remark, do no harm */

    if ((rest = ost_text_word(p, "format")))
      ok = read_format(header, rest);
    else if ((rest = ost_text_word(p, "element")))
      ok = read_element(header, rest);
    else if ((rest = ost_text_word(p, "property")))
      ok = read_property(header, builder, rest);
    else if ((rest = ost_text_word(p, "comment")) || (rest = ost_text_word(p, "obj_info")))
      read_comment(header, builder, rest);
    if (!ok)
      return ost_text_fail(builder->source, p, error);
  }
  header->body = find_body(start, p);
  return header->encoding != OST_PLY_UNSTATED ||
         ost_fail(error, OST_ERROR_BAD_INPUT, _("The header does not state the format"));
}
