#include "collection/csv.h"

#include <csv.h>
#include <math.h>

#define FORMULA_STARTS "=+-@"
#define DIGITS "0123456789"
#define NUMBER_MARKS "-/.,:eE "

/* A spreadsheet shows a longer whole number rounded, with an exponent. */
#define KEPT_DIGITS 11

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

static gboolean
is_formula(const char *text)
{
  char start = text[strspn(text, " \t\r\n")];

  return start && strchr(FORMULA_STARTS, start);
}

/* Inventory numbers such as 007, 1930-2, 1921.10 and 12E3 would become 7, a date, 1921.1 and 12000.
 * A plain whole number comes to no harm. */
static gboolean
is_mistaken_for_number(const char *text)
{
  gsize length = strlen(text), n_digits = strspn(text, DIGITS);

  if (n_digits == length)
    return length > KEPT_DIGITS || (length > 1 && *text == '0');
  return n_digits > 0 && g_ascii_isdigit(text[length - 1]) &&
         strspn(text, DIGITS NUMBER_MARKS) == length;
}

static void
add_guarded(GString *csv, const char *text, const char *guard)
{
  g_autofree char *guarded =
      is_formula(text) || is_mistaken_for_number(text) ? g_strconcat(guard, text, NULL) : NULL;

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
