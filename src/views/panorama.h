/* Cylindrical views: the distance from an axis to the furthest surface, all the way round. */
#pragma once

#include "mesh/axis.h"
#include "views/depth-image.h"

/* A dodecahedron's twelve faces lie on this many axes. */
#define OST_PANORAMA_AXES 6

OstVec3 ost_panorama_axis(guint i);

/* A cylinder about the sphere's centre, `reach` times its radius wide and twice that high, sampled
 * at 2 size x size points. */
OstProjection ost_panorama_projection(OstSphere sphere, OstVec3 axis, float reach, guint size);

/* The cylinder that unrolls a vessel or fragment about its axis, with all of it in view. Pixels are
 * square at the mean radius of the surface, or `stretch` times as many to the height. */
OstProjection ost_panorama_unrolling(const OstMesh *mesh, const OstAxis *axis, guint columns,
                                     float stretch);

/* Casts one ray outwards from the axis for each pixel of any cylindrical projection. A point
 * cloud's gaps are closed. Free with g_free(). */
OstDepthImage *ost_panorama_render(const OstMesh *mesh, const OstProjection *projection);

/* The picture of ost_panorama_unrolling(), without caps. */
OstDepthImage *ost_panorama_unroll(const OstMesh *mesh, const OstAxis *axis, guint columns,
                                   float stretch);
