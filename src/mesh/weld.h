/* Joining vertices, and taking parts of a mesh. Results keep the order of triangles, and carry
 * over caps, origin, unit, normals, colours and texturing. */
#pragma once

#include "mesh/mesh.h"

/* One vertex for each position; the first at a position gives its colour. No triangle is lost. */
OstMesh *ost_mesh_weld(const OstMesh *mesh);

/* The triangles whose byte in `keep` is not 0, with only the vertices that they use. For a point
 * cloud, `keep` has a byte for each point. */
OstMesh *ost_mesh_select(const OstMesh *mesh, const guint8 *keep);
