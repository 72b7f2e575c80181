#include "figures/keypoints.h"

/* A keypoint colours the map this many pixels around it, at most. */
#define MAP_REACH 12

static double
zoom_of(const OstViewEvidence *view, OstRect place)
{
  return place.width / view->image->projection.width;
}

/* Dots shrink as they crowd, so that the image still shows between them. */
static double
dot_radius(const OstViewEvidence *view, double zoom)
{
  const OstProjection *p = &view->image->projection;
  guint n_surface = 0;

  for (guint i = 0; i < p->width * p->height; i++)
    n_surface += view->image->values[i] > 0;
  return fmin(7, fmax(1.1, 0.26 * zoom * sqrt((double)n_surface / MAX(view->n_keypoints, 1))));
}

void
ost_draw_keypoints(cairo_t *cr, const OstViewEvidence *view, guint word, OstRect place)
{
  double zoom = zoom_of(view, place), radius = dot_radius(view, zoom);

  if (word != OST_NO_WORD)
    radius = fmax(radius * 1.3, 3);
  cairo_set_line_width(cr, fmin(1.2, radius / 3));
  for (guint i = 0; i < view->n_keypoints; i++) {
    const OstKeypoint *k = &view->keypoints[i];

    if (word != OST_NO_WORD && k->word != word)
      continue;
    cairo_new_path(cr);
    cairo_arc(cr, place.x + (k->x + 0.5) * zoom, place.y + (k->y + 0.5) * zoom, radius, 0,
              2 * G_PI);
    ost_set_colour(cr, ost_word_colour(k->word), 1);
    cairo_fill_preserve(cr);
    if (word == OST_NO_WORD)
      cairo_set_source_rgba(cr, 0, 0, 0, 0.55);
    else
      cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_stroke(cr);
  }
}

typedef struct {
  const OstViewEvidence *view;
  guint word;
  guint *words; /* of the keypoint nearest to each pixel */
} WordMap;

static gboolean
map_pixel(guint pixel, OstRgb *colour, gconstpointer data)
{
  const WordMap *map = data;
  guint word = map->words[pixel];

  if (word == OST_NO_WORD || (map->word != OST_NO_WORD && word != map->word) ||
      map->view->image->values[pixel] <= 0)
    return FALSE;
  *colour = ost_word_colour(word);
  return TRUE;
}

void
ost_draw_word_map(cairo_t *cr, const OstViewEvidence *view, guint word, OstRect place)
{
  int width = view->image->projection.width, height = view->image->projection.height;
  int n_pixels = width * height;
  g_autofree guint *words = g_new(guint, n_pixels);
  g_autofree float *nearest = g_new0(float, n_pixels);

  for (int i = 0; i < n_pixels; i++) {
    words[i] = OST_NO_WORD;
    nearest[i] = MAP_REACH * MAP_REACH;
  }
  for (guint i = 0; i < view->n_keypoints; i++) {
    const OstKeypoint *k = &view->keypoints[i];
    int column = lroundf(k->x), row = lroundf(k->y);

    for (int y = MAX(row - MAP_REACH, 0); y < MIN(row + MAP_REACH + 1, height); y++)
      for (int x = MAX(column - MAP_REACH, 0); x < MIN(column + MAP_REACH + 1, width); x++) {
        float squared = (x - k->x) * (x - k->x) + (y - k->y) * (y - k->y);

        if (squared < nearest[y * width + x]) {
          nearest[y * width + x] = squared;
          words[y * width + x] = k->word;
        }
      }
  }
  ost_draw_pixels(cr, width, height, map_pixel, &(WordMap){view, word, words}, 0.65, place);
}

void
ost_draw_keypoint_frame(cairo_t *cr, const OstViewEvidence *view, const OstKeypoint *keypoint,
                        OstRect place)
{
  double zoom = zoom_of(view, place), half = zoom * ost_patch_side(keypoint) / 2;

  cairo_save(cr);
  cairo_rectangle(cr, place.x, place.y, place.width, place.height);
  cairo_clip(cr);
  cairo_translate(cr, place.x + (keypoint->x + 0.5) * zoom, place.y + (keypoint->y + 0.5) * zoom);
  cairo_rotate(cr, keypoint->angle);
  for (guint i = 1; i < OST_SIFT_CELLS; i++) {
    double at = half * (2.0 * i / OST_SIFT_CELLS - 1);

    cairo_move_to(cr, at, -half);
    cairo_line_to(cr, at, half);
    cairo_move_to(cr, -half, at);
    cairo_line_to(cr, half, at);
  }
  cairo_set_source_rgba(cr, 0, 0, 0, 0.6);
  cairo_set_line_width(cr, 1);
  cairo_stroke(cr);

  cairo_rectangle(cr, -half, -half, 2 * half, 2 * half);
  cairo_move_to(cr, 0, 0);
  cairo_line_to(cr, half, 0);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_set_line_width(cr, 5);
  cairo_stroke_preserve(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_set_line_width(cr, 2.5);
  cairo_stroke(cr);
  cairo_restore(cr);
}

OstRect
ost_draw_view(cairo_t *cr, const OstViewEvidence *view, OstRect area)
{
  OstRect place = ost_draw_depth_image(cr, view->image, area);

  ost_draw_keypoints(cr, view, OST_NO_WORD, place);
  return place;
}

const OstKeypoint *
ost_keypoint_near(const OstViewEvidence *view, float x, float y)
{
  const OstKeypoint *best = NULL;

  for (guint i = 0; i < view->n_keypoints; i++) {
    const OstKeypoint *k = &view->keypoints[i];

    if (!best || hypotf(k->x - x, k->y - y) < hypotf(best->x - x, best->y - y))
      best = k;
  }
  return best;
}
