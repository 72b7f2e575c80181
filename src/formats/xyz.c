/* Point lists: a line for each point, x y z first, and perhaps intensity, colour and a normal.
 * Headings, a count and comments may come before them. */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/builder.h"
#include "formats/readers.h"
#include "formats/text.h"

#define MAX_COLUMNS 10
#define UNIT_TOLERANCE 0.02 /* of a normal's length, written with few digits */

/* Reads the numbers at the start of a line and counts them. With `mark` a point, commas separate.
 */
static guint
read_row(const char *p, char mark, double *values)
{
  guint n = 0;

  for (; n < MAX_COLUMNS && !ost_text_is_line_end(*p); n++) {
    const char *end = ost_text_number(p + (*p == '"'), mark, &values[n]);

    if (!end)
      break;
    end += *end == '"';
    p = ost_text_skip_blanks(end);
    if (*p == ';' || (*p == ',' && mark != ','))
      p = ost_text_skip_blanks(p + 1);
    if (p == end && !ost_text_is_line_end(*p))
      break;
  }
  return n;
}

/* Commas are decimal marks if the line has three numbers when they are read so, and none of them
 * has a space after it. */
static char
find_mark(const char *p)
{
  double values[MAX_COLUMNS];
  g_autofree char *line = ost_text_rest(p);

  return !strstr(line, ", ") && !strstr(line, ",\t") && read_row(line, ',', values) >= 3 ? ','
                                                                                         : '.';
}

static gboolean
is_normal(const double *v)
{
  double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);

  return !(fabs(length - 1) > UNIT_TOLERANCE) || length == 0;
}

static gboolean
is_colour(const double *v)
{
  return fmin(fmin(v[0], v[1]), v[2]) >= 0 && fmax(fmax(v[0], v[1]), v[2]) <= G_MAXUINT16;
}

static gboolean
is_remark(const char *p)
{
  return *p == '#' || (p[0] == '/' && p[1] == '/') ||
         ost_text_is_line_end(p[strspn(p, ",; \t\x1a")]);
}

/* Nothing says what the further columns are. They are the last one or two triples, and a triple is
 * a normal or a colour if it looks like one on every line. */
static void
read_attributes(OstBuilder *builder, const char *first, char mark, guint n_columns)
{
  for (guint column = 3 + n_columns % 3; column + 3 <= n_columns; column += 3) {
    gboolean normals = !builder->normals, colours = !builder->colours;
    double values[MAX_COLUMNS];

    for (const char *p = first; *p && (normals || colours); p = ost_text_next_line(p))
      if (read_row(p, mark, values) >= n_columns) {
        normals = normals && is_normal(values + column);
        colours = colours && is_colour(values + column);
      }
    guint point = 0;

    for (const char *p = first; *p && (normals || colours); p = ost_text_next_line(p))
      if (read_row(p, mark, values) >= n_columns)
        (normals ? ost_builder_set_normal : ost_builder_set_colour)(builder, point++,
                                                                    values + column);
  }
}

/* Where headings such as "Id,X,Y,Z" put the coordinates, if the line holds all three. */
static void
find_coordinates(const char *p, guint columns[3], guint *n_headings)
{
  g_autofree char *line = ost_text_rest(p);
  guint found[3] = {MAX_COLUMNS, MAX_COLUMNS, MAX_COLUMNS}, column = 0;
  const char *separators = " \t,;\"#/";
  char *rest, *word = strtok_r(line, separators, &rest);

  for (; word && column < MAX_COLUMNS; word = strtok_r(NULL, separators, &rest)) {
    guint axis = g_ascii_tolower(*word) - 'x';

    if (axis < 3 && !g_ascii_isalpha(word[1]))
      found[axis] = column;
    column += *word != '(' && *word != '['; /* a unit belongs to the heading before it */
  }
  if (MAX(MAX(found[0], found[1]), found[2]) < MAX_COLUMNS) {
    memcpy(columns, found, sizeof found);
    *n_headings = column;
  }
}

static gboolean
read_points(OstBuilder *builder, GError **error)
{
  const char *first = ost_text_start(builder->source), *p;
  double values[MAX_COLUMNS];
  guint n_columns = MAX_COLUMNS, n_headings = 0, at[3] = {0, 1, 2};
  char mark = '.';

  for (; *first && read_row(first, mark = find_mark(first), values) < 3;
       first = ost_text_next_line(first)) {
    ost_text_unit(first, &builder->unit);
    find_coordinates(first, at, &n_headings);
  }
  guint n_needed = MAX(MAX(at[0], at[1]), at[2]) + 1;

  /* A remark such as "Exported as x y z" is no row of headings. */
  if (read_row(first, mark, values) != n_headings) {
    memcpy(at, (guint[]){0, 1, 2}, sizeof at);
    n_needed = 3;
  }
  for (p = first; *p; p = ost_text_next_line(p)) {
    guint n = read_row(p, mark, values);

    if (n >= n_needed) {
      n_columns = MIN(n_columns, n);
      if (!ost_builder_add_point(builder, (double[]){values[at[0]], values[at[1]], values[at[2]]},
                                 error))
        return FALSE;
    } else if (!is_remark(p)) {
      return ost_text_fail(builder->source, p, error);
    }
  }
  if (n_needed <= 3 + n_columns % 3)
    read_attributes(builder, first, mark, n_columns);
  return ost_text_check_end(builder->source, p, error);
}

OstMesh *
ost_xyz_read(const OstSource *source, GError **error)
{
  g_auto(OstBuilder) builder = {source};

  return read_points(&builder, error) ? ost_builder_finish(&builder, error) : NULL;
}
