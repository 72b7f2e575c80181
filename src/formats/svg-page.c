#include "formats/svg-page.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/model-limits.h"
#include "formats/svg-path.h"

#define MM_PER_INCH 25.4
#define FARTHEST 1e7 /* millimetres; further points are errors, and would overflow */
#define LONGEST_LABEL 64
#define MOST_LABELS 1000

/* What an element inherits. */
typedef struct {
  cairo_matrix_t matrix;
  OstSvgRole role;
  gboolean hidden;
} State;

typedef struct {
  OstSvgPage *page;
  State states[OST_MAX_NESTING + 1];
  guint depth;
  double pixel; /* in millimetres */
  gsize budget;
  GHashTable *hidden_classes;
  GString *label; /* the text so far of an open <text>, or NULL */
  guint label_depth;
  OstProfilePoint label_at;
  const char **names, **values; /* the attributes of the element being opened */
} Reader;

static const char *
attribute(const Reader *reader, const char *name)
{
  for (guint i = 0; reader->names[i]; i++)
    if (g_str_equal(reader->names[i], name))
      return reader->values[i];
  return "";
}

/* A length in pixels; 0 if it is missing or relative. `real` is set if it has a real unit. */
static double
length(const Reader *reader, const char *name, gboolean *real)
{
  static const struct {
    const char *unit;
    double mm;
  } units[] = {{"mm", 1},
               {"cm", 10},
               {"in", MM_PER_INCH},
               {"pt", MM_PER_INCH / 72},
               {"pc", MM_PER_INCH / 6}};
  const char *text = attribute(reader, name);
  double value;

  ost_svg_numbers(&text, &value, 1);
  for (guint i = 0; i < G_N_ELEMENTS(units); i++)
    if (g_str_has_prefix(text, units[i].unit)) {
      if (real)
        *real = TRUE;
      return value * units[i].mm / reader->pixel;
    }
  return *text == '%' ? 0 : value;
}

static OstSvgRole
role_of(const Reader *reader, OstSvgRole inherited)
{
  static const char *const attributes[] = {"inkscape:label", "data-name", "id"};
  static const struct {
    const char *start;
    OstSvgRole role;
  } names[] = {{"section", OST_SVG_SECTION}, {"profil", OST_SVG_SECTION}, {"axis", OST_SVG_AXIS},
               {"centre", OST_SVG_AXIS},     {"center", OST_SVG_AXIS},    {"scale", OST_SVG_SCALE}};

  for (guint a = 0; a < G_N_ELEMENTS(attributes); a++)
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
      if (g_ascii_strncasecmp(attribute(reader, attributes[a]), names[i].start,
                              strlen(names[i].start)) == 0)
        return names[i].role;
  return inherited;
}

static gboolean
hides(const char *style)
{
  return strstr(style, "display:none") || strstr(style, "display: none");
}

static gboolean
is_hidden(const Reader *reader, const char *element)
{
  static const char *const unseen[] = {"defs",    "clipPath", "mask",     "symbol",        "marker",
                                       "pattern", "font",     "metadata", "foreignObject", NULL};
  g_auto(GStrv) classes = g_strsplit(attribute(reader, "class"), " ", 16);
  gboolean hidden = g_strv_contains(unseen, element) || hides(attribute(reader, "style")) ||
                    g_str_equal(attribute(reader, "display"), "none");

  for (guint i = 0; classes[i]; i++)
    hidden |= g_hash_table_contains(reader->hidden_classes, classes[i]);
  return hidden;
}

/* Illustrator hides a layer by a rule such as ".st0,.st3{display:none;}". */
static void
read_style_sheet(Reader *reader, const char *text)
{
  g_auto(GStrv) rules = g_strsplit(text, "}", MOST_LABELS);

  for (guint i = 0; rules[i]; i++) {
    g_auto(GStrv) halves = g_strsplit(rules[i], "{", 2);
    g_auto(GStrv) selectors = hides(rules[i]) ? g_strsplit(halves[0], ",", MOST_LABELS) : NULL;

    for (guint k = 0; selectors && selectors[k]; k++)
      if (*g_strstrip(selectors[k]) == '.')
        g_hash_table_add(reader->hidden_classes, g_strdup(selectors[k] + 1));
  }
}

