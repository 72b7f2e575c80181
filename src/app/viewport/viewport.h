/* A 3D view of posed meshes, to orbit, pan and zoom by pointer or keyboard. It draws with GL or
 * GLES, and without them with the engine's renderer. It brings its own buttons for standard views,
 * lighting, measuring and saving a picture. In the scene z is up.
 *
 * Signals:
 *   "picked" (const OstPick *pick)   a click on a surface
 *   "camera-changed" ()
 *   "draw" (cairo_t *cr, gboolean on_screen)
 *                                    for drawing over the view or a saved picture of it
 *   "grab" (double x, double y)      the primary button went down; return TRUE to receive
 *   "drag" (double x, double y)      the rest of the drag instead of the camera,
 *   "release" ()                     up to this
 */
#pragma once

#include "views/render.h"

#include <gtk/gtk.h>

#define OST_TYPE_VIEWPORT (ost_viewport_get_type())
G_DECLARE_FINAL_TYPE(OstViewport, ost_viewport, OST, VIEWPORT, GtkWidget)

GtkWidget *ost_viewport_new(void);

/* Copies the layers and references their meshes; `skin` is ignored. New meshes are prepared in the
 * background, and the old layers stay until then. Meshes that stay cost nothing. */
void ost_viewport_set_layers(OstViewport *self, const OstLayer *layers, guint n_layers);

/* Fits the layers that were set last into the view, once they are shown. `from` is a direction
 * towards the eye to turn to as well, or NULL. */
void ost_viewport_frame(OstViewport *self, const OstVec3 *from);

/* The scene's unit, for the scale bar and for measuring. */
void ost_viewport_set_unit(OstViewport *self, OstUnit unit);

/* A line through the points, or for one point a marker. It is drawn in front of everything. */
typedef struct {
  const OstVec3 *points; /* in the scene */
  guint n_points;
  OstColour colour;
  gboolean closed, dashed;
} OstMark;

/* Copies the marks, which replace all earlier ones. It is cheap enough to follow the pointer. */
void ost_viewport_set_marks(OstViewport *self, const OstMark *marks, guint n_marks);

/* For "draw": a mark, and a knob that invites dragging. */
void ost_viewport_draw_mark(OstViewport *self, cairo_t *cr, const OstMark *mark);
void ost_draw_handle(cairo_t *cr, graphene_point_t at, double radius, OstColour colour);

/* The pointer's shape, or NULL, unless the user is measuring. */
void ost_viewport_set_cursor(OstViewport *self, const char *name);

/* Has "draw" emitted again. */
void ost_viewport_redraw_overlay(OstViewport *self);

typedef struct {
  guint layer;
  OstVec3 scene; /* the point in the scene, */
  OstVec3 local; /* and among the positions of the layer's mesh */
} OstPick;

/* The nearest surface at a place in the widget; a ghost only where there is nothing solid. */
gboolean ost_viewport_pick(OstViewport *self, double x, double y, OstPick *pick);

/* Where a point of the scene appears in the widget. */
graphene_point_t ost_viewport_project(OstViewport *self, OstVec3 point);

/* The reverse, at the depth of the camera's centre. */
OstVec3 ost_viewport_unproject(OstViewport *self, double x, double y);

/* The distance between the two points that the user has measured, or NaN. */
float ost_viewport_get_measurement(OstViewport *self);

OstCamera ost_viewport_get_camera(OstViewport *self);

/* From now on the two turn, pan, zoom and are lit together. */
void ost_viewport_link(OstViewport *self, OstViewport *other);

/* Whether what is on screen is the finished picture of the layers that were set last. */
gboolean ost_viewport_is_settled(OstViewport *self);
