#include "figures/descriptor.h"

void
ost_draw_sift_glyph(cairo_t *cr, const OstStyle *style, const OstKeypoint *keypoint, OstRect place)
{
  double cell = place.width / OST_SIFT_CELLS;
  guint top = 1;

  for (guint i = 0; i < OST_SIFT_SIZE; i++)
    top = MAX(top, keypoint->sift[i]);
  cairo_save(cr);
  cairo_translate(cr, place.x, place.y);
  for (guint row = 0; row < OST_SIFT_CELLS; row++)
    for (guint column = 0; column < OST_SIFT_CELLS; column++)
      cairo_rectangle(cr, column * cell + 1, row * cell + 1, cell - 2, cell - 2);
  ost_set_colour(cr, style->ink, 0.08);
  cairo_fill(cr);

  for (guint i = 0; i < OST_SIFT_SIZE; i++) {
    guint number = i / OST_SIFT_DIRECTIONS, row = number / OST_SIFT_CELLS;
    double angle = 2 * G_PI * (i % OST_SIFT_DIRECTIONS) / OST_SIFT_DIRECTIONS;
    double length = 0.44 * cell * keypoint->sift[i] / top;

    cairo_move_to(cr, (number % OST_SIFT_CELLS + 0.5) * cell, (row + 0.5) * cell);
    cairo_rel_line_to(cr, length * cos(angle), length * sin(angle));
  }
  ost_set_colour(cr, style->ink, 1);
  cairo_set_line_width(cr, fmax(1.2, cell / 24));
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_stroke(cr);
  cairo_restore(cr);
}

void
ost_draw_depth_rings(cairo_t *cr, const OstKeypoint *keypoint, OstRect place)
{
  double step = place.width / (2 * keypoint->n_rings + 1), low = 1, high = 0;

  for (guint i = 0; i < keypoint->n_rings; i++) {
    low = fmin(low, keypoint->rings[i]);
    high = fmax(high, keypoint->rings[i]);
  }
  /* A ring is the pixels so many steps away, diagonal steps included, so it is a square. */
  cairo_set_line_width(cr, step - 1);
  for (guint i = 0; i < keypoint->n_rings; i++) {
    double half = (i + 1) * step;

    cairo_rectangle(cr, place.x + place.width / 2 - half, place.y + place.height / 2 - half,
                    2 * half, 2 * half);
    ost_set_colour(
        cr, ost_ramp_colour(high > low ? (keypoint->rings[i] - low) / (high - low) : 0.5), 1);
    cairo_stroke(cr);
  }
  cairo_arc(cr, place.x + place.width / 2, place.y + place.height / 2, step / 3, 0, 2 * G_PI);
  ost_set_colour(cr, ost_word_colour(keypoint->word), 1);
  cairo_fill(cr);
}
