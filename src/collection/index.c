/* The index of one method, with one set of parameters, over one collection. Each part is cached
 * under a key made of all that it depends on:
 *
 *   codebook      the method and the training members, in their order
 *   description   the method, the codebook and the member's content
 *   graph         the method, the codebook and all members
 *
 * So nothing is ever stale: a change gives other keys, and only what they lack is built. */
#include "collection/index.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "collection/cache.h"
#include "collection/reading.h"
#include "collection/searcher.h"
#include "collection/walk.h"

#include <stdatomic.h>

typedef struct {
  OstSearcher *searcher;
  const OstProgress *progress;
  OstKey key;      /* of the method, and of the codebook once there is one */
  GArray *missing; /* the members whose descriptions are not cached */
  GError **errors; /* for each member */
} Building;

typedef struct {
  OstVessel *vessel;
  double turn; /* 0 to 1: how far through its class it stands */
} Pupil;

typedef struct {
  Pupil *pupils;
  atomic_bool incomplete;
} Training;

static OstKey
key_method(const OstMethod *method, const OstParams *params)
{
  g_autofree char *settings = ost_params_to_string(params);

  return ost_key_derive((OstKey){}, "%s %u %s", method->name, method->version, settings);
}

static OstKey
key_with(OstKey key, const OstVessel *vessel)
{
  return ost_key_join(key, ost_vessel_key(vessel, "member"));
}

void
ost_index_describe_early(const OstMethod *method, const OstParams *params, const OstVessel *vessel,
                         const OstMesh *mesh)
{
  OstParams chosen = params ? *params : ost_params_default(method->params);
  OstKey key = key_with(key_method(method, &chosen), vessel);

  if (method->train || ost_cache_has(method->name, key))
    return;
  g_autoptr(GBytes) description = method->describe(&chosen, NULL, mesh);

  ost_cache_put(method->name, key, g_bytes_get_data(description, NULL),
                g_bytes_get_size(description));
}

static int
compare_members(gconstpointer a, gconstpointer b)
{
  const OstVessel *first = *(OstVessel *const *)a, *second = *(OstVessel *const *)b;

  return ost_key_compare(first->content, second->content)
             ?: strcmp(first->relative, second->relative);
}

static int
compare_pupils(gconstpointer a, gconstpointer b)
{
  const Pupil *first = a, *second = b;

  if (first->turn != second->turn)
    return first->turn < second->turn ? -1 : 1;
  return compare_members(&first->vessel, &second->vessel);
}

/* Counts one more of a class, and returns how many there were before. */
static guint
count_class(GHashTable *counts, const OstVessel *vessel)
{
  const char *name = vessel->given_class ?: "";
  guint before = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name));

  g_hash_table_insert(counts, (char *)name, GUINT_TO_POINTER(before + 1));
  return before;
}

/* The members interleaved by class. Corrected classes play no part, so that correcting one does not
 * rebuild the index. */
static Pupil *
order_pupils(OstVessel **members, guint n)
{
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
  Pupil *pupils = g_new(Pupil, n);

  for (guint i = 0; i < n; i++)
    pupils[i] = (Pupil){members[i], count_class(counts, members[i]) + 0.5};
  for (guint i = 0; i < n; i++)
    pupils[i].turn /= GPOINTER_TO_UINT(g_hash_table_lookup(counts, members[i]->given_class ?: ""));
  qsort(pupils, n, sizeof *pupils, compare_pupils);
  return pupils;
}

static OstMesh *
load_pupil(guint i, gpointer data)
{
  Training *training = data;
  OstMesh *mesh = ost_vessel_read(training->pupils[i].vessel, NULL, NULL);

  if (!mesh)
    training->incomplete = TRUE;
  return mesh;
}

static gboolean
train(Building *building, GError **error)
{
  OstIndex *index = &building->searcher->index;
  const OstMethod *method = index->method;
  g_autofree Pupil *pupils = order_pupils(building->searcher->members, index->n_members);
  OstKey key = ost_key_derive(building->key, "codebook");

  for (guint i = 0; i < index->n_members; i++)
    key = key_with(key, pupils[i].vessel);
  index->codebook = ost_cache_get(method->name, key);
  if (!index->codebook) {
    Training training = {pupils};
    const OstTrainingSet set = {index->n_members, load_pupil, &training};
    g_autoptr(GBytes) codebook = method->train(&index->params, &set, building->progress, error);

    if (!codebook)
      return FALSE;
    if (training.incomplete) /* then it is not these members' codebook */
      key = ost_key_derive(key, "incomplete");
    index->codebook = ost_cache_keep(method->name, key, codebook);
  }
  building->key =
      ost_key_join(building->key, ost_key_of_data(g_bytes_get_data(index->codebook, NULL),
                                                  g_bytes_get_size(index->codebook)));
  return TRUE;
}

static void
fetch_description(guint i, gpointer data)
{
  Building *building = data;
  OstIndex *index = &building->searcher->index;

  index->descriptions[i] =
      ost_cache_get(index->method->name, key_with(building->key, building->searcher->members[i]));
}

