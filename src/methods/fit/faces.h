/* Tells the faces of a wall apart, on a vessel or a sherd. */
#pragma once

#include "mesh/axis.h"
#include "methods/fit/surface.h"

/* Turns each normal to the outside: away from the axis or, where the wall is level, away from the
 * middle of the axis. */
void ost_fit_turn_outwards(OstSample *samples, guint n, const OstAxis *axis);

/* For each sample, how far off the other face of its wall lies, or 0 if there is none within
 * `reach`: along its normal for a positive reach, against it for a negative one. With normals
 * turned outwards, a sample with a face along its normal is on the inner face. */
void ost_fit_find_other_face(const OstFitSurface *surface, const OstSample *samples, guint n,
                             float reach, float *thickness);
