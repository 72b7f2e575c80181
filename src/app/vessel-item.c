#include "app/vessel-item.h"

#include <gtk/gtk.h>

struct _OstVesselItem {
  GObject parent;
  OstVessel *vessel;
  char *words; /* all its text as fold_words() gives it, made when first searched */
};

G_DEFINE_FINAL_TYPE(OstVesselItem, ost_vessel_item, G_TYPE_OBJECT)

OstVesselItem *
ost_vessel_item_new(const OstVessel *vessel)
{
  OstVesselItem *self = g_object_new(OST_TYPE_VESSEL_ITEM, NULL);

  self->vessel = ost_vessel_ref(vessel);
  return self;
}

OstVessel *
ost_vessel_item_get_vessel(OstVesselItem *self)
{
  return self->vessel;
}

/* The words, also without their accents, in lower case and each after a space. Folding is what
 * makes g_str_match_string() too slow to repeat for thousands of vessels at every key. */
static char *
fold_words(const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_auto(GStrv) plain = NULL;
  g_auto(GStrv) words = g_str_tokenize_and_fold(valid, NULL, &plain);
  g_autofree char *first = g_strjoinv(" ", words), *second = g_strjoinv(" ", plain);

  return g_strconcat(" ", first, " ", second, NULL);
}

static const char *
get_words(OstVesselItem *self)
{
  if (!self->words) {
    const OstVessel *v = self->vessel;
    g_autofree char *row = v->fields ? g_strjoinv(" ", v->fields) : g_strdup("");
    g_autofree char *text = g_strjoin(" ", v->name, v->class_name ? v->class_name : "",
                                      v->inventory ? v->inventory : "", row, NULL);

    self->words = fold_words(text);
  }
  return self->words;
}

gboolean
ost_vessel_item_matches(OstVesselItem *self, const char *text)
{
  /* A filter asks about every item with the same text. */
  static char *asked;
  static GStrv wanted;

  if (!wanted || !g_str_equal(asked, text)) {
    g_free(asked);
    g_strfreev(wanted);
    asked = g_strdup(text);
    wanted = g_str_tokenize_and_fold(text, NULL, NULL);
  }
  for (char **word = wanted; *word; word++) {
    const char *found = strstr(get_words(self), *word);

    while (found && found[-1] != ' ')
      found = strstr(found + 1, *word);
    if (!found)
      return FALSE;
  }
  return TRUE;
}

gboolean
ost_same_file(const OstVessel *a, const OstVessel *b)
{
  return a == b || (a && b && g_str_equal(a->path, b->path));
}

static gboolean
same_stance(const OstPose *a, const OstPose *b)
{
  return ost_distance(a->rotation.x, b->rotation.x) == 0 &&
         ost_distance(a->rotation.z, b->rotation.z) == 0 &&
         ost_distance(a->translation, b->translation) == 0;
}

gboolean
ost_same_shape(const OstVessel *a, const OstVessel *b)
{
  return a == b || (ost_same_file(a, b) && ost_key_equal(a->content, b->content) &&
                    a->unit.metres == b->unit.metres && a->unit.assumed == b->unit.assumed &&
                    a->has_own_stance == b->has_own_stance &&
                    (!a->has_own_stance || same_stance(&a->own_stance, &b->own_stance)));
}

/* Gives the item at `position` the vessel, if that changes nothing that is shown. */
static gboolean
renew(GListStore *store, guint position, const OstVessel *vessel)
{
  g_autoptr(OstVesselItem) item = g_list_model_get_item(G_LIST_MODEL(store), position);
  OstVessel *old = item->vessel;

  if (!ost_same_shape(old, vessel) || !g_str_equal(old->name, vessel->name) ||
      g_strcmp0(old->class_name, vessel->class_name) != 0 ||
      g_strcmp0(old->inventory, vessel->inventory) != 0)
    return FALSE;
  item->vessel = ost_vessel_ref(vessel);
  ost_vessel_unref(old);
  g_clear_pointer(&item->words, g_free);
  return TRUE;
}

void
ost_vessel_items_update(GListStore *store, const GPtrArray *vessels)
{
  g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
  guint start = 0, old_end = g_list_model_get_n_items(G_LIST_MODEL(store)), end = vessels->len;

  while (start < MIN(old_end, end) && renew(store, start, vessels->pdata[start]))
    start++;
  while (start < MIN(old_end, end) && renew(store, old_end - 1, vessels->pdata[end - 1])) {
    old_end--;
    end--;
  }
  for (guint i = start; i < end; i++)
    g_ptr_array_add(added, ost_vessel_item_new(vessels->pdata[i]));
  if (old_end > start || end > start)
    g_list_store_splice(store, start, old_end - start, added->pdata, added->len);
}

guint
ost_vessel_items_find(GListModel *items, const OstVessel *vessel)
{
  for (guint i = 0; vessel && i < g_list_model_get_n_items(items); i++) {
    g_autoptr(OstVesselItem) item = g_list_model_get_item(items, i);

    if (ost_same_file(item->vessel, vessel))
      return i;
  }
  return GTK_INVALID_LIST_POSITION;
}

static void
ost_vessel_item_finalize(GObject *object)
{
  OstVesselItem *self = OST_VESSEL_ITEM(object);

  ost_vessel_unref(self->vessel);
  g_free(self->words);
  G_OBJECT_CLASS(ost_vessel_item_parent_class)->finalize(object);
}

static void
ost_vessel_item_class_init(OstVesselItemClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_vessel_item_finalize;
}

static void
ost_vessel_item_init(OstVesselItem *self)
{
}
