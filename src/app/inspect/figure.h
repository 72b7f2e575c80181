/* Shows a drawing of figures/ in the window's light or dark style.
 *
 * An explorable figure can be zoomed (wheel, pinch, + - 0) and panned, and pointed at with the
 * pointer or with the arrow keys and Enter. Signals, in the widget's coordinates:
 *   "pointed" (double x, double y)   the pointer moved; NaN when it left
 *   "clicked" (double x, double y)
 *   "activated" ()                   a double click
 */
#pragma once

#include "figures/style.h"

#include <gtk/gtk.h>

#define OST_TYPE_FIGURE (ost_figure_get_type())
G_DECLARE_FINAL_TYPE(OstFigure, ost_figure, OST, FIGURE, GtkDrawingArea)

/* `area` is the whole drawing, which is larger than the widget when zoomed. */
typedef void (*OstFigureFunc)(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data);

/* `data` is not owned. */
OstFigure *ost_figure_new(OstFigureFunc draw, gpointer data);
void ost_figure_set_func(OstFigure *self, OstFigureFunc draw, gpointer data);

void ost_figure_make_explorable(OstFigure *self);

/* It is 1 at first: the figure can only be pointed at. */
void ost_figure_set_most_zoom(OstFigure *self, double most_zoom);

/* Puts them in a corner of the GtkOverlay whose child the figure is. */
void ost_figure_add_zoom_buttons(OstFigure *self);

OstRect ost_figure_get_area(OstFigure *self);
