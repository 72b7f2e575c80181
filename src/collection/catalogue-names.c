#include "collection/catalogue-names.h"

#include "formats/formats.h"

#define MAX_PART_WORDS 8
#define LONGEST_NAME 1024

struct OstNames {
  GHashTable *models[OST_NAME_PART + 1]; /* a GArray for each key */
  GPtrArray *stems;                      /* each model's path without its suffix */
};

/* With forward slashes and composed accents. */
static char *
path_key(const char *path)
{
  g_autofree char *valid = g_utf8_make_valid(path, -1);

  return g_strdelimit(g_utf8_normalize(valid, -1, G_NORMALIZE_NFKC), "\\", '/');
}

static char *
without_suffix(const char *path)
{
  return ost_format_for_path(path) ? g_strndup(path, strrchr(path, '.') - path) : g_strdup(path);
}

static char *
stem_key(const char *path)
{
  g_autofree char *key = path_key(path);
  g_autofree char *stem = without_suffix(key);

  return g_utf8_casefold(stem, -1);
}

/* Runs of letters and runs of digits, a space after each. Spreadsheets drop leading zeros. */
static char *
words_key(const char *stem)
{
  GString *key = g_string_new(NULL);

  while (*stem) {
    const char *start = stem;

    while (g_ascii_isdigit(*stem))
      stem++;
    while (*start == '0' && start + 1 < stem)
      start++;
    if (stem == start)
      while (g_unichar_isalpha(g_utf8_get_char(stem)) || g_unichar_ismark(g_utf8_get_char(stem)))
        stem = g_utf8_next_char(stem);
    if (stem == start)
      stem = g_utf8_next_char(stem);
    else
      g_string_append_c(g_string_append_len(key, start, stem - start), ' ');
  }
  return g_string_free(key, FALSE);
}

static void
add(GHashTable *table, char *key, guint model)
{
  GArray *models = g_hash_table_lookup(table, key);

  if (models)
    g_free(key);
  else
    g_hash_table_insert(table, key, models = g_array_new(FALSE, FALSE, sizeof model));
  if (models->len == 0 || g_array_index(models, guint, models->len - 1) != model)
    g_array_append_val(models, model);
}

/* Each end of the path, and the whole after a slash, by which a longer path finds it. */
static void
add_ends(GHashTable *table, const char *path, guint model)
{
  add(table, g_strconcat("/", path, NULL), model);
  add(table, g_strdup(path), model);
  for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
    add(table, g_strdup(slash + 1), model);
}

/* A number or a single letter beside a part may belong to it: 1999.12.3 and 107a are not 1999.12
 * and 107. */
static gboolean
may_continue(const char *word)
{
  return g_ascii_isdigit(*word) || *g_utf8_next_char(word) == ' ';
}

static void
add_parts(GHashTable *table, const char *words, guint model)
{
  for (const char *first = words, *before = NULL; *first;
       before = first, first = strchr(first, ' ') + 1) {
    const char *end = first;
    gboolean has_number = FALSE;

    if (before && g_ascii_isdigit(*first) && may_continue(before))
      continue;
    for (guint n = 0; n < MAX_PART_WORDS && *end; n++) {
      has_number |= g_ascii_isdigit(*end);
      end = strchr(end, ' ') + 1;
      if (has_number && !(*end && may_continue(end)))
        add(table, g_strndup(first, end - first), model);
    }
  }
}

OstNames *
ost_names_new(const char *const *models, guint n_models)
{
  OstNames *names = g_new(OstNames, 1);

  names->stems = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < G_N_ELEMENTS(names->models); i++)
    names->models[i] =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  for (guint i = 0; i < n_models; i++) {
    g_autofree char *path = path_key(models[i]);
    g_autofree char *stem = stem_key(models[i]);
    char *words = words_key(strrchr(stem, '/') ? strrchr(stem, '/') : stem);

    g_ptr_array_add(names->stems, without_suffix(models[i]));
    add_ends(names->models[OST_NAME_PATH], path, i);
    add_ends(names->models[OST_NAME_STEM], stem, i);
    add_parts(names->models[OST_NAME_PART], words, i);
    add(names->models[OST_NAME_WORDS], words, i);
  }
  return names;
}

void
ost_names_free(OstNames *names)
{
  for (guint i = 0; i < G_N_ELEMENTS(names->models); i++)
    g_hash_table_unref(names->models[i]);
  g_ptr_array_unref(names->stems);
  g_free(names);
}

const GArray *
ost_names_find(const OstNames *names, const char *text, OstNameMatch match)
{
  GHashTable *table = names->models[match];

  if (strlen(text) > LONGEST_NAME)
    return NULL;
  g_autofree char *key = match == OST_NAME_PATH ? path_key(text) : stem_key(text);

  if (match >= OST_NAME_WORDS) {
    g_autofree char *words = words_key(key);

    return *words ? g_hash_table_lookup(table, words) : NULL;
  }
  g_autofree char *whole = g_strconcat("/", key, NULL);
  const GArray *found = g_hash_table_lookup(table, whole);

  if (!found)
    found = g_hash_table_lookup(table, key);
  /* Without a suffix, "1999/12" is an inventory number and no path. */
  for (const char *end = key; !found && ost_format_for_path(text) && (end = strchr(end, '/'));)
    found = g_hash_table_lookup(table, end++);
  return found;
}

gboolean
ost_names_are_one(const OstNames *names, const GArray *found)
{
  for (guint i = 1; i < found->len; i++)
    if (!g_str_equal(names->stems->pdata[g_array_index(found, guint, 0)],
                     names->stems->pdata[g_array_index(found, guint, i)]))
      return FALSE;
  return TRUE;
}
