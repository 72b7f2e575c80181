/* The edges of a cut, chained into loops. */
#pragma once

#include "mesh/cut.h"

/* Chains OstEdges, whichever way each runs, into GArrays of three or more guint32 vertices. A loop
 * runs as most of its edges do. With `bridge`, loose ends are joined in pairs, the nearest first;
 * without, chains that do not close are left out. */
GPtrArray *ost_loops_find(const OstMesh *mesh, const GArray *edges, gboolean bridge);

static inline guint32
ost_loop_vertex(const GArray *loop, guint i)
{
  return g_array_index(loop, guint32, i % loop->len);
}

/* The normal that the loop runs anticlockwise about, with the enclosed area as its length. */
OstVec3 ost_loop_area(const OstMesh *mesh, const GArray *loop);
