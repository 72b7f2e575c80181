/* The colours and the text of every figure. The palettes are those of Okabe and Ito and of Paul
 * Tol, which stay distinct under the common kinds of colour blindness. */
#pragma once

#include <pango/pangocairo.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

typedef struct {
  double r, g, b; /* 0 to 1 */
} OstRgb;

/* A rectangle in cairo's user space. */
typedef struct {
  double x, y, width, height;
} OstRect;

/* Figures paint no background of their own: `paper` is what they expect to lie on. */
typedef struct {
  OstRgb paper, ink;
  OstRgb faint;         /* secondary text and axes */
  OstRgb grid;          /* rules and empty areas */
  OstRgb query, vessel; /* the two sides of a comparison */
  double text_size;     /* the height of a letter's body, in user space */
} OstStyle;

/* The style for a light or a dark ground, with text of 12 units. */
OstStyle ost_style(gboolean dark);

void ost_set_colour(cairo_t *cr, OstRgb colour, double alpha);
OstRgb ost_mix(OstRgb from, OstRgb to, double share);

/* The colour of the i-th class or series. Colours repeat after OST_N_COLOURS; marks tell those
 * apart. */
#define OST_N_COLOURS 8
OstRgb ost_class_colour(guint i);

/* Adds the outline of the i-th class's mark (disc, square, triangle...) to the path. */
void ost_class_mark(cairo_t *cr, guint i, double x, double y, double radius);

/* Codewords with neighbouring numbers get unlike colours. */
OstRgb ost_word_colour(guint word);

/* A quantity from 0 (dark blue) to 1 (yellow), rising evenly in lightness. */
OstRgb ost_ramp_colour(double value);

/* Plain text, never markup. Zeroed fields give one line hanging from its top left corner. */
typedef struct {
  double size;
  double align_x, align_y; /* which point of the text lies at (x, y): 0 start, 0.5 middle, 1 end */
  double width;            /* if not 0, longer text is cut with an ellipsis, or wrapped */
  gboolean wrap;
  gboolean bold;
} OstText;

/* Draws in the current source colour and returns the place it took. */
OstRect ost_text(cairo_t *cr, double x, double y, const char *text, OstText how);

/* The place that ost_text() would take at (0, 0). */
OstRect ost_text_measure(cairo_t *cr, const char *text, OstText how);

/* The largest rectangle of these proportions in the middle of `area`. */
OstRect ost_rect_fit(OstRect area, double width, double height);
