/* Cutting a surface along the zeros of a field: what the plane and the lasso have in common. */
#pragma once

#include "mesh/mesh.h"

typedef struct {
  guint32 from, to;
} OstEdge;

typedef float (*OstDistanceFunc)(OstVec3 position, gconstpointer data);

/* The part where `values`, one a vertex and linear over each triangle, are above zero. Vertices
 * and triangles keep their order and attributes. Unless `edges` is NULL, it receives the OstEdges
 * of the cut, each running as the triangle that would close it must. */
OstMesh *ost_mesh_cut(const OstMesh *mesh, const float *values, GArray *edges);

/* The same surface, with its edges halved until none near the zeros of a signed distance is longer
 * than `longest`, so that a cut can follow them. */
OstMesh *ost_mesh_refine(const OstMesh *mesh, OstDistanceFunc distance, gconstpointer data,
                         float longest);

/* Appends OstTriangles, as untextured caps, to a mesh that is not yet shared. */
void ost_mesh_add_caps(OstMesh *mesh, const GArray *caps);
