#include "figures/style.h"

#include <math.h>

#define GOLDEN_SHARE 0.6180339887498949 /* its multiples spread most evenly over 0 to 1 */

static OstRgb
rgb(guint32 hex)
{
  return (OstRgb){(hex >> 16) / 255.0, (hex >> 8 & 255) / 255.0, (hex & 255) / 255.0};
}

OstStyle
ost_style(gboolean dark)
{
  if (dark)
    return (OstStyle){rgb(0x242424),
                      rgb(0xffffff),
                      rgb(0xaaaaaa),
                      rgb(0x444444),
                      rgb(0x56b4e9),
                      rgb(0xe69f00),
                      12};
  return (OstStyle){
      rgb(0xffffff), rgb(0x222222), rgb(0x6a6a6a), rgb(0xe2e2e2), rgb(0x0072b2), rgb(0xd55e00), 12};
}

void
ost_set_colour(cairo_t *cr, OstRgb colour, double alpha)
{
  cairo_set_source_rgba(cr, colour.r, colour.g, colour.b, alpha);
}

OstRgb
ost_mix(OstRgb from, OstRgb to, double share)
{
  return (OstRgb){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                  from.b + (to.b - from.b) * share};
}

OstRgb
ost_class_colour(guint i)
{
  /* Okabe and Ito's black and yellow vanish on one ground or the other, and are replaced. */
  static const guint32 colours[OST_N_COLOURS] = {0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7,
                                                 0xe69f00, 0x56b4e9, 0x7b52c9, 0x888888};

  return rgb(colours[i % OST_N_COLOURS]);
}

void
ost_class_mark(cairo_t *cr, guint i, double x, double y, double radius)
{
  /* Polygons and stars of about a disc's area: corners, turn, outer and inner radius. */
  static const struct {
    guint corners;
    double turn, outer, inner;
  } marks[] = {{24, 0, 1, 1},    {4, 0.125, 1.25, 1.25}, {3, 0, 1.45, 1.45},
               {4, 0, 1.3, 1.3}, {3, 0.5, 1.45, 1.45},   {10, 0, 1.55, 0.7}};
  guint m = i / OST_N_COLOURS % G_N_ELEMENTS(marks);

  cairo_new_sub_path(cr);
  for (guint k = 0; k < marks[m].corners; k++) {
    double angle = 2 * G_PI * (marks[m].turn + (double)k / marks[m].corners);
    double reach = radius * (k % 2 ? marks[m].inner : marks[m].outer);

    cairo_line_to(cr, x + reach * sin(angle), y - reach * cos(angle));
  }
  cairo_close_path(cr);
}

static OstRgb
interpolate(const guint32 *stops, guint n, double value)
{
  double place = fmin(fmax(value, 0), 1) * (n - 1);
  guint i = MIN((guint)place, n - 2);

  return ost_mix(rgb(stops[i]), rgb(stops[i + 1]), place - i);
}

OstRgb
ost_word_colour(guint word)
{
  static const guint32 rainbow[] = {0xae76a3, 0x882e72, 0x1965b0, 0x5289c7, 0x7bafde, 0x4eb265,
                                    0x90c987, 0xcae0ab, 0xf7f056, 0xf6c141, 0xe8601c, 0xdc050c};

  return interpolate(rainbow, G_N_ELEMENTS(rainbow), fmod(0.2 + word * GOLDEN_SHARE, 1));
}

OstRgb
ost_ramp_colour(double value)
{
  static const guint32 viridis[] = {0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725};

  return interpolate(viridis, G_N_ELEMENTS(viridis), value);
}

/* Pango lays out in whole units of 1/1024, so text is set large and scaled to its size. */
#define LAYOUT_SIZE 64.0

static OstRect
set_text(cairo_t *cr, double x, double y, const char *text, OstText how, gboolean draw)
{
  double scale = how.size / LAYOUT_SIZE;
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Cantarell,Sans");
  g_autoptr(PangoLayout) layout = NULL;
  cairo_font_options_t *options = cairo_font_options_create();
  PangoRectangle box;
  OstRect place;

  cairo_save(cr);
  cairo_translate(cr, x, y);
  cairo_scale(cr, scale, scale);
  layout = pango_cairo_create_layout(cr);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(pango_layout_get_context(layout), options);
  cairo_font_options_destroy(options);
  pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
  pango_font_description_set_absolute_size(font, LAYOUT_SIZE * PANGO_SCALE);
  pango_font_description_set_weight(font, how.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_text(layout, text, -1);
  if (how.width > 0) {
    pango_layout_set_width(layout, pango_units_from_double(how.width / scale));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, how.wrap ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  }
  if (how.align_x > 0)
    pango_layout_set_alignment(layout, how.align_x < 1 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_RIGHT);
  pango_layout_get_pixel_extents(layout, NULL, &box);
  place = (OstRect){x - how.align_x * box.width * scale, y - how.align_y * box.height * scale,
                    box.width * scale, box.height * scale};
  if (draw) {
    cairo_move_to(cr, -how.align_x * box.width - box.x, -how.align_y * box.height);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
  }
  cairo_restore(cr);
  return place;
}

OstRect
ost_text(cairo_t *cr, double x, double y, const char *text, OstText how)
{
  return set_text(cr, x, y, text, how, TRUE);
}

OstRect
ost_text_measure(cairo_t *cr, const char *text, OstText how)
{
  return set_text(cr, 0, 0, text, how, FALSE);
}

OstRect
ost_rect_fit(OstRect area, double width, double height)
{
  double scale = fmax(0, fmin(area.width / width, area.height / height));

  return (OstRect){area.x + (area.width - width * scale) / 2,
                   area.y + (area.height - height * scale) / 2, width * scale, height * scale};
}
