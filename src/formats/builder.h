/* Collects what a reader finds, in double precision, and turns it into a sound mesh. */
#pragma once

#include "formats/model-limits.h"
#include "formats/textures.h"

typedef struct {
  guint32 first, n_corners; /* its fan of triangles */
} OstPolygon;

/* Start with `g_auto(OstBuilder) builder = {source}`. */
typedef struct {
  const OstSource *source;
  guint n_points, n_triangles, n_caps;
  guint point_room, triangle_room;
  double (*points)[3];
  OstTriangle *triangles;
  OstUnit unit;
  float colour_range; /* the value of full intensity; 0 to tell it from the values */

  /* Made on first use. */
  OstVec3 *normals, *colours; /* per point */
  OstTexturing *texturing;    /* per triangle */
  GArray *polygons;
  OstTextures textures;
} OstBuilder;

void ost_builder_clear(OstBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstBuilder, ost_builder_clear)

/* Fails if a model of this size is past the limits. */
gboolean ost_builder_check_size(guint64 n_points, guint64 n_triangles, GError **error);

/* Makes room for so many more. Fails past the limits, out of memory, or when cancelled. */
gboolean ost_builder_reserve(OstBuilder *builder, guint64 n_points, guint64 n_triangles,
                             GError **error);

static inline gboolean
ost_builder_add_point(OstBuilder *builder, const double point[3], GError **error)
{
  if (builder->n_points == builder->point_room && !ost_builder_reserve(builder, 1, 0, error))
    return FALSE;
  memcpy(builder->points[builder->n_points++], point, sizeof *builder->points);
  return TRUE;
}

/* These two pass over a point that has not been added. */
void ost_builder_set_normal(OstBuilder *builder, guint point, const double normal[3]);
void ost_builder_set_colour(OstBuilder *builder, guint point, const double rgb[3]);

/* A face on its way to the builder. Its corners may name points that come later. */
typedef struct {
  guint n; /* may exceed the room, which is then an error */
  guint32 corners[OST_MAX_CORNERS];
  gint32 texture; /* from ost_textures_add(), or -1, and then `uv` is not read */
  float uv[OST_MAX_CORNERS][2];
} OstFace;

/* A number that is no index becomes one that is out of range. */
static inline void
ost_face_add_corner(OstFace *face, double index)
{
  if (face->n < OST_MAX_CORNERS)
    face->corners[face->n] = index >= 0 && index < G_MAXUINT32 ? (guint32)index : G_MAXUINT32;
  face->n += face->n <= OST_MAX_CORNERS;
}

gboolean ost_builder_add_polygon(OstBuilder *builder, const OstFace *face, GError **error);

/* A face of fewer than three corners is passed over. */
static inline gboolean
ost_builder_add_face(OstBuilder *builder, const OstFace *face, GError **error)
{
  if (face->n != 3 || face->texture >= 0 || builder->n_triangles == builder->triangle_room)
    return ost_builder_add_polygon(builder, face, error);
  builder->triangles[builder->n_triangles++] =
      (OstTriangle){{face->corners[0], face->corners[1], face->corners[2]}};
  return TRUE;
}

/* Checks the indices, recentres and narrows the points, drops those that are not finite, and
 * triangulates concave faces. Fails if nothing is left. */
OstMesh *ost_builder_finish(OstBuilder *builder, GError **error);
