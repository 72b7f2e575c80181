/* The rasteriser: an orthographic depth buffer for meshes and point clouds.
 *
 * Pixel coordinates run x to the right, y down and z away from the eye, all three in pixels. Pixel
 * (i, j) samples the point (i + 0.5, j + 0.5). A raster belongs to one thread at a time. */
#pragma once

#include "mesh/mesh.h"

/* The depth of a pixel that nothing covers. */
#define OST_RASTER_EMPTY INFINITY

typedef struct {
  OstMat3 rotation; /* its rows point right, up and towards the eye */
  OstVec3 centre;   /* seen in the middle of the picture, at depth 0 */
  float radius;     /* a sphere of this radius about the centre just fits the shorter side */
} OstCamera;

typedef struct {
  guint width, height;
  float *depth;     /* width * height, by rows from the top: the least z drawn */
  guint32 *ids;     /* NULL, or the triangle or point that each covered pixel shows */
  guint32 first_id; /* the id of the next mesh's first triangle or point; the caller's to set */
} OstRaster;

/* An empty raster. Reuse it for many views: it keeps its working memory. */
OstRaster *ost_raster_new(guint width, guint height, gboolean with_ids);
void ost_raster_free(OstRaster *raster);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstRaster, ost_raster_free)

void ost_raster_clear(OstRaster *raster);

/* Adds both faces of every triangle, caps included, or a point cloud as discs just wide enough to
 * close its gaps. `pose` takes the mesh's positions to pixel coordinates. */
void ost_raster_draw(OstRaster *raster, const OstMesh *mesh, const OstPose *pose);

/* From the scene to the pixel coordinates of a picture of this size. */
OstPose ost_camera_pose(const OstCamera *camera, guint width, guint height);

/* The rotation of a camera in a scene where z is up. At azimuth 0 and elevation 0 (radians) it
 * looks along +y with x to the right; a positive elevation looks down. */
OstMat3 ost_camera_orbit(float azimuth, float elevation);
