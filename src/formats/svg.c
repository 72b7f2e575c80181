/* Finds the centre line, the section beside it and the scale, and revolves the section. Elements
 * named "section", "centre-line" and "scale-bar" are taken at their word; a tracing without names
 * is read by its geometry. docs/drawing.md gives the rules. */
#include "formats/svg.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/file.h"
#include "formats/svg-page.h"
#include "mesh/units.h"
#include "mesh/weld.h"

#define SIDES 96
#define MOST_POINTS 600
/* A straight line is no wider than this share of its length: it may lean by two degrees. */
#define STRAIGHT 0.035F
#define MOST_UPRIGHTS 2000
/* As shares of the section's size: a wall's greatest thickness; how near is on the axis; the
 * longest edge of the mesh; and how far a scale bar may be from its label. */
#define THICKEST 0.1F
#define ON_AXIS 0.004F
#define LONGEST_STEP 0.025F
#define LABEL_REACH 0.2F

typedef struct {
  OstProfilePoint foot; /* a point of the centre line */
  float lean;           /* its x for each y */
  float length;         /* 0 if it is not drawn */
  const OstSvgShape *section;
  float side; /* 1 if the section lies to the right */
} Layout;

static const OstSvgShape *
shape_at(const OstSvgPage *page, guint i)
{
  return &g_array_index(page->shapes, OstSvgShape, i);
}

static float
width_of(const OstSvgShape *shape)
{
  return shape->high.r - shape->low.r;
}

static float
height_of(const OstSvgShape *shape)
{
  return shape->high.z - shape->low.z;
}

static float
middle_of(const OstSvgShape *shape)
{
  return (shape->low.r + shape->high.r) / 2;
}

static guint
count_role(const OstSvgPage *page, OstSvgRole role)
{
  guint n = 0;

  for (guint i = 0; i < page->shapes->len; i++)
    n += shape_at(page, i)->role == role;
  return n;
}

static gboolean
is_upright(const OstSvgShape *shape)
{
  return width_of(shape) < STRAIGHT * height_of(shape);
}

/* The centre line is the longest upright line, its dashes added up. A plate or a chart has rivals.
 */
static gboolean
find_centre_line(const OstSvgPage *page, Layout *layout, GError **error)
{
  gboolean named = count_role(page, OST_SVG_AXIS) > 0;
  const OstSvgShape *uprights[MOST_UPRIGHTS];
  float lengths[MOST_UPRIGHTS] = {};
  guint n = 0, best = 0;

  for (guint i = 0; i < page->shapes->len && n < MOST_UPRIGHTS; i++) {
    const OstSvgShape *shape = shape_at(page, i);

    if (is_upright(shape) && (named ? shape->role == OST_SVG_AXIS : shape->role != OST_SVG_SCALE))
      uprights[n++] = shape;
  }
  for (guint i = 0; i < n; i++) {
    for (guint k = 0; k < n; k++)
      if (fabsf(middle_of(uprights[k]) - middle_of(uprights[i])) <
          STRAIGHT * height_of(uprights[i]))
        lengths[i] += height_of(uprights[k]);
    best = lengths[i] > lengths[best] ? i : best;
  }
  for (guint i = 0; i < n; i++)
    if (lengths[i] > (named ? 0 : lengths[best] / 2) &&
        fabsf(middle_of(uprights[i]) - middle_of(uprights[best])) > STRAIGHT * lengths[best])
      return ost_fail(error, OST_ERROR_BAD_INPUT,
                      _("It has several upright lines. Keep one vessel to a file, and name its "
                        "centre line “centre-line”"));
  if (n > 0) {
    const OstProfile *line = uprights[best]->line;
    OstProfilePoint a = line->points[0], b = line->points[line->n_points - 1];

    layout->foot = (OstProfilePoint){middle_of(uprights[best]),
                                     (uprights[best]->low.z + uprights[best]->high.z) / 2};
    if (!line->walled && fabsf(a.z - b.z) > height_of(uprights[best]) / 2)
      layout->lean = (a.r - b.r) / (a.z - b.z);
    layout->length = lengths[best];
  }
  return TRUE;
}

