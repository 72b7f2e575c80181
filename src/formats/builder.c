#include "formats/builder.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/polygon.h"
#include "mesh/weld.h"

#define FIRST_ROOM 4096
#define ORIGIN_SAMPLES 63
#define FAR_OFF 64 /* times its own size from zero, an object has lost six bits of a float */
#define GREATEST_COORDINATE 1e9 /* from the origin; the square of an area must fit a float */

void
ost_builder_clear(OstBuilder *builder)
{
  g_free(builder->points);
  g_free(builder->triangles);
  g_free(builder->normals);
  g_free(builder->colours);
  g_free(builder->texturing);
  g_clear_pointer(&builder->polygons, g_array_unref);
  ost_textures_clear(&builder->textures);
}

gboolean
ost_builder_check_size(guint64 n_points, guint64 n_triangles, GError **error)
{
  if (n_points > OST_MAX_VERTICES)
    return ost_fail(error, OST_ERROR_LIMIT, _("The number of vertices is over the limit of %u"),
                    OST_MAX_VERTICES);
  if (n_triangles > OST_MAX_TRIANGLES)
    return ost_fail(error, OST_ERROR_LIMIT, _("The number of triangles is over the limit of %u"),
                    OST_MAX_TRIANGLES);
  return TRUE;
}

/* Resizes the array that `pointer` points to, and sets every new byte to `fill` unless that is -1.
 */
static gboolean
grow(gpointer pointer, gsize item_size, guint old_room, guint room, int fill)
{
  char *array = g_try_realloc_n(*(gpointer *)pointer, room, item_size);

  if (!array)
    return FALSE;
  *(gpointer *)pointer = array;
  if (fill >= 0)
    memset(array + old_room * item_size, fill, (room - old_room) * item_size);
  return TRUE;
}

static guint
next_room(guint room, guint needed, guint most)
{
  return MIN(MAX(MAX(needed, FIRST_ROOM), 2 * room), most);
}

gboolean
ost_builder_reserve(OstBuilder *builder, guint64 n_points, guint64 n_triangles, GError **error)
{
  gboolean ok = TRUE;

  n_points += builder->n_points;
  n_triangles += builder->n_triangles;
  if (!ost_builder_check_size(n_points, n_triangles, error) ||
      ost_progress_cancelled(builder->source->progress, error))
    return FALSE;
  if (n_points > builder->point_room) {
    guint old = builder->point_room, room = next_room(old, n_points, OST_MAX_VERTICES);

    ok = grow(&builder->points, sizeof *builder->points, old, room, -1) &&
         (!builder->normals || grow(&builder->normals, sizeof(OstVec3), old, room, 0)) &&
         (!builder->colours || grow(&builder->colours, sizeof(OstVec3), old, room, 0xff));
    builder->point_room = room;
  }
  if (ok && n_triangles > builder->triangle_room) {
    guint old = builder->triangle_room, room = next_room(old, n_triangles, OST_MAX_TRIANGLES);

    ok = grow(&builder->triangles, sizeof(OstTriangle), old, room, -1) &&
         (!builder->texturing || grow(&builder->texturing, sizeof(OstTexturing), old, room, 0xff));
    builder->triangle_room = room;
  }
  return ok || ost_fail(error, OST_ERROR_LIMIT, _("There is not enough memory for the model"));
}

/* What is not finite, or is absurd, becomes 0. */
static float
narrow(double value)
{
  return fabs(value) < GREATEST_COORDINATE ? value : 0;
}

void
ost_builder_set_normal(OstBuilder *builder, guint point, const double normal[3])
{
  if (point < builder->n_points &&
      (builder->normals || grow(&builder->normals, sizeof(OstVec3), 0, builder->point_room, 0)))
    builder->normals[point] =
        ost_normalise((OstVec3){narrow(normal[0]), narrow(normal[1]), narrow(normal[2])});
}

