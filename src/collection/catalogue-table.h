/* A CSV file as people save it, reduced to headings and rows of tidy text. */
#pragma once

#include "collection/catalogue.h"

#define OST_TABLE_MAX_SIZE 64000000 /* bytes */
#define OST_TABLE_MAX_COLUMNS 1000U
#define OST_TABLE_MAX_CELLS 20000000U /* rows times columns */

/* What a heading can mean: an OstCatalogueField, or one of these. */
enum {
  OST_TABLE_FILE = OST_CATALOGUE_UNIT + 1,
  OST_TABLE_NUMBER, /* "No.": an inventory number, or just the row's */
  OST_TABLE_N_MEANINGS,
};

typedef struct {
  GStringChunk *text;
  const char **headings; /* ends with NULL */
  guint n_columns, n_rows;
  const char **cells;                /* by rows; NULL where empty */
  guint *numbers;                    /* of the rows, as a spreadsheet shows them */
  int columns[OST_TABLE_N_MEANINGS]; /* with each meaning, or -1 */
} OstTable;

/* Errors give the cause alone. */
OstTable *ost_table_parse(const char *data, gsize size, GError **error);
void ost_table_free(OstTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstTable, ost_table_free)

/* NULL if the cell is empty, or `column` is -1. */
const char *ost_table_cell(const OstTable *table, guint row, int column);

/* Respells "12,5" and "1 234,5" as 12.5 and 1234.5. "1,234" stays as it is, unless another cell of
 * the column shows that its commas are decimal. */
void ost_table_respell_numbers(OstTable *table, guint column);
