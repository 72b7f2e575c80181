/* What an SVG shows, reduced to lines and labels in millimetres on its page, with y up. */
#pragma once

#include "mesh/profile.h"

#define OST_SVG_MAX_SIZE 200000000U /* bytes: a tracing often embeds the page that it traces */
#define OST_SVG_MAX_POINTS 2000000U

/* What the name of an element, or of a group around it, says that it is. */
typedef enum {
  OST_SVG_UNNAMED,
  OST_SVG_SECTION,
  OST_SVG_AXIS,
  OST_SVG_SCALE,
} OstSvgRole;

typedef struct {
  OstSvgRole role;
  OstProfile *line; /* r is x and z is y; `walled` if it is closed */
  OstProfilePoint low, high;
} OstSvgShape;

typedef struct {
  char *text;
  OstProfilePoint at;
} OstSvgLabel;

typedef struct {
  GArray *shapes, *labels;
  gboolean names_section; /* set also when reading then fails */
  gboolean has_size;      /* the page's size is given in a real unit, and not in pixels */
  double bar_length;      /* in `unit`, from a scale bar of Ostrakon's; else 0 */
  OstUnit unit;
} OstSvgPage;

/* Fills a zeroed page, which is to be cleared whatever the result. */
gboolean ost_svg_page_read(OstSvgPage *page, const char *data, gsize size, GError **error);
void ost_svg_page_clear(OstSvgPage *page);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstSvgPage, ost_svg_page_clear)
