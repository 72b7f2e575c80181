/* Working meshes, kept on the disk and in memory. Texturing is not kept on the disk. */
#pragma once

#include "collection/key.h"
#include "mesh/mesh.h"

void ost_mesh_cache_put(OstKey key, const OstMesh *mesh);

/* A new mesh that is not shared, or NULL. */
OstMesh *ost_mesh_cache_get(OstKey key);

/* Keeps a reference to the mesh until a few dozen others have been used. */
void ost_mesh_cache_remember(OstKey key, const OstMesh *mesh);

/* A new reference to a remembered mesh, or NULL. */
OstMesh *ost_mesh_cache_recall(OstKey key);