static void
apply_view_box(Reader *reader, cairo_matrix_t *matrix)
{
  const char *text = attribute(reader, "viewBox");
  gboolean *real = reader->depth == 1 ? &reader->page->has_size : NULL;
  double box[4], width = length(reader, "width", real), height = length(reader, "height", real);

  if (reader->depth > 1)
    cairo_matrix_translate(matrix, length(reader, "x", NULL), length(reader, "y", NULL));
  if (ost_svg_numbers(&text, box, 4) < 4 || box[2] <= 0 || box[3] <= 0)
    return;
  if (width > 0 || height > 0) {
    double across = width > 0 ? width / box[2] : height / box[3];
    double down = height > 0 ? height / box[3] : across;

    if (!g_str_equal(attribute(reader, "preserveAspectRatio"), "none"))
      across = down = MIN(across, down);
    cairo_matrix_scale(matrix, across, down);
  }
  cairo_matrix_translate(matrix, -box[0], -box[1]);
}

static OstProfilePoint
place(const Reader *reader, OstSvgPoint p)
{
  cairo_matrix_transform_point(&reader->states[reader->depth].matrix, &p.x, &p.y);
  return (OstProfilePoint){fmin(fmax(p.x, -FARTHEST), FARTHEST),
                           -fmin(fmax(p.y, -FARTHEST), FARTHEST)};
}

static void
add_line(const OstSvgPoint *points, guint n, gboolean closed, gpointer data)
{
  Reader *reader = data;
  g_autofree OstProfilePoint *placed = g_new0(OstProfilePoint, n);
  OstSvgShape shape = {reader->states[reader->depth].role};

  for (guint i = 0; i < n; i++)
    placed[i] = place(reader, points[i]);
  shape.line = ost_profile_new(placed, n);
  shape.line->walled = closed || ost_profile_step(placed[0], placed[n - 1]) == 0;
  ost_profile_bounds(shape.line, &shape.low, &shape.high);
  g_array_append_val(reader->page->shapes, shape);
}

static gboolean
read_shape(Reader *reader, const char *element)
{
  g_autofree char *data = NULL;

  if (g_str_equal(element, "line")) {
    add_line((OstSvgPoint[]){{length(reader, "x1", NULL), length(reader, "y1", NULL)},
                             {length(reader, "x2", NULL), length(reader, "y2", NULL)}},
             2, FALSE, reader);
  } else if (g_str_equal(element, "rect")) {
    double x = length(reader, "x", NULL), right = x + length(reader, "width", NULL);
    double y = length(reader, "y", NULL), bottom = y + length(reader, "height", NULL);

    add_line((OstSvgPoint[]){{x, y}, {right, y}, {right, bottom}, {x, bottom}}, 4, TRUE, reader);
  } else if (g_str_equal(element, "polyline") || g_str_equal(element, "polygon")) {
    data = g_strconcat("M", attribute(reader, "points"), element[4] == 'g' ? "Z" : "", NULL);
  } else if (g_str_equal(element, "path")) {
    data = g_strdup(attribute(reader, "d"));
  }
  return (!data || ost_svg_path(data, &reader->budget, add_line, reader)) &&
         reader->page->shapes->len <= OST_SVG_MAX_POINTS / 4;
}

static const char *
local_name(const char *element)
{
  return g_str_has_prefix(element, "svg:") ? element + strlen("svg:") : element;
}

static void
on_start(GMarkupParseContext *context, const char *name, const char **names, const char **values,
         gpointer data, GError **error)
{
  Reader *reader = data;
  const char *element = local_name(name);
  State *state;

  if (reader->depth == OST_MAX_NESTING) {
    ost_fail(error, OST_ERROR_LIMIT, _("Its groups are nested more than %u deep"), OST_MAX_NESTING);
    return;
  }
  reader->names = names;
  reader->values = values;
  state = &reader->states[++reader->depth];
  *state = state[-1];
  state->hidden = state->hidden || is_hidden(reader, element);
  if (state->hidden)
    return;
  if (reader->depth > 1)
    state->role = role_of(reader, state->role);
  reader->page->names_section |= g_str_equal(attribute(reader, "id"), "section");
  ost_svg_transform(&state->matrix, attribute(reader, "transform"));
  if (g_str_equal(element, "svg"))
    apply_view_box(reader, &state->matrix);
  if (state->role == OST_SVG_SCALE && length(reader, "data-length", NULL) > 0) {
    reader->page->bar_length = length(reader, "data-length", NULL);
    reader->page->unit = (OstUnit){fmax(length(reader, "data-metres", NULL), 0),
                                   length(reader, "data-assumed", NULL) != 0};
  }
  if (g_str_equal(element, "text") && !reader->label && reader->page->labels->len < MOST_LABELS) {
    reader->label = g_string_new(NULL);
    reader->label_depth = reader->depth;
  }
  if (reader->label && reader->label->len == 0 &&
      (reader->depth == reader->label_depth || *attribute(reader, "x")))
    reader->label_at =
        place(reader, (OstSvgPoint){length(reader, "x", NULL), length(reader, "y", NULL)});
  if (!read_shape(reader, element))
    ost_fail(error, OST_ERROR_LIMIT, _("Its lines have more than %u points"), OST_SVG_MAX_POINTS);
}

