/* Where a viewport looks from and how it is lit, and the way between the scene and its pixels. */
#pragma once

#include "views/raster.h"

#include <graphene.h>

typedef struct {
  float azimuth, elevation; /* as for ost_camera_orbit() */
  OstVec3 centre;           /* as in OstCamera */
  float radius;
  float distance; /* of the eye from the centre, for perspective; zooming leaves it alone */
  gboolean perspective;
  gboolean raking; /* one hard light, and next to no other */
  OstVec3 light;   /* a unit vector towards it, along the camera's axes */
  float width, height;
} OstEye;

OstCamera ost_eye_camera(const OstEye *eye);

/* Pixels to one of the scene's units, at the depth of the centre. */
float ost_eye_magnification(const OstEye *eye);

/* The reciprocal of the eye's distance: 0 without perspective. */
float ost_eye_convergence(const OstEye *eye);

graphene_point_t ost_eye_project(const OstEye *eye, OstVec3 point);

/* The point that is seen at a pixel, `depth` nearer to the eye than the centre. */
OstVec3 ost_eye_unproject(const OstEye *eye, double x, double y, float depth);

/* Moves by a number of pixels, and magnifies about a pixel. */
void ost_eye_pan(OstEye *eye, double dx, double dy);
void ost_eye_zoom(OstEye *eye, float factor, double x, double y);

void ost_eye_orbit(OstEye *eye, float around, float up);

/* Puts the light over the point (x, y) of the unit disc, or over the nearest one. */
void ost_eye_place_light(OstEye *eye, float x, float y);
