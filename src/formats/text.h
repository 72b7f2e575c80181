/* Scanning the text formats, in any locale. The text ends with a NUL, and a line with LF, CR or
 * both. Each function takes a place in the text and returns a later one. */
#pragma once

#include "formats/formats.h"

/* Starts UTF-8 from Windows. Without it a spreadsheet takes a file for its own code page. */
#define OST_BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The bytes of that mark at the start of a string: all of them, or 0. */
static inline gsize
ost_text_mark_size(const char *text)
{
  return g_str_has_prefix(text, OST_BYTE_ORDER_MARK) ? strlen(OST_BYTE_ORDER_MARK) : 0;
}

/* What follows the unit in a comment, if it was only a guess. */
#define OST_TEXT_ASSUMED " (assumed)"

static inline gboolean
ost_text_is_line_end(char c)
{
  return c == '\n' || c == '\r' || c == '\0';
}

static inline const char *
ost_text_skip_blanks(const char *p)
{
  while (*p == ' ' || *p == '\t')
    p++;
  return p;
}

/* Past blanks and line ends. */
static inline const char *
ost_text_skip_space(const char *p)
{
  while (g_ascii_isspace(*p))
    p++;
  return p;
}

static inline const char *
ost_text_line_end(const char *p)
{
  return *p == '\n' ? p : p + strcspn(p, "\r\n");
}

/* The first word of the next line that has one. */
static inline const char *
ost_text_next_line(const char *p)
{
  return ost_text_skip_space(ost_text_line_end(p));
}

/* Past the digits of a number below 10^18, or NULL. */
static inline const char *
ost_text_count(const char *p, guint64 *value)
{
  const char *start = p;
  guint64 sum = 0;

  for (guint digit; (digit = (guint8)*p - '0') < 10; p++)
    sum = sum * 10 + digit;
  *value = sum;
  return p > start && p - start <= 18 ? p : NULL;
}

/* The file's first word, past any byte-order mark. */
const char *ost_text_start(const OstSource *source);

/* Past `word`, in any case, and the blanks after it; NULL if another word stands at p. */
const char *ost_text_word(const char *p, const char *word);

/* The rest of the line without surrounding blanks. Free with g_free(). */
char *ost_text_rest(const char *p);

/* Past a number, which may be infinite or NaN; NULL if there is none. `mark` is a decimal mark
 * to accept besides the point: ',' where commas separate nothing, and otherwise '.'. */
const char *ost_text_number(const char *p, char mark, double *value);

/* Reads up to `most` numbers that stand between blanks at *p, moves past them and counts them. */
guint ost_text_numbers(const char **p, double *values, guint most);

/* Takes the unit from a comment such as "units: mm", and otherwise leaves it alone. */
void ost_text_unit(const char *comment, OstUnit *unit);

/* The lines that end within `size` bytes. The byte after them is read too. */
guint ost_text_count_lines(const char *p, gsize size);

/* Fails, saying that the file ends early or else which line cannot be read. */
gboolean ost_text_fail(const OstSource *source, const char *p, GError **error);

/* Having met a NUL at p, fails unless that is the end of the file. */
gboolean ost_text_check_end(const OstSource *source, const char *p, GError **error);
