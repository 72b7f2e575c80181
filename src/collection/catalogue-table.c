#include "collection/catalogue-table.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/text.h"

#include <csv.h>

#define HEADING_ROWS 30 /* titles and remarks may fill this many rows above the headings */
#define LONGEST_HEADING 64

/* Headings in the program's languages, folded, without accents, spaces or punctuation. The
 * earlier in a list is preferred. A bare "unit" is left out: it is often a trench's. */
static const char *const known_headings[OST_TABLE_N_MEANINGS] = {
    [OST_CATALOGUE_NAME] = " name title objectname nom titre nombre titulo titel bezeichnung ονομα "
                           "ονομασια τιτλοσ ",
    [OST_CATALOGUE_CLASS] = " class form shape vesselform type vesseltype category classe forme "
                            "clase forma tipo klasse typ κλαση σχημα τυποσ κατηγορια ",
    [OST_CATALOGUE_INVENTORY] =
        " inventory inventorynumber inventoryno inventorynr inventoryid inv invno invnr invnumber "
        "accession accessionnumber accessionno accno museumnumber objectnumber cataloguenumber "
        "catalognumber catalogueno catalogno catno inventaire numerodinventaire nodinventaire "
        "ndinventaire inventario numerodeinventario nodeinventario inventar inventarnummer "
        "inventarnr αριθμοσευρετηριου αρευρετηριου αρευρ ",
    [OST_CATALOGUE_UNIT] = " scanunit scanunits modelunit modelunits fileunit fileunits ",
    [OST_TABLE_FILE] = " file filename filepath path scan scanfile model modelfile mesh query "
                       "fichier archivo datei dateiname αρχειο ",
    [OST_TABLE_NUMBER] = " id objectid number no nr numero nummer αριθμοσ ",
};

typedef struct {
  guint first, n; /* its cells, up to the last that is not empty */
  guint width, number;
} Row;

/* The file's rows that are not empty, split at one separator. */
typedef struct {
  GStringChunk *text;
  GPtrArray *cells;
  GArray *rows;
  Row row; /* being read */
  int last_end;
  gboolean quote_open;
} Grid;

static void
clear_grid(Grid *grid)
{
  g_clear_pointer(&grid->text, g_string_chunk_free);
  g_ptr_array_unref(grid->cells);
  g_array_unref(grid->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grid, clear_grid)

static void
on_cell(void *data, size_t size, void *user_data)
{
  Grid *grid = user_data;
  char *cell = data;

  if (++grid->row.width > OST_TABLE_MAX_COLUMNS + 1 || size == 0)
    return;
  for (gsize i = 0; i < size; i++)
    if (g_ascii_iscntrl(cell[i]))
      cell[i] = ' ';
  g_autofree char *tidy = g_utf8_normalize(cell, (gssize)size, G_NORMALIZE_NFC);

  if (*g_strstrip(tidy) && grid->cells->len <= OST_TABLE_MAX_CELLS) {
    g_ptr_array_set_size(grid->cells, (int)(grid->row.first + grid->row.width - 1));
    g_ptr_array_add(grid->cells, g_string_chunk_insert(grid->text, tidy));
    grid->row.n = grid->row.width;
  }
}

static void
on_row(int end, void *user_data)
{
  Grid *grid = user_data;
  gboolean is_crlf = end == '\n' && grid->last_end == '\r' && grid->row.width == 0;

  if (grid->row.n > 0)
    g_array_append_val(grid->rows, grid->row);
  grid->row = (Row){grid->cells->len, .number = grid->row.number + !is_crlf};
  grid->last_end = end;
}

static Grid
split(const char *data, gsize size, char separator, guint most_rows)
{
  const gsize step = 1024;
  Grid grid = {g_string_chunk_new(step), g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Row)),
               .row.number = 1};
  struct csv_parser parser;

  csv_init(&parser, CSV_REPALL_NL | CSV_APPEND_NULL);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, size + 2); /* it would grow a long cell in small steps */
  for (gsize at = 0; at < size && grid.rows->len <= most_rows; at += step)
    csv_parse(&parser, data + at, MIN(step, size - at), on_cell, on_row, &grid);
  if (grid.rows->len <= most_rows) {
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    grid.quote_open = csv_fini(&parser, on_cell, on_row, &grid) != 0;
  }
  csv_free(&parser);
  return grid;
}

