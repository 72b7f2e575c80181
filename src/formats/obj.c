/* Wavefront OBJ: vertices with their colours, faces, and textures through MTL files. */
#include "formats/builder.h"
#include "formats/file.h"
#include "formats/readers.h"
#include "formats/text.h"

#define MAX_LIBRARIES 16
#define MAX_LIBRARY_SIZE 16000000

typedef struct {
  OstBuilder *builder;
  GArray *uvs;           /* of float[2]; NULL unless textures are wanted */
  GHashTable *materials; /* texture numbers, plus 1, by name */
  guint n_libraries;
  gint32 texture; /* of the material in use */
  OstFace face;
} Reader;

/* Past blanks, and past the end of a line that a backslash continues. */
static inline const char *
skip_gap(const char *p)
{
  p = ost_text_skip_blanks(p);
  while (G_UNLIKELY(*p == '\\') && ost_text_is_line_end(*ost_text_skip_blanks(p + 1)))
    p = ost_text_skip_space(p + 1);
  return p;
}

static guint
read_numbers(const char **p, double *values, guint most)
{
  guint n = ost_text_numbers(p, values, most);

  for (const char *next; **p == '\\' && (next = skip_gap(*p)) != *p;) {
    *p = next;
    n += ost_text_numbers(p, values + n, most - n);
  }
  return n;
}

/* Past the options of a map, such as "-s 1 1 1 -clamp on". */
static const char *
skip_map_options(const char *p)
{
  double ignored[3];

  while (*p == '-' && g_ascii_isalpha(p[1])) {
    p = ost_text_skip_blanks(p + strcspn(p, " \t\r\n"));
    if (ost_text_numbers(&p, ignored, G_N_ELEMENTS(ignored)) == 0)
      p = ost_text_skip_blanks(p + strcspn(p, " \t\r\n"));
  }
  return p;
}

static gboolean
read_library(Reader *reader, const char *name)
{
  if (reader->n_libraries++ >= MAX_LIBRARIES)
    return FALSE;
  const OstSource *source = reader->builder->source;
  g_autofree char *path = ost_find_companion(source->path, name, source->options.sought);
  OstSource library = {path};
  g_autofree char *data =
      path ? ost_file_load(path, MAX_LIBRARY_SIZE, &library.size, NULL, NULL) : NULL;
  g_autofree char *material = NULL;

  if (!data)
    return FALSE;
  library.data = data;
  for (const char *p = ost_text_start(&library), *rest; *p; p = ost_text_next_line(p))
    if ((rest = ost_text_word(p, "newmtl"))) {
      g_free(material);
      material = ost_text_rest(rest);
    } else if (material && (rest = ost_text_word(p, "map_Kd"))) {
      g_autofree char *image = ost_text_rest(skip_map_options(rest));
      gint32 texture =
          ost_textures_add(&reader->builder->textures, path, image, source->options.sought);

      g_hash_table_insert(reader->materials, g_strdup(material), GINT_TO_POINTER(texture + 1));
    }
  return TRUE;
}

/* The line is one name with spaces in it, or several; or the library was renamed with its model. */
static void
read_libraries(Reader *reader, const char *p)
{
  g_autofree char *line = ost_text_rest(p);
  g_auto(GStrv) names = g_strsplit_set(line, " \t", MAX_LIBRARIES / 2);
  gboolean found = FALSE;

  if (read_library(reader, line))
    return;
  for (char **name = names; *name; name++)
    found |= read_library(reader, *name);
  if (!found) {
    g_autofree char *model = g_path_get_basename(reader->builder->source->path);
    g_autofree char *own = g_strdup_printf("%.*smtl", (int)(strlen(model) - strlen("obj")), model);

    read_library(reader, own);
  }
}

/* Indices count from 1, or back from the latest of the n so far. */
static inline const char *
read_index(const char *p, guint n, gint64 *index)
{
  gboolean backwards = *p == '-';
  guint64 number;

  p = ost_text_count(p + backwards, &number);
  *index = !p ? -1 : backwards ? n - (gint64)number : (gint64)number - 1;
  return p;
}

