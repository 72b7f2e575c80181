/* Removing a scan's faults. */
#pragma once

#include "mesh/mesh.h"

/* The mesh welded, without degenerate and duplicate triangles, unused vertices and stray specks.
 * Caps stay last. Triangles keep their winding, and if none has an area the points are left. */
OstMesh *ost_mesh_clean(const OstMesh *mesh);
