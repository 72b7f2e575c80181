/* The pages of a report. They are drawn in millimetres. */
#pragma once

#include "collection/tray.h"
#include "figures/drawing.h"

#define OST_PAGE_WIDTH 210.0
#define OST_PAGE_HEIGHT 297.0
/* What the margins leave, above the footer. */
#define OST_PAGE_BODY ((OstRect){18, 16, 174, 262})

typedef struct {
  guint number; /* from 1 */
  const OstVessel *sherd;
  const OstRecord *record;
  const OstResults *results; /* NULL if `failure` is set, as are the next two */
  OstMeasures *measures;
  OstDrawing *drawing;
  GError *failure;
} OstReportEntry;

/* Fails if a file that was there when the entry was made can no longer be read. */
gboolean ost_report_draw_sherd(cairo_t *cr, const OstReportEntry *entry, GError **error);

/* The entry's drawing at the least whole ratio, from `ratio` up, at which it fits the room. */
OstSheet *ost_report_fit_drawing(const OstReportEntry *entry, double ratio, double width,
                                 double height);

/* Paints the sheet with its top left corner at (x, y). */
void ost_report_place(cairo_t *cr, const OstSheet *sheet, double x, double y);
