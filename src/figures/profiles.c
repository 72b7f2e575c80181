#include "figures/profiles.h"

#define MARGIN 0.06 /* of the height, by which the axis outreaches the profile at each end */

typedef struct {
  float radius, low, high;
} Extent;

static void
extend(Extent *extent, const OstProfileEvidence *profile)
{
  for (guint i = 0; profile && i < profile->n_points; i++) {
    OstVec3 p = profile->points[i];

    *extent = (Extent){fmaxf(extent->radius, hypotf(p.x, p.y)), fminf(extent->low, p.z),
                       fmaxf(extent->high, p.z)};
  }
}

/* The origin is on the axis at the height `middle`. `side` is -1 for left and 1 for right. */
static void
draw_side(cairo_t *cr, const OstProfileEvidence *profile, double side, double middle, double scale,
          double dot)
{
  for (guint i = 0; i < profile->n_points; i++) {
    OstVec3 p = profile->points[i];

    cairo_arc(cr, side * hypotf(p.x, p.y) * scale, (middle - p.z) * scale, dot, 0, 2 * G_PI);
    cairo_fill(cr);
  }
}

void
ost_draw_profiles(cairo_t *cr, const OstStyle *style, const OstProfileEvidence *vessel,
                  const OstProfileEvidence *query, gboolean inverted, OstRect area)
{
  Extent extent = {0, INFINITY, -INFINITY};

  extend(&extent, vessel);
  extend(&extent, query);
  if (!(extent.radius > 0))
    return;

  double width = 2 * extent.radius * (1 + MARGIN), middle = (extent.low + extent.high) / 2;
  OstRect place = ost_rect_fit(area, width, (extent.high - extent.low) * (1 + 2 * MARGIN));
  double scale = place.width / width, dot = fmax(1.2, fmax(place.width, place.height) / 240);

  cairo_save(cr);
  cairo_translate(cr, place.x + place.width / 2, place.y + place.height / 2);
  cairo_scale(cr, 1, inverted ? -1 : 1);
  cairo_move_to(cr, 0, -place.height / 2);
  cairo_line_to(cr, 0, place.height / 2);
  cairo_set_dash(cr, (double[]){12, 4, 2, 4}, 4, 0);
  cairo_set_line_width(cr, 1);
  ost_set_colour(cr, style->faint, 1);
  cairo_stroke(cr);

  ost_set_colour(cr, style->vessel, 0.55);
  draw_side(cr, vessel, -1, middle, scale, dot);
  draw_side(cr, vessel, 1, middle, scale, dot);
  if (query) {
    ost_set_colour(cr, style->query, 0.9);
    draw_side(cr, query, 1, middle, scale, dot);
  }
  cairo_restore(cr);
}
