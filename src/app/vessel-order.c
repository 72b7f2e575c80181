#include "app/vessel-order.h"

#include "app/vessel-item.h"

typedef struct {
  int (*compare)(OstVesselItem *a, OstVesselItem *b);
  int sign;
} Order;

typedef struct {
  char *name, *class_name, *inventory;
} Keys;

static void
free_keys(gpointer data)
{
  Keys *keys = data;

  g_free(keys->name);
  g_free(keys->class_name);
  g_free(keys->inventory);
  g_free(keys);
}

/* Collation keys are dear, so the item keeps them. */
static Keys *
get_keys(OstVesselItem *item)
{
  static GQuark quark;
  Keys *keys;

  quark = quark ?: g_quark_from_static_string("collation-keys");
  keys = g_object_get_qdata(G_OBJECT(item), quark);
  if (!keys) {
    keys = g_new0(Keys, 1);
    g_object_set_qdata_full(G_OBJECT(item), quark, keys, free_keys);
  }
  return keys;
}

/* Missing text comes last. */
static const char *
fill_key(char **key, const char *text)
{
  if (!*key)
    *key = text ? g_utf8_collate_key_for_filename(text, -1) : g_strdup("\xff\xff");
  return *key;
}

#define KEY(item, field) fill_key(&get_keys(item)->field, ost_vessel_item_get_vessel(item)->field)
#define COMPARE_TEXT(a, b, field) strcmp(KEY(a, field), KEY(b, field))

static int
by_name(OstVesselItem *a, OstVesselItem *b)
{
  return COMPARE_TEXT(a, b, name);
}

static int
by_class(OstVesselItem *a, OstVesselItem *b)
{
  return COMPARE_TEXT(a, b, class_name);
}

static int
by_inventory(OstVesselItem *a, OstVesselItem *b)
{
  return COMPARE_TEXT(a, b, inventory);
}

static int
compare_numbers(double a, double b)
{
  return (a > b) - (a < b);
}

/* In metres; 0 where the unit is unknown. */
static double
true_size(OstVesselItem *item)
{
  const OstVessel *vessel = ost_vessel_item_get_vessel(item);

  return vessel->facts.size * vessel->unit.metres;
}

static int
by_size(OstVesselItem *a, OstVesselItem *b)
{
  return compare_numbers(true_size(a), true_size(b));
}

static int
by_triangles(OstVesselItem *a, OstVesselItem *b)
{
  return compare_numbers(ost_vessel_item_get_vessel(a)->facts.n_triangles,
                         ost_vessel_item_get_vessel(b)->facts.n_triangles);
}

static int
compare(gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;
  int result = order->compare((gpointer)a, (gpointer)b);

  return order->sign * (result ? result : by_name((gpointer)a, (gpointer)b));
}

GtkSorter *
ost_vessel_sorter_new(const char *by, gboolean reversed)
{
  static const struct {
    const char *name;
    int (*compare)(OstVesselItem *a, OstVesselItem *b);
  } orders[] = {
      {"class", by_class},
      {"inventory", by_inventory},
      {"size", by_size},
      {"triangles", by_triangles},
  };
  Order order = {by_name, reversed ? -1 : 1};

  for (guint i = 0; i < G_N_ELEMENTS(orders); i++)
    if (g_str_equal(by, orders[i].name))
      order.compare = orders[i].compare;
  return GTK_SORTER(gtk_custom_sorter_new(compare, g_memdup2(&order, sizeof order), g_free));
}
