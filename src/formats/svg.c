#include "formats/svg.h"

#include "base/error.h"
#include "base/i18n.h"

OstMesh *
ost_svg_read(const OstSource *source, GError **error)
{
  ost_fail(error, OST_ERROR_BAD_INPUT, _("The drawing holds no profile"));
  return NULL;
}

gboolean
ost_svg_is_profile(const char *path)
{
  return FALSE;
}
