/* Surfaces seen about their axis: every point at its radius and height, on both sides. */
#pragma once

#include "figures/style.h"
#include "methods/evidence.h"

/* Draws the axis, the vessel's profile and, unless it is NULL, the query's over it. The axis points
 * up the figure, or down if `inverted`. */
void ost_draw_profiles(cairo_t *cr, const OstStyle *style, const OstProfileEvidence *vessel,
                       const OstProfileEvidence *query, gboolean inverted, OstRect area);
