/* A collection as a table: the values of its columns, and conditions on them. */
#include "base/error.h"
#include "base/i18n.h"
#include "collection/collection.h"

enum {
  NO_COLUMN = -2,
  CLASS_COLUMN = -1
};

/* Text in a form that compares equal whatever its case, its Unicode form and the spaces around it.
 */
static char *
fold(const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid(text, length);
  g_autofree char *folded = g_utf8_casefold(g_strstrip(valid), -1);

  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static gboolean
folds_to(const char *text, const char *folded)
{
  g_autofree char *own = fold(text, -1);

  return g_str_equal(own, folded);
}

static int
find_column(const OstCollection *collection, const char *name, gssize length)
{
  g_autofree char *folded = fold(name, length);

  if (g_str_equal(folded, OST_CLASS_COLUMN))
    return CLASS_COLUMN;
  for (int i = 0; collection->columns[i]; i++)
    if (folds_to(collection->columns[i], folded))
      return i;
  return NO_COLUMN;
}

static const char *
get_value(const OstVessel *vessel, int column)
{
  if (column == CLASS_COLUMN)
    return vessel->class_name ?: "";
  return vessel->fields ? vessel->fields[column] : "";
}

const char *
ost_collection_get_field(const OstCollection *collection, const OstVessel *vessel,
                         const char *column)
{
  int i = find_column(collection, column, -1);

  return i == NO_COLUMN ? NULL : get_value(vessel, i);
}

static int
compare_values(gconstpointer a, gconstpointer b)
{
  return strverscmp(*(char *const *)a, *(char *const *)b);
}

GStrv
ost_collection_list_values(const OstCollection *collection, const char *column)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  int at = find_column(collection, column, -1);
  guint n;

  for (guint i = 0; at != NO_COLUMN && i < collection->vessels->len; i++)
    g_hash_table_add(seen, (char *)get_value(ost_collection_vessel(collection, i), at));
  g_hash_table_remove(seen, "");
  g_autofree char **values = (char **)g_hash_table_get_keys_as_array(seen, &n);

  qsort(values, n, sizeof *values, compare_values);
  return g_strdupv(values);
}

static gboolean
refuse_column(const OstCollection *collection, const char *condition, GError **error)
{
  g_autoptr(GString) names = g_string_new(OST_CLASS_COLUMN);
  g_autofree char *shown = g_utf8_make_valid(condition, -1);

  for (guint i = 0; collection->columns[i]; i++)
    if (!folds_to(collection->columns[i], OST_CLASS_COLUMN))
      g_string_append_printf(names, ", %s", collection->columns[i]);
  return ost_fail(error, OST_ERROR_USAGE,
                  _("“%s” is not of the form COLUMN=VALUE with one of these columns: %s"), shown,
                  names->str);
}

gboolean
ost_collection_filter(const OstCollection *collection, const char *const *conditions,
                      OstVessel *const *vessels, guint n, gboolean *allowed, GError **error)
{
  guint n_conditions = conditions ? g_strv_length((GStrv)conditions) : 0;
  g_autofree int *columns = g_new(int, n_conditions);
  g_auto(GStrv) values = g_new0(char *, n_conditions + 1);

  for (guint k = 0; k < n_conditions; k++) {
    const char *sign = strchr(conditions[k], '=');

    columns[k] = sign ? find_column(collection, conditions[k], sign - conditions[k]) : NO_COLUMN;
    if (columns[k] == NO_COLUMN)
      return refuse_column(collection, conditions[k], error);
    values[k] = fold(sign + 1, -1);
  }
  for (guint i = 0; i < n; i++)
    for (guint k = 0; k < n_conditions && allowed[i]; k++) {
      g_autofree char *value = fold(get_value(vessels[i], columns[k]), -1);

      allowed[i] = FALSE;
      for (guint other = 0; other < n_conditions; other++)
        allowed[i] |= columns[other] == columns[k] && g_str_equal(value, values[other]);
    }
  return TRUE;
}
