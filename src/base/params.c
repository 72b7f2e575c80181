#include "base/params.h"

#include "base/error.h"
#include "base/i18n.h"

OstParams
ost_params_default(const OstParamSpec *specs)
{
  OstParams params = {specs};

  for (guint i = 0; specs[i].name; i++) {
    g_assert(i < OST_MAX_PARAMS);
    params.values[i] = specs[i].standard;
  }
  return params;
}

int
ost_params_find(const OstParams *params, const char *name)
{
  for (int i = 0; params->specs[i].name; i++)
    if (g_str_equal(params->specs[i].name, name))
      return i;
  return -1;
}

gboolean
ost_params_assign(OstParams *params, const char *assignment, GError **error)
{
  g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);

  if (g_strv_length(parts) != 2)
    return ost_fail(error, OST_ERROR_USAGE, _("“%s” is not of the form NAME=VALUE"), assignment);
  int i = ost_params_find(params, parts[0]);

  if (i < 0)
    return ost_fail(error, OST_ERROR_USAGE, _("There is no parameter “%s”"), parts[0]);
  const OstParamSpec *spec = &params->specs[i];
  char *end;
  double value = g_ascii_strtod(parts[1], &end);

  if (end == parts[1] || *end || !(value >= spec->low && value <= spec->high) ||
      (spec->whole && value != (gint64)value))
    return ost_fail(error, OST_ERROR_USAGE,
                    spec->whole ? _("“%s” takes a whole number from %g to %g")
                                : _("“%s” takes a number from %g to %g"),
                    spec->name, spec->low, spec->high);
  params->values[i] = value;
  return TRUE;
}

char *
ost_params_to_string(const OstParams *params)
{
  GString *text = g_string_new(NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; params->specs[i].name; i++)
    g_string_append_printf(text, "%s%s=%s", i ? "," : "", params->specs[i].name,
                           g_ascii_formatd(number, sizeof number, "%.10g", params->values[i]));
  return g_string_free(text, FALSE);
}
