/* The command line as scripts use it: its output, its messages and its exit status. */
#include "formats/formats.h"
#include "support/command.h"
#include "support/scratch.h"

#define N_VESSELS 6

static void
write_collection(void)
{
  for (guint i = 0; i < N_VESSELS; i++) {
    g_autofree char *name = g_strdup_printf("pots/%s/%u.ply", i % 2 ? "Jar" : "Αμφορέας, tall", i);

    test_scratch_vessel(name, i);
  }
  test_scratch_write("tray/notes.txt", "");
  test_run(0, "slice pots/Jar/1.ply --keep 0.4 --normal 1,0,0.2 -o tray/a.ply");
}

static void
test_usage(void)
{
  const char *const wrong[] = {
      "",
      "dig",
      "info",
      "info a b",
      "info a --format csv",
      "info a --colour",
      "index a --threads -1",
      "index a --method guess",
      "index a --set nothing=1",
      "index a --method panorama --set words=0",
      "index a --unit cubit",
      "search a",
      "search a b --top 0",
      "search a b --method fit,panorama",
      "slice a -o b.ply",
      "slice a --keep 0,5 -o b.ply",
      "slice a --keep 25 -o b.ply",
      "slice a --keep 0.5",
      "slice a --keep 0.5 -o b.obj",
      "slice a --keep 0.5 --normal 0,0,0 -o b.ply",
      "records burn",
      "identify a b --accept --unknown",
  };

  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    test_run(2, wrong[i]);
    g_assert_cmpstr(test_out, ==, "");
    g_assert_cmpstr(test_err, !=, "");
  }
  test_run(2, "cache --limit 0,5");
  test_assert_has(test_err, "decimal point");
  test_run(1, "records export backup.ostrakon --project mistyped.ostrakon");
  test_run(0, "help search");
  test_assert_has(test_out, "default 80)");
  test_run(1, "--threads 1 info absent.ply");
  test_assert_has(test_err, "absent.ply");
  test_run(1, "index absent");
  test_assert_has(test_err, "absent");
}

static void
test_info_and_slice(void)
{
  test_scratch_write("sheet.obj", "v 0 0 0\nv 100 0 0\nv 100 50 0\nv 0 50 0\nf 1 2 3 4\n");
  test_run(0, "info sheet.obj --format json");
  g_assert_cmpstr(test_look_up("$.vertices"), ==, "4");
  g_assert_cmpstr(test_look_up("$.triangles"), ==, "2");
  g_assert_cmpfloat(test_look_up_number("$.area"), ==, 5000);
  test_run(0, "slice sheet.obj --keep 0.25 --normal -1,0,0 --no-cap -o piece.ply");
  test_run(0, "correct piece.ply --unit cm");
  test_run(0, "info piece.ply --format json");
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$.area"), 1250, 1);
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$.high[0]"), 25, 0.1);
  g_assert_cmpstr(test_look_up("$.unit"), ==, "\"cm\"");
  test_run(1, "slice piece.ply --keep 0.5 -o piece.ply");
}

static void
test_search(void)
{
  write_collection();
  test_scratch_write("pots/Jar/bad.ply", "ply\n");
  test_scratch_copy("tray/a.ply", "=b.ply");
  test_run(0, "index pots --format json");
  g_assert_cmpfloat(test_look_up_number("$.vessels"), ==, N_VESSELS);
  test_assert_has(test_err, "bad.ply");
  test_run(1, "search pots tray absent.ply =b.ply --top all --format csv --threads 1");
  test_assert_has(test_err, "absent.ply");
  g_autofree char *serial = g_strdup(test_out);
  g_auto(GStrv) lines = g_strsplit(test_out, "\n", -1);

  g_assert_cmpuint(g_strv_length(lines), ==, 2 + 2 * N_VESSELS);
  g_assert_true(g_str_has_prefix(lines[0], "query,rank,model,distance"));
  g_assert_true(g_str_has_prefix(lines[1], "tray/a.ply,1,pots/Jar/1.ply,"));
  g_assert_true(g_str_has_prefix(lines[1 + N_VESSELS], "./=b.ply,1,pots/Jar/1.ply,"));
  test_assert_has(test_out, ",\"pots/Αμφορέας, tall/0.ply\",");
  test_run(0, "cache --clear --format json");
  g_assert_cmpstr(test_look_up("$.bytes"), ==, "0");
  test_run(0, "search pots tray =b.ply --top all --format csv --threads 3");
  g_assert_cmpstr(test_out, ==, serial);
  test_run(0, "search pots tray --where 'class=αμφορέας, tall' --method panorama");
  g_assert_null(strstr(test_out, "Jar"));
  test_assert_has(test_out, "tall/4.ply");
  test_run(0, "search pots pots/Jar/1.ply --leave-out");
  g_assert_null(strstr(strchr(test_out, '\n'), "1.ply"));
  test_run(2, "search pots tray --where period=Late");
  test_run(2, "search pots tray --same-size --method panorama");
  test_scratch_write("empty/notes.txt", "");
  test_run(1, "search empty tray");
  test_run(1, "search pots empty");
}

