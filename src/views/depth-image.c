#include "views/depth-image.h"

OstDepthImage *
ost_depth_image_new(const OstProjection *projection)
{
  gsize n_pixels = (gsize)projection->width * projection->height;
  OstDepthImage *image = g_malloc0(sizeof(OstDepthImage) + n_pixels * sizeof(float));

  image->projection = *projection;
  return image;
}

float
ost_depth_image_at(const OstDepthImage *image, float x, float y)
{
  const OstProjection *p = &image->projection;
  float column = floorf(x + 0.5F), row = floorf(y + 0.5F);

  if (p->kind == OST_PROJECTION_CYLINDER)
    column -= floorf(column / p->width) * p->width;
  if (!(column >= 0 && column < p->width && row >= 0 && row < p->height))
    return 0;
  return image->values[(guint)row * p->width + (guint)column];
}

OstVec3
ost_project(const OstProjection *projection, OstVec3 point)
{
  const OstProjection *p = projection;
  OstVec3 q = ost_pose_apply(&p->frame, point);
  float middle = (p->height - 1) / 2.0F, range = p->high - p->low;

  if (p->kind == OST_PROJECTION_FLAT)
    return (OstVec3){(p->width - 1) / 2.0F + q.x / p->pixel, middle - q.y / p->pixel,
                     (q.z - p->low) / range};
  float turns = atan2f(q.y, q.x) / OST_TAU;

  return (OstVec3){(turns - floorf(turns)) * p->width, middle - q.z / p->pixel,
                   (hypotf(q.x, q.y) - p->low) / range};
}

OstVec3
ost_unproject(const OstProjection *projection, float x, float y, float value)
{
  const OstProjection *p = projection;
  OstPose back = ost_pose_invert(&p->frame);
  float up = ((p->height - 1) / 2.0F - y) * p->pixel, depth = p->low + value * (p->high - p->low);
  float azimuth = OST_TAU * x / p->width;

  if (p->kind == OST_PROJECTION_FLAT)
    return ost_pose_apply(&back, (OstVec3){(x - (p->width - 1) / 2.0F) * p->pixel, up, depth});
  return ost_pose_apply(&back, (OstVec3){depth * cosf(azimuth), depth * sinf(azimuth), up});
}

OstSphere
ost_view_sphere(const OstMesh *mesh)
{
  OstSphere sphere = ost_mesh_sphere(mesh);

  if (!isnormal(sphere.radius))
    sphere.radius = 1;
  return sphere;
}

OstMesh
ost_view_without_caps(const OstMesh *mesh)
{
  OstMesh open = *mesh;

  open.n_triangles -= open.n_caps;
  open.n_caps = 0;
  return open;
}
