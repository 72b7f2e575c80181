/* What shading a mesh takes beyond the mesh itself, for the engine's renderer and for GL. */
#pragma once

#include "mesh/mesh.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#define OST_COLOUR_CLAY ((OstColour){205, 133, 94, 255})
#define OST_COLOUR_CAP ((OstColour){142, 82, 58, 255})
#define OST_COLOUR_PIECE ((OstColour){53, 132, 228, 255})
#define OST_COLOUR_MUTED ((OstColour){206, 192, 178, 255})

/* Textures are scaled down to fit a square of this side, which every GL driver accepts. */
#define OST_SKIN_LARGEST_TEXTURE 4096

typedef struct {
  /* Three to a triangle, one for each corner: smooth but for creases, and on the side that the
   * triangle's own winding faces. For a point cloud, one to a point. */
  OstVec3 *normals;
  guint n_textures;
  GdkPixbuf **textures; /* as the mesh's; NULL where one cannot be decoded */
} OstSkin;

OstSkin *ost_skin_new(const OstMesh *mesh, gboolean with_textures);
void ost_skin_free(OstSkin *skin);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstSkin, ost_skin_free)

/* The colour of a deviation from -1 (sunk in: blue) through 0 (pale) to 1 (standing out: red),
 * clamped beyond. Safe for colour-blind eyes. NaN is grey. */
OstColour ost_heat_colour(float value);

/* ost_heat_colour() of each of n deviations over `range`. Free with g_free(). */
OstColour *ost_heat_colours(const float *deviations, guint n, float range);
