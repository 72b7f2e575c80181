/* Depth images as pictures: grey on a dark plate, lighter for greater values. The greys are
 * stretched over the depths that occur, which the legend names. */
#pragma once

#include "features/patch.h"
#include "figures/style.h"
#include "mesh/mesh.h"

/* Draws the image as large as fits in the middle of `area`, and returns the place it took. */
OstRect ost_draw_depth_image(cairo_t *cr, const OstDepthImage *image, OstRect area);

/* A bar of the greys, with the least and the greatest depth beside it. It needs one line of text.
 */
void ost_draw_depth_legend(cairo_t *cr, const OstStyle *style, const OstDepthImage *image,
                           OstUnit unit, OstRect area);

/* Tints the pixels of an image drawn at `place` on which `part`, of the same size, has surface. */
void ost_draw_footprint(cairo_t *cr, const OstDepthImage *part, OstRgb colour, OstRect place);

/* Fills `place` with a keypoint's patch, in the same greys. */
void ost_draw_patch(cairo_t *cr, const OstPatch *patch, OstRect place);

/* Stretches width x height pixels over `place`; `colour_of` gives each, or FALSE to leave it out.
 */
typedef gboolean (*OstPixelFunc)(guint pixel, OstRgb *colour, gconstpointer data);
void ost_draw_pixels(cairo_t *cr, guint width, guint height, OstPixelFunc colour_of,
                     gconstpointer data, double alpha, OstRect place);
