#include "collection/labels.h"

#include "base/i18n.h"
#include "collection/catalogue.h"
#include "collection/cla.h"
#include "mesh/units.h"

static void
replace(char **text, const char *value)
{
  if (value) {
    g_free(*text);
    *text = g_strdup(value);
  }
}

static void
set_class(OstVessel *vessel, const char *name)
{
  replace(&vessel->given_class, name);
  replace(&vessel->class_name, name);
}

/* The vessel of each model that the file lists, or NULL for one that is missing. */
static GPtrArray *
join_cla(const OstCla *cla, GHashTable *by_model, guint *n_found)
{
  GPtrArray *order = g_ptr_array_new();

  *n_found = 0;
  for (guint i = 0; i < cla->models->len; i++) {
    g_ptr_array_add(order, g_hash_table_lookup(by_model, cla->models->pdata[i]));
    *n_found += order->pdata[i] != NULL;
  }
  return order;
}

static void
apply_cla(OstCollection *collection, const GPtrArray *paths, GPtrArray *notices)
{
  g_autoptr(GHashTable) by_model = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(OstCla) best = NULL;
  guint most = 0;

  for (guint i = 0; paths->len > 0 && i < collection->vessels->len; i++) {
    OstVessel *vessel = ost_collection_vessel(collection, i);

    g_hash_table_insert(by_model, ost_cla_name_model(vessel->relative), vessel);
  }
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(OstCla) cla = ost_cla_read(paths->pdata[i], &error);
    guint n_found = 0;
    g_autoptr(GPtrArray) order = cla ? join_cla(cla, by_model, &n_found) : NULL;

    if (!cla)
      g_ptr_array_add(notices, g_strdup(error->message));
    if (n_found > most) {
      most = n_found;
      g_clear_pointer(&best, ost_cla_free);
      g_clear_pointer(&collection->cla_order, g_ptr_array_unref);
      best = g_steal_pointer(&cla);
      collection->cla_order = g_steal_pointer(&order);
      replace(&collection->cla, paths->pdata[i]);
    }
  }
  for (guint i = 0; best && i < best->models->len; i++)
    if (collection->cla_order->pdata[i])
      set_class(collection->cla_order->pdata[i], best->classes->pdata[i]);
}

static void
apply_row(OstVessel *vessel, const OstCatalogue *catalogue, guint model, GPtrArray *notices)
{
  guint n_columns = g_strv_length((GStrv)ost_catalogue_columns(catalogue));
  g_auto(GStrv) fields = g_new0(char *, n_columns + 1);
  const char *unit = ost_catalogue_field(catalogue, model, OST_CATALOGUE_UNIT);
  gboolean has_row = FALSE;

  for (guint i = 0; i < n_columns; i++) {
    fields[i] = g_strdup(ost_catalogue_cell(catalogue, model, i) ?: "");
    has_row |= *fields[i] != '\0';
  }
  if (has_row)
    vessel->fields = g_steal_pointer(&fields);
  replace(&vessel->name, ost_catalogue_field(catalogue, model, OST_CATALOGUE_NAME));
  replace(&vessel->inventory, ost_catalogue_field(catalogue, model, OST_CATALOGUE_INVENTORY));
  set_class(vessel, ost_catalogue_field(catalogue, model, OST_CATALOGUE_CLASS));
  if (unit && !ost_unit_parse(unit, &vessel->unit, NULL))
    g_ptr_array_add(notices, g_strdup_printf(_("The catalogue’s unit for “%s” is not known: “%s”"),
                                             vessel->name, unit));
}

gboolean
ost_labels_apply(OstCollection *collection, const OstListing *listing, const char *chosen,
                 GPtrArray *notices, GError **error)
{
  guint n = listing->vessels->len;
  g_autofree const char **models = g_new0(const char *, n + 1);
  g_autoptr(GError) failure = NULL;

  apply_cla(collection, listing->cla, notices);
  for (guint i = 0; i < n; i++)
    models[i] = ((OstVessel *)listing->vessels->pdata[i])->relative;
  g_autoptr(OstCatalogue) catalogue =
      chosen ? ost_catalogue_load(chosen, models, n, error)
             : ost_catalogue_find(collection->folder, models, n, &failure);

  if (failure)
    g_ptr_array_add(notices, g_strdup(failure->message));
  if (!catalogue)
    return !chosen;
  collection->catalogue = g_strdup(ost_catalogue_path(catalogue));
  collection->columns = g_strdupv((GStrv)ost_catalogue_columns(catalogue));
  for (guint i = 0; i < n; i++)
    apply_row(listing->vessels->pdata[i], catalogue, i, notices);
  for (const char *const *row = ost_catalogue_unmatched(catalogue); *row; row++)
    g_ptr_array_add(notices, g_strdup(*row));
  return TRUE;
}
