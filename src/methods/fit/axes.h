/* The axes that a fragment may have had. */
#pragma once

#include "mesh/axis.h"

#define OST_FIT_MAX_AXES 8

/* Writes the likely axes, best first, and returns how many. `faces` are samples without the
 * breaks, and `all` with them; both are centred, with a spread of 1. */
guint ost_fit_find_axes(const OstSample *faces, guint n_faces, const OstSample *all, guint n_all,
                        OstAxis axes[OST_FIT_MAX_AXES]);
