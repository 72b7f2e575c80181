/* Geomview's Object File Format, as text: [ST][C][N]OFF, counts, vertices and faces. */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/builder.h"
#include "formats/file.h"
#include "formats/readers.h"
#include "formats/text.h"

#define LEAST_VERTEX_SIZE 6 /* "0 0 0\n" */
#define LEAST_FACE_SIZE 2

/* Past space and comments, which may stand anywhere. */
static const char *
skip_comments(const char *p)
{
  for (p = ost_text_skip_space(p); *p == '#';)
    p = ost_text_next_line(p);
  return p;
}

/* Moves past a whole number, or stops where one should be. */
static gboolean
read_count(const char **p, guint64 *count)
{
  const char *end = ost_text_count(*p = skip_comments(*p), count);

  if (!end || ((guint8)*end > ' ' && *end != '#'))
    return FALSE;
  *p = end;
  return TRUE;
}

static gboolean
read_vertex(OstBuilder *builder, const char **p, gboolean has_normal, gboolean has_colour,
            GError **error)
{
  double values[9];
  guint colour = has_normal ? 6 : 3;

  *p = skip_comments(*p);
  guint n = ost_text_numbers(p, values, G_N_ELEMENTS(values));

  if (n < 3)
    return ost_text_fail(builder->source, *p, error);
  if (!ost_builder_add_point(builder, values, error))
    return FALSE;
  if (has_normal && n >= 6)
    ost_builder_set_normal(builder, builder->n_points - 1, values + 3);
  if (has_colour && n >= colour + 3)
    ost_builder_set_colour(builder, builder->n_points - 1, values + colour);
  *p = ost_text_line_end(*p);
  return TRUE;
}

static gboolean
read_face(OstBuilder *builder, const char **p, gboolean may_colour, OstFace *face, GError **error)
{
  guint64 n, index;
  double rgb[3];

  if (!read_count(p, &n))
    return ost_text_fail(builder->source, *p, error);
  for (face->n = 0; n > 0; n--) {
    if (!read_count(p, &index))
      return ost_text_fail(builder->source, *p, error);
    ost_face_add_corner(face, index);
  }
  if (may_colour && ost_text_numbers(p, rgb, 3) == 3)
    for (guint i = 0; i < MIN(face->n, OST_MAX_CORNERS); i++)
      ost_builder_set_colour(builder, face->corners[i], rgb);
  *p = ost_text_line_end(*p);
  ost_source_pass(builder->source, *p);
  return ost_builder_add_face(builder, face, error);
}

static gboolean
read_off(OstBuilder *builder, GError **error)
{
  const OstSource *source = builder->source;
  const char *p = skip_comments(ost_text_start(source)), *end = source->data + source->size;
  gsize n_flags = strspn(p, "STCN");
  gboolean has_normals = !!memchr(p, 'N', n_flags), has_colours = !!memchr(p, 'C', n_flags);
  guint64 n_vertices, n_faces;
  OstFace face = {.texture = -1};

  /* The keyword is optional, and some programs run the counts on after it. */
  if (g_ascii_strncasecmp(p + n_flags, "OFF", 3) == 0)
    p = ost_text_skip_blanks(p + n_flags + 3);
  else if (!g_ascii_isdigit(*p))
    return ost_text_check_end(source, p + strlen(p), error) &&
           ost_fail(error, OST_ERROR_BAD_INPUT, _("It is not an OFF file in three dimensions"));
  if (ost_text_word(p, "BINARY"))
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("Binary OFF is not read: save it as text"));
  if (!read_count(&p, &n_vertices) || !read_count(&p, &n_faces))
    return ost_text_fail(source, p, error);
  if (!ost_builder_check_size(n_vertices, n_faces, error))
    return FALSE;
  if (n_vertices * LEAST_VERTEX_SIZE + n_faces * LEAST_FACE_SIZE > (guint64)(end - p))
    return ost_text_fail(source, end, error);
  gboolean ok = ost_builder_reserve(builder, n_vertices, n_faces, error);

  p = ost_text_line_end(p);
  for (guint i = 0; ok && i < n_vertices; i++)
    ok = read_vertex(builder, &p, has_normals, has_colours, error);
  for (guint i = 0; ok && i < n_faces; i++)
    ok = read_face(builder, &p, !has_colours, &face, error);
  return ok;
}

OstMesh *
ost_off_read(const OstSource *source, GError **error)
{
  g_auto(OstBuilder) builder = {source};

  return read_off(&builder, error) ? ost_builder_finish(&builder, error) : NULL;
}
