/* A point at v along the camera's axes appears at m (v.x, -v.y) / (1 - c v.z) from the middle of
 * the picture, for the magnification m and the convergence c. */
#include "app/viewport/eye.h"

/* The view's radius stays within these multiples of the eye's distance. */
#define CLOSEST 0.001F
#define FARTHEST 2.0F
/* The sine of the light's greatest angle from the line of sight: it still grazes the surface. */
#define LOWEST_LIGHT 0.985F

OstCamera
ost_eye_camera(const OstEye *eye)
{
  return (OstCamera){ost_camera_orbit(eye->azimuth, eye->elevation), eye->centre, eye->radius};
}

float
ost_eye_magnification(const OstEye *eye)
{
  return MAX(MIN(eye->width, eye->height), 1) / (2 * eye->radius);
}

float
ost_eye_convergence(const OstEye *eye)
{
  return eye->perspective ? 1 / eye->distance : 0;
}

graphene_point_t
ost_eye_project(const OstEye *eye, OstVec3 point)
{
  OstVec3 v = ost_mat3_apply(ost_eye_camera(eye).rotation, ost_sub(point, eye->centre));
  float scale = ost_eye_magnification(eye) / MAX(1 - ost_eye_convergence(eye) * v.z, 0.01F);

  return (graphene_point_t){eye->width / 2 + scale * v.x, eye->height / 2 - scale * v.y};
}

OstVec3
ost_eye_unproject(const OstEye *eye, double x, double y, float depth)
{
  float scale = (1 - ost_eye_convergence(eye) * depth) / ost_eye_magnification(eye);
  OstVec3 v = {scale * (x - eye->width / 2), scale * (eye->height / 2 - y), depth};

  return ost_add(eye->centre, ost_mat3_apply(ost_mat3_transpose(ost_eye_camera(eye).rotation), v));
}

void
ost_eye_pan(OstEye *eye, double dx, double dy)
{
  eye->centre = ost_eye_unproject(eye, eye->width / 2 - dx, eye->height / 2 - dy, 0);
}

void
ost_eye_zoom(OstEye *eye, float factor, double x, double y)
{
  OstVec3 fixed = ost_eye_unproject(eye, x, y, 0);

  eye->radius = CLAMP(eye->radius / factor, CLOSEST * eye->distance, FARTHEST * eye->distance);
  eye->centre = ost_add(eye->centre, ost_sub(fixed, ost_eye_unproject(eye, x, y, 0)));
}

void
ost_eye_orbit(OstEye *eye, float around, float up)
{
  eye->azimuth = remainderf(eye->azimuth + around, OST_TAU);
  eye->elevation = CLAMP(eye->elevation + up, -OST_PI / 2, OST_PI / 2);
}

void
ost_eye_place_light(OstEye *eye, float x, float y)
{
  float shrink = LOWEST_LIGHT / MAX(hypotf(x, y), LOWEST_LIGHT);

  x *= shrink;
  y *= shrink;
  eye->light = (OstVec3){x, y, sqrtf(1 - x * x - y * y)};
}
