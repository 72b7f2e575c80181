/* The reverse question: does the vessel have something where the fragment has nothing? */
#pragma once

#include "methods/fit/fragment.h"

/* The vessel's surface that rises from the seated fragment but is not on it, such as the root of a
 * handle, as a share of the surface that they have in common. */
float ost_fit_stray_share(const OstFitFragment *fragment, const OstFitSurface *vessel,
                          const OstPose *pose);
