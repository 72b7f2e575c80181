/* Building a synthetic vessel out of closed shells: its body, and its handles, legs and heads. */
#pragma once

#include "mesh/mesh.h"
#include "synthetic/section.h"

/* Adds a shell to a mesh with colours, and returns the first of its vertices for the caller to
 * fill: a pole, `rings` rings of `sides`, and a pole. Rings run anticlockwise about the line from
 * the first pole to the last. */
guint ost_shell_add(OstMesh *mesh, guint rings, guint sides);

/* Turns the section about z, and paints it as a ware of data/wares.ini. */
void ost_shell_add_body(OstMesh *mesh, const OstSyntheticSection *section, const char *ware,
                        guint sides, OstRandom *random);

/* Adds the form's parts, sunk into the wall. */
void ost_shell_add_parts(OstMesh *mesh, const OstSyntheticSection *section, const char *form,
                         const char *ware, guint sides, OstRandom *random);

/* One of the ware's colours. */
OstColour ost_shell_colour(const char *ware, guint number);
