/* The join. Sure matches are made first, over all rows, so that a loose one never takes a model
 * from the row that names it exactly. A row that could mean several scans is listed, not guessed.
 */
#include "collection/catalogue.h"

#include "base/error.h"
#include "base/i18n.h"
#include "collection/catalogue-names.h"
#include "collection/catalogue-table.h"
#include "formats/file.h"

#define NO_ROW G_MAXUINT

typedef enum {
  UNMATCHED,
  AMBIGUOUS,
  REPEATED,
  JOINED
} Outcome;

struct OstCatalogue {
  char *path;
  OstTable *table;
  guint *rows; /* of each model */
  guint n_joined;
  GStrv unmatched;
};

static guint
count_matches(const OstTable *table, const OstNames *names, int column)
{
  g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);

  for (guint row = 0; row < table->n_rows; row++) {
    const char *cell = ost_table_cell(table, row, column);
    const GArray *models = cell ? ost_names_find(names, cell, OST_NAME_STEM) : NULL;

    if (models)
      g_hash_table_add(found, (gpointer)models);
  }
  return g_hash_table_size(found);
}

/* The column that names files: the one headed so, or else, unless inventory numbers do the job,
 * the one that names most. -1 if there is none. */
static int
find_file_column(const OstTable *table, const OstNames *names)
{
  int best = table->columns[OST_TABLE_FILE];
  guint most = count_matches(table, names, best);

  if (most > 0)
    return best;
  most = count_matches(table, names, table->columns[OST_CATALOGUE_INVENTORY]);
  for (int column = 0; column < (int)table->n_columns; column++) {
    guint n = count_matches(table, names, column);

    if (n > most) {
      most = n;
      best = column;
    }
  }
  return best;
}

static Outcome
join_row(OstCatalogue *catalogue, const OstNames *names, guint row, const GArray *found)
{
  Outcome outcome = REPEATED;

  if (!found)
    return UNMATCHED;
  if (!ost_names_are_one(names, found))
    return AMBIGUOUS;
  for (guint i = 0; i < found->len; i++)
    if (catalogue->rows[g_array_index(found, guint, i)] == NO_ROW) {
      catalogue->rows[g_array_index(found, guint, i)] = row;
      catalogue->n_joined++;
      outcome = JOINED;
    }
  return outcome;
}

/* Bare digits are looked for inside a file's name only under a heading that says "inventory". */
static void
join_column(OstCatalogue *catalogue, const OstNames *names, int column, OstNameMatch match,
            Outcome *outcomes)
{
  const OstTable *table = catalogue->table;
  gboolean skip_digits =
      match == OST_NAME_PART && column != table->columns[OST_CATALOGUE_INVENTORY];

  for (guint row = 0; row < table->n_rows; row++) {
    const char *cell = ost_table_cell(table, row, column);

    if (!cell || outcomes[row] > AMBIGUOUS || (skip_digits && !cell[strspn(cell, "0123456789")]))
      continue;
    Outcome outcome = join_row(catalogue, names, row, ost_names_find(names, cell, match));

    outcomes[row] = MAX(outcomes[row], outcome);
  }
}

static char *
describe_row(const OstTable *table, guint row, const int keys[2], Outcome outcome)
{
  const char *name = ost_table_cell(table, row, keys[0]);
  guint number = table->numbers[row];

  if (!name)
    name = ost_table_cell(table, row, keys[1]);
  if (!name)
    return g_strdup_printf(_("Row %u has no file name or inventory number"), number);
  if (outcome == AMBIGUOUS)
    return g_strdup_printf(_("Row %u (%s) matches several files: give the path of one"), number,
                           name);
  if (outcome == REPEATED)
    return g_strdup_printf(_("Row %u (%s) matches a file that already has a row"), number, name);
  return g_strdup_printf(_("Row %u (%s) matches no file"), number, name);
}

static void
join(OstCatalogue *catalogue, const OstNames *names)
{
  OstTable *table = catalogue->table;
  int *inventory = &table->columns[OST_CATALOGUE_INVENTORY];
  int files = find_file_column(table, names);
  int keys[2] = {files,
                 *inventory < 0 && files < 0 ? table->columns[OST_TABLE_NUMBER] : *inventory};
  g_autofree Outcome *outcomes = g_new0(Outcome, table->n_rows);
  g_autoptr(GStrvBuilder) unmatched = g_strv_builder_new();

  for (OstNameMatch match = OST_NAME_PATH; match <= OST_NAME_PART; match++) {
    if (match < OST_NAME_PART)
      join_column(catalogue, names, keys[0], match, outcomes);
    join_column(catalogue, names, keys[1], match, outcomes);
  }
  for (guint row = 0; row < table->n_rows; row++)
    if (outcomes[row] != JOINED) {
      g_autofree char *sentence = describe_row(table, row, keys, outcomes[row]);

      g_strv_builder_add(unmatched, sentence);
    }
  catalogue->unmatched = g_strv_builder_end(unmatched);
  if (*inventory < 0)
    *inventory = table->columns[OST_TABLE_NUMBER];
  for (int column = 0; column < (int)table->n_columns; column++)
    if (column != files && column != *inventory)
      ost_table_respell_numbers(table, column);
}

