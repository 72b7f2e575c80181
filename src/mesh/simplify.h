/* Lighter copies of a mesh. */
#pragma once

#include "base/progress.h"
#include "mesh/mesh.h"

/* Enough to hold a vessel's form and relief, and few enough to slice while the plane is dragged. */
#define OST_WORKING_SIZE 100000

/* At most about `target` triangles of a welded mesh, or points of a cloud, on vertices of the
 * original. Caps stay last. A mesh that is light enough is returned itself, with a new reference.
 */
OstMesh *ost_mesh_simplify(const OstMesh *mesh, guint target);

/* The mesh that is indexed, searched and dragged: cleaned, and reduced to OST_WORKING_SIZE. An
 * assumed unit is guessed again, now without the specks. */
OstMesh *ost_mesh_working(const OstMesh *mesh);

/* The same, but NULL if cancelled. */
OstMesh *ost_mesh_working_progress(const OstMesh *mesh, const OstProgress *progress,
                                   GError **error);
