/* Draws a stage with GL 3.2 or GLES 3.0 into an image, so that the screen and a saved picture are
 * made in one way. */
#pragma once

#include "app/viewport/eye.h"
#include "app/viewport/stage.h"

#include <gtk/gtk.h>

typedef struct OstPainter OstPainter;

/* NULL if the surface offers no such GL. */
OstPainter *ost_painter_new(GdkSurface *surface);
void ost_painter_free(OstPainter *self);

typedef struct {
  OstEye eye;
  float scale;      /* pixels of the image to each of the eye's */
  gboolean draft;   /* without antialiasing */
  gboolean natural; /* with the scans' own colours, where the layers ask for them */
} OstShot;

/* An ARGB32 image with a transparent background, or NULL if GL has failed. */
cairo_surface_t *ost_painter_paint(OstPainter *self, const OstStage *stage, const OstShot *shot);
