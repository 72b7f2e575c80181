/* Nearest neighbours among points: a kd-tree. */
#pragma once

#include "base/vec3.h"

typedef struct OstNeighbours OstNeighbours;

/* Copies the points. */
OstNeighbours *ost_neighbours_new(const OstVec3 *points, guint n);
void ost_neighbours_free(OstNeighbours *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstNeighbours, ost_neighbours_free)

#define OST_MAX_NEIGHBOURS 32

/* Writes the positions in `points` of the k <= OST_MAX_NEIGHBOURS nearest to `at`, nearest first,
 * and returns how many there are. */
guint ost_neighbours_find(const OstNeighbours *tree, OstVec3 at, guint k, guint *found);
