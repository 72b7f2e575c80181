/* Opening lists the folder, learns the content and facts of each file, and labels the vessels.
 * A manifest of the folder in the cache gives content and facts by each file's signature, so that
 * an unchanged file costs one stat(). */
#include "collection/collection.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "collection/cache.h"
#include "collection/corrections.h"
#include "collection/index.h"
#include "collection/labels.h"
#include "collection/reading.h"
#include "formats/formats.h"

#include <stdatomic.h>

typedef struct {
  OstKey signature; /* a manifest is sorted by it */
  OstKey content;
  OstFacts facts;
} Known;

typedef struct {
  const OstOpenOptions *options;
  const OstProgress *progress;
  GPtrArray *vessels;
  GArray *unknown; /* the positions of the vessels that the manifest lacks */
  GError **errors; /* for each vessel */
  atomic_uint n_read;
} Opening;

static int
compare_keys(gconstpointer a, gconstpointer b)
{
  return ost_key_compare(*(const OstKey *)a, *(const OstKey *)b);
}

static void
announce(const OstOpenOptions *options, const OstVessel *vessel)
{
  if (options->found) {
    g_autoptr(OstVessel) copy = ost_vessel_copy(vessel);

    options->found(copy, options->found_data);
  }
}

static void
examine(guint i, gpointer data)
{
  Opening *opening = data;
  const OstOpenOptions *options = opening->options;
  guint at = g_array_index(opening->unknown, guint, i);
  OstVessel *vessel = opening->vessels->pdata[at];
  g_autoptr(OstMesh) mesh = NULL;

  if (!ost_vessel_examine(vessel, &mesh, opening->progress, &opening->errors[at]))
    return;
  announce(options, vessel);
  opening->n_read += mesh != NULL;
  if (mesh && options->method)
    ost_index_describe_early(options->method, options->params, vessel, mesh);
}

static void
save_manifest(OstKey key, GPtrArray *vessels)
{
  g_autoptr(GArray) manifest = g_array_new(FALSE, FALSE, sizeof(Known));

  for (guint i = 0; i < vessels->len; i++) {
    const OstVessel *vessel = vessels->pdata[i];

    if (ost_vessel_was_examined(vessel) && ost_vessel_is_settled(vessel))
      g_array_append_vals(manifest, &(Known){vessel->signature, vessel->content, vessel->facts}, 1);
  }
  g_array_sort(manifest, compare_keys);
  ost_cache_put("folders", key, manifest->data, manifest->len * sizeof(Known));
}

static gboolean
has_changed(const char *folder, const GPtrArray *vessels)
{
  g_autoptr(OstListing) now = ost_listing_new(folder, NULL, NULL);
  gboolean changed = !now || now->vessels->len != vessels->len;

  for (guint i = 0; i < vessels->len && !changed; i++)
    changed = !ost_key_equal(((OstVessel *)vessels->pdata[i])->signature,
                             ((OstVessel *)now->vessels->pdata[i])->signature);
  return changed;
}

/* Gives the listing's vessels their content and facts, and notes those that cannot be read. */
static gboolean
examine_all(OstCollection *collection, const OstListing *listing, const OstOpenOptions *options,
            const OstProgress *progress, GError **error)
{
  OstKey key =
      ost_key_derive((OstKey){}, "%s %d %s", OST_FACTS_RECIPE, OST_READER_VERSION, listing->place);
  g_autoptr(GBytes) manifest = ost_cache_get("folders", key);
  gsize n_known = manifest ? g_bytes_get_size(manifest) / sizeof(Known) : 0;
  g_autoptr(GArray) unknown = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree GError **errors = g_new0(GError *, listing->vessels->len);
  Opening opening = {options, progress, listing->vessels, unknown, errors};

  for (guint i = 0; i < listing->vessels->len; i++) {
    OstVessel *vessel = listing->vessels->pdata[i];
    const Known *known = n_known ? bsearch(&vessel->signature, g_bytes_get_data(manifest, NULL),
                                           n_known, sizeof(Known), compare_keys)
                                 : NULL;

    if (!known) {
      g_array_append_val(unknown, i);
      continue;
    }
    vessel->content = known->content;
    vessel->facts = known->facts;
    vessel->unit = known->facts.unit;
    announce(options, vessel);
  }
  gboolean done = ost_parallel_for_progress(unknown->len, examine, &opening, _("Reading vessels"),
                                            progress, error);
  guint n_failed = 0;

  for (guint i = 0; i < listing->vessels->len; i++)
    if (errors[i]) {
      ost_skipped_add(collection->skipped, ((OstVessel *)listing->vessels->pdata[i])->path,
                      errors[i]->message);
      g_error_free(errors[i]);
      n_failed++;
    }
  if (unknown->len > n_failed)
    save_manifest(key, listing->vessels);
  collection->n_read = opening.n_read;
  collection->outdated =
      done && unknown->len > 0 && has_changed(collection->folder, listing->vessels);
  return done;
}

