#include "evaluation/protocol.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/random.h"
#include "base/sort.h"

/* The Princeton Shape Benchmark leaves out classes of two or fewer. */
#define LEAST_SCORED_CLASS 3
#define WELL_POPULATED 8

typedef struct {
  OstQuerySet *set;
  const OstProtocol *protocol;
  GArray *trials;
  GHashTable *labels; /* from a class's name to its position, plus 1 */
  guint *sizes;       /* of each class; 0 for one that is ignored, and for no class */
} Builder;

OstProtocol
ost_protocol_default(void)
{
  return (OstProtocol){
      .seed = 1, .count = 100, .n_shares = 4, .shares = {0.25F, 0.3F, 0.35F, 0.4F}, .cap = TRUE};
}

const char *
ost_protocol_name(OstProtocolKind kind)
{
  return (const char *[]){"slices", "whole", "queries"}[kind];
}

static guint
find_label(const Builder *builder, const char *name)
{
  guint found = name ? GPOINTER_TO_UINT(g_hash_table_lookup(builder->labels, name)) : 0;

  return found ? found - 1 : builder->set->n_classes;
}

static gboolean
count_classes(Builder *builder, GError **error)
{
  const OstCollection *collection = builder->set->collection;
  guint none = builder->set->n_classes;

  for (guint c = 0; c < none; c++)
    g_hash_table_insert(builder->labels, collection->classes[c], GUINT_TO_POINTER(c + 1));
  for (guint i = 0; i < collection->vessels->len; i++)
    builder->sizes[find_label(builder, ost_collection_vessel(collection, i)->class_name)]++;
  builder->sizes[none] = 0;
  for (const char *const *name = builder->protocol->ignored; name && *name; name++) {
    if (find_label(builder, *name) == none)
      return ost_fail(error, OST_ERROR_USAGE, _("The collection has no class “%s”"), *name);
    builder->sizes[find_label(builder, *name)] = 0;
  }
  return TRUE;
}

static void
add_trial(Builder *builder, OstTrial trial, const char *group, const char *class_name)
{
  GPtrArray *groups = builder->set->groups;

  if (!g_ptr_array_find_with_equal_func(groups, group, g_str_equal, &trial.group)) {
    trial.group = groups->len;
    g_ptr_array_add(groups, g_strdup(group));
  }
  trial.label = find_label(builder, class_name);
  trial.scored = builder->sizes[trial.label] >= LEAST_SCORED_CLASS;
  g_array_append_val(builder->trials, trial);
}

static void
add_whole(Builder *builder)
{
  const OstCollection *collection = builder->set->collection;

  for (guint i = 0; i < collection->vessels->len; i++) {
    OstVessel *vessel = ost_collection_vessel(collection, i);

    add_trial(builder, (OstTrial){g_strdup(vessel->relative), .source = vessel, .shape = vessel},
              "whole", vessel->class_name);
  }
}

static guint
count_classes_of(const Builder *builder, guint least)
{
  guint n = 0;

  for (guint c = 0; c < builder->set->n_classes; c++)
    n += builder->sizes[c] >= least;
  return n;
}

/* Queries of one class alone would reward a method that always answers with that class. Without
 * any class the result is 0, and every vessel may be cut. */
static guint
choose_least_class(const Builder *builder)
{
  if (count_classes_of(builder, WELL_POPULATED) > 1)
    return WELL_POPULATED;
  if (count_classes_of(builder, LEAST_SCORED_CLASS) > 1)
    return LEAST_SCORED_CLASS;
  return count_classes_of(builder, 1) > 0;
}

/* The vessels that may be cut, shuffled and then dealt one from each class in turn, so that every
 * prefix favours no class. */
