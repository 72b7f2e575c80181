#include "methods/method.h"

#include "base/error.h"
#include "base/i18n.h"
#include "methods/fit/fit.h"
#include "methods/word-methods.h"

static const OstMethod *const methods[] = {
    &ost_fit_method,
    &ost_panorama_method,
    &ost_panorama_unrolled_method,
    &ost_bf_sift_method,
    &ost_bf_dsift_method,
    &ost_bf_sift_local_method,
    NULL,
};

const OstMethod *const *
ost_methods(void)
{
  return methods;
}

const OstMethod *
ost_method_find(const char *name, GError **error)
{
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; methods[i]; i++) {
    if (g_str_equal(methods[i]->name, name))
      return methods[i];
    g_string_append_printf(names, "%s%s", i ? ", " : "", methods[i]->name);
  }
  ost_fail(error, OST_ERROR_USAGE, _("There is no method “%s”. The methods are: %s"), name,
           names->str);
  return NULL;
}

const OstMethod *
ost_method_for_pictures(const OstMethod *method)
{
  for (guint i = 0; !method->has_words && methods[i]; i++)
    if (methods[i]->has_words)
      return methods[i];
  return method;
}