static const char *
grid_cell(const Grid *grid, Row row, guint column)
{
  return column < row.n ? grid->cells->pdata[row.first + column] : NULL;
}

/* Where a heading stands in the list for its meaning, or NULL. */
static const char *
find_meaning(const char *heading, guint *meaning)
{
  if (!heading || strlen(heading) > LONGEST_HEADING)
    return NULL;
  g_autofree char *folded = g_utf8_casefold(heading, -1);
  g_autofree char *decomposed = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
  g_autoptr(GString) word = g_string_new(" ");

  for (const char *c = decomposed; *c; c = g_utf8_next_char(c))
    if (g_unichar_isalnum(g_utf8_get_char(c)))
      g_string_append_unichar(word, g_utf8_get_char(c));
  g_string_append_c(word, ' ');
  for (*meaning = 0; *meaning < OST_TABLE_N_MEANINGS; ++*meaning) {
    const char *place = strstr(known_headings[*meaning], word->str);

    if (place)
      return place;
  }
  return NULL;
}

/* The headings are the first of the fullest rows. Known headings count more, and cells that
 * start as numbers do not count, for they may be the halves of one with a decimal comma. */
static guint
find_headings(const Grid *grid, guint *best_score)
{
  guint best = 0, meaning;

  *best_score = 0;
  for (guint r = 0; r < MIN(grid->rows->len, HEADING_ROWS); r++) {
    Row row = g_array_index(grid->rows, Row, r);
    guint score = 0, known = 0;

    for (guint c = 0; c < row.n; c++) {
      const char *cell = grid_cell(grid, row, c);

      /* A cell that says "no" is more often an answer than a heading. */
      gboolean is_known =
          find_meaning(cell, &meaning) && meaning != OST_TABLE_NUMBER && !(known & 1U << meaning);

      known |= is_known ? 1U << meaning : 0;
      score += is_known ? 4 : cell && !g_ascii_isdigit(*cell);
    }
    if (score > *best_score) {
      *best_score = score;
      best = r;
    }
  }
  return best;
}

static char
find_separator(const char *data, gsize size)
{
  char best = ',';
  guint best_score = 0, score;

  for (const char *separator = "\t;,|"; *separator; separator++)
    if (memchr(data, *separator, size)) {
      g_auto(Grid) grid = split(data, size, *separator, HEADING_ROWS);

      find_headings(&grid, &score);
      if (score > best_score) {
        best_score = score;
        best = *separator;
      }
    }
  return best;
}

static gboolean
check_encoding(const char *data, gsize size, GError **error)
{
  const char *bad = data;
  guint line = 1;

  /* A NUL may pad a cell. */
  while (!g_utf8_validate_len(bad, data + size - bad, &bad) && *bad == '\0')
    bad++;
  for (const char *c = data; c < bad; c++)
    line += *c == '\n';
  return bad == data + size ||
         ost_fail(error, OST_ERROR_BAD_INPUT,
                  _("Line %u is not in the UTF-8 encoding: save the table as “CSV UTF-8”"), line);
}

static gboolean
check_grid(const Grid *grid, guint headings, GError **error)
{
  if (grid->quote_open)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("A quotation mark in row %u is never closed"),
                    grid->row.number);
  if (headings + 1 >= grid->rows->len)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The table has no rows below its headings"));
  guint width = g_array_index(grid->rows, Row, headings).width;

  if (width > OST_TABLE_MAX_COLUMNS || grid->cells->len > OST_TABLE_MAX_CELLS ||
      (guint64)width * grid->rows->len > OST_TABLE_MAX_CELLS)
    return ost_fail(error, OST_ERROR_LIMIT,
                    _("The table is over the limit of %u columns or %u cells"),
                    OST_TABLE_MAX_COLUMNS, OST_TABLE_MAX_CELLS);
  for (guint r = headings + 1; r < grid->rows->len; r++)
    if (g_array_index(grid->rows, Row, r).n > width)
      return ost_fail(error, OST_ERROR_BAD_INPUT,
                      _("Row %u has more cells than there are headings: put quotation marks around "
                        "a value that holds the separator"),
                      g_array_index(grid->rows, Row, r).number);
  return TRUE;
}

