/* A profile drawn in SVG, read as the vessel that it revolves into. */
#pragma once

#include "formats/formats.h"

OstMesh *ost_svg_read(const OstSource *source, GError **error);

/* FALSE for a drawing that holds no profile, such as a logo or a plot: a folder scan passes over
 * it in silence. */
gboolean ost_svg_is_profile(const char *path);
