/* A new triangulation of the same surface, as if the object had been scanned again. */
#pragma once

#include "base/random.h"
#include "mesh/mesh.h"

/* Roughly `n_triangles` even triangles whose vertices lie on the surface of `mesh`, and share no
 * place with its own. Borders, creases and the two sides of a thin wall are kept; parts narrower
 * than the new triangles may be lost. Caps stay caps, and colours are dropped. A point cloud, or
 * a mesh of which no triangle would be left, is copied as it is. */
OstMesh *ost_mesh_remesh(const OstMesh *mesh, guint n_triangles, OstRandom *random);