/* The piece, in centimetres and at map coordinates, must be led back to where it was cut from. */
static void
test_pose(void)
{
  const double far[] = {500000, 4000000, 100};

  write_collection();
  g_autoptr(OstMesh) piece = ost_mesh_read(test_scratch("tray/a.ply"), NULL, NULL, NULL);
  g_autoptr(GString) obj = g_string_new(NULL);
  double was[3] = {}, is[3] = {};

  for (guint i = 0; i < piece->n_vertices; i++) {
    const double p[] = {piece->positions[i].x, piece->positions[i].y, piece->positions[i].z};

    for (guint k = 0; k < 3; k++) {
      was[k] = piece->origin[k] + p[k];
      is[(k + 1) % 3] = far[k] + was[k] / 10;
    }
    g_string_append_printf(obj, "v %.6f %.6f %.6f\n", is[0], is[1], is[2]);
  }
  for (guint i = 0; i < piece->n_triangles - piece->n_caps; i++) {
    const guint32 *v = piece->triangles[i].v;

    g_string_append_printf(obj, "f %u %u %u\n", v[0] + 1, v[1] + 1, v[2] + 1);
  }
  test_scratch_write("moved.obj", obj->str);
  test_run(0, "search pots moved.obj --top 1 --same-size --query-unit cm --format json");
  g_assert_cmpstr(test_look_up("$[0].matches[0].model"), ==, "\"pots/Jar/1.ply\"");
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$[0].matches[0].size_ratio"), 1, 0.02);
  g_assert_cmpfloat(test_look_up_number("$[0].matches[0].share"), >, 0.9);
  g_assert_cmpfloat(test_look_up_number("$[0].matches[0].residual"), <, 2);
  for (guint row = 0; row < 3; row++) {
    g_autofree char *shift = g_strdup_printf("$[0].matches[0].pose.translation[%u]", row);
    double sum = test_look_up_number(shift);

    for (guint k = 0; k < 3; k++) {
      g_autofree char *turn = g_strdup_printf("$[0].matches[0].pose.rotation[%u][%u]", row, k);

      sum += test_look_up_number("$[0].matches[0].scale") * test_look_up_number(turn) * is[k];
    }
    /* A vessel with two handles fits either way round. */
    g_assert_cmpfloat_with_epsilon(fabs(sum), fabs(was[row]), 5);
  }

  test_run(0, "seat pots moved.obj -o seated.ply");
  test_run(0, "info tray/a.ply --format json");
  double top = test_look_up_number("$.high[2]");

  test_run(0, "info seated.ply --format json");
  g_assert_cmpfloat_with_epsilon(test_look_up_number("$.high[2]"), top, 3);
  g_assert_cmpstr(test_look_up("$.unit"), ==, "\"mm\"");
}

static void
test_tray(void)
{
  g_autofree char *table = NULL;

  write_collection();
  test_scratch_copy("tray/a.ply", "tray/b.ply");
  test_run(0, "identify pots tray/a.ply --from Jar/1.ply --note '=1+1, \"Ω\"'");
  test_run(0, "identify pots tray/b.ply --unknown");
  test_run(1, "identify pots tray/b.ply --like tray/a.ply");
  test_run(0, "records export backup.ostrakon");
  test_run(0, "records undo");
  test_run(0, "tray pots tray --format json");
  g_assert_cmpstr(test_look_up("$[0].decision"), ==, "\"vessel\"");
  g_assert_cmpstr(test_look_up("$[0].vessel_class"), ==, "\"Jar\"");
  g_assert_cmpstr(test_look_up("$[1].decision"), ==, "null");
  g_assert_cmpstr(test_look_up("$[1].first_match"), ==, "\"1\"");
  g_assert_cmpfloat(test_look_up_number("$[1].wall_thickness"), >, 0);
  test_run(0, "tray pots tray --project backup.ostrakon");
  test_assert_has(test_out, "Unknown");

  test_scratch_write("tray/c.ply", "ply\n");
  test_run(1, "tray pots tray -o table.csv");
  g_assert_true(g_file_get_contents(test_scratch("table.csv"), &table, NULL, NULL));
  g_assert_true(g_str_has_prefix(table, "\xEF\xBB\xBFsherd,file,"));
  test_assert_has(table, ",\"'=1+1, \"\"Ω\"\"\",");
  test_assert_has(table, "\r\n\"\",tray/c.ply,");
  test_scratch_write("scan.ply", "ply\n");
  test_run(1, "seat pots tray/a.ply -o scan.ply");
  test_run(1, "seat pots tray/a.ply -o pots/Jar/1.ply");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/cli/usage", test_usage);
  test_add("/cli/info-and-slice", test_info_and_slice);
  test_add("/cli/search", test_search);
  test_add("/cli/pose", test_pose);
  test_add("/cli/tray", test_tray);
  return g_test_run();
}
