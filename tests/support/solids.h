/* Simple shapes with known answers. */
#pragma once

#include "mesh/mesh.h"

/* Revolves n (radius, height) points about z in `sides` steps. Where the profile runs upwards the
 * triangles face away from the axis. Points on the axis are not welded. */
OstMesh *test_revolve(const float (*profile)[2], guint n, guint sides);

/* A sphere about the origin. */
OstMesh *test_sphere(float radius, guint sides);
