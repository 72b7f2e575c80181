/* The numbers that describe one keypoint, as pictures. Each fills the square `place`. */
#pragma once

#include "figures/depth.h"

/* The 4 x 4 cells, each with a star whose 8 rays are as long as the gradient in their direction. */
void ost_draw_sift_glyph(cairo_t *cr, const OstStyle *style, const OstKeypoint *keypoint,
                         OstRect place);

/* The rings around the keypoint, from dark for the least of their mean depths to light. */
void ost_draw_depth_rings(cairo_t *cr, const OstKeypoint *keypoint, OstRect place);
