/* The small languages inside SVG attributes: numbers, transforms and path data (SVG 1.1, chapters 7
 * and 8). As the specification asks, each is read up to its first error. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  double x, y;
} OstSvgPoint;

/* Reads up to `most` finite numbers parted by commas or space, moves `text` on, and counts them. */
guint ost_svg_numbers(const char **text, double *values, guint most);

/* Makes `matrix` apply the list of transforms before itself. */
void ost_svg_transform(cairo_matrix_t *matrix, const char *text);

/* Told of each subpath of two or more points, with its curves flattened. */
typedef void (*OstSvgLineFunc)(const OstSvgPoint *points, guint n, gboolean closed, gpointer data);

/* FALSE, part way, once more points have been made than `budget` had left. */
gboolean ost_svg_path(const char *text, gsize *budget, OstSvgLineFunc func, gpointer data);
