/* Exact plane cuts. A share is a part, 0 to 1, of the surface without its caps; of a point cloud,
 * a part of its points. Everything here takes time in proportion to the mesh. */
#pragma once

#include "mesh/mesh.h"

/* A cut keeps the side that the normal points to: the positions p with normal . p > offset. */
typedef struct {
  OstVec3 normal; /* a unit vector */
  float offset;
} OstPlane;

/* The kept part, in the mesh's own coordinates, with its colours, texturing, origin and unit. It
 * has no vertices if nothing is kept. With `cap`, the section is filled, a single skin's opening
 * too, by triangles that come last, are counted in n_caps and share the vertices of the cut. */
OstMesh *ost_mesh_slice(const OstMesh *mesh, OstPlane plane, gboolean cap);

/* The share that the plane keeps. */
float ost_slice_share(const OstMesh *mesh, OstPlane plane);

/* The plane with this normal, of any length but zero, that keeps this share. Where a flat face
 * lies in that plane, the face is kept whole. */
OstPlane ost_slice_plane(const OstMesh *mesh, OstVec3 normal, float share);
