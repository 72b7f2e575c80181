/* Points with normals, spread evenly over a surface. */
#pragma once

#include "mesh/mesh.h"

typedef struct {
  OstVec3 position;
  OstVec3 normal; /* a unit vector; its sign is the triangle's winding, so not to be trusted */
} OstSample;

/* Draws n samples by area, leaving out caps, in an order in which every prefix is itself spread
 * over the whole. A point cloud gives its own points, repeated if it has too few, with normals
 * estimated where it has none. The mesh must have a vertex. Free with g_free(). */
OstSample *ost_mesh_sample(const OstMesh *mesh, guint n);

/* The centroid of n > 0 samples and their root mean square distance from it, or 1 if that is 0. */
OstSphere ost_samples_spread(const OstSample *samples, guint n);

void ost_samples_transform(OstSample *samples, guint n, const OstPose *pose);
