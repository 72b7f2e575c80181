/* The viewport's insides, for the files that make it up. */
#pragma once

#include "app/viewport/viewport.h"

#include "app/viewport/painter.h"
#include "app/worker.h"
#include "figures/style.h"

typedef enum {
  OST_DRAG_NONE,
  OST_DRAG_ORBIT,
  OST_DRAG_PAN,
  OST_DRAG_LIGHT,
  OST_DRAG_TOOL,
} OstDragKind;

struct _OstViewport {
  GtkWidget parent;
  GtkWidget *controls;
  GSettings *settings;
  GSimpleActionGroup *actions;
  OstViewport *twin; /* weak */
  OstEye eye;
  OstUnit unit;

  OstStage *stage; /* NULL until layers have been prepared */
  OstWorker *preparer;
  gboolean must_frame;

  OstPainter *painter; /* NULL without GL, when `renderer` works instead */
  OstWorker *renderer, *saver;
  GdkTexture *picture;
  gboolean stale; /* the picture is not of the present stage and eye */
  gboolean slow;  /* a finished picture takes too long for things in motion */
  guint rest_source;
  gboolean drafted;
  gint64 painting_time; /* the microseconds that GL has taken in all */

  GArray *marks;
  gboolean measuring;
  guint n_measured;
  OstVec3 measured[2];

  OstDragKind drag;
  graphene_point_t pointer; /* where it was last seen */
  gboolean keyed;           /* the keyboard was used last, so the middle stands in for it */
  double pinch;
};

/* Call after changing `eye`. */
void ost_viewport_eye_changed(OstViewport *self);

void ost_viewport_init_picture(OstViewport *self);
void ost_viewport_invalidate(OstViewport *self);
void ost_viewport_snapshot_picture(OstViewport *self, GtkSnapshot *snapshot);
void ost_viewport_save_picture(GtkWidget *widget, const char *path);

/* Marks, the measurement and the scale bar; on screen also the tools' handles. */
void ost_viewport_draw_overlay(OstViewport *self, cairo_t *cr, gboolean on_screen);

/* Where the raking light's handle is for a light on the unit disc: the disc's radius in pixels. */
float ost_viewport_light_reach(OstViewport *self);
graphene_point_t ost_viewport_light_handle(OstViewport *self);

/* What a click there does: measures, or emits "picked". */
void ost_viewport_choose(OstViewport *self, double x, double y);

void ost_viewport_init_pointer(OstViewport *self);
void ost_viewport_init_actions(OstViewport *self);
