#include "base/error.h"

G_DEFINE_QUARK(ostrakon, ost_error)

gboolean
ost_fail(GError **error, OstError code, const char *format, ...)
{
  va_list args;

  va_start(args, format);
  g_propagate_error(error, g_error_new_valist(OST_ERROR, code, format, args));
  va_end(args);
  return FALSE;
}
