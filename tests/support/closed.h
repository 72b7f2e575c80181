/* What makes a mesh a solid. */
#pragma once

#include "mesh/mesh.h"

/* How many edges are not run along equally often in both directions: 0 for a closed solid. */
guint test_open_edges(const OstMesh *mesh);

/* Positive for a solid whose triangles face outwards. */
double test_volume(const OstMesh *mesh);
