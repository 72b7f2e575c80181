/* Writes cairo figures to files. */
#pragma once

#include "figures/style.h"

/* Figures are measured in points. */
#define OST_POINTS_PER_MM (72 / 25.4)

/* Draws page number `page`, from 0; the ground is white or clear. Returning FALSE, with an error,
 * abandons the file. */
typedef gboolean (*OstDrawFunc)(cairo_t *cr, guint page, gpointer data, GError **error);

typedef struct {
  double width, height; /* of every page, in points */
  OstDrawFunc draw;
  gpointer data;
  guint n_pages;      /* 0 means 1; only PDF holds more */
  const char *title;  /* for a PDF's properties; may be NULL */
  const char *source; /* the file that it was made from, never to be replaced; may be NULL */
  double dpi;         /* of a PNG, which records it; 0 means 300, or less if that would be huge */
} OstFigure;

/* OST_ERROR_USAGE unless the path ends in .svg, .pdf or .png, in any case. */
gboolean ost_canvas_check_path(const char *path, GError **error);

/* Writes the figure in the format of the path's suffix. The file appears whole or not at all. */
gboolean ost_canvas_write(const OstFigure *figure, const char *path, GError **error);

/* Paints an image surface as large as fits in the middle of `area`. */
void ost_canvas_image(cairo_t *cr, cairo_surface_t *image, OstRect area);
