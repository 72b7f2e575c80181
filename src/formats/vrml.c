/* The geometry of a VRML 2 scene, plain or gzipped: face sets and point sets under their
 * transforms, with colours and image textures. */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/affine.h"
#include "formats/builder.h"
#include "formats/readers.h"
#include "formats/vrml-scene.h"
#include "mesh/units.h"

#define MAX_INFLATION 200 /* gzip shrinks a scan's text to a fifth, not to this */

typedef struct {
  OstBuilder *builder;
  gboolean counting; /* the first pass, which adds nothing */
  guint64 n_points, n_indices;
  GHashTable *placed; /* for each list of points, where the builder last got each, plus 1 */
  GError **error;
  OstFace face;
} Reader;

typedef struct {
  const double *at;
  guint n; /* tuples */
} List;

static const OstVrmlNode *
child(const OstVrmlNode *node, const char *name)
{
  const GPtrArray *nodes = ost_vrml_field(node, name)->nodes;

  return nodes ? nodes->pdata[0] : NULL;
}

static gboolean
is(const OstVrmlNode *node, const char *type)
{
  return node && g_str_equal(node->type, type);
}

static List
list(const OstVrmlNode *node, const char *name, guint width)
{
  const GArray *numbers = ost_vrml_field(node, name)->numbers;

  return numbers ? (List){(const double *)numbers->data, numbers->len / width} : (List){};
}

/* The i-th tuple, or `otherwise`. */
static const double *
item(List from, double i, guint width, const double *otherwise)
{
  return i >= 0 && i < from.n ? from.at + (gsize)i * width : otherwise;
}

static const double *
value(const OstVrmlNode *node, const char *name, guint width, const double *otherwise)
{
  return item(list(node, name, width), 0, width, otherwise);
}

static OstAffine
shift(const double t[3], int sign)
{
  return (OstAffine){{{1, 0, 0, sign * t[0]}, {0, 1, 0, sign * t[1]}, {0, 0, 1, sign * t[2]}}};
}

/* Rodrigues' formula, for an axis and an angle. */
static OstAffine
turn(const double r[4], int sign)
{
  double length = sqrt(r[0] * r[0] + r[1] * r[1] + r[2] * r[2]);

  if (length == 0)
    return OST_AFFINE_IDENTITY;
  double x = r[0] / length, y = r[1] / length, z = r[2] / length;
  double s = sign * sin(r[3]), c = cos(r[3]), t = 1 - c;

  return (OstAffine){{{t * x * x + c, t * x * y - s * z, t * x * z + s * y, 0},
                      {t * x * y + s * z, t * y * y + c, t * y * z - s * x, 0},
                      {t * x * z - s * y, t * y * z + s * x, t * z * z + c, 0}}};
}

/* T C R SR S -SR -C, as the standard has it. */
static OstAffine
transform(OstAffine outer, const OstVrmlNode *node)
{
  static const double zero[4], one[3] = {1, 1, 1};
  const double *centre = value(node, "center", 3, zero), *s = value(node, "scale", 3, one);
  const double *axes = value(node, "scaleOrientation", 4, zero);
  OstAffine steps[] = {shift(value(node, "translation", 3, zero), 1),
                       shift(centre, 1),
                       turn(value(node, "rotation", 4, zero), 1),
                       turn(axes, 1),
                       {{{s[0], 0, 0, 0}, {0, s[1], 0, 0}, {0, 0, s[2], 0}}},
                       turn(axes, -1),
                       shift(centre, -1)};

  for (guint i = 0; i < G_N_ELEMENTS(steps); i++)
    outer = ost_affine_mul(outer, steps[i]);
  return outer;
}

static gboolean
add_point(Reader *reader, const OstAffine *affine, const double *point)
{
  double moved[3];

  ost_affine_apply(affine, point, moved);
  return ost_builder_add_point(reader->builder, moved, reader->error);
}

static gboolean
add_point_set(Reader *reader, const OstVrmlNode *set, const OstAffine *affine)
{
  List points = list(child(set, "coord"), "point", 3),
       colours = list(child(set, "color"), "color", 3);

  for (guint i = 0; i < points.n; i++) {
    if (!add_point(reader, affine, points.at + 3 * i))
      return FALSE;
    if (i < colours.n)
      ost_builder_set_colour(reader->builder, reader->builder->n_points - 1, colours.at + 3 * i);
  }
  return TRUE;
}

static gboolean
end_face(Reader *reader, gboolean reverse, gint32 next_texture)
{
  OstFace *face = &reader->face;

  for (guint i = 0, j = face->n - 1; reverse && face->n <= OST_MAX_CORNERS && 2 * i + 1 < face->n;
       i++, j--) {
    guint32 corner = face->corners[i];
    float uv[2] = {face->uv[i][0], face->uv[i][1]};

    face->corners[i] = face->corners[j];
    face->corners[j] = corner;
    memcpy(face->uv[i], face->uv[j], sizeof uv);
    memcpy(face->uv[j], uv, sizeof uv);
  }
  gboolean ok = ost_builder_add_face(reader->builder, face, reader->error);

  face->n = 0;
  face->texture = next_texture;
  return ok;
}