/* The mean thickness of a closed shape: twice its area over its length. 0 if it is open. */
static float
thickness_of(const OstSvgShape *shape)
{
  const OstProfile *line = shape->line;
  float area = 0;

  for (guint i = 0; i < line->n_points && line->walled; i++) {
    OstProfilePoint a = line->points[i], b = line->points[(i + 1) % line->n_points];

    area += (a.r + b.r - 2 * shape->low.r) * (b.z - a.z);
  }
  return fabsf(area) / ost_profile_length(line);
}

/* How like a section a shape is: tall, on one side of the centre line, and best a thin, closed
 * wall. */
static float
judge_shape(const OstSvgShape *shape, const Layout *layout)
{
  const OstProfile *line = shape->line;
  float size = hypotf(width_of(shape), height_of(shape));
  float beyond = MIN(shape->high.r - layout->foot.r, layout->foot.r - shape->low.r);
  gboolean crosses = layout->length > 0 && beyond > 0.1F * width_of(shape);

  if (height_of(shape) < STRAIGHT * width_of(shape) || (crosses && line->n_points < 6) ||
      (is_upright(shape) && fabsf(middle_of(shape) - layout->foot.r) < STRAIGHT * size))
    return 0;
  if (line->walled && thickness_of(shape) < THICKEST * size)
    size *= 2;
  return crosses ? size / 3 : size;
}

/* The lowest point of the line at this x. */
static float
underside(const OstProfile *line, float x)
{
  float lowest = INFINITY;

  for (guint i = 0; i + !line->walled < line->n_points; i++) {
    OstProfilePoint a = line->points[i], b = line->points[(i + 1) % line->n_points];

    if ((a.r > x) != (b.r > x))
      lowest = fminf(lowest, a.z + (b.z - a.z) * (x - a.r) / (b.r - a.r));
  }
  return lowest;
}

/* A lone profile needs no centre line if it has a level floor, which must end on the axis. */
static gboolean
find_floor(Layout *layout)
{
  const OstSvgShape *shape = layout->section;
  float width = width_of(shape);
  guint n_floors = 0;

  for (int side = -1; side <= 1; side += 2) {
    float edge = side > 0 ? shape->low.r : shape->high.r;
    float near = underside(shape->line, edge + side * 0.01F * width);
    float far = underside(shape->line, edge + side * MAX(0.2F * width, 2 * thickness_of(shape)));

    if (fabsf(far - near) < 0.06F * width && near < shape->low.z + height_of(shape) / 3) {
      layout->foot = (OstProfilePoint){edge, near};
      n_floors++;
    }
  }
  return n_floors == 1;
}

static gboolean
find_layout(const OstSvgPage *page, Layout *layout, GError **error)
{
  gboolean named = count_role(page, OST_SVG_SECTION) > 0;
  guint n_shapes = 0;
  float most = 0;

  if (!find_centre_line(page, layout, error))
    return FALSE;
  for (guint i = 0; i < page->shapes->len; i++) {
    const OstSvgShape *shape = shape_at(page, i);
    float merit =
        shape->role == (named ? OST_SVG_SECTION : OST_SVG_UNNAMED) ? judge_shape(shape, layout) : 0;

    n_shapes += merit > 0;
    if (merit > most) {
      most = merit;
      layout->section = shape;
    }
  }
  if (!layout->section)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("The drawing holds no profile"));
  if (count_role(page, OST_SVG_AXIS) == 0 &&
      (page->bar_length > 0 || layout->length < height_of(layout->section) / 3)) {
    *layout = (Layout){.section = layout->section};
    if (n_shapes > 1 || page->bar_length > 0 || !find_floor(layout))
      return ost_fail(error, OST_ERROR_BAD_INPUT,
                      _("The drawing has no upright centre line to revolve a profile about"));
  } else if (layout->length == 0) {
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("Its centre line is not upright"));
  }
  layout->side = middle_of(layout->section) > layout->foot.r ? 1 : -1;
  return TRUE;
}

