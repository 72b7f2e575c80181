/* The folder `box` holds one box, 0.1 by 0.2 by 0.3, saved in many ways. */
#include "base/error.h"
#include "formats/formats.h"
#include "mesh/units.h"
#include "support/scratch.h"

#include <sys/stat.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define VRML "#VRML V2.0 utf8\n"

static const OstReadOptions options = {.textures = TRUE, .pixel_size = 1, .depth_step = 0.1};

typedef struct {
  const char *name;
  double stated_metres;
  guint n_textures;
  gboolean coloured;
} Box;

static const Box boxes[] = {
    {"text.ply", 1, 1, TRUE},
    {"big-endian.ply", 0, 2, TRUE},
    {"strips.ply"},
    {"textured.obj", 1, 2, TRUE},
    {"decimal-commas.obj"},
    {"coloured.off", 0, 0, TRUE},
    {"binary.stl"},
    {"two-solids.stl"},
    {"scene.wrl", 1, 1, TRUE},
    {"gzipped.wrl", 1, 1, TRUE},
    {"textured.glb", 1, 1},
    {"draco.glb", 1},
    {"scene.x3d", 1},
    {"decimetres.dae", 0.1},
    {"inches.3mf", 0.0254},
};

static const char *
fixture(const char *folder, const char *name)
{
  return g_test_get_filename(G_TEST_DIST, "formats", folder, name, NULL);
}

static OstMesh *
read_path(const char *path)
{
  g_autoptr(GError) error = NULL;
  OstMesh *mesh = ost_mesh_read(path, &options, NULL, &error);

  g_assert_no_error(error);
  return mesh;
}

static OstMesh *
read_text(const char *name, const char *text)
{
  return read_path(test_scratch_write(name, text));
}

static void
assert_refused(const char *path, const char *cause)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(ost_mesh_read(path, &options, NULL, &error));
  g_assert_true(g_str_has_prefix(error->message, path));
  g_assert_true(g_utf8_validate(error->message, -1, NULL));
  if (!strstr(error->message, cause))
    g_assert_cmpstr(error->message, ==, cause);
}

static void
test_box(gconstpointer data)
{
  const Box *box = data;
  g_autoptr(OstMesh) mesh = read_path(fixture("box", box->name));
  double volume = 0;
  OstVec3 low, high;

  for (guint t = 0; t < mesh->n_triangles; t++)
    volume += ost_dot(ost_mesh_triangle_centre(mesh, t), ost_mesh_triangle_cross(mesh, t)) / 6;
  ost_mesh_bounds(mesh, &low, &high);
  g_assert_cmpuint(mesh->n_triangles, ==, 12);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(mesh), 0.22, 1e-5);
  g_assert_cmpfloat_with_epsilon(volume, 0.006, 1e-6); /* so all its faces look outwards */
  g_assert_cmpfloat(ost_length(low) + ost_distance(high, (OstVec3){0.1, 0.2, 0.3}), <, 1e-5);
  g_assert_cmpfloat_with_epsilon(mesh->unit.assumed ? 0 : mesh->unit.metres, box->stated_metres,
                                 1e-6);
  g_assert_cmpint(mesh->colours != NULL, ==, box->coloured);
  if (mesh->colours)
    g_assert_cmpmem(&mesh->colours[7], 4, ((guint8[]){180, 120, 80, 255}), 4);
  gboolean named = FALSE;
  g_autoptr(OstMesh) bare = ost_mesh_read(fixture("box", box->name),
                                          &(OstReadOptions){.names_textures = &named}, NULL, NULL);

  g_assert_null(bare->textures);
  g_assert_cmpint(named, ==, box->n_textures > 0);
  g_assert_cmpuint(mesh->textures ? mesh->textures->len : 0, ==, box->n_textures);
  if (mesh->textures) {
    g_assert_cmpint(mesh->texturing[0].texture, ==, 0);
    g_assert_cmpint(mesh->texturing[11].texture, ==, box->n_textures - 1);
    g_assert_cmpmem(mesh->texturing[11].uv[2], 8, ((float[]){0.5F, 0.25F}), 8);
  }
}

