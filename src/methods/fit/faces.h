/* Tells the faces of a wall apart, on a vessel or a sherd. */
#pragma once

#include "mesh/axis.h"
#include "methods/fit/surface.h"

/* Turns each normal to the outside: away from the axis or, where the wall is level, away from the
 * point of the axis that the normals pass closest to. */
void ost_fit_turn_outwards(OstSample *samples, guint n, const OstAxis *axis);

/* The other face of a wall, seen from one sample. */
typedef struct {
  float thickness; /* 0 if there is none */
  OstSample twin;
} OstFitWall;

/* Looks for the other face within `reach` of each sample: along its normal for a positive reach,
 * against it for a negative one. With normals turned outwards, a sample with a face along its
 * normal is on the inner face. Free with g_free(). */
OstFitWall *ost_fit_find_walls(const OstFitSurface *surface, const OstSample *samples, guint n,
                               float reach);

/* The median thickness of the walls that were found, or 0, and their number. */
float ost_fit_median_wall(const OstFitWall *walls, guint n, guint *n_found);
