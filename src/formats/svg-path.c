#include "formats/svg-path.h"

#include <math.h>
#include <string.h>

/* A quarter circle in this many steps is within a two-thousandth of its radius. */
#define CURVE_STEPS 24
#define SEPARATORS " \t\r\n,"

typedef struct {
  GArray *points;
  OstSvgPoint at, start;
  OstSvgPoint control; /* the last one, which a smooth curve mirrors */
  char curve;          /* 'C' or 'Q' if the last segment was such a curve */
  OstSvgLineFunc func;
  gpointer data;
} Pen;

guint
ost_svg_numbers(const char **text, double *values, guint most)
{
  for (guint n = 0; n < most; n++) {
    const char *from = *text + strspn(*text, SEPARATORS);
    char *end;

    values[n] = g_ascii_strtod(from, &end);
    if (end == from || !isfinite(values[n])) {
      values[n] = 0;
      return n;
    }
    *text = end;
  }
  return most;
}

void
ost_svg_transform(cairo_matrix_t *matrix, const char *text)
{
  while (text && strchr(text, '(')) {
    const char *name = text + strspn(text, SEPARATORS ")");
    double v[6] = {};
    cairo_matrix_t step;
    guint n;

    text = strchr(text, '(') + 1;
    n = ost_svg_numbers(&text, v, 6);
    cairo_matrix_init_identity(&step);
    if (strncmp(name, "matrix", 6) == 0 && n == 6) {
      cairo_matrix_init(&step, v[0], v[1], v[2], v[3], v[4], v[5]);
    } else if (strncmp(name, "translate", 9) == 0) {
      cairo_matrix_translate(&step, v[0], v[1]);
    } else if (strncmp(name, "scale", 5) == 0) {
      cairo_matrix_scale(&step, v[0], n > 1 ? v[1] : v[0]);
    } else if (strncmp(name, "rotate", 6) == 0) {
      cairo_matrix_translate(&step, v[1], v[2]);
      cairo_matrix_rotate(&step, v[0] * G_PI / 180);
      cairo_matrix_translate(&step, -v[1], -v[2]);
    } else if (strncmp(name, "skew", 4) == 0) {
      *(name[4] == 'X' ? &step.xy : &step.yx) = tan(v[0] * G_PI / 180);
    }
    cairo_matrix_multiply(matrix, &step, matrix);
  }
}

static void
line_to(Pen *pen, OstSvgPoint to)
{
  if (pen->points->len == 0)
    g_array_append_val(pen->points, pen->at);
  g_array_append_val(pen->points, to);
  pen->at = to;
}

static void
lift(Pen *pen, gboolean closed)
{
  if (pen->points->len > 1)
    pen->func((const OstSvgPoint *)pen->points->data, pen->points->len, closed, pen->data);
  g_array_set_size(pen->points, 0);
}

/* A Bézier curve from the pen through n further control points, by de Casteljau's rule. */
static void
curve_to(Pen *pen, const OstSvgPoint *controls, guint n)
{
  OstSvgPoint from = pen->at;

  for (guint step = 1; step <= CURVE_STEPS; step++) {
    double t = (double)step / CURVE_STEPS;
    OstSvgPoint p[4] = {from, controls[0], controls[1], controls[n - 1]};

    for (guint level = MIN(n, 3); level > 0; level--)
      for (guint i = 0; i < level; i++)
        p[i] =
            (OstSvgPoint){p[i].x + t * (p[i + 1].x - p[i].x), p[i].y + t * (p[i + 1].y - p[i].y)};
    line_to(pen, p[0]);
  }
  pen->control = controls[n - 2];
}

/* `v` holds the radii, the turn and the two flags. In the ellipse's own frame, scaled to a unit
 * circle, the centre lies on the chord's bisector (SVG 1.1, appendix F.6). */
