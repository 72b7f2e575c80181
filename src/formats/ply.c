/* Stanford PLY, as text or binary in either byte order, with its elements in any order. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/simd.h"
#include "formats/file.h"
#include "formats/ply-header.h"
#include "formats/readers.h"
#include "formats/text.h"

#define ROWS_PER_PASS 1024

typedef struct {
  OstBuilder *builder;
  const OstPlyHeader *header;
  GArray *vertex_uvs; /* of float[2] */
  GError **error;
  gboolean failed; /* in the builder, which has set the error */
  double values[OST_PLY_N_ROLES];
  guint n_uvs;
  OstFace face;
} Reader;

typedef struct {
  const char *p, *end;
  int encoding;
} Cursor;

static gboolean
has(const OstPlyElement *element, OstPlyRole first, guint n)
{
  guint bits = ((1U << n) - 1) << first;

  return (element->roles & bits) == bits;
}

OST_INLINE gboolean
read_text_value(Cursor *cursor, OstPlyType type, double *value)
{
  const char *p = cursor->p + (*cursor->p == ' '), *end;
  guint64 count;

  if (G_UNLIKELY((guint8)*p <= ' '))
    p = ost_text_skip_space(p);
  if (type < OST_PLY_FLOAT && (end = ost_text_count(p, &count)) && (guint8)*end <= ' ') {
    *value = (gint64)count;
  } else if (!(end = ost_text_number(p, ',', value)) || (guint8)*end > ' ') {
    cursor->p = p;
    return FALSE;
  }
  cursor->p = end;
  return TRUE;
}

#define READ_AS(Type)                                                                              \
  do {                                                                                             \
    Type number;                                                                                   \
    char bytes[sizeof number];                                                                     \
                                                                                                   \
    if (cursor->end - cursor->p < (gssize)sizeof number)                                           \
      return FALSE;                                                                                \
    for (gsize i = 0; i < sizeof number; i++)                                                      \
      bytes[i] = cursor->p[cursor->encoding == OST_PLY_SWAPPED ? sizeof number - 1 - i : i];       \
    memcpy(&number, bytes, sizeof number);                                                         \
    cursor->p += sizeof number;                                                                    \
    *value = number;                                                                               \
    return TRUE;                                                                                   \
  } while (0)

OST_INLINE gboolean
read_value(Cursor *cursor, OstPlyType type, double *value)
{
  if (cursor->encoding == OST_PLY_TEXT)
    return read_text_value(cursor, type, value);
  switch (type) {
  case OST_PLY_INT8:
    READ_AS(gint8);
  case OST_PLY_UINT8:
    READ_AS(guint8);
  case OST_PLY_INT16:
    READ_AS(gint16);
  case OST_PLY_UINT16:
    READ_AS(guint16);
  case OST_PLY_INT32:
    READ_AS(gint32);
  case OST_PLY_UINT32:
    READ_AS(guint32);
  case OST_PLY_INT64:
    READ_AS(gint64);
  case OST_PLY_UINT64:
    READ_AS(guint64);
  case OST_PLY_FLOAT:
    READ_AS(float);
  default:
    READ_AS(double);
  }
}

/* In a strip each index makes a triangle with the two before it, and -1 starts afresh. */
static void
extend_strip(Reader *reader, double index, guint *length)
{
  OstFace *face = &reader->face;

  if (index < 0) {
    *length = face->n = 0;
    return;
  }
  if (*length >= 3) {
    face->corners[*length % 2 ? 0 : 1] = face->corners[2];
    face->n = 2;
  }
  ost_face_add_corner(face, index);
  face->texture = -1;
  ++*length;
  reader->failed = reader->failed || !ost_builder_add_face(reader->builder, face, reader->error);
}

OST_INLINE gboolean
read_list(Reader *reader, Cursor *cursor, const OstPlyProperty *property, gboolean is_strip)
{
  double count, value;
  guint length = 0;

  if (!read_value(cursor, property->count_type, &count) || !(count >= 0 && count < G_MAXUINT32))
    return FALSE;
  for (guint i = 0, n = count; i < n; i++) {
    if (!read_value(cursor, property->type, &value))
      return FALSE;
    if (property->role == OST_PLY_CORNERS && is_strip)
      extend_strip(reader, value, &length);
    else if (property->role == OST_PLY_CORNERS)
      ost_face_add_corner(&reader->face, value);
    else if (property->role == OST_PLY_CORNER_UVS && i < 2 * OST_MAX_CORNERS)
      reader->face.uv[i / 2][i % 2] = value, reader->n_uvs = i + 1;
  }
  return TRUE;
}

OST_INLINE gboolean
add_vertex(Reader *reader, const OstPlyElement *element)
{
  OstBuilder *builder = reader->builder;
  const double *values = reader->values;

  if (!ost_builder_add_point(builder, values + OST_PLY_X, reader->error))
    return FALSE;
  if (has(element, OST_PLY_NX, 3))
    ost_builder_set_normal(builder, builder->n_points - 1, values + OST_PLY_NX);
  if (has(element, OST_PLY_RED, 3))
    ost_builder_set_colour(builder, builder->n_points - 1, values + OST_PLY_RED);
  if (reader->header->n_textures && has(element, OST_PLY_U, 2))
    g_array_append_vals(reader->vertex_uvs, (float[]){values[OST_PLY_U], values[OST_PLY_U + 1]}, 1);
  return TRUE;
}

