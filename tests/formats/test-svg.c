/* One beaker, 200 mm across and 150 mm high, traced in many ways. */
#include "base/error.h"
#include "formats/svg-path.h"
#include "formats/svg.h"
#include "support/scratch.h"

#define MM_PAGE "<svg width='400mm' height='300mm' viewBox='0 0 400 300'>"
#define AXIS "<path d='M200 40V210'/>"
#define WALL "<path d='M200 200H140L100 50h6l39 142H200z'/>"

static const char *const ILLUSTRATOR =
    "\xef\xbb\xbf<?xml version='1.0' encoding='iso-8859-1'?>\n<!-- Generator: Adobe Illustrator "
    "24, caf\xe9 -->\n"
    "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ns_ai 'ns.adobe.com'>]>\n"
    "<svg id='Layer_1' xmlns:i='&ns_ai;' viewBox='0 0 600 "
    "600'><style><![CDATA[.st1,.st2{display:none;}]]></style>"
    "<g class='st2'><path d='M0 0L50 590h9z'/></g><rect width='600' height='600'/>"
    "<g transform='scale(1.41732)'><line x1='200' x2='200' y1='40' y2='210'/>"
    "<polygon points='200,200 260,200 300,50 294,50 255,192 200,192'/></g>"
    "<text transform='matrix(1 0 0 1 20 400)'>Scale 1:2</text></svg>";

static OstMesh *
read_text(const char *text, gsize size, GError **error)
{
  g_autofree char *data = g_strndup(text, size);

  return ost_svg_read(&(OstSource){"a.svg", data, size}, error);
}

static void
test_tracings(void)
{
  const struct {
    const char *text;
    gboolean assumed;
  } cases[] = {
      {MM_PAGE AXIS WALL "</svg>", TRUE},
      {MM_PAGE WALL "</svg>", TRUE},
      {MM_PAGE "<polyline points='200,200 260,200 300,50'/></svg>", TRUE},
      {MM_PAGE "<g transform='rotate(1.5 9 9)'>" AXIS WALL "</g></svg>", TRUE},
      {MM_PAGE
       "<path d='M200 40v30m0 10v30m0 10v30m0 10v40'/><path d='M100 50H300L260 200H200'/>" WALL
       "</svg>",
       TRUE},
      {"<svg width='10cm' height='75mm' viewBox='0 0 400 300'><defs><path d='M9 "
       "0V299'/></defs>" AXIS WALL "<text>1 : 4</text></svg>",
       FALSE},
      {"<svg viewBox='0 0 9 9'><g transform='translate(1,2) matrix(-.01,0,0,.01,5,0)'>" AXIS WALL
       "<rect x='150' y='215' width='25' height='3'/><rect x='175' y='215' width='25' height='3'/>"
       "<text><tspan x='200' y='228'>5</tspan><tspan>cm</tspan></text></g></svg>",
       FALSE},
      {MM_PAGE "<path d='M20 0V290'/><g inkscape:label='Centre line'>" AXIS
               "</g><g id='section'>" WALL "</g></svg>",
       TRUE},
      {ILLUSTRATOR, TRUE},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(OstMesh) mesh = read_text(cases[i].text, strlen(cases[i].text), &error);
    OstVec3 low, high;

    g_test_message("case %u", i);
    g_assert_no_error(error);
    ost_mesh_bounds(mesh, &low, &high);
    g_assert_cmpfloat_with_epsilon(high.x - low.x, 200, 0.1);
    g_assert_cmpfloat_with_epsilon(high.z - low.z, 150, 0.1);
    g_assert_cmpfloat(ost_mesh_sphere(mesh).centre.z, <, (low.z + high.z) / 2);
    g_assert_cmpfloat(mesh->unit.metres, ==, 0.001);
    g_assert_cmpint(mesh->unit.assumed, ==, cases[i].assumed);
    g_assert_true(ost_svg_is_profile(test_scratch_write("type.svg", cases[i].text)));
  }
}

static void
test_refusals(void)
{
  static const char *const cases[][2] = {
      {"<svg><circle r='4'/><text>Museum</text></svg>", "no profile"},
      {MM_PAGE "<path d='M100 50l20 80h6L106 50z'/></svg>", "no upright centre line"},
      {MM_PAGE AXIS WALL "<path d='M350 40V210'/></svg>", "several upright lines"},
  };
  g_autoptr(GString) deep = g_string_new("<svg>");
  g_autoptr(GString) curly = g_string_new("<svg><path d='M0 0t");
  g_autoptr(GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_null(read_text(cases[i][0], strlen(cases[i][0]), &error));
    g_assert_nonnull(strstr(error->message, cases[i][1]));
    g_assert_false(ost_svg_is_profile(test_scratch_write("other.svg", cases[i][0])));
    g_clear_error(&error);
  }
  for (guint i = 0; i < 100000; i++) {
    g_string_append(deep, "<g>");
    g_string_append(curly, "1 0 ");
  }
  g_string_append(curly, "'/></svg>");
  for (guint i = 0; i < 2; i++) {
    const GString *text = i ? deep : curly;

    g_assert_null(read_text(text->str, text->len, &error));
    g_assert_error(error, OST_ERROR, OST_ERROR_LIMIT);
    g_clear_error(&error);
  }
}

static void
test_truncations(void)
{
  for (gsize size = 0; size < strlen(ILLUSTRATOR); size++) {
    g_autoptr(GError) error = NULL;

    g_assert_null(read_text(ILLUSTRATOR, size, &error));
    g_assert_nonnull(error);
  }
}

static void
add_area(const OstSvgPoint *p, guint n, gboolean closed, gpointer area)
{
  for (guint i = 0; i < n; i++)
    *(double *)area += (p[i].x * p[(i + 1) % n].y - p[i].y * p[(i + 1) % n].x) / 2;
}

/* Curves are checked by the areas that they enclose; clockwise on the page is positive. */
static void
test_curves(void)
{
  static const struct {
    const char *data;
    double area;
  } cases[] = {
      {"M0 0A1 1 0 0 1 2 0z", G_PI / 2},          {"M0 0a.1.1 0 002 0z", -G_PI / 2},
      {"M0 0L1 0A1 1 0 1 0 0 1z", -3 * G_PI / 4}, {"M0 0L1 0A1 1 0 0 1 0 1z", G_PI / 4},
      {"M0 0L0 2A2 1 90 0 1-1 0z", G_PI / 2},     {"M0 0Q1-1 2 0z", 2 / 3.0},
      {"M0 0q1-1 2 0t2 0 2 0z", 2 / 3.0},         {"M0 0C0-1 1-1 1 0z", 0.6},
      {"m0 0c0-1 1-1 1 0s1 1 1 0v2H0z", 4},       {"m1 1 2 0 0 1e0-2 0zm5 5h1v1h-1zL#", 3},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    double area = 0;

    g_test_message("%s", cases[i].data);
    g_assert_true(ost_svg_path(cases[i].data, &(gsize){1000}, add_area, &area));
    g_assert_cmpfloat_with_epsilon(area, cases[i].area, 0.005);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/svg/tracings", test_tracings);
  test_add("/svg/refusals", test_refusals);
  test_add("/svg/truncations", test_truncations);
  test_add("/svg/curves", test_curves);
  return g_test_run();
}
