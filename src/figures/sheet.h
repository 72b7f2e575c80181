/* A sheet of paper with lines, lettering and pictures on it, measured in millimetres from its top
 * left corner. It is painted with cairo, or written as an SVG that is easy to edit: named groups of
 * plain paths, and text that stays text. */
#pragma once

#include "figures/style.h"
#include "mesh/profile.h"

#define OST_DASH 1.6
#define OST_DASH_GAP 1.0

typedef struct {
  const char *group; /* the id of its group in an SVG */
  double width;      /* of its stroke */
  gboolean dashed;
  gboolean fills; /* closed lines are black inside */
} OstPen;

/* One of a line, a text or a picture. */
typedef struct {
  const OstPen *pen;
  OstProfile *line; /* r is x and z is y; `walled` closes it */
  char *text;       /* one line, whose baseline passes through the corner of `place` */
  OstText lettering;
  cairo_surface_t *picture;
  OstRect place;
} OstStroke;

/* An empty array of OstStroke that frees what they hold. */
GArray *ost_strokes_new(void);

typedef struct {
  double width, height;
  GArray *strokes; /* of OstStroke */
  char *title;
  OstUnit unit;      /* of the subject's file */
  double scale;      /* millimetres of paper to one of those units */
  double ratio;      /* the scale is 1 : ratio; 0 if the unit is unknown */
  double bar_length; /* what the scale bar stands for, in those units */
} OstSheet;

/* The usual scales of publication run from 1:1 to this. */
#define OST_USUAL_RATIO 4

/* An empty sheet for a subject of this size at 1 : ratio, or if that is 0 at a scale that fits a
 * page. An unknown unit is drawn as if it were a millimetre. */
OstSheet *ost_sheet_new(OstUnit unit, double ratio, double width, double height);
void ost_sheet_free(OstSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstSheet, ost_sheet_free)

/* Takes the line, the text or the picture. Strokes of one pen should follow one another. */
void ost_sheet_add(OstSheet *sheet, OstStroke stroke);

/* Adds the scale bar and the ratio below what is there. */
void ost_sheet_add_scale_bar(OstSheet *sheet);

/* Adds the scale bar, the title and paragraphs (ended by NULL) below, and a margin all round. */
void ost_sheet_add_caption(OstSheet *sheet, const char *title, const char *const *paragraphs);

/* Paints in black, with one unit of `cr` to the millimetre. */
void ost_sheet_paint(const OstSheet *sheet, cairo_t *cr);

/* Writes SVG, PDF or PNG, as ost_canvas_write() does. */
gboolean ost_sheet_write(const OstSheet *sheet, const char *path, const char *source,
                         GError **error);

/* The text of the SVG. */
GString *ost_sheet_to_svg(const OstSheet *sheet);
