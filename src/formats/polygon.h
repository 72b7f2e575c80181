/* Triangulating the concave faces of a file. */
#pragma once

#include "mesh/mesh.h"

/* The n - 2 triangles from `first` on are a fan over a face of n corners, at most OST_MAX_CORNERS.
 * If the fan folds over itself, they are replaced by as many that do not. */
void ost_polygon_triangulate(OstMesh *mesh, guint first, guint n);