/* A cut file gives an error or a sound mesh. Where the format tells its own length, a cut is
 * noticed unless it takes only a line end, a name or a checksum. */
static void
test_truncation(void)
{
  static const struct {
    const char *name;
    gsize spare;
  } files[] = {
      {"box/text.ply", 1},
      {"box/big-endian.ply"},
      {"box/strips.ply"},
      {"box/coloured.off", 1},
      {"box/binary.stl"},
      {"box/gzipped.wrl"},
      {"depth.png", 16},
      {"box/textured.obj", G_MAXUINT},
      {"box/scene.wrl", G_MAXUINT},
      {"box/two-solids.stl", G_MAXUINT},
      {"points.xyz", G_MAXUINT},
  };

  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    const char *path = fixture(".", files[i].name);
    g_autofree char *whole = NULL;
    gsize size;

    g_assert_true(g_file_get_contents(path, &whole, &size, NULL));
    for (gsize n = 0; n < size; n++) {
      g_autofree char *cut = memcpy(g_malloc0(n + 1), whole, n);
      g_autoptr(GError) error = NULL;
      OstSource source = {path, cut, n, {.pixel_size = 1, .depth_step = 1}};
      g_autoptr(OstMesh) mesh = ost_format_for_path(path)->read(&source, &error);

      g_assert_true(!mesh == !!error);
      g_assert_true(!mesh || (size - n <= files[i].spare && isfinite(ost_mesh_area(mesh))));
    }
  }
}

/* Each of these takes a process, so only some lengths are tried. */
static void
test_imported_truncation(void)
{
  static const char *const names[] = {"draco.glb", "scene.x3d", "decimetres.dae", "inches.3mf"};

  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *whole = NULL;
    gsize size;

    g_assert_true(g_file_get_contents(fixture("box", names[i]), &whole, &size, NULL));
    for (gsize fifths = 1; fifths < 5; fifths++) {
      g_assert_true(g_file_set_contents(test_scratch(names[i]), whole, size * fifths / 5, NULL));
      assert_refused(test_scratch(names[i]), "");
    }
  }
}

