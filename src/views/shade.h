/* The soft shadows of ost_render(): in hollows, and on the ground. */
#pragma once

#include "views/render.h"

/* A coarse map over the picture, looked up by pixel coordinates. */
typedef struct OstShade OstShade;

/* The depth of the raster's covered pixels, blurred over `reach` pixels. What lies much deeper than
 * that is in a hollow. */
OstShade *ost_shade_of_depth(const OstRaster *raster, float reach);

/* The darkness, from 0 to 1, of the ground under the layers. `view` takes the scene to pixel
 * coordinates. NULL if the eye is not above the ground. */
OstShade *ost_shade_of_ground(const OstLayer *layers, guint n_layers, const OstPose *view);

float ost_shade_at(const OstShade *shade, float x, float y);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstShade, g_free)

/* How far the ground's shadow spreads beyond the layers, as a factor of their width. */
#define OST_SHADE_SPREAD 1.3F

/* From the positions of a layer's mesh, through the scene, to `view`. */
OstPose ost_layer_pose(const OstLayer *layer, const OstPose *view);

/* The least box around the layers after `view`. */
void ost_layer_bounds(const OstLayer *layers, guint n_layers, const OstPose *view, OstVec3 *low,
                      OstVec3 *high);