static void
on_end(GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Reader *reader = data;

  if (reader->label && reader->depth == reader->label_depth) {
    OstSvgLabel label = {g_string_free(g_steal_pointer(&reader->label), FALSE), reader->label_at};

    g_array_append_val(reader->page->labels, label);
  }
  reader->depth--;
}

static void
on_text(GMarkupParseContext *context, const char *text, gsize size, gpointer data, GError **error)
{
  Reader *reader = data;
  g_autofree char *trimmed = g_strstrip(g_strndup(text, size));

  if (reader->depth > 0 &&
      g_str_equal(local_name(g_markup_parse_context_get_element(context)), "style"))
    read_style_sheet(reader, trimmed);
  else if (reader->label && reader->label->len + strlen(trimmed) < LONGEST_LABEL)
    g_string_append(reader->label, trimmed);
}

static void
clear_shape(gpointer shape)
{
  g_free(((OstSvgShape *)shape)->line);
}

static void
clear_label(gpointer label)
{
  g_free(((OstSvgLabel *)label)->text);
}

/* Illustrator names its namespaces by entities of its own, which GMarkup does not expand. Nothing
 * that is read here depends on them, so their ampersands are blanked. */
static void
blank_entities(char *text)
{
  static const char *const known[] = {"&#", "&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};

  for (char *at = text; (at = strchr(at, '&')); at++) {
    guint i = 0;

    while (i < G_N_ELEMENTS(known) && strncmp(at, known[i], strlen(known[i])) != 0)
      i++;
    if (i == G_N_ELEMENTS(known))
      *at = ' ';
  }
}

gboolean
ost_svg_page_read(OstSvgPage *page, const char *data, gsize size, GError **error)
{
  static const GMarkupParser parser = {on_start, on_end, on_text};
  g_autofree char *text = g_utf8_make_valid(data, (gssize)size);
  g_autoptr(GHashTable) hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Reader *reader = g_new(Reader, 1);
  g_autoptr(GMarkupParseContext) context =
      g_markup_parse_context_new(&parser, G_MARKUP_TREAT_CDATA_AS_TEXT, reader, NULL);
  const char *start = strchr(text, '<');
  gboolean ok;

  page->shapes = g_array_new(FALSE, FALSE, sizeof(OstSvgShape));
  page->labels = g_array_new(FALSE, FALSE, sizeof(OstSvgLabel));
  g_array_set_clear_func(page->shapes, clear_shape);
  g_array_set_clear_func(page->labels, clear_label);
  /* A pixel is a 96th of an inch, but Illustrator's is a point. */
  *reader = (Reader){page, .pixel = MM_PER_INCH / (strstr(text, "Adobe Illustrator") ? 72 : 96),
                     .budget = OST_SVG_MAX_POINTS, .hidden_classes = hidden};
  cairo_matrix_init_scale(&reader->states[0].matrix, reader->pixel, reader->pixel);
  blank_entities(text);
  ok = g_markup_parse_context_parse(context, start ? start : text, -1, error) &&
       g_markup_parse_context_end_parse(context, error);
  if (reader->label)
    g_string_free(reader->label, TRUE);
  return ok;
}

void
ost_svg_page_clear(OstSvgPage *page)
{
  g_clear_pointer(&page->shapes, g_array_unref);
  g_clear_pointer(&page->labels, g_array_unref);
}
