/* The draw and report commands, and drawings as members of a collection. */
#include "support/command.h"
#include "support/scratch.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

static char *
contents(const char *name)
{
  char *text = NULL;

  g_assert_true(g_file_get_contents(test_scratch(name), &text, NULL, NULL));
  return text;
}

static void
test_round_trip(void)
{
  static const char *const quantities[] = {"$.rim_diameter", "$.max_diameter", "$.height",
                                           "$.capacity"};
  static const char *const lines[] = {
      "draw pot.ply -o a.svg --format json --scale 1:3",
      "draw pot.ply -o a.svg --format json --section right --shaded --unit cm"};
  double before[G_N_ELEMENTS(quantities)];

  test_scratch_vessel("pot.ply", 0);
  for (guint l = 0; l < G_N_ELEMENTS(lines); l++) {
    test_run(0, lines[l]);
    g_assert_cmpfloat(test_look_up_number("$.axis[2]"), >, 0.999);
    for (guint i = 0; i < G_N_ELEMENTS(quantities); i++)
      before[i] = test_look_up_number(quantities[i]);
    test_run(0, "draw a.svg --format json");
    for (guint i = 0; i < G_N_ELEMENTS(quantities); i++)
      g_assert_cmpfloat_with_epsilon(test_look_up_number(quantities[i]) / before[i], 1, 0.025);
    g_assert_cmpstr(test_look_up("$.unit"), ==, l ? "\"cm\"" : "\"mm\"");
  }
}

static void
test_true_scale(void)
{
  test_scratch_write(
      "a <b> & c.svg",
      "<svg width='400mm' viewBox='0 0 400 300'><path d='M200 200H140L100 50'/></svg>");
  test_run(0, "draw 'a <b> & c.svg' -o out.svg --scale 2");
  test_assert_has(test_out, "assumed");
  g_autofree char *svg = contents("out.svg");

  test_assert_has(svg, "a &lt;b&gt; &amp; c");
  test_assert_has(svg, "1:2 (assumed)");
  /* 200 mm at 1:1, and 8 mm of margin on each side. */
  test_run(0, "draw out.svg -o out.png --scale 1 --format json");
  g_assert_cmpstr(test_look_up("$.unit_assumed"), ==, "true");
  g_assert_cmpstr(test_look_up("$.wall_thickness"), ==, "null");
  g_autoptr(GMappedFile) file = g_mapped_file_new(test_scratch("out.png"), FALSE, NULL);
  g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("png", NULL);

  g_assert_true(gdk_pixbuf_loader_write_bytes(loader, bytes, NULL) &&
                gdk_pixbuf_loader_close(loader, NULL));
  GdkPixbuf *png = gdk_pixbuf_loader_get_pixbuf(loader);

  g_assert_cmpstr(gdk_pixbuf_get_option(png, "x-dpi"), ==, "300");
  g_assert_cmpfloat_with_epsilon(gdk_pixbuf_get_width(png) * 25.4 / 300, 216, 0.3);
}

static void
test_corrected_stance(void)
{
  static const struct {
    const char *line, *part;
    double expected;
  } steps[] = {
      {"correct pot.ply --flip", "$.axis[2]", -1},
      {"correct pot.ply --rim 500,9,0,500,0,9,500,-9,0", "$.axis[0]", 1},
      {"correct pot.ply --flip", "$.axis[0]", -1},
      {"correct pot.ply --rim ''", "$.axis[2]", 1},
  };

  test_scratch_vessel("pot.ply", 0);
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    test_run(0, steps[i].line);
    test_run(0, "draw pot.ply --format json");
    g_assert_cmpfloat_with_epsilon(test_look_up_number(steps[i].part), steps[i].expected, 0.01);
  }
  test_scratch_write("sheet.obj", "v 0 0 0\nv 100 0 0\nv 100 50 0\nf 1 2 3\n");
  test_run(1, "correct sheet.obj --flip");
  test_run(1, "correct . --flip");
}

static void
test_mistakes(void)
{
  test_scratch_vessel("pot.ply", 0);
  test_scratch_write("flat.obj", "v 0 0 0\nv 90 0 0\nv 0 50 0\nf 1 2 3\n");
  test_run(2, "draw pot.ply");
  test_run(2, "draw pot.ply -o pot.ply");
  test_run(2, "draw pot.ply -o a.svg --scale 0");
  test_run(2, "draw pot.ply -o a.svg --section top");
  test_run(2, "draw pot.ply -o a.svg --rim 0,0,0,1,1,1,2,2,2");
  test_run(1, "draw missing.ply -o a.svg");
  test_run(1, "draw flat.obj -o a.svg --rollout relief");
  g_assert_false(g_file_test(test_scratch("a.svg"), G_FILE_TEST_EXISTS));
  test_run(0, "draw flat.obj -o a.svg --format json");
  g_assert_cmpstr(test_look_up("$.axis"), ==, "null");
  test_run(1, "info a.svg");
  test_run(0, "draw pot.ply -o a.svg");
  test_run(1, "draw a.svg -o a.svg");
  test_run(1, "draw a.svg -o b.pdf --rollout colour");
  test_run(0, "draw pot.ply -o b.pdf --rollout colour");
}

static void
test_typology_and_report(void)
{
  test_scratch_vessel("scan.ply", 0);
  test_scratch_vessel("types/b.ply", 4);
  test_scratch_vessel("types/c.ply", 11);
  test_scratch_write("types/logo.svg", "<svg><circle r='4'/></svg>");
  test_scratch_write("tray/list.txt", "");
  test_run(0, "draw scan.ply -o types/a.svg");
  test_run(1, "report types tray -o report.pdf");
  test_run(0, "slice scan.ply --keep 0.3 --normal 0,1,1 -o tray/sherd.ply");
  test_run(0, "search types tray --top 1 --format csv");
  test_assert_has(test_out, "types/a.svg");
  g_assert_cmpstr(test_err, ==, "");

  test_run(0, "draw tray/sherd.ply --complete types -o completed.svg");
  g_autofree char *svg = contents("completed.svg");

  test_assert_has(svg, "stroke-dasharray");
  test_run(0, "identify types tray/sherd.ply --like a.svg --note 'Burnt <b>inside'");
  test_run(0, "report types tray -o report.pdf");
  g_autoptr(GMappedFile) pdf = g_mapped_file_new(test_scratch("report.pdf"), FALSE, NULL);

  g_assert_nonnull(memmem(g_mapped_file_get_contents(pdf), g_mapped_file_get_length(pdf),
                          "/Count 2", strlen("/Count 2")));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/draw/round-trip", test_round_trip);
  test_add("/draw/true-scale", test_true_scale);
  test_add("/draw/mistakes", test_mistakes);
  test_add("/draw/typology-and-report", test_typology_and_report);
  test_add("/draw/corrected-stance", test_corrected_stance);
  return g_test_run();
}
