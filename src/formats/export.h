/* Writing what the user asked for, without ever leaving half a file or overwriting a scan. */
#pragma once

#include "mesh/mesh.h"

/* A model file that has this near its start, in a comment, is ours to replace. */
#define OST_EXPORT_SIGNATURE "Written by Ostrakon"

/* Makes `path` hold the data, at once or not at all. It refuses to replace `source`, the file that
 * the export was made from (may be NULL), or any model that Ostrakon did not write. */
gboolean ost_export(const char *path, const char *source, const void *data, gsize size,
                    GError **error);

/* ost_export() of a binary PLY in file coordinates. Colours, a cloud's normals, the unit and the
 * caps come back from ost_mesh_read(). */
gboolean ost_mesh_write_ply(const OstMesh *mesh, const char *path, const char *source,
                            GError **error);