/* Many sets may share one long list of points, so each takes only those that it uses. */
static gboolean
add_face_set(Reader *reader, const OstVrmlNode *set, const OstAffine *affine, gint32 texture)
{
  static const double yes = 1;
  OstBuilder *builder = reader->builder;
  OstFace *face = &reader->face;
  List points = list(child(set, "coord"), "point", 3), indices = list(set, "coordIndex", 1);
  List colours = list(child(set, "color"), "color", 3), colour_indices = list(set, "colorIndex", 1);
  List uvs = list(child(set, "texCoord"), "point", 2), uv_indices = list(set, "texCoordIndex", 1);
  gboolean by_vertex = *value(set, "colorPerVertex", 1, &yes) != 0;
  gboolean reverse = (*value(set, "ccw", 1, &yes) == 0) != ost_affine_mirrors(affine);
  guint32 *placed = g_hash_table_lookup(reader->placed, points.at), first = builder->n_points;
  double n_faces = 0;

  if (!placed)
    g_hash_table_insert(reader->placed, (gpointer)points.at,
                        placed = g_new0(guint32, points.n + 1));
  face->texture = texture;
  for (guint i = 0; i < indices.n; i++) {
    const double *index = indices.at + i, *point = item(points, *index, 3, NULL);

    if (*index < 0) {
      n_faces++;
      if (!end_face(reader, reverse, texture))
        return FALSE;
      continue;
    }
    guint32 *place = &placed[point ? (guint)*index : points.n]; /* the spare one stays 0 */

    if (point && *place <= first) {
      if (!add_point(reader, affine, point))
        return FALSE;
      *place = builder->n_points;
    }
    const double *uv = item(uvs, *item(uv_indices, i, 1, index), 2, NULL);
    const double *colour = item(
        colours, *item(colour_indices, by_vertex ? i : n_faces, 1, by_vertex ? index : &n_faces), 3,
        NULL);

    if (colour)
      ost_builder_set_colour(builder, *place - 1, colour);
    if (uv && face->n < OST_MAX_CORNERS)
      memcpy(face->uv[face->n], (float[]){uv[0], uv[1]}, sizeof *face->uv);
    else
      face->texture = -1;
    ost_face_add_corner(face, *place - 1.0);
  }
  return end_face(reader, reverse, -1); /* the last need not end with -1 */
}

static gboolean
add_shape(Reader *reader, const OstVrmlNode *shape, const OstAffine *affine)
{
  const OstVrmlNode *geometry = child(shape, "geometry");
  const OstSource *source = reader->builder->source;
  const char *url = ost_vrml_field(child(child(shape, "appearance"), "texture"), "url")->text;

  if (is(geometry, "PointSet")) {
    reader->n_points += list(child(geometry, "coord"), "point", 3).n;
    return reader->counting || add_point_set(reader, geometry, affine);
  }
  if (!is(geometry, "IndexedFaceSet"))
    return TRUE;
  reader->n_indices += list(geometry, "coordIndex", 1).n;
  return reader->counting ||
         add_face_set(reader, geometry, affine,
                      url && ost_textures_named(source)
                          ? ost_textures_add(&reader->builder->textures, source->path, url,
                                             source->options.sought)
                          : -1);
}

static gboolean
visit(Reader *reader, const OstVrmlNode *node, OstAffine affine)
{
  static const double none = -1;
  gboolean is_switch = is(node, "Switch"), is_lod = is(node, "LOD");
  const GPtrArray *children = ost_vrml_field(node, is_switch ? "choice"
                                                   : is_lod  ? "level"
                                                             : "children")
                                  ->nodes;
  double chosen = is_switch ? *value(node, "whichChoice", 1, &none) : 0; /* the finest level */

  if (is(node, "Shape"))
    return add_shape(reader, node, &affine);
  if (is(node, "Inline"))
    return ost_fail(reader->error, OST_ERROR_BAD_INPUT,
                    _("Part of the scene is in another file (Inline): open that file instead"));
  if (is(node, "Transform") && !reader->counting)
    affine = transform(affine, node);
  for (guint i = 0; children && i < children->len; i++)
    if ((!(is_switch || is_lod) || i == chosen) && !visit(reader, children->pdata[i], affine))
      return FALSE;
  return TRUE;
}

static OstMesh *
read_text(const OstSource *source, GError **error)
{
  g_auto(OstVrmlScene) scene = {};
  g_auto(OstBuilder) builder = {source};
  g_autoptr(GHashTable) placed = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Reader reader = {&builder, TRUE, .placed = placed, error};

  /* A triangle takes four indices. */
  if (!ost_vrml_scene_read(&scene, source, error) ||
      !visit(&reader, scene.root, OST_AFFINE_IDENTITY) ||
      !ost_builder_check_size(reader.n_points, reader.n_indices / 4, error))
    return NULL;
  reader.counting = FALSE;
  if (!visit(&reader, scene.root, OST_AFFINE_IDENTITY))
    return NULL;
  OstMesh *mesh = ost_builder_finish(&builder, error);

  if (mesh)
    mesh->unit = ost_unit_if_plausible(mesh, 1);
  return mesh;
}

OstMesh *
ost_vrml_read(const OstSource *source, GError **error)
{
  guint32 size;

  if (source->size < sizeof size || !g_str_has_prefix(source->data, "\x1f\x8b"))
    return read_text(source, error);
  memcpy(&size, source->data + source->size - sizeof size, sizeof size); /* where gzip keeps it */
  size = GUINT32_FROM_LE(size);
  g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autofree char *text = size / MAX_INFLATION <= source->size ? g_try_malloc0(size + 1UL) : NULL;
  OstSource inflated = *source;
  gsize n_read;

  inflated.data = text;
  inflated.spent = NULL;
  if (text && size > 0 &&
      g_converter_convert(G_CONVERTER(gunzip), source->data, source->size, text, size,
                          G_CONVERTER_INPUT_AT_END, &n_read, &inflated.size,
                          NULL) == G_CONVERTER_FINISHED)
    return read_text(&inflated, error);
  ost_fail(error, OST_ERROR_BAD_INPUT, _("The compressed file is damaged or cut short"));
  return NULL;
}
