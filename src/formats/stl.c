/* STL, binary or text. It repeats each vertex for every triangle, so the result is welded. */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/builder.h"
#include "formats/file.h"
#include "formats/readers.h"
#include "formats/text.h"
#include "mesh/weld.h"

#define HEADER_SIZE 84 /* any 80 bytes, even "solid", and the count */
#define FACET_SIZE 50  /* a normal, three corners and two spare bytes */

static guint32
read_word(const char *p)
{
  guint32 word;

  memcpy(&word, p, sizeof word);
  return GUINT32_FROM_LE(word);
}

static gboolean
add_corner(OstBuilder *builder, OstFace *face, const double point[3], GError **error)
{
  ost_face_add_corner(face, builder->n_points);
  return ost_builder_add_point(builder, point, error);
}

static gboolean
read_binary(OstBuilder *builder, guint64 n, OstFace *face, GError **error)
{
  gboolean ok = ost_builder_reserve(builder, 3 * n, n, error);

  for (gsize t = 0; ok && t < n; t++) {
    const char *p = builder->source->data + HEADER_SIZE + t * FACET_SIZE + sizeof(float[3]);
    double corners[3][3];

    ost_source_pass(builder->source, p);
    for (int i = 0; i < 9; i++, p += sizeof(float)) {
      guint32 bits = read_word(p);
      float value;

      memcpy(&value, &bits, sizeof value);
      corners[i / 3][i % 3] = value;
    }
    face->n = 0;
    for (int k = 0; ok && k < 3; k++)
      ok = add_corner(builder, face, corners[k], error);
    ok = ok && ost_builder_add_face(builder, face, error);
  }
  return ok;
}

/* Only the words that matter are looked at. A file may hold several solids. */
static gboolean
read_text(OstBuilder *builder, OstFace *face, GError **error)
{
  const char *p = ost_text_start(builder->source), *rest;
  gboolean ended = FALSE;

  for (; *p; p = ost_text_skip_space(p + strcspn(p, " \t\r\n")))
    if ((rest = ost_text_word(p, "vertex"))) {
      double point[3];

      if (ost_text_numbers(&rest, point, 3) < 3)
        return ost_text_fail(builder->source, p, error);
      if (!add_corner(builder, face, point, error))
        return FALSE;
      ended = FALSE;
    } else if (ost_text_word(p, "endloop") || ost_text_word(p, "endfacet")) {
      if (!ost_builder_add_face(builder, face, error))
        return FALSE;
      face->n = 0;
      ost_source_pass(builder->source, p);
    } else if (ost_text_word(p, "solid") || g_ascii_strncasecmp(p, "endsolid", 8) == 0) {
      ended = g_ascii_tolower(*p) == 'e' || ended;
      p = ost_text_line_end(p); /* its name may be any word */
    }
  return ended || ost_text_fail(builder->source, p, error);
}

static gboolean
read_stl(OstBuilder *builder, GError **error)
{
  const OstSource *source = builder->source;
  guint64 room = source->size < HEADER_SIZE ? 0 : (source->size - HEADER_SIZE) / FACET_SIZE;
  guint64 n = room ? read_word(source->data + HEADER_SIZE - sizeof(guint32)) : 0;
  OstFace face = {.texture = -1};

  /* Programs that write as they go leave the count at 0. Text in its place would count more
   * facets than the largest file holds. */
  if (n == 0 && HEADER_SIZE + room * FACET_SIZE == source->size)
    n = room;
  if (n > 0 && n <= room)
    return read_binary(builder, n, &face, error);
  if (memchr(source->data, '\0', MIN(source->size, HEADER_SIZE)))
    return ost_fail(error, OST_ERROR_BAD_INPUT,
                    _("The file is cut short, or is neither binary STL nor plain text"));
  if (g_ascii_strncasecmp(ost_text_start(source), "solid", 5) != 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not an STL file"));
  return read_text(builder, &face, error);
}

OstMesh *
ost_stl_read(const OstSource *source, GError **error)
{
  g_auto(OstBuilder) builder = {source};
  g_autoptr(OstMesh) soup = read_stl(&builder, error) ? ost_builder_finish(&builder, error) : NULL;

  return soup ? ost_mesh_weld(soup) : NULL;
}
