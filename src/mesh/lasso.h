/* Breaking an irregular sherd out of a vessel. */
#pragma once

#include "mesh/mesh.h"

/* The piece of the near wall, with both its faces, that lies inside a closed outline of n points
 * when one looks along the unit vector `direction`. The outline is in the mesh's coordinates, at
 * any depth. Where it passes beyond the silhouette, the piece ends halfway round.
 *
 * The result is as ost_mesh_slice()'s, and has no vertices if the outline holds nothing. With
 * `cap`, break faces join the two faces of a wall; a single skin has none. */
OstMesh *ost_mesh_lasso(const OstMesh *mesh, const OstVec3 *outline, guint n, OstVec3 direction,
                        gboolean cap);
