/* What is drawn over the viewport's picture. */
#include "app/viewport/viewport-private.h"

#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/units.h"

#define MARGIN 14
#define LONGEST_BAR 110
#define MARKER_RADIUS 4.5

static const OstColour sun_colour = {245, 194, 17, 255};

static OstRgb
to_rgb(OstColour colour)
{
  return (OstRgb){colour.r / 255.0, colour.g / 255.0, colour.b / 255.0};
}

/* Strokes the path over a rim of the paper's colour, so that it shows on any surface. */
static void
stroke_clearly(cairo_t *cr, const OstStyle *style, OstRgb colour, double width)
{
  ost_set_colour(cr, style->paper, 0.6);
  cairo_set_line_width(cr, width + 2);
  cairo_stroke_preserve(cr);
  ost_set_colour(cr, colour, 1);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void
ost_draw_handle(cairo_t *cr, graphene_point_t at, double radius, OstColour colour)
{
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y + 0.5, radius + 3, 0, 2 * G_PI);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.25);
  cairo_fill(cr);
  cairo_arc(cr, at.x, at.y, radius + 2, 0, 2 * G_PI);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_fill(cr);
  cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
  ost_set_colour(cr, to_rgb(colour), 1);
  cairo_fill(cr);
}

void
ost_viewport_draw_mark(OstViewport *self, cairo_t *cr, const OstMark *mark)
{
  OstStyle style = ost_window_style();

  if (mark->n_points == 1) {
    ost_draw_handle(cr, ost_viewport_project(self, mark->points[0]), MARKER_RADIUS, mark->colour);
    return;
  }
  cairo_new_path(cr);
  for (guint i = 0; i < mark->n_points; i++) {
    graphene_point_t at = ost_viewport_project(self, mark->points[i]);

    cairo_line_to(cr, at.x, at.y);
  }
  if (mark->closed)
    cairo_close_path(cr);
  cairo_set_dash(cr, (double[]){5, 5}, mark->dashed ? 2 : 0, 0);
  stroke_clearly(cr, &style, to_rgb(mark->colour), 1.6);
  cairo_set_dash(cr, NULL, 0, 0);
}

/* Text on a dark plate, about a point. */
static void
draw_tag(cairo_t *cr, const OstStyle *style, double x, double y, const char *text)
{
  OstText how = {style->text_size + 1, 0.5, 0.5};
  OstRect size = ost_text_measure(cr, text, how);

  cairo_set_source_rgba(cr, 0, 0, 0, 0.75);
  cairo_set_line_width(cr, size.height + 8);
  cairo_move_to(cr, x - size.width / 2, y);
  cairo_rel_line_to(cr, size.width, 0);
  cairo_stroke(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  ost_text(cr, x, y, text, how);
}

static void
draw_measurement(OstViewport *self, cairo_t *cr, const OstStyle *style, gboolean on_screen)
{
  const OstColour colour = {230, 97, 0, 255};

  if (self->n_measured == 2) {
    g_autofree char *length =
        ost_unit_format_length(self->unit, ost_viewport_get_measurement(self));
    graphene_point_t a = ost_viewport_project(self, self->measured[0]);
    graphene_point_t b = ost_viewport_project(self, self->measured[1]);

    ost_viewport_draw_mark(self, cr, &(OstMark){self->measured, 2, colour});
    draw_tag(cr, style, (a.x + b.x) / 2, (a.y + b.y) / 2 - 22, length);
  } else if (on_screen) {
    draw_tag(cr, style, self->eye.width / 2, 2 * MARGIN,
             self->n_measured == 0 ? _("Click the first point") : _("Click the second point"));
  }
  for (guint i = 0; i < self->n_measured; i++)
    ost_viewport_draw_mark(self, cr, &(OstMark){&self->measured[i], 1, colour});
}

/* The longest bar that is 1, 2 or 5 times a power of ten: of metres, if the unit is known. */
static void
draw_scale_bar(OstViewport *self, cairo_t *cr, const OstStyle *style)
{
  double unit = self->unit.metres > 0 ? self->unit.metres : 1;
  double magnification = ost_eye_magnification(&self->eye);
  double most = LONGEST_BAR / magnification * unit, power = pow(10, floor(log10(most)));
  double length = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1) / unit;
  g_autofree char *label = ost_unit_format_length(self->unit, length);
  double y = self->eye.height - MARGIN - 0.5;

  cairo_move_to(cr, MARGIN + 0.5, y - 4);
  cairo_rel_line_to(cr, 0, 4);
  cairo_rel_line_to(cr, round(length * magnification), 0);
  cairo_rel_line_to(cr, 0, -4);
  stroke_clearly(cr, style, style->faint, 1);
  ost_text(cr, MARGIN, y - 6, label, (OstText){style->text_size, 0, 1});
}

float
ost_viewport_light_reach(OstViewport *self)
{
  return MIN(self->eye.width, self->eye.height) / 2 - MARGIN;
}

graphene_point_t
ost_viewport_light_handle(OstViewport *self)
{
  float reach = ost_viewport_light_reach(self);

  return (graphene_point_t){self->eye.width / 2 + reach * self->eye.light.x,
                            self->eye.height / 2 - reach * self->eye.light.y};
}

static void
draw_sun(OstViewport *self, cairo_t *cr, const OstStyle *style)
{
  graphene_point_t at = ost_viewport_light_handle(self);

  for (int ray = 0; ray < 8; ray++) {
    double x = cos(ray * G_PI / 4), y = sin(ray * G_PI / 4);

    cairo_move_to(cr, at.x + 12 * x, at.y + 12 * y);
    cairo_rel_line_to(cr, 4 * x, 4 * y);
  }
  stroke_clearly(cr, style, to_rgb(sun_colour), 2);
  ost_draw_handle(cr, at, 6, sun_colour);
}

static void
draw_crosshair(OstViewport *self, cairo_t *cr, const OstStyle *style)
{
  cairo_move_to(cr, self->eye.width / 2 - 7, self->eye.height / 2);
  cairo_rel_line_to(cr, 14, 0);
  cairo_rel_move_to(cr, -7, -7);
  cairo_rel_line_to(cr, 0, 14);
  stroke_clearly(cr, style, style->ink, 1);
}

void
ost_viewport_draw_overlay(OstViewport *self, cairo_t *cr, gboolean on_screen)
{
  OstStyle style = ost_window_style();

  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < self->marks->len; i++)
    ost_viewport_draw_mark(self, cr, &g_array_index(self->marks, OstMark, i));
  cairo_save(cr);
  g_signal_emit_by_name(self, "draw", cr, on_screen);
  cairo_restore(cr);
  /* In perspective no one scale is true. */
  if (!self->eye.perspective)
    draw_scale_bar(self, cr, &style);
  if (self->measuring)
    draw_measurement(self, cr, &style, on_screen);
  if (on_screen && self->eye.raking)
    draw_sun(self, cr, &style);
  if (on_screen && self->keyed && gtk_widget_is_focus(GTK_WIDGET(self)))
    draw_crosshair(self, cr, &style);
}
