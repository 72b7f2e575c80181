/* Shaded, antialiased pictures of posed meshes, drawn without GL. The background is transparent,
 * and the colours suit light and dark windows alike. In the scene z is up. */
#pragma once

#include "views/raster.h"
#include "views/skin.h"

#include <cairo.h>

typedef enum {
  OST_LOOK_NATURAL, /* the scan's own textures or colours, and clay where it has none */
  OST_LOOK_CLAY,
  OST_LOOK_PIECE, /* lit in `tint`, and shown in front of a surface that it nearly coincides with */
  OST_LOOK_MUTED, /* pale and solid: a vessel under a piece */
  OST_LOOK_GHOST, /* translucent; hides nothing */
} OstLook;

typedef struct {
  const OstMesh *mesh;
  const OstPose *pose; /* into the scene; NULL if it is already there */
  OstLook look;
  OstColour tint;           /* replaces the look's own colour, unless its alpha is 0 */
  const OstColour *colours; /* per vertex, such as heat; replaces all other colour; may be NULL */
  const OstSkin *skin;      /* of `mesh`; NULL to have it made anew for this picture */
} OstLayer;

typedef struct {
  OstCamera camera;
  guint width, height;
  gboolean shadow; /* a soft shadow on the ground, under the lowest point of the layers */
  gboolean draft;  /* no antialiasing: a quarter of the work, for dragging */
  OstVec3 light;   /* towards the light, along the camera's axes; zero for the upper left */
} OstScene;

/* An ARGB32 image surface. Free with cairo_surface_destroy(). */
cairo_surface_t *ost_render(const OstScene *scene, const OstLayer *layers, guint n_layers);

/* The camera with this rotation under which the layers fill a picture of this size, but for a
 * small margin that leaves room for the shadow. */
OstCamera ost_render_frame(OstMat3 rotation, const OstLayer *layers, guint n_layers, guint width,
                           guint height);

/* The layers framed and standing on their shadow, seen from a little above and from the side on
 * which the pieces among them lie: a thumbnail, a match card, a figure of a report. */
cairo_surface_t *ost_render_portrait(const OstLayer *layers, guint n_layers, guint width,
                                     guint height);

/* Any image surface, encoded. */
GBytes *ost_picture_to_png(cairo_surface_t *picture);