/* Past the corners, or NULL. */
static const char *
read_face(Reader *reader, const char *p)
{
  OstFace *face = &reader->face;

  face->n = 0;
  face->texture = reader->texture;
  for (p = skip_gap(p); !ost_text_is_line_end(*p) && *p != '#'; p = skip_gap(p)) {
    gint64 vertex, uv = -1;

    if (!(p = read_index(p, reader->builder->n_points, &vertex)))
      return NULL;
    if (face->texture >= 0) {
      if (*p == '/')
        read_index(p + 1, reader->uvs->len, &uv);
      if (uv >= 0 && uv < reader->uvs->len && face->n < OST_MAX_CORNERS)
        memcpy(face->uv[face->n], &g_array_index(reader->uvs, float, 2 * uv), sizeof *face->uv);
      else
        face->texture = -1;
    }
    if (*p == '/')
      while ((guint8)(*p - '-') <= '9' - '-') /* digits, slashes and signs */
        p++;
    ost_face_add_corner(face, vertex);
  }
  return face->n < 3 && *p == '\0' ? NULL : p;
}

static void
read_texturing(Reader *reader, const char *p)
{
  const char *rest;

  if ((rest = ost_text_word(p, "vt"))) {
    double uv[2] = {};

    read_numbers(&rest, uv, 2);
    g_array_append_vals(reader->uvs, (float[]){uv[0], uv[1]}, 1);
  } else if ((rest = ost_text_word(p, "mtllib"))) {
    read_libraries(reader, rest);
    /* Some programs name one material and never say that they use it. */
    if (g_hash_table_size(reader->materials) == 1 && reader->builder->textures.images)
      reader->texture = 0;
  } else if ((rest = ost_text_word(p, "usemtl"))) {
    g_autofree char *name = ost_text_rest(rest);

    reader->texture = GPOINTER_TO_INT(g_hash_table_lookup(reader->materials, name)) - 1;
  }
}

static gboolean
read_statements(Reader *reader, GError **error)
{
  OstBuilder *builder = reader->builder;
  const char *p = ost_text_start(builder->source);

  for (; *p; p = ost_text_next_line(p)) {
    const char *line = p;
    gboolean one_letter = p[1] == ' ' || p[1] == '\t';

    if (*p == 'v' && one_letter) {
      double values[6];

      p++;
      guint n = read_numbers(&p, values, G_N_ELEMENTS(values));

      if (n < 3)
        return ost_text_fail(builder->source, line, error);
      if (!ost_builder_add_point(builder, values, error))
        return FALSE;
      if (n == 6)
        ost_builder_set_colour(builder, builder->n_points - 1, values + 3);
    } else if (*p == 'f' && one_letter) {
      if (!(p = read_face(reader, p + 1)))
        return ost_text_fail(builder->source, line, error);
      if (!ost_builder_add_face(builder, &reader->face, error))
        return FALSE;
      if (builder->n_triangles > 0) /* or read_normals() will need the text */
        ost_source_pass(builder->source, p);
    } else if (*p == '#' && builder->n_points == 0) {
      ost_text_unit(p, &builder->unit);
    } else if (*p == 'm' && ost_text_word(p, "mtllib") ? ost_textures_named(builder->source)
                                                       : reader->uvs != NULL) {
      read_texturing(reader, p);
    }
  }
  return ost_text_check_end(builder->source, p, error);
}

/* Only a point cloud needs its normals, and has them if there is one for each point. */
static void
read_normals(OstBuilder *builder)
{
  guint n = 0;
  double normal[3];

  for (const char *p = ost_text_start(builder->source), *rest; *p; p = ost_text_next_line(p))
    if ((rest = ost_text_word(p, "vn")) && read_numbers(&rest, normal, 3) == 3)
      ost_builder_set_normal(builder, n++, normal);
  if (n != builder->n_points)
    g_clear_pointer(&builder->normals, g_free);
}

OstMesh *
ost_obj_read(const OstSource *source, GError **error)
{
  g_auto(OstBuilder) builder = {source};
  g_autoptr(GArray) uvs =
      source->options.textures ? g_array_new(FALSE, FALSE, sizeof(float[2])) : NULL;
  g_autoptr(GHashTable) materials = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Reader reader = {&builder, uvs, materials, .texture = -1};

  if (!read_statements(&reader, error))
    return NULL;
  if (builder.n_triangles == 0)
    read_normals(&builder);
  return ost_builder_finish(&builder, error);
}