/* The width of the named scale bar, or else of the flat shapes clear of the vessel and by a label.
 */
static float
measure_bar(const OstSvgPage *page, const Layout *layout, const OstSvgLabel *label)
{
  const OstSvgShape *section = layout->section;
  float radius = fabsf(middle_of(section) - layout->foot.r) + width_of(section) / 2;
  float reach = LABEL_REACH * hypotf(radius, height_of(section)), gap = reach / 20;
  float left = INFINITY, right = -INFINITY;
  gboolean named = count_role(page, OST_SVG_SCALE) > 0;

  for (guint i = 0; i < page->shapes->len; i++) {
    const OstSvgShape *s = shape_at(page, i);
    gboolean clear = s->high.z < section->low.z - gap || s->low.z > section->high.z + gap ||
                     s->low.r > layout->foot.r + radius || s->high.r < layout->foot.r - radius;

    if (named ? s->role == OST_SVG_SCALE
              : label && clear && height_of(s) < reach / 2 && width_of(s) > height_of(s) &&
                    fabsf(s->low.z - label->at.z) < reach) {
      left = MIN(left, s->low.r);
      right = MAX(right, s->high.r);
    }
  }
  return MAX(right - left, 0);
}

/* Sets the unit, and returns how many of it a millimetre of the page stands for. */
static double
find_scale(const OstSvgPage *page, const Layout *layout, OstUnit *unit)
{
  enum {
    MOST_BARS = 16
  };
  g_autoptr(GRegex) pattern =
      g_regex_new("(?<![\\d:/])1 ?: "
                  "?([1-9]\\d*(?:[.,]\\d+)?)|^(?:\\d+\\s+)*(\\d+(?:[.,]\\d+)?)\\s*(mm|cm|m)\\.?$",
                  0, 0, NULL);
  float bar = measure_bar(page, layout, NULL);
  double ratio = 0, by_bar = 0;

  *unit = page->unit;
  if (page->bar_length > 0 && bar > 0)
    return page->bar_length / bar;
  for (guint i = 0, n_bars = 0; i < page->labels->len && n_bars < MOST_BARS; i++) {
    const OstSvgLabel *label = &g_array_index(page->labels, OstSvgLabel, i);
    g_autoptr(GMatchInfo) match = NULL;
    g_auto(GStrv) parts =
        g_regex_match(pattern, label->text, 0, &match) ? g_match_info_fetch_all(match) : NULL;

    if (parts && *parts[1]) {
      ratio = g_ascii_strtod(g_strdelimit(parts[1], ",", '.'), NULL);
    } else if (parts && ost_unit_parse(parts[3], unit, NULL)) {
      bar = measure_bar(page, layout, label);
      n_bars++;
      if (bar > 0)
        by_bar = MAX(by_bar, 1000 * unit->metres *
                                 g_ascii_strtod(g_strdelimit(parts[2], ",", '.'), NULL) / bar);
    }
  }
  *unit = (OstUnit){0.001, by_bar == 0 && !(ratio > 0 && page->has_size)};
  return by_bar > 0 ? by_bar : ratio > 0 ? ratio : 1;
}

/* Appends the line as radii and heights, in short steps, ending with a gap. */
static void
add_line(GArray *profile, const OstProfile *line, const Layout *layout, float size)
{
  g_autofree OstProfilePoint *points = g_new(OstProfilePoint, line->n_points + 1);
  float c = 1 / hypotf(1, layout->lean), s = c * layout->lean;
  guint n = line->n_points + line->walled;

  for (guint i = 0; i < n; i++) {
    OstProfilePoint p = line->points[i % line->n_points];
    float x = p.r - layout->foot.r, y = p.z - layout->foot.z, r = layout->side * (c * x - s * y);

    points[i] = (OstProfilePoint){r > ON_AXIS * size ? r : 0, s * x + c * y};
  }
  /* Thinning first bounds the time that simplifying can take. */
  for (guint stride = n / (20 * MOST_POINTS) + 1, i = 0, last = n - 1;
       stride > 1 && i * stride < last + stride; n = ++i)
    points[i] = points[MIN(i * stride, last)];
  for (guint doublings = 0; doublings == 0 || n > MOST_POINTS; doublings++)
    n = ost_profile_simplify(points, n, ldexpf(1e-4F * size, (int)doublings));
  for (guint i = 0; i + 1 < n; i++) {
    OstProfilePoint a = points[i], b = points[i + 1];
    guint steps =
        1 + (guint)fminf(ost_profile_step(a, b) / (LONGEST_STEP * size), 1 / LONGEST_STEP);

    for (guint k = 0; k < steps; k++)
      g_array_append_vals(
          profile, &(OstProfilePoint){a.r + (b.r - a.r) * k / steps, a.z + (b.z - a.z) * k / steps},
          1);
  }
  points[n - 1].flags = OST_PROFILE_GAP;
  g_array_append_val(profile, points[n - 1]);
}