static GPtrArray *
deal_sources(const Builder *builder, OstRandom *random)
{
  const OstCollection *collection = builder->set->collection;
  guint n = collection->vessels->len, none = builder->set->n_classes;
  guint least = builder->protocol->least_class ?: choose_least_class(builder);
  g_autofree float *keys = g_new(float, n);
  g_autofree guint *dealt = g_new0(guint, none + 1);
  GPtrArray *sources = g_ptr_array_new();

  for (guint i = 0; i < n; i++)
    keys[i] = ost_random_range(random, 0, 1);
  g_autofree guint *shuffled = ost_sort_order(keys, n);

  for (guint i = 0; i < n; i++) {
    const OstVessel *vessel = ost_collection_vessel(collection, shuffled[i]);

    keys[i] = dealt[find_label(builder, vessel->class_name)]++;
  }
  g_autofree guint *order = ost_sort_order(keys, n);

  for (guint i = 0; i < n; i++) {
    OstVessel *vessel = ost_collection_vessel(collection, shuffled[order[i]]);
    guint label = find_label(builder, vessel->class_name);

    if (label == none ? least == 0 : builder->sizes[label] >= MAX(least, 1))
      g_ptr_array_add(sources, vessel);
  }
  return sources;
}

static void
add_slices(Builder *builder)
{
  const OstProtocol *protocol = builder->protocol;
  OstRandom random = {protocol->seed};
  g_autoptr(GPtrArray) sources = deal_sources(builder, &random);

  for (guint s = 0; s < protocol->n_shares && sources->len > 0; s++) {
    char percent[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *group = g_strconcat(
        "slice-", g_ascii_formatd(percent, sizeof percent, "%.4g", 100 * protocol->shares[s]),
        NULL);
    OstRandom seeds = random;

    if (g_ptr_array_find_with_equal_func(builder->set->groups, group, g_str_equal, NULL))
      continue;
    for (guint i = 0; i < protocol->count; i++) {
      OstVessel *vessel = sources->pdata[i % sources->len];

      add_trial(builder,
                (OstTrial){g_strdup_printf("%s-%03u", group, i), .source = vessel, .shape = vessel,
                           .share = protocol->shares[s], .seed = ost_random_next(&seeds)},
                group, vessel->class_name);
    }
  }
}

/* From each way of naming a vessel to that vessel, or to NULL if several answer to it. */
static GHashTable *
index_names(const OstCollection *collection)
{
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < collection->vessels->len; i++) {
    OstVessel *vessel = ost_collection_vessel(collection, i);
    g_autofree char *file = g_path_get_basename(vessel->relative);
    g_autofree char *stem = g_strndup(file, strrchr(file, '.') - file);
    const char *ways[] = {file, stem, vessel->name, vessel->inventory};

    for (guint w = 0; w < G_N_ELEMENTS(ways); w++)
      if (ways[w] && g_hash_table_lookup(names, ways[w]) != vessel)
        g_hash_table_insert(names, g_strdup(ways[w]),
                            g_hash_table_contains(names, ways[w]) ? NULL : vessel);
  }
  return names;
}

static const char *
get_cell(const OstCollection *files, const OstVessel *file, const char *column)
{
  const char *cell = ost_collection_get_field(files, file, column);

  return cell && *cell ? cell : NULL;
}

/* A source that the collection lacks is the curator's usual case, and is scored apart. Its class is
 * then the table's, or else the folder in its path. */
static gboolean
add_file(Builder *builder, OstVessel *file, GHashTable *names, GError **error)
{
  const OstQuerySet *set = builder->set;
  const char *kind = get_cell(set->files, file, "kind");
  const char *named = get_cell(set->files, file, "source");
  g_autofree char *path = g_strdelimit(g_strdup(named ? named : ""), "\\", '/');
  g_autofree char *base = g_path_get_basename(path), *parent = g_path_get_dirname(path);
  g_autofree char *folder = g_path_get_basename(parent);
  gpointer found =
      ost_collection_find(set->collection, g_str_has_prefix(path, "./") ? path + 2 : path);

  if (named && !found &&
      (g_hash_table_lookup_extended(names, named, NULL, &found) ||
       g_hash_table_lookup_extended(names, base, NULL, &found)) &&
      !found)
    return ost_fail(error, OST_ERROR_BAD_INPUT,
                    _("Several vessels are called “%s”: give the source’s path in the collection"),
                    named);
  OstVessel *source = found;
  g_autofree char *group =
      g_strconcat(kind ? kind : "queries", named && !source ? "/absent" : "", NULL);
  const char *class_name = source ? source->class_name : folder;

  if (!source && find_label(builder, file->class_name) < set->n_classes)
    class_name = file->class_name;
  if (named || file->fields || find_label(builder, class_name) < set->n_classes)
    add_trial(builder, (OstTrial){g_strdup(file->relative), .source = source, .shape = file}, group,
              class_name);
  return TRUE;
}