/* Bytes of 0xff make NaN, which marks a point without a colour. */
void
ost_builder_set_colour(OstBuilder *builder, guint point, const double rgb[3])
{
  if (point < builder->n_points &&
      (builder->colours || grow(&builder->colours, sizeof(OstVec3), 0, builder->point_room, 0xff)))
    builder->colours[point] = (OstVec3){narrow(rgb[0]), narrow(rgb[1]), narrow(rgb[2])};
}

gboolean
ost_builder_add_polygon(OstBuilder *builder, const OstFace *face, GError **error)
{
  if (face->n < 3)
    return TRUE;
  if (face->n > OST_MAX_CORNERS)
    return ost_fail(error, OST_ERROR_LIMIT,
                    _("The number of corners of a face is over the limit of %u"), OST_MAX_CORNERS);
  if (builder->n_triangles + face->n - 2 > builder->triangle_room &&
      !ost_builder_reserve(builder, 0, face->n - 2, error))
    return FALSE;
  if (face->n > 3) {
    OstPolygon polygon = {builder->n_triangles, face->n};

    if (!builder->polygons)
      builder->polygons = g_array_new(FALSE, FALSE, sizeof polygon);
    g_array_append_val(builder->polygons, polygon);
  }
  /* Bytes of 0xff make the texture -1. */
  gboolean textured =
      face->texture >= 0 && (builder->texturing || grow(&builder->texturing, sizeof(OstTexturing),
                                                        0, builder->triangle_room, 0xff));

  for (guint i = 2; i < face->n; i++, builder->n_triangles++) {
    guint fan[3] = {0, i - 1, i};

    for (int k = 0; k < 3; k++) {
      builder->triangles[builder->n_triangles].v[k] = face->corners[fan[k]];
      if (textured)
        memcpy(builder->texturing[builder->n_triangles].uv[k], face->uv[fan[k]], sizeof *face->uv);
    }
    if (textured)
      builder->texturing[builder->n_triangles].texture = face->texture;
  }
  return TRUE;
}

