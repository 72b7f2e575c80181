/* A vessel's outer surface laid flat. */
#pragma once

#include "figures/sheet.h"
#include "mesh/measure.h"

/* The rollout with its caption, at 1 : ratio, or if that is 0 at a scale that suits it. Lengths are
 * true up the wall, and across it at the greatest diameter. `measures` may be those of a lighter
 * copy of `scan`. Fails if the piece has no axis, or if colour is wanted and it has none. */
OstSheet *ost_rollout(const OstMesh *scan, const OstMeasures *measures, gboolean in_colour,
                      double ratio, const char *title, GError **error);