static gboolean
add_files(Builder *builder, const OstProgress *progress, GError **error)
{
  OstQuerySet *set = builder->set;
  g_autoptr(GHashTable) names = index_names(set->collection);

  set->files = ost_collection_open(builder->protocol->folder,
                                   &(OstOpenOptions){builder->protocol->table}, progress, error);
  for (guint i = 0; set->files && i < set->files->vessels->len; i++)
    if (!add_file(builder, ost_collection_vessel(set->files, i), names, error))
      return FALSE;
  return set->files != NULL;
}

static int
compare_names(gconstpointer a, gconstpointer b)
{
  return strverscmp(*(char *const *)a, *(char *const *)b);
}

static void
sort_groups(OstQuerySet *set)
{
  g_autofree char **unsorted = g_memdup2(set->groups->pdata, set->groups->len * sizeof(char *));

  g_ptr_array_sort(set->groups, compare_names);
  for (guint i = 0; i < set->n_trials; i++)
    g_ptr_array_find(set->groups, unsorted[set->trials[i].group], &set->trials[i].group);
}

static gboolean
check_scorable(const OstQuerySet *set, GError **error)
{
  for (guint i = 0; i < set->n_trials; i++)
    if (set->trials[i].scored || (set->trials[i].source && !set->protocol.leave_out))
      return TRUE;
  if (set->collection->vessels->len == 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The collection has no vessels"));
  if (set->n_trials == 0 && set->protocol.kind == OST_PROTOCOL_SLICES)
    return ost_fail(error, OST_ERROR_BAD_INPUT,
                    _("No vessel can be cut: every class is ignored or too small"));
  if (set->files)
    return ost_fail(
        error, OST_ERROR_BAD_INPUT,
        _("No query can be scored. The queries need a table that gives each file’s "
          "“source” in the collection, or a “class” that has three or more vessels.%s%s"),
        set->files->notices[0] ? "\n" : "", set->files->notices[0] ? set->files->notices[0] : "");
  return ost_fail(error, OST_ERROR_BAD_INPUT,
                  _("No query can be scored: the collection has no class of three or more vessels. "
                    "Classes come from subfolders, a catalogue or a .cla file."));
}

OstQuerySet *
ost_query_set_new(const OstCollection *collection, const OstProtocol *protocol,
                  const OstProgress *progress, GError **error)
{
  g_autoptr(OstQuerySet) set = g_atomic_rc_box_new0(OstQuerySet);

  set->protocol = *protocol;
  set->protocol.ignored = NULL;
  set->protocol.folder = set->protocol.table = NULL;
  set->protocol.leave_out |= protocol->kind == OST_PROTOCOL_WHOLE;
  set->collection = ost_collection_ref(collection);
  set->n_classes = g_strv_length(collection->classes);
  set->groups = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) labels = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(OstTrial));
  g_autofree guint *sizes = g_new0(guint, set->n_classes + 1);
  Builder builder = {set, protocol, trials, labels, sizes};
  gboolean ok = count_classes(&builder, error);

  if (ok && protocol->kind == OST_PROTOCOL_SLICES)
    add_slices(&builder);
  else if (ok && protocol->kind == OST_PROTOCOL_WHOLE)
    add_whole(&builder);
  else if (ok)
    ok = add_files(&builder, progress, error);
  set->n_trials = trials->len;
  set->trials = g_array_steal(trials, NULL);
  sort_groups(set);
  return ok && check_scorable(set, error) ? g_steal_pointer(&set) : NULL;
}

OstQuerySet *
ost_query_set_ref(const OstQuerySet *set)
{
  return g_atomic_rc_box_acquire((OstQuerySet *)set);
}

static void
clear_set(gpointer data)
{
  OstQuerySet *set = data;

  for (guint i = 0; i < set->n_trials; i++)
    g_free(set->trials[i].name);
  g_free(set->trials);
  g_ptr_array_unref(set->groups);
  g_clear_pointer(&set->files, ost_collection_unref);
  ost_collection_unref(set->collection);
}

void
ost_query_set_unref(OstQuerySet *set)
{
  g_atomic_rc_box_release_full(set, clear_set);
}