/* The table is joined, though perhaps to no model. */
static OstCatalogue *
load(const char *path, const OstNames *names, guint n_models, GError **error)
{
  gsize size;
  g_autofree char *data = ost_file_load(path, OST_TABLE_MAX_SIZE, &size, NULL, error);
  g_autoptr(OstTable) table = data ? ost_table_parse(data, size, error) : NULL;

  for (guint column = 0; table && column < table->n_columns; column++)
    if (table->columns[OST_TABLE_FILE] < 0 && table->columns[OST_CATALOGUE_INVENTORY] < 0 &&
        ost_names_find(names, table->headings[column], OST_NAME_STEM)) {
      ost_fail(error, OST_ERROR_BAD_INPUT, _("The table needs a row of headings, such as “File”"));
      g_clear_pointer(&table, ost_table_free);
    }
  if (!table) {
    ost_file_name_error(path, error);
    return NULL;
  }
  OstCatalogue *catalogue = g_new0(OstCatalogue, 1);

  catalogue->path = g_strdup(path);
  catalogue->table = g_steal_pointer(&table);
  catalogue->rows = g_new(guint, n_models);
  for (guint i = 0; i < n_models; i++)
    catalogue->rows[i] = NO_ROW;
  join(catalogue, names);
  return catalogue;
}

static void
fail_unjoined(const char *path, GError **error)
{
  ost_fail(error, OST_ERROR_BAD_INPUT,
           _("No row matches a file: the table needs a column of file names, or of inventory "
             "numbers that the files are named by"));
  ost_file_name_error(path, error);
}

OstCatalogue *
ost_catalogue_load(const char *path, const char *const *models, guint n_models, GError **error)
{
  g_autoptr(OstNames) names = ost_names_new(models, n_models);
  g_autoptr(OstCatalogue) catalogue = load(path, names, n_models, error);

  if (catalogue && catalogue->n_joined == 0) {
    fail_unjoined(path, error);
    return NULL;
  }
  return g_steal_pointer(&catalogue);
}

/* Saved results of a search name the models too. */
static gboolean
is_ranking(const OstCatalogue *catalogue)
{
  return g_strv_contains(catalogue->table->headings, "rank") &&
         g_strv_contains(catalogue->table->headings, "distance");
}

static gboolean
is_called_catalogue(const char *path)
{
  return strcasestr(strrchr(path, '/'), "atalog") != NULL; /* with a C or a K */
}

/* By its name, then by the models joined, and at last by whatever does not depend on the disk. */
static gboolean
is_better(const OstCatalogue *a, const OstCatalogue *b)
{
  if (is_called_catalogue(a->path) != is_called_catalogue(b->path))
    return is_called_catalogue(a->path);
  return a->n_joined != b->n_joined ? a->n_joined > b->n_joined : strcmp(a->path, b->path) < 0;
}

OstCatalogue *
ost_catalogue_find(const char *folder, const char *const *models, guint n_models, GError **error)
{
  g_autoptr(GDir) dir = n_models ? g_dir_open(folder, 0, NULL) : NULL;
  g_autoptr(OstNames) names = NULL;
  g_autoptr(OstCatalogue) best = NULL;
  g_autoptr(GError) failure = NULL;
  gboolean catalogue_failed = FALSE;

  for (const char *name; dir && !catalogue_failed && (name = g_dir_read_name(dir));) {
    const char *suffix = strrchr(name, '.');

    if (*name == '.' || !suffix ||
        (g_ascii_strcasecmp(suffix, ".csv") != 0 && g_ascii_strcasecmp(suffix, ".tsv") != 0))
      continue;
    if (!names)
      names = ost_names_new(models, n_models);
    g_autofree char *path = g_build_filename(*folder ? folder : ".", name, NULL);
    g_autoptr(GError) cause = NULL;
    g_autoptr(OstCatalogue) catalogue = load(path, names, n_models, &cause);

    if (catalogue && catalogue->n_joined == 0 && is_called_catalogue(path))
      fail_unjoined(path, &cause);
    if (cause) {
      g_clear_error(&failure);
      failure = g_steal_pointer(&cause);
      catalogue_failed = is_called_catalogue(path);
    } else if (catalogue && catalogue->n_joined && !is_ranking(catalogue) &&
               (!best || is_better(catalogue, best))) {
      g_clear_pointer(&best, ost_catalogue_free);
      best = g_steal_pointer(&catalogue);
    }
  }
  if (best && !catalogue_failed)
    return g_steal_pointer(&best);
  if (failure)
    g_propagate_error(error, g_steal_pointer(&failure));
  return NULL;
}

void
ost_catalogue_free(OstCatalogue *catalogue)
{
  g_free(catalogue->path);
  ost_table_free(catalogue->table);
  g_free(catalogue->rows);
  g_strfreev(catalogue->unmatched);
  g_free(catalogue);
}

const char *
ost_catalogue_path(const OstCatalogue *catalogue)
{
  return catalogue->path;
}

const char *const *
ost_catalogue_columns(const OstCatalogue *catalogue)
{
  return catalogue->table->headings;
}

const char *
ost_catalogue_cell(const OstCatalogue *catalogue, guint model, guint column)
{
  if (!catalogue || catalogue->rows[model] == NO_ROW || column >= catalogue->table->n_columns)
    return NULL;
  return ost_table_cell(catalogue->table, catalogue->rows[model], (int)column);
}

const char *
ost_catalogue_field(const OstCatalogue *catalogue, guint model, OstCatalogueField field)
{
  return catalogue ? ost_catalogue_cell(catalogue, model, catalogue->table->columns[field]) : NULL;
}

const char *const *
ost_catalogue_unmatched(const OstCatalogue *catalogue)
{
  return (const char *const *)catalogue->unmatched;
}