static void
make_description(guint k, gpointer data)
{
  Building *building = data;
  guint i = g_array_index(building->missing, guint, k);
  OstIndex *index = &building->searcher->index;
  const OstVessel *vessel = building->searcher->members[i];

  fetch_description(i, building); /* an identical copy or another process may have made it by now */
  if (index->descriptions[i])
    return;
  g_autoptr(OstMesh) mesh = ost_vessel_read(vessel, building->progress, &building->errors[i]);

  if (!mesh)
    return;
  g_autoptr(GBytes) description = index->method->describe(&index->params, index->codebook, mesh);

  index->descriptions[i] =
      ost_cache_keep(index->method->name, key_with(building->key, vessel), description);
}

/* Describes the members, and drops those that cannot be read any more. */
static gboolean
describe(Building *building, GError **error)
{
  OstSearcher *searcher = building->searcher;
  OstIndex *index = &searcher->index;
  g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autofree GError **errors = g_new0(GError *, index->n_members);
  guint n_kept = 0;

  building->missing = missing;
  building->errors = errors;
  if (!ost_parallel_for_progress(index->n_members, fetch_description, building, NULL,
                                 building->progress, error))
    return FALSE;
  for (guint i = 0; i < index->n_members; i++)
    if (!index->descriptions[i])
      g_array_append_val(missing, i);
  gboolean done = ost_parallel_for_progress(missing->len, make_description, building,
                                            _("Describing vessels"), building->progress, error);

  for (guint i = 0; i < index->n_members; i++) {
    if (index->descriptions[i]) {
      searcher->members[n_kept] = searcher->members[i];
      searcher->units[n_kept] = searcher->members[i]->unit;
      index->descriptions[n_kept++] = index->descriptions[i];
    } else if (errors[i]) {
      ost_skipped_add(searcher->skipped, searcher->members[i]->path, errors[i]->message);
      g_error_free(errors[i]);
    }
  }
  index->n_members = n_kept;
  return done;
}

static gboolean
relate(Building *building, GError **error)
{
  OstIndex *index = &building->searcher->index;
  OstKey key = ost_key_derive(building->key, "graph");

  for (guint i = 0; i < index->n_members; i++)
    key = key_with(key, building->searcher->members[i]);
  index->graph = ost_cache_get(index->method->name, key);
  if (!index->graph) {
    g_autoptr(GBytes) graph = index->method->relate(index, building->progress, error);

    index->graph = graph ? ost_cache_keep(index->method->name, key, graph) : NULL;
  }
  return index->graph != NULL;
}

OstSearcher *
ost_searcher_new(const OstCollection *collection, const OstMethod *method, const OstParams *params,
                 const OstProgress *progress, GError **error)
{
  g_autoptr(OstSearcher) searcher = g_atomic_rc_box_new0(OstSearcher);
  OstIndex *index = &searcher->index;
  guint n = collection->vessels->len;

  *index = (OstIndex){method, params ? *params : ost_params_default(method->params), .n_members = n,
                      .descriptions = g_new0(GBytes *, n)};
  searcher->collection = ost_collection_ref(collection);
  searcher->members = g_memdup2(collection->vessels->pdata, n * sizeof(gpointer));
  searcher->units = g_new(OstUnit, n);
  searcher->skipped = ost_skipped_list_new();
  if (n == 0)
    return g_steal_pointer(&searcher);
  qsort(searcher->members, n, sizeof(gpointer), compare_members);

  Building building = {searcher, progress, key_method(method, &index->params)};
  gboolean done = (!method->train || train(&building, error)) && describe(&building, error) &&
                  (!method->relate || index->n_members == 0 || relate(&building, error));

  ost_cache_trim();
  return done ? g_steal_pointer(&searcher) : NULL;
}

OstSearcher *
ost_searcher_ref(const OstSearcher *searcher)
{
  return g_atomic_rc_box_acquire((OstSearcher *)searcher);
}

static void
clear_searcher(gpointer data)
{
  OstSearcher *searcher = data;

  for (guint i = 0; i < searcher->index.n_members; i++)
    g_bytes_unref(searcher->index.descriptions[i]);
  g_free(searcher->index.descriptions);
  g_bytes_unref(searcher->index.codebook);
  g_bytes_unref(searcher->index.graph);
  g_free(searcher->members);
  g_free(searcher->units);
  g_ptr_array_unref(searcher->skipped);
  ost_collection_unref(searcher->collection);
}

void
ost_searcher_unref(OstSearcher *searcher)
{
  g_atomic_rc_box_release_full(searcher, clear_searcher);
}

int
ost_searcher_find_member(const OstSearcher *searcher, const OstVessel *vessel)
{
  guint n = searcher->index.n_members;
  OstVessel **found =
      n ? bsearch(&vessel, searcher->members, n, sizeof(gpointer), compare_members) : NULL;

  return found ? (int)(found - searcher->members) : -1;
}
