/* Closing a cut. Caps use the vertices of the cut and no others, and are wound as the surface is.
 * The mesh, and the edges of its cut, are ost_mesh_cut()'s. */
#pragma once

#include "mesh/cut.h"

/* Fills a cut that lies in a plane. Loops inside others are holes, and open chains are closed, up
 * to 1,024 of each. */
void ost_cap_section(OstMesh *mesh, const GArray *edges, OstVec3 normal);

/* Closes a cut made along `direction`: loops that follow each other are joined
 * by a break face. A loop round a single skin stays open, as do loops of over 10,000 vertices, and
 * a cut of over 256 loops. */
void ost_cap_break(OstMesh *mesh, const GArray *edges, OstVec3 direction);
