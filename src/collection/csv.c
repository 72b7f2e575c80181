#include "collection/csv.h"

#include <csv.h>
#include <math.h>

#define FORMULA_STARTS "=+-@"

/* Besides what RFC 4180 names, the separators that spreadsheets may also split at. */
#define NEEDS_QUOTES ",\"\r\n;\t"

static void
add_cell(GString *csv, const char *text)
{
  gboolean first = csv->len == 0 || csv->str[csv->len - 1] == '\n';
  gsize length = strlen(text);

  if (!first)
    g_string_append_c(csv, ',');
  /* An empty first cell is quoted, so that the next is not taken for the first. */
  if (strcspn(text, NEEDS_QUOTES) == length && (length > 0 || !first)) {
    g_string_append_len(csv, text, (gssize)length);
    return;
  }
  gsize at = csv->len, size = csv_write(NULL, 0, text, length);

  g_string_set_size(csv, at + size);
  csv_write(csv->str + at, size, text, length);
}

static void
add_guarded(GString *csv, const char *text, const char *guard)
{
  char start = text[strspn(text, " \t\r\n")];
  g_autofree char *guarded =
      start && strchr(FORMULA_STARTS, start) ? g_strconcat(guard, text, NULL) : NULL;

  add_cell(csv, guarded ?: text);
}

void
ost_csv_add_text(GString *csv, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text ?: "", -1);

  add_guarded(csv, valid, "'");
}

void
ost_csv_add_path(GString *csv, const char *path)
{
  add_guarded(csv, path, "./");
}

void
ost_csv_add_number(GString *csv, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  add_cell(csv, isnan(value) ? "" : g_ascii_formatd(digits, sizeof digits, "%.7g", value));
}
