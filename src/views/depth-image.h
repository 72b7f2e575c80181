/* A depth image together with its projection, so that pixels and points in space can be told from
 * each other. Image coordinates run right and down from the top left corner, and the centre of the
 * first pixel is (0, 0). */
#pragma once

#include "mesh/mesh.h"

typedef enum {
  /* Orthographic. In the frame x is right, y is up and z points at the eye; depth is z. */
  OST_PROJECTION_FLAT,
  /* Outwards from the frame's z axis, which points up the image. Column u looks along the azimuth
   * 2 pi u / width, so the image wraps round; depth is the distance from the axis. */
  OST_PROJECTION_CYLINDER,
} OstProjectionKind;

/* Lengths are in the mesh's units. The frame's origin lies at the middle of the image's height, and
 * for a flat one of its width too. A cylinder has the radius `high` and the height
 * `pixel * height`. */
typedef struct {
  OstProjectionKind kind;
  OstPose frame; /* rigid, from the mesh's positions */
  guint width, height;
  float pixel;     /* the height of a pixel, and in a flat image its width */
  float low, high; /* the depths that the values 0 and 1 stand for */
} OstProjection;

typedef struct {
  OstProjection projection;
  float values[]; /* by rows, above 0 and up to 1 on the surface; exactly 0 is background */
} OstDepthImage;

/* All background. Free with g_free(). */
OstDepthImage *ost_depth_image_new(const OstProjection *projection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstDepthImage, g_free)

/* The value of the nearest pixel; 0 outside the image. */
float ost_depth_image_at(const OstDepthImage *image, float x, float y);

/* Where a point of the mesh falls: (x, y, value). */
OstVec3 ost_project(const OstProjection *projection, OstVec3 point);

/* The inverse. With a value of 1 it gives the points of the cylinder or image plane itself. */
OstVec3 ost_unproject(const OstProjection *projection, float x, float y, float value);

/* The mesh's bounding sphere, with a radius above 0 even for a single point. */
OstSphere ost_view_sphere(const OstMesh *mesh);

/* The mesh less its caps. The result borrows the mesh's arrays: it is not to be referenced. */
OstMesh ost_view_without_caps(const OstMesh *mesh);
