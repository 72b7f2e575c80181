/* Lets the programs link until the catalogue and the measurements are written. */
#include "collection/catalogue.h"
#include "mesh/measure-text.h"
#define WEAK __attribute__((weak))
WEAK OstCatalogue *
ost_catalogue_load(const char *p, const char *const *m, guint n, GError **e)
{
  g_assert_not_reached();
}
WEAK OstCatalogue *
ost_catalogue_find(const char *p, const char *const *m, guint n, GError **e)
{
  return NULL;
}
WEAK void
ost_catalogue_free(OstCatalogue *c)
{
}
WEAK const char *
ost_catalogue_path(const OstCatalogue *c)
{
  return NULL;
}
WEAK const char *const *
ost_catalogue_columns(const OstCatalogue *c)
{
  return NULL;
}
WEAK const char *const *
ost_catalogue_unmatched(const OstCatalogue *c)
{
  return NULL;
}
WEAK const char *
ost_catalogue_cell(const OstCatalogue *c, guint m, guint k)
{
  return NULL;
}
WEAK const char *
ost_catalogue_field(const OstCatalogue *c, guint m, OstCatalogueField f)
{
  return NULL;
}
WEAK OstMeasures *
ost_measure(const OstMesh *m, const OstPose *s, gboolean f)
{
  return NULL;
}
WEAK void
ost_measures_free(OstMeasures *m)
{
}
WEAK void
ost_measures_add_json(const OstMeasures *m, const double o[3], JsonBuilder *b)
{
}