static void
test_refusals(void)
{
  static const char *const cases[][3] = {
      {"empty.obj", "", "is empty"},
      {"page.obj", "<html>404</html>\n", "no points or faces"},
      {"page.ply", "<html>404</html>\n", "not a PLY"},
      {"page.stl", "<html>404</html>\n", "not an STL"},
      {"page.glb", "<html>404</html>\n", "cannot be read"},
      {"page.png", "<html>404</html>\n", "cannot be read"},
      {"notes.txt", "0 0 0", "Its name"},
      {"index.obj", TRIANGLE "f 1 2 4\n", "not in the file"},
      {"zero.obj", TRIANGLE "f 0 1 2\n", "not in the file"},
      {"word.obj", "v 0 0 0\r\n\r\nv 1 x 0\r\n", "Line 3 cannot be read: “v 1 x 0”"},
      {"cut.obj", TRIANGLE "f 1 2", "cut short"},
      {"nan.xyz", "nan 0 0\n", "not finite"},
      {"short.xyz", "0 0 0\n1 1\n2 2 2\n", "Line 2"},
      {"cut.stl", "solid\nvertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop\n", "cut short"},
      {"huge.off", "OFF 4000000000 1 0\n", "over the limit"},
      {"large.off", "OFF 100000000 1 0\n0 0 0\n", "cut short"},
      {"endless.ply", "ply\nformat ascii 1.0\nelement a 999999999999999\nend_header\n",
       "no points"},
      {"bytes.svg", "<svg xmln\x85\x82\"a\"/>", ""},
      {"old.wrl", "#VRML V1.0 ascii\n", "VRML 1"},
      {"cycle.wrl", VRML "DEF A Group { children USE A }\n", "Line 2"},
      {"inline.wrl", VRML "Inline { url \"a.wrl\" }\n", "another file"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_refused(test_scratch_write(cases[i][0], cases[i][1]), cases[i][2]);
  assert_refused(test_scratch("vanished.ply"), "No such file");
  assert_refused(test_scratch("vanished.glb"), "No such file");
  assert_refused(fixture("box", "clay.png"), "16-bit");
  g_assert_cmpint(mkfifo(test_scratch("pipe.obj"), 0600), ==, 0);
  assert_refused(test_scratch("pipe.obj"), "not an ordinary file");
}

static void
test_limits(void)
{
  g_autoptr(GString) deep = g_string_new(VRML);
  g_autoptr(GString) doubling = g_string_new(VRML "DEF A Group { }");
  g_autoptr(GString) wide = g_string_new(TRIANGLE "f");

  for (int i = 0; i < 5000; i++) {
    g_string_append(deep, "Group { children ");
    g_string_append(doubling, "DEF A Group { children [ USE A USE A ] }");
    g_string_append(wide, " 1");
  }
  assert_refused(test_scratch_write("deep.wrl", deep->str), "over the limit");
  assert_refused(test_scratch_write("doubling.wrl", doubling->str), "over the limit");
  assert_refused(test_scratch_write("wide.obj", wide->str), "over the limit");
}

static void
shrink(const char *stage, guint done, guint total, gpointer path)
{
  g_assert_cmpint(truncate(path, 1), ==, 0);
}

/* A file this large is read in steps, and its start is given back while it is parsed. */
static void
test_large_file(void)
{
  const guint n_lines = 180000;
  g_autoptr(GString) text = g_string_new(TRIANGLE);
  g_autoptr(GError) error = NULL;

  for (guint i = 3; i < n_lines; i++)
    g_string_append_printf(text, "f 1 2 3 #%100s\r\n", "");
  const char *path = test_scratch_write("large.obj", g_string_append(text, "f 1 2 x\n")->str);

  assert_refused(path, "Line 180001 ");
  g_assert_null(ost_mesh_read(path, NULL, &(OstProgress){NULL, shrink, (gpointer)path}, &error));
  g_assert_nonnull(strstr(error->message, "changed while"));
}

static void
test_cancel(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();

  g_cancellable_cancel(cancellable);
  for (guint i = 0; i < 2; i++) {
    g_autoptr(GError) error = NULL;

    g_assert_null(ost_mesh_read(fixture("box", i ? "draco.glb" : "text.ply"), NULL,
                                &(OstProgress){cancellable}, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  }
}

static void
test_map_coordinates(void)
{
  g_autoptr(OstMesh) mesh =
      read_text("map.obj", "v 0 0 0\nv 512345.001 4512345.001 120\nv 512345.003 4512345.001 120\n"
                           "v 512345.001 4512345.004 120\nv 512345 4512345 120\nf 2 3 4\n");

  g_assert_cmpfloat_with_epsilon(ost_mesh_area(mesh), 3e-6, 1e-10);
  g_assert_cmpfloat_with_epsilon(mesh->origin[1] + mesh->positions[3].y, 4512345.004, 1e-8);
}

static void
test_concave_face(void)
{
  g_autoptr(OstMesh) mesh = read_text("u.obj", "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\n"
                                               "v 1 1 0\nv 1 3 0\nv 0 3 0\nf 1 2 3 4 5 6 7 8\n");

  g_assert_cmpuint(mesh->n_triangles, ==, 6);
  g_assert_cmpfloat(ost_mesh_area(mesh), ==, 7);
}

static void
test_bad_points(void)
{
  g_autoptr(OstMesh) mesh =
      read_text("a.obj", TRIANGLE "v nan 0 0\nv -1.#IND00 0 0\nv 0 1e999 0\n"
                                  "v 0 0 3.4e38\nf 1 2 3\nf 1 2 4\nf 5 6 7\n");

  g_assert_cmpuint(mesh->n_vertices, ==, 3);
  g_assert_cmpfloat(ost_mesh_area(mesh), ==, 0.5);
}

static void
test_missing_texture(void)
{
  test_scratch_write("a.obj", "mtllib a.mtl\n" TRIANGLE "vt 0 0\nusemtl clay\nf 1/1 2/1 3/1\n");
  test_scratch_write("a.mtl", "newmtl clay\nmap_Kd gone.jpg\nnewmtl black gloss\nmap_Kd a.obj\n");
  g_autoptr(OstMesh) mesh = read_path(test_scratch("a.obj"));

  g_assert_cmpuint(mesh->n_triangles, ==, 1);
  g_assert_null(mesh->texturing);
}

static void
test_point_lists(void)
{
  static const char *const spellings[] = {
      "0 0 0\n1.5 2 3",
      "0,0,0\r\n1.5,2,3\r\n",
      "x, y, z\n0, 0, 0\n\n1.5, 2, 3\n,,\n",
      "0\t0\t0\n1,5\t2\t3\n",
      "2\n0 0 0 9\n# end\n15e-1 +2 3. 9\n",
      "Id;Z (m);Y (m);X (m)\n1;0;0;0\n2;3;2;1,5\n",
      "Saved as x y z\n\"0\",\"0\",\"0\"\n\"1.5\",\"2\",\"3\"\n",
  };
  g_autoptr(OstMesh) rich = read_path(fixture(".", "points.xyz"));

  for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
    g_autoptr(OstMesh) mesh = read_text("a.xyz", spellings[i]);

    g_assert_cmpuint(mesh->n_vertices, ==, 2);
    g_assert_cmpfloat(ost_distance(mesh->positions[1], (OstVec3){1.5, 2, 3}), ==, 0);
  }
  g_assert_cmpuint(rich->colours[7].g, ==, 120);
  g_assert_cmpfloat_with_epsilon(rich->normals[7].z, 0.8, 1e-6);
}

/* Its columns are empty, three on a slope of 45 degrees, and one far behind. It claims a gamma. */
static void
test_depth_image(void)
{
  g_autoptr(OstMesh) mesh = read_path(fixture(".", "depth.png"));
  g_autoptr(GError) error = NULL;

  g_assert_cmpuint(mesh->n_vertices, ==, 12);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(mesh), 4 * G_SQRT2, 1e-4);
  g_assert_cmpfloat_with_epsilon(mesh->origin[2] + mesh->positions[0].z, -100, 1e-4);
  g_assert_cmpfloat(ost_mesh_triangle_cross(mesh, 0).z, >, 0);
  g_assert_null(ost_mesh_read(fixture(".", "depth.png"), NULL, NULL, &error));
  g_assert_error(error, OST_ERROR, OST_ERROR_USAGE);
}

static void
test_implausible_unit(void)
{
  g_autoptr(OstMesh) mesh = read_text(
      "a.wrl", VRML "Shape { geometry PointSet { coord Coordinate { point [0 0 0 0 0 240] } } }");

  g_assert_true(mesh->unit.assumed);
  g_assert_cmpstr(ost_unit_symbol(mesh->unit), ==, "mm");
}

static void
test_names(void)
{
  g_assert_true(ost_file_is_model("Jars/Κρατήρας <1>.PLY"));
  g_assert_false(ost_file_is_model("Jars/._a.ply"));
  g_assert_false(ost_file_is_model("a.ply/notes"));
  g_assert_false(ost_file_is_model(fixture(".", "depth.png")));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(boxes); i++) {
    g_autofree char *name = g_strconcat("/formats/box/", boxes[i].name, NULL);

    test_add_data(name, &boxes[i], test_box);
  }
  test_add("/formats/truncation", test_truncation);
  test_add("/formats/imported-truncation", test_imported_truncation);
  test_add("/formats/refusals", test_refusals);
  test_add("/formats/limits", test_limits);
  test_add("/formats/large-file", test_large_file);
  test_add("/formats/cancel", test_cancel);
  test_add("/formats/map-coordinates", test_map_coordinates);
  test_add("/formats/concave-face", test_concave_face);
  test_add("/formats/bad-points", test_bad_points);
  test_add("/formats/missing-texture", test_missing_texture);
  test_add("/formats/point-lists", test_point_lists);
  test_add("/formats/depth-image", test_depth_image);
  test_add("/formats/implausible-unit", test_implausible_unit);
  test_add("/formats/names", test_names);
  return g_test_run();
}