/* The face's texture, if its corners have coordinates: their own, or those of their vertices. */
static gint32
texture_face(Reader *reader)
{
  OstFace *face = &reader->face;
  double number = reader->values[OST_PLY_TEXTURE];

  for (guint i = 0; reader->n_uvs != 2 * face->n && i < MIN(face->n, OST_MAX_CORNERS); i++) {
    if (face->corners[i] >= reader->vertex_uvs->len)
      return -1;
    memcpy(face->uv[i], &g_array_index(reader->vertex_uvs, float, 2 * face->corners[i]),
           sizeof *face->uv);
  }
  return number >= 0 && number < reader->header->n_textures ? reader->header->textures[(int)number]
                                                            : -1;
}

OST_INLINE gboolean
read_rows(Reader *reader, Cursor *cursor, const OstPlyElement *element)
{
  const OstPlyProperty *properties =
      &g_array_index(reader->header->properties, OstPlyProperty, element->first);
  gboolean colours_faces = has(element, OST_PLY_RED, 3) && !reader->builder->colours;
  OstFace *face = &reader->face;

  for (guint64 row = 0; row < element->count && !reader->failed; row++) {
    if (row % ROWS_PER_PASS == 0)
      ost_source_pass(reader->builder->source, cursor->p);
    face->n = reader->n_uvs = 0;
    for (const OstPlyProperty *p = properties; p < properties + element->n_properties; p++)
      if (p->is_list ? !read_list(reader, cursor, p, element->kind == OST_PLY_STRIPS)
                     : !read_value(cursor, p->type, &reader->values[p->role]))
        return FALSE;
    if (cursor->encoding == OST_PLY_TEXT) {
      cursor->p = ost_text_line_end(cursor->p);
      cursor->p += *cursor->p != '\0';
    }
    if (element->kind == OST_PLY_VERTICES) {
      reader->failed = !add_vertex(reader, element);
    } else if (element->kind == OST_PLY_FACES) {
      for (guint i = 0; colours_faces && i < MIN(face->n, OST_MAX_CORNERS); i++)
        ost_builder_set_colour(reader->builder, face->corners[i], reader->values + OST_PLY_RED);
      face->texture = reader->header->n_textures ? texture_face(reader) : -1;
      reader->failed = !ost_builder_add_face(reader->builder, face, reader->error);
    }
  }
  return !reader->failed;
}

/* With the encoding a constant, the compiler makes a loop for each. */
OST_INLINE gboolean
read_body(Reader *reader, int encoding)
{
  const OstSource *source = reader->builder->source;
  Cursor cursor = {reader->header->body, source->data + source->size, encoding};

  for (guint i = 0; i < reader->header->elements->len; i++) {
    OstPlyElement element = g_array_index(reader->header->elements, OstPlyElement, i);

    if (element.n_properties > 0 && !read_rows(reader, &cursor, &element))
      return !reader->failed &&
             ost_text_fail(source, encoding == OST_PLY_TEXT ? cursor.p : cursor.end, reader->error);
  }
  return TRUE;
}

/* Checks the declared counts against the limits and the length of the file, then makes room. */
static gboolean
reserve(const OstPlyHeader *header, OstBuilder *builder, GError **error)
{
  const char *end = builder->source->data + builder->source->size;
  gboolean is_text = header->encoding == OST_PLY_TEXT;
  guint64 n_points = 0, n_faces = 0;
  double least = -is_text; /* the last line need not end */

  for (guint i = 0; i < header->elements->len; i++) {
    const OstPlyElement *element = &g_array_index(header->elements, OstPlyElement, i);

    for (guint k = element->first; k < element->first + element->n_properties; k++) {
      const OstPlyProperty *p = &g_array_index(header->properties, OstPlyProperty, k);

      least += (double)element->count *
               (is_text ? 2 : ost_ply_type_size(p->is_list ? p->count_type : p->type));
    }
    if (element->count == 0 || element->kind == OST_PLY_OTHER)
      continue;
    if (element->kind == OST_PLY_VERTICES && !has(element, OST_PLY_X, 3))
      return ost_fail(error, OST_ERROR_BAD_INPUT, _("The vertices have no x, y and z"));
    if (element->kind != OST_PLY_VERTICES && !has(element, OST_PLY_CORNERS, 1))
      return ost_fail(error, OST_ERROR_BAD_INPUT, _("The faces have no list of vertices"));
    *(element->kind == OST_PLY_VERTICES ? &n_points : &n_faces) += element->count;
    if (!ost_builder_check_size(n_points, n_faces, error))
      return FALSE;
  }
  if (least > end - header->body)
    return ost_text_fail(builder->source, end, error);
  return ost_builder_reserve(builder, n_points, n_faces, error);
}

OstMesh *
ost_ply_read(const OstSource *source, GError **error)
{
  g_auto(OstBuilder) builder = {source};
  g_auto(OstPlyHeader) header = {};
  g_autoptr(GArray) vertex_uvs = g_array_new(FALSE, FALSE, sizeof(float[2]));
  Reader reader = {&builder, &header, vertex_uvs, error};

  if (!ost_ply_header_read(&header, &builder, error) || !reserve(&header, &builder, error))
    return NULL;
  gboolean ok = header.encoding == OST_PLY_TEXT     ? read_body(&reader, OST_PLY_TEXT)
                : header.encoding == OST_PLY_NATIVE ? read_body(&reader, OST_PLY_NATIVE)
                                                    : read_body(&reader, OST_PLY_SWAPPED);

  return ok ? ost_builder_finish(&builder, error) : NULL;
}
