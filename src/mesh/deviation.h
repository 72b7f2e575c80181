/* Distances to a surface: of a seated fragment, and along a ray. */
#pragma once

#include "mesh/mesh.h"

/* For each vertex of the fragment, placed by `seat`, the distance to the nearest point of the
 * vessel's surface (caps aside), in the vessel's units. It is positive on the side away from the
 * vessel's centre, since windings cannot be trusted. Free with g_free(). */
float *ost_mesh_deviation(const OstMesh *fragment, const OstPose *seat, const OstMesh *vessel);

/* Where the ray from `origin` along the unit `direction` first meets the mesh. Of a point cloud it
 * takes the first point within `reach` of the ray. FALSE if it misses. */
gboolean ost_mesh_pick(const OstMesh *mesh, OstVec3 origin, OstVec3 direction, float reach,
                       OstVec3 *hit);
