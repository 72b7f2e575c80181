/* The engine's error domain. Messages are translated, and name the file and the cause. */
#pragma once

#include <glib.h>

#define OST_ERROR (ost_error_quark())

typedef enum {
  OST_ERROR_BAD_INPUT, /* a damaged or unsuitable file */
  OST_ERROR_LIMIT,     /* past a stated limit */
  OST_ERROR_USAGE,     /* a wrong option or parameter */
} OstError;

GQuark ost_error_quark(void);

/* Sets an OST_ERROR and returns FALSE, so that a check can end with `return ost_fail(...)`. */
gboolean ost_fail(GError **error, OstError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
