/* Carrying a texture over to a simplified mesh. */
#pragma once

#include "mesh/mesh.h"

/* Texturing for n new triangles on the vertices of a textured mesh. Free with g_free(). */
OstTexturing *ost_mesh_retexture(const OstMesh *mesh, const OstTriangle *triangles, guint n);