static void
gather_vessels(OstCollection *collection, const OstListing *listing, gboolean sherds)
{
  g_autoptr(GArray) contents = g_array_new(FALSE, FALSE, sizeof(OstKey));

  for (guint i = 0; i < listing->vessels->len; i++) {
    OstVessel *vessel = listing->vessels->pdata[i];

    vessel->is_sherd = sherds;
    if (ost_vessel_was_examined(vessel)) {
      g_ptr_array_add(collection->vessels, ost_vessel_ref(vessel));
      g_array_append_val(contents, vessel->content);
    }
  }
  g_array_sort(contents, compare_keys);
  collection->content = ost_key_of_data(contents->data, contents->len * sizeof(OstKey));
}

static void
set_unit(OstCollection *collection, OstUnit unit)
{
  if (unit.metres <= 0)
    return;
  collection->unit = unit;
  for (guint i = 0; i < collection->vessels->len; i++)
    ost_collection_vessel(collection, i)->unit = unit;
}

/* Each source of labels and units overrules those before it. */
static gboolean
label(OstCollection *collection, const OstListing *listing, const OstOpenOptions *options,
      GError **error)
{
  g_autoptr(GPtrArray) notices = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  g_autoptr(GError) failure = NULL;
  g_autofree char *recorded = NULL;
  OstRecords *records = options->records;

  if (records && !ost_records_recall_folder(records, collection, &recorded, error))
    return FALSE;

  /* A catalogue chosen long ago may have gone, and that must not lock the collection. */
  if (!ost_labels_apply(collection, listing, options->catalogue ?: recorded, notices,
                        options->catalogue ? error : &failure)) {
    if (!failure)
      return FALSE;
    g_ptr_array_add(notices, g_strdup(failure->message));
  }
  if (records && !ost_records_correct(records, collection, error))
    return FALSE;
  set_unit(collection, options->unit);
  collection->columns = collection->columns ?: g_new0(char *, 1);
  collection->classes = ost_collection_list_values(collection, OST_CLASS_COLUMN);
  collection->notices = g_strdupv((GStrv)notices->pdata);
  return TRUE;
}

OstCollection *
ost_collection_open(const char *folder, const OstOpenOptions *options, const OstProgress *progress,
                    GError **error)
{
  static const OstOpenOptions defaults;
  g_autoptr(OstListing) listing = ost_listing_new(folder, progress, error);

  if (!listing)
    return NULL;
  g_autoptr(OstCollection) collection = g_atomic_rc_box_new0(OstCollection);

  options = options ?: &defaults;
  collection->folder = g_strdup(folder);
  collection->place = g_strdup(listing->place);
  collection->folders = g_strdupv((GStrv)listing->folders->pdata);
  collection->vessels = g_ptr_array_new_with_free_func((GDestroyNotify)ost_vessel_unref);
  collection->skipped = g_ptr_array_ref(listing->skipped);
  if (!examine_all(collection, listing, options, progress, error))
    return NULL;
  gather_vessels(collection, listing, options->sherds);
  return label(collection, listing, options, error) ? g_steal_pointer(&collection) : NULL;
}

OstCollection *
ost_collection_ref(const OstCollection *collection)
{
  return g_atomic_rc_box_acquire((OstCollection *)collection);
}

static void
clear_collection(gpointer data)
{
  OstCollection *collection = data;

  g_free(collection->folder);
  g_free(collection->place);
  g_free(collection->catalogue);
  g_free(collection->cla);
  g_clear_pointer(&collection->cla_order, g_ptr_array_unref);
  g_ptr_array_unref(collection->vessels);
  g_ptr_array_unref(collection->skipped);
  g_strfreev(collection->classes);
  g_strfreev(collection->columns);
  g_strfreev(collection->notices);
  g_strfreev(collection->folders);
}

void
ost_collection_unref(OstCollection *collection)
{
  g_atomic_rc_box_release_full(collection, clear_collection);
}

static int
compare_with_vessel(gconstpointer relative, gconstpointer vessel)
{
  return strcmp(relative, (*(OstVessel *const *)vessel)->relative);
}

OstVessel *
ost_collection_find(const OstCollection *collection, const char *relative)
{
  const GPtrArray *all = collection->vessels;
  OstVessel **found =
      all->len ? bsearch(relative, all->pdata, all->len, sizeof(gpointer), compare_with_vessel)
               : NULL;

  return found ? *found : NULL;
}

OstVessel *
ost_collection_find_place(const OstCollection *collection, const char *place)
{
  for (guint i = 0; place && i < collection->vessels->len; i++)
    if (g_str_equal(ost_collection_vessel(collection, i)->place, place))
      return ost_collection_vessel(collection, i);
  return NULL;
}