static void
arc_to(Pen *pen, const double *v, OstSvgPoint to)
{
  OstSvgPoint middle = {(pen->at.x + to.x) / 2, (pen->at.y + to.y) / 2};
  double c = cos(v[2] * G_PI / 180), s = sin(v[2] * G_PI / 180), rx = fabs(v[0]), ry = fabs(v[1]);
  double x = (c * (pen->at.x - middle.x) + s * (pen->at.y - middle.y)) / rx;
  double y = (c * (pen->at.y - middle.y) - s * (pen->at.x - middle.x)) / ry;
  double half = hypot(x, y), grow = MAX(half, 1);

  if (half > 0 && isfinite(half)) {
    double off = (v[3] != v[4] ? 1 : -1) * sqrt(MAX(1 / (half * half) - 1, 0));
    double cx = off * y, cy = -off * x, start = atan2(y - cy, x - cx);
    double sweep = 2 * asin(half / grow);

    sweep = (v[3] ? 2 * G_PI - sweep : sweep) * (v[4] ? 1 : -1);
    for (guint step = 1; step < 2 * CURVE_STEPS; step++) {
      double angle = start + sweep * step / (2 * CURVE_STEPS);
      double px = rx * (cx + grow * cos(angle)), py = ry * (cy + grow * sin(angle));

      line_to(pen, (OstSvgPoint){middle.x + c * px - s * py, middle.y + s * px + c * py});
    }
  }
  line_to(pen, to);
}

/* An arc's flags are single digits, and need nothing between them. */
static gboolean
read_arguments(const char **text, char command, double *v)
{
  static const char commands[] = "MLHVCSQTA";
  static const guint counts[] = {2, 2, 1, 1, 6, 4, 4, 2, 7};
  const char *known = command ? strchr(commands, command) : NULL;

  for (guint i = 0; known && i < counts[known - commands]; i++) {
    *text += strspn(*text, SEPARATORS);
    if (command == 'A' && (i == 3 || i == 4) && (**text == '0' || **text == '1'))
      v[i] = *(*text)++ - '0';
    else if (!ost_svg_numbers(text, &v[i], 1))
      return FALSE;
  }
  return known != NULL;
}

static void
draw_segment(Pen *pen, char command, gboolean relative, const double *v)
{
  OstSvgPoint o = relative ? pen->at : (OstSvgPoint){}, p[4] = {};
  char curve = command == 'C' || command == 'S' ? 'C' : command == 'Q' || command == 'T' ? 'Q' : 0;

  p[0] = pen->curve == curve
             ? (OstSvgPoint){2 * pen->at.x - pen->control.x, 2 * pen->at.y - pen->control.y}
             : pen->at;
  for (gsize i = 0; i < 3; i++)
    p[i + 1] = (OstSvgPoint){o.x + v[2 * i], o.y + v[2 * i + 1]};
  if (command == 'M') {
    lift(pen, FALSE);
    pen->at = pen->start = p[1];
  } else if (curve) {
    curve_to(pen, command == curve ? p + 1 : p, curve == 'C' ? 3 : 2);
  } else if (command == 'A') {
    arc_to(pen, v, (OstSvgPoint){o.x + v[5], o.y + v[6]});
  } else {
    line_to(pen, command == 'H'   ? (OstSvgPoint){p[1].x, pen->at.y}
                 : command == 'V' ? (OstSvgPoint){pen->at.x, o.y + v[0]}
                                  : p[1]);
  }
  pen->curve = curve;
}

gboolean
ost_svg_path(const char *text, gsize *budget, OstSvgLineFunc func, gpointer data)
{
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(OstSvgPoint));
  Pen pen = {points, .func = func, .data = data};

  for (char command = 0; *(text += strspn(text, SEPARATORS));) {
    guint before = points->len;
    double v[7] = {};

    if (g_ascii_isalpha(*text))
      command = *text++;
    if (g_ascii_toupper(command) == 'Z') {
      lift(&pen, TRUE);
      pen.at = pen.start;
      pen.curve = command = 0;
      continue;
    }
    if (!read_arguments(&text, g_ascii_toupper(command), v))
      break;
    draw_segment(&pen, g_ascii_toupper(command), g_ascii_islower(command), v);
    if (g_ascii_toupper(command) == 'M')
      command = command == 'M' ? 'L' : 'l';
    else if (points->len - before > *budget)
      return FALSE;
    else
      *budget -= points->len - before;
  }
  lift(&pen, FALSE);
  return TRUE;
}