static OstMesh *
revolve(const OstProfilePoint *points, guint n, double scale)
{
  OstMesh *mesh = ost_mesh_new(n * SIDES, 2 * n * SIDES);

  mesh->n_triangles = 0;
  for (guint i = 0; i < n; i++)
    for (guint k = 0; k < SIDES; k++) {
      guint here = i * SIDES + k, beside = i * SIDES + (k + 1) % SIDES;
      float r = scale * points[i].r, angle = OST_TAU * k / SIDES;

      mesh->positions[here] =
          (OstVec3){r * cosf(angle) + 0.0F, r * sinf(angle) + 0.0F, scale * points[i].z};
      if (points[i].flags & OST_PROFILE_GAP)
        continue;
      if (points[i].r > 0)
        mesh->triangles[mesh->n_triangles++] = (OstTriangle){{here, beside, here + SIDES}};
      if (points[i + 1].r > 0)
        mesh->triangles[mesh->n_triangles++] =
            (OstTriangle){{beside, beside + SIDES, here + SIDES}};
    }
  return mesh;
}

OstMesh *
ost_svg_read(const OstSource *source, GError **error)
{
  g_auto(OstSvgPage) page = {};
  g_autoptr(GArray) profile = g_array_new(FALSE, FALSE, sizeof(OstProfilePoint));
  g_autoptr(OstMesh) mesh = NULL;
  Layout layout = {};
  OstUnit unit;
  float size;

  if (source->size > OST_SVG_MAX_SIZE) {
    ost_fail(error, OST_ERROR_LIMIT, _("A drawing may have up to %u MB"),
             OST_SVG_MAX_SIZE / 1000000);
    return NULL;
  }
  if (!ost_svg_page_read(&page, source->data, source->size, error) ||
      !find_layout(&page, &layout, error))
    return NULL;
  size = hypotf(width_of(layout.section), height_of(layout.section));
  add_line(profile, layout.section->line, &layout, size);
  /* An open outline that is named may come in several strokes. */
  for (guint i = 0; i < page.shapes->len && profile->len < 4 * MOST_POINTS; i++) {
    const OstSvgShape *shape = shape_at(&page, i);

    if (shape != layout.section && shape->role == OST_SVG_SECTION && page.names_section &&
        !shape->line->walled && !layout.section->line->walled &&
        layout.side * (middle_of(shape) - layout.foot.r) > STRAIGHT * size)
      add_line(profile, shape->line, &layout, size);
  }
  mesh = revolve((const OstProfilePoint *)profile->data, profile->len,
                 find_scale(&page, &layout, &unit));
  mesh->unit = unit;
  if (mesh->n_triangles == 0) {
    ost_fail(error, OST_ERROR_BAD_INPUT, _("The drawing holds no profile"));
    return NULL;
  }
  return ost_mesh_weld(mesh);
}

gboolean
ost_svg_is_profile(const char *path)
{
  g_auto(OstSvgPage) page = {};
  gsize size = 0;
  g_autofree char *data = ost_file_load(path, OST_SVG_MAX_SIZE, &size, NULL, NULL);

  return data &&
         ((ost_svg_page_read(&page, data, size, NULL) && find_layout(&page, &(Layout){}, NULL)) ||
          page.names_section);
}