static int
compare_doubles(const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* Zero, unless the object lies far off for its size; then a round number near its middle.
 * Quartiles of a sample are not misled by stray points. */
static void
choose_origin(const OstBuilder *builder, double origin[3])
{
  double size = 0, distance = 0;

  for (int k = 0; k < 3; k++) {
    double sample[ORIGIN_SAMPLES] = {};
    guint n = 0;

    for (guint64 i = 0; i < ORIGIN_SAMPLES; i++) {
      double value = builder->points[i * builder->n_points / ORIGIN_SAMPLES][k];

      if (fabs(value) < FLT_MAX)
        sample[n++] = value;
    }
    qsort(sample, n, sizeof *sample, compare_doubles);
    origin[k] = sample[n / 2];
    size = fmax(size, sample[3 * n / 4] - sample[n / 4]);
    distance = fmax(distance, fabs(origin[k]));
  }
  double step = size > FLT_MIN ? ldexp(1, ilogb(size)) : 1;

  for (int k = 0; k < 3; k++)
    origin[k] = distance > FAR_OFF * size ? round(origin[k] / step) * step : 0;
}

/* Narrows the points within their own memory, marks bad ones with NaN, and counts those. */
static guint
take_positions(OstBuilder *builder, OstMesh *mesh)
{
  guint n_bad = 0;

  choose_origin(builder, mesh->origin);
  for (guint i = 0; i < builder->n_points; i++) {
    double x = builder->points[i][0] - mesh->origin[0], y = builder->points[i][1] - mesh->origin[1],
           z = builder->points[i][2] - mesh->origin[2];
    gboolean good = fabs(x) + fabs(y) + fabs(z) < GREATEST_COORDINATE;
    OstVec3 position = good ? (OstVec3){x, y, z} : (OstVec3){NAN, 0, 0};

    memcpy((char *)builder->points + i * sizeof position, &position, sizeof position);
    n_bad += !good;
  }
  mesh->n_vertices = builder->n_points;
  mesh->positions = g_renew(OstVec3, g_steal_pointer(&builder->points), mesh->n_vertices);
  return n_bad;
}

static guint8
to_byte(float value, float range)
{
  const guint8 no_colour = 200;

  return isnan(value) ? no_colour : CLAMP(value / range, 0, 1) * 255 + 0.5F;
}

static OstColour *
take_colours(const OstBuilder *builder)
{
  OstColour *colours = g_new(OstColour, builder->n_points);
  const OstVec3 *rgb = builder->colours;
  float range = builder->colour_range, most = 0;

  for (guint i = 0; range == 0 && i < builder->n_points; i++)
    most = fmaxf(fmaxf(most, rgb[i].x), fmaxf(rgb[i].y, rgb[i].z));
  if (range == 0)
    range = most < 2 ? 1 : most < 256 ? 255 : 65535;
  for (guint i = 0; i < builder->n_points; i++)
    colours[i] = (OstColour){to_byte(rgb[i].x, range), to_byte(rgb[i].y, range),
                             to_byte(rgb[i].z, range), 255};
  return colours;
}

static void
take_texturing(OstBuilder *builder, OstMesh *mesh)
{
  mesh->texturing = g_renew(OstTexturing, g_steal_pointer(&builder->texturing), mesh->n_triangles);
  mesh->textures = g_ptr_array_ref(builder->textures.images);
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (int k = 0; k < 6; k++)
      mesh->texturing[t].uv[k / 2][k % 2] = narrow(mesh->texturing[t].uv[k / 2][k % 2]);
}

/* Without the bad points, and the triangles on them. */
static OstMesh *
drop_bad_points(const OstMesh *mesh)
{
  guint n = mesh->n_triangles ? mesh->n_triangles : mesh->n_vertices;
  g_autofree guint8 *keep = g_malloc(n);

  for (guint i = 0; i < n; i++)
    keep[i] =
        !isnan((mesh->n_triangles ? ost_mesh_triangle_centre(mesh, i) : mesh->positions[i]).x);
  return ost_mesh_select(mesh, keep);
}

static gboolean
check_indices(const OstBuilder *builder, GError **error)
{
  const guint32 *corners = (const guint32 *)builder->triangles;
  guint32 greatest = 0;

  if (builder->n_points == 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The file holds no points or faces"));
  for (gsize i = 0; i < 3 * (gsize)builder->n_triangles; i++)
    greatest = MAX(greatest, corners[i]);
  return greatest < builder->n_points ||
         ost_fail(error, OST_ERROR_BAD_INPUT, _("A face names a vertex that is not in the file"));
}

OstMesh *
ost_builder_finish(OstBuilder *builder, GError **error)
{
  if (!check_indices(builder, error))
    return NULL;
  g_autoptr(OstMesh) mesh = ost_mesh_new(0, 0);
  guint n_bad = take_positions(builder, mesh);

  mesh->unit = builder->unit;
  mesh->n_triangles = builder->n_triangles;
  mesh->n_caps = builder->n_caps < builder->n_triangles ? builder->n_caps : 0;
  mesh->triangles = g_renew(OstTriangle, g_steal_pointer(&builder->triangles), mesh->n_triangles);
  if (builder->colours)
    mesh->colours = take_colours(builder);
  if (builder->texturing)
    take_texturing(builder, mesh);
  /* Some programs fill the columns of normals with zeros. */
  for (guint i = 0; builder->normals && mesh->n_triangles == 0 && i < mesh->n_vertices; i++)
    if (ost_length(builder->normals[i]) > 0)
      mesh->normals = g_steal_pointer(&builder->normals);
  for (guint i = 0; builder->polygons && i < builder->polygons->len; i++) {
    OstPolygon polygon = g_array_index(builder->polygons, OstPolygon, i);

    if (ost_progress_cancelled(builder->source->progress, error))
      return NULL;
    ost_polygon_triangulate(mesh, polygon.first, polygon.n_corners);
  }
  g_autoptr(OstMesh) sound = n_bad ? drop_bad_points(mesh) : g_steal_pointer(&mesh);

  if (sound->n_vertices > 0)
    return g_steal_pointer(&sound);
  ost_fail(error, OST_ERROR_BAD_INPUT, _("The coordinates are not finite, or are too large"));
  return NULL;
}
