#include "figures/depth.h"

#include "mesh/units.h"

static const OstRgb plate = {0.06, 0.06, 0.08};

/* From this size on, pixels are drawn as squares, so that they can be told apart. */
#define SHARP_PIXEL 5
#define CORNER 6

static OstRgb
grey(double value)
{
  return ost_mix((OstRgb){0.25, 0.25, 0.27}, (OstRgb){0.96, 0.96, 0.95}, value);
}

void
ost_draw_pixels(cairo_t *cr, guint width, guint height, OstPixelFunc colour_of, gconstpointer data,
                double alpha, OstRect place)
{
  g_autoptr(cairo_surface_t) surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
  double corner = fmin(CORNER, fmin(place.width, place.height) / 8);
  OstRgb c;

  if (!pixels || place.width < 1 || place.height < 1)
    return;
  for (guint i = 0; i < width * height; i++)
    if (colour_of(i, &c, data))
      pixels[i] =
          0xffU << 24 | lround(255 * c.r) << 16 | lround(255 * c.g) << 8 | lround(255 * c.b);
  cairo_surface_mark_dirty(surface);

  cairo_save(cr);
  cairo_translate(cr, place.x, place.y);
  cairo_new_path(cr);
  for (guint k = 0; k < 4; k++)
    cairo_arc(cr, k % 3 == 0 ? place.width - corner : corner,
              k < 2 ? place.height - corner : corner, corner, k * G_PI_2, (k + 1) * G_PI_2);
  cairo_clip(cr);
  cairo_scale(cr, place.width / width, place.height / height);
  cairo_set_source_surface(cr, surface, 0, 0);
  cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
  cairo_pattern_set_filter(cairo_get_source(cr), place.width >= SHARP_PIXEL * width
                                                     ? CAIRO_FILTER_NEAREST
                                                     : CAIRO_FILTER_BILINEAR);
  cairo_paint_with_alpha(cr, alpha);
  cairo_restore(cr);
}

typedef struct {
  const float *values;
  float low, high; /* of the surface; low > high if there is none */
} Span;

static Span
span_of(const OstDepthImage *image)
{
  Span span = {image->values, INFINITY, 0};

  for (guint i = 0; i < image->projection.width * image->projection.height; i++)
    if (image->values[i] > 0) {
      span.low = MIN(span.low, image->values[i]);
      span.high = MAX(span.high, image->values[i]);
    }
  return span;
}

static gboolean
depth_pixel(guint pixel, OstRgb *colour, gconstpointer data)
{
  const Span *span = data;
  float value = span->values[pixel], range = span->high - span->low;

  *colour = value > 0 ? grey(range > 0 ? (value - span->low) / range : 0.5) : plate;
  return TRUE;
}

OstRect
ost_draw_depth_image(cairo_t *cr, const OstDepthImage *image, OstRect area)
{
  const OstProjection *p = &image->projection;
  OstRect place = ost_rect_fit(area, p->width, p->height);
  Span span = span_of(image);

  ost_draw_pixels(cr, p->width, p->height, depth_pixel, &span, 1, place);
  return place;
}

static gboolean
legend_pixel(guint pixel, OstRgb *colour, gconstpointer data)
{
  *colour = grey(pixel / 255.0);
  return TRUE;
}

void
ost_draw_depth_legend(cairo_t *cr, const OstStyle *style, const OstDepthImage *image, OstUnit unit,
                      OstRect area)
{
  const OstProjection *p = &image->projection;
  Span span = span_of(image);

  if (span.low > span.high)
    return;

  /* A flat image has no natural zero, so it is measured from its deepest point. */
  float range = p->high - p->low,
        zero = p->kind == OST_PROJECTION_FLAT ? -span.low * range : p->low;
  g_autofree char *low = ost_unit_format_length(unit, zero + span.low * range);
  g_autofree char *high = ost_unit_format_length(unit, zero + span.high * range);
  double gap = style->text_size / 2, y = area.y + area.height / 2;
  OstText how = {.size = style->text_size, .align_y = 0.5};

  ost_set_colour(cr, style->faint, 1);
  double left = area.x + ost_text(cr, area.x, y, low, how).width + gap;
  how.align_x = 1;
  double right = ost_text(cr, area.x + area.width, y, high, how).x - gap;

  if (right > left) {
    ost_draw_pixels(cr, 256, 1, legend_pixel, NULL, 1,
                    (OstRect){left, y - gap * 0.75, right - left, gap * 1.5});
    cairo_rectangle(cr, left, y - gap * 0.75, right - left, gap * 1.5);
    ost_set_colour(cr, style->faint, 0.5);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
  }
}

typedef struct {
  const float *values;
  OstRgb colour;
} Tint;

static gboolean
tint_pixel(guint pixel, OstRgb *colour, gconstpointer data)
{
  const Tint *tint = data;

  *colour = tint->colour;
  return tint->values[pixel] > 0;
}

void
ost_draw_footprint(cairo_t *cr, const OstDepthImage *part, OstRgb colour, OstRect place)
{
  ost_draw_pixels(cr, part->projection.width, part->projection.height, tint_pixel,
                  &(Tint){part->values, colour}, 0.6, place);
}

static gboolean
patch_pixel(guint pixel, OstRgb *colour, gconstpointer data)
{
  const OstPatch *patch = data;

  *colour = patch->pixels[pixel] ? grey(patch->pixels[pixel] / 255.0) : plate;
  return TRUE;
}

void
ost_draw_patch(cairo_t *cr, const OstPatch *patch, OstRect place)
{
  ost_draw_pixels(cr, OST_PATCH_SIZE, OST_PATCH_SIZE, patch_pixel, patch, 1, place);
}
