/* Finding stray specks: tiny pieces that float clear of the object. */
#pragma once

#include "mesh/mesh.h"

/* Clears the bytes of `keep` that belong to specks. It has one for each triangle of a welded mesh,
 * or each point of a cloud; those that are already 0 are no part of the object. */
void ost_mesh_find_specks(const OstMesh *mesh, guint8 *keep);