static void
name_columns(OstTable *table, const Grid *grid, Row headings)
{
  const char *best[OST_TABLE_N_MEANINGS] = {NULL};

  table->headings = g_new0(const char *, table->n_columns + 1);
  memset(table->columns, -1, sizeof table->columns);
  for (guint c = 0, meaning; c < table->n_columns; c++) {
    const char *heading = grid_cell(grid, headings, c), *place = find_meaning(heading, &meaning);
    g_autofree char *unnamed = heading ? NULL : g_strdup_printf("#%u", c + 1);

    table->headings[c] = heading ? heading : g_string_chunk_insert(table->text, unnamed);
    if (place && (!best[meaning] || place < best[meaning])) {
      best[meaning] = place;
      table->columns[meaning] = (int)c;
    }
  }
}

OstTable *
ost_table_parse(const char *data, gsize size, GError **error)
{
  gsize mark = ost_text_mark_size(data); /* libcsv keeps it */

  if (!check_encoding(data += mark, size -= mark, error))
    return NULL;
  g_auto(Grid) grid = split(data, size, find_separator(data, size), G_MAXUINT);
  guint score, headings = find_headings(&grid, &score);

  if (!check_grid(&grid, headings, error))
    return NULL;
  const Row *rows = &g_array_index(grid.rows, Row, headings + 1);
  OstTable *table = g_new0(OstTable, 1);

  table->text = g_steal_pointer(&grid.text);
  table->n_rows = grid.rows->len - headings - 1;
  for (guint r = headings; r < grid.rows->len; r++)
    table->n_columns = MAX(table->n_columns, g_array_index(grid.rows, Row, r).n);
  name_columns(table, &grid, rows[-1]);
  table->cells = g_new(const char *, (gsize)table->n_rows * table->n_columns);
  table->numbers = g_new(guint, table->n_rows);
  for (guint r = 0; r < table->n_rows; r++) {
    table->numbers[r] = rows[r].number;
    for (guint c = 0; c < table->n_columns; c++)
      table->cells[r * table->n_columns + c] = grid_cell(&grid, rows[r], c);
  }
  return table;
}

void
ost_table_free(OstTable *table)
{
  g_string_chunk_free(table->text);
  g_free(table->headings);
  g_free(table->cells);
  g_free(table->numbers);
  g_free(table);
}

const char *
ost_table_cell(const OstTable *table, guint row, int column)
{
  return column < 0 ? NULL : table->cells[row * table->n_columns + column];
}

void
ost_table_respell_numbers(OstTable *table, guint column)
{
  g_autoptr(GRegex) either = g_regex_new("^-?[1-9][0-9]{0,2},[0-9]{3}$", 0, 0, NULL);
  g_autoptr(GRegex) number = g_regex_new("^-?(?:[0-9]+,|[0-9]{1,3}(?:(?:[.\\h][0-9]{3})+,|"
                                         "(?:[,\\h][0-9]{3})+\\.))[0-9]+$",
                                         0, 0, NULL);
  gboolean decimal_commas = FALSE;

  for (guint i = 0; i < 2 * table->n_rows; i++) {
    char *cell = (char *)ost_table_cell(table, i % table->n_rows, (int)column), *out = cell;

    if (!cell || !strchr(cell, ',') || !g_regex_match(number, cell, 0, NULL) ||
        (!decimal_commas && g_regex_match(either, cell, 0, NULL)))
      continue;
    const char *mark = strrchr(cell, ',');

    decimal_commas |= !strchr(mark, '.');
    mark = strchr(mark, '.') ? strchr(mark, '.') : mark;
    for (const char *c = cell; *c; c++)
      if (c == mark || *c == '-' || g_ascii_isdigit(*c))
        *out++ = c == mark ? '.' : *c;
    *out = '\0';
  }
}
