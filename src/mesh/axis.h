/* The axis of a surface of revolution, from the normals of a vessel or of a piece of one. */
#pragma once

#include "mesh/sample.h"

typedef struct {
  OstVec3 point;     /* the point of the axis nearest to the samples' centroid */
  OstVec3 direction; /* a unit vector, of either sign */
  float support;     /* 0 to 1: about the share of the surface whose normals meet the axis */
} OstAxis;

/* Finds up to `most` clearly different axes, best first, and returns how many: at least one.
 * Handles and break faces are passed over. Any prefix of the samples must be spread over the
 * whole, as ost_mesh_sample()'s are; 2,000 are plenty. */
guint ost_axis_find(const OstSample *samples, guint n, OstAxis *axes, guint most);

/* The best axis with this unit direction. */
OstAxis ost_axis_along(const OstSample *samples, guint n, OstVec3 direction);

/* The rigid pose that makes the axis the z axis. */
OstPose ost_axis_pose(const OstAxis *axis);
