#include "formats/text.h"

#include "base/error.h"
#include "base/i18n.h"
#include "mesh/units.h"

#define MAX_DIGITS 19    /* that fit 64 bits */
#define QUOTED_LENGTH 40 /* of a bad line, in a message */

const char *
ost_text_start(const OstSource *source)
{
  return ost_text_skip_space(source->data + ost_text_mark_size(source->data));
}

const char *
ost_text_word(const char *p, const char *word)
{
  for (; *word; p++, word++)
    if (*p != *word && g_ascii_tolower(*p) != g_ascii_tolower(*word))
      return NULL;
  return *p == '\0' || g_ascii_isspace(*p) ? ost_text_skip_blanks(p) : NULL;
}

char *
ost_text_rest(const char *p)
{
  return g_strstrip(g_strndup(p, ost_text_line_end(p) - p));
}

/* The rare forms: very long or large numbers, "inf", "nan" and "-nan(ind)". */
static const char *
unusual_number(const char *p, char mark, double *value)
{
  char copy[400], *end; /* room for the greatest double, printed in full */
  gsize n = 0;

  for (; n + 1 < sizeof copy && g_ascii_isgraph(p[n]); n++)
    copy[n] = p[n] == mark ? '.' : p[n];
  copy[n] = '\0';
  *value = g_ascii_strtod(copy, &end);
  return end > copy ? p + (end - copy) : NULL;
}

/* The digits as an integer, times a power of ten that is exact: within an ulp of what
 * g_ascii_strtod() gives, in a tenth of the time that most of reading a scan would take. */
const char *
ost_text_number(const char *p, char mark, double *value)
{
  static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const char *start = p, *first = p += (*p == '-') | (*p == '+');
  guint64 digits = 0, written;
  gint64 exponent = 0;
  guint digit;

  for (; (digit = (guint8)*p - '0') < 10; p++)
    digits = digits * 10 + digit;
  gint64 n_digits = p - first;

  if (*p == '.' || *p == mark) {
    for (first = ++p; (digit = (guint8)*p - '0') < 10; p++)
      digits = digits * 10 + digit;
    exponent = first - p;
    n_digits -= exponent;
    if (G_UNLIKELY(*p == '#' && exponent == 0)) { /* Windows writes 1.#QNAN and -1.#IND00 */
      for (p++; g_ascii_isalnum(*p); p++)
        ;
      *value = NAN;
      return p;
    }
  }
  if ((*p | 0x20) == 'e') {
    const char *end = ost_text_count(p + 1 + (p[1] == '-' || p[1] == '+'), &written);

    if (!end)
      return NULL;
    exponent += p[1] == '-' ? -(gint64)written : (gint64)written;
    p = end;
  }
  if (G_UNLIKELY(n_digits == 0 || n_digits > MAX_DIGITS ||
                 ABS(exponent) >= (gint64)G_N_ELEMENTS(powers)))
    return unusual_number(start, mark, value);
  *value = copysign(exponent <= 0 ? digits / powers[-exponent] : digits * powers[exponent],
                    *start == '-' ? -1 : 1);
  return p;
}

guint
ost_text_numbers(const char **p, double *values, guint most)
{
  const char *at = ost_text_skip_blanks(*p);
  guint n = 0;

  for (; n < most && !ost_text_is_line_end(*at); n++) {
    const char *end = ost_text_number(at, ',', &values[n]);

    if (!end || ((guint8)*end > ' ' && *end != '#'))
      break;
    at = ost_text_skip_blanks(end);
  }
  *p = at;
  return n;
}

void
ost_text_unit(const char *comment, OstUnit *unit)
{
  g_autofree char *line = ost_text_rest(comment);
  char *assumed = strstr(line, OST_TEXT_ASSUMED);

  if (assumed)
    *assumed = '\0';
  const char *p = strcasestr(line, "unit");

  if (p) {
    p += strlen("unit");
    p += *p == 's' || *p == 'S';
    if (strspn(p, " \t:=") && ost_unit_parse(p + strspn(p, " \t:="), unit, NULL))
      unit->assumed = assumed != NULL;
  }
}

guint
ost_text_count_lines(const char *p, gsize size)
{
  guint n = 0;

  for (gsize at = 0; at < size; at += G_MAXINT8 + 1) {
    guint8 in_run = 0; /* a sum of bytes vectorises best */

    for (gsize i = at, end = MIN(size, at + G_MAXINT8 + 1); i < end; i++)
      in_run += (p[i] == '\n') | ((p[i] == '\r') & (p[i + 1] != '\n'));
    n += in_run;
  }
  return n;
}

gboolean
ost_text_fail(const OstSource *source, const char *p, GError **error)
{
  const char *end = ost_text_line_end(p), *line = p;
  OstSpent spent = source->spent ? *source->spent : (OstSpent){};
  const char *start = source->data + spent.size;

  if (*end == '\0' && !ost_text_check_end(source, end, error))
    return FALSE;
  if (*end == '\0')
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The file is cut short"));
  while (line > start && !ost_text_is_line_end(line[-1]))
    line--;
  guint number = 1 + spent.n_lines + ost_text_count_lines(start, line - start);
  g_autofree char *quoted = g_strndup(line, MIN(end - line, QUOTED_LENGTH));

  for (char *c = quoted; *c; c++)
    if (!g_ascii_isprint(*c))
      *c = g_ascii_isspace(*c) ? ' ' : '?';
  return ost_fail(error, OST_ERROR_BAD_INPUT, _("Line %u cannot be read: “%s”"), number, quoted);
}

gboolean
ost_text_check_end(const OstSource *source, const char *p, GError **error)
{
  return p + 1 >= source->data + source->size ||
         ost_fail(error, OST_ERROR_BAD_INPUT,
                  _("The file is not plain text: it is damaged, or was saved as UTF-16"));
}
