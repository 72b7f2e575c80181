/* A row of the Tray page's lists: a picture, three lines of text and a mark. */
#pragma once

#include "app/thumbnail.h"

#define OST_TYPE_TRAY_ROW (ost_tray_row_get_type())
G_DECLARE_FINAL_TYPE(OstTrayRow, ost_tray_row, OST, TRAY_ROW, GtkBox)

GtkWidget *ost_tray_row_new(int picture_size);
OstThumbnail *ost_tray_row_get_thumbnail(OstTrayRow *self);

/* Lines that are NULL are hidden. */
void ost_tray_row_set_text(OstTrayRow *self, const char *title, const char *second,
                           const char *third);

/* The icon at the row's end, or NULL, with its style class. */
void ost_tray_row_set_mark(OstTrayRow *self, const char *icon, const char *style);
