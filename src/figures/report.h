/* The report on a tray: an A4 page for each sherd, and then plates of all their profiles. */
#pragma once

#include "collection/tray.h"

/* Identifies what has not been, and writes the PDF, whole or not at all. A sherd for which the user
 * chose a vessel has its profile completed from it. */
gboolean ost_report_write(OstTray *tray, const char *path, gboolean section_right,
                          const OstProgress *progress, GError **error);
