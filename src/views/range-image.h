/* Flat views: what a range scanner far away would see. Nearer is brighter. */
#pragma once

#include "views/depth-image.h"

/* The direction from which a fragment shows most of itself, on its convex side or away from its
 * caps. It turns with the fragment, whatever its pose. */
OstVec3 ost_range_image_viewpoint(const OstMesh *mesh);

/* A square view that just holds the sphere, in width and in depth. `viewpoint` points at the eye;
 * `up` may be NULL. Neither need be a unit vector. */
OstProjection ost_range_image_projection(OstSphere sphere, OstVec3 viewpoint, const OstVec3 *up,
                                         guint size);

/* The nearest surface at each pixel of a flat projection. Free with g_free(). */
OstDepthImage *ost_range_image_render(const OstMesh *mesh, const OstProjection *projection);
