#include "formats/export.h"
#include "formats/formats.h"
#include "support/scratch.h"
#include "support/solids.h"

#include <signal.h>
#include <sys/resource.h>

static void
assert_holds(const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, expected);
}

static OstMesh *
round_trip(const OstMesh *mesh)
{
  g_assert_true(ost_mesh_write_ply(mesh, test_scratch("a.ply"), NULL, NULL));
  return ost_mesh_read(test_scratch("a.ply"), NULL, NULL, NULL);
}

static void
test_mesh(void)
{
  g_autoptr(OstMesh) mesh = test_sphere(0.1F, 12);

  mesh->n_caps = 5;
  mesh->unit = (OstUnit){0.0254, FALSE};
  mesh->origin[1] = 4512345.25;
  mesh->colours = g_new(OstColour, mesh->n_vertices);
  for (guint i = 0; i < mesh->n_vertices; i++)
    mesh->colours[i] = (OstColour){i, 1, 0, 255};
  g_autoptr(OstMesh) back = round_trip(mesh);

  g_assert_cmpuint(back->n_caps, ==, 5);
  g_assert_true(back->unit.metres == 0.0254 && !back->unit.assumed);
  g_assert_cmpmem(back->triangles, back->n_triangles * sizeof(OstTriangle), mesh->triangles,
                  mesh->n_triangles * sizeof(OstTriangle));
  g_assert_cmpmem(back->colours, back->n_vertices * sizeof(OstColour), mesh->colours,
                  mesh->n_vertices * sizeof(OstColour));
  for (guint i = 0; i < mesh->n_vertices; i++)
    g_assert_cmpfloat_with_epsilon(back->origin[1] + back->positions[i].y,
                                   mesh->origin[1] + mesh->positions[i].y, 1e-7);
}

/* Its size alone would suggest centimetres. */
static void
test_cloud_with_assumed_unit(void)
{
  g_autoptr(OstMesh) mesh = test_sphere(5, 12);

  mesh->n_triangles = 0;
  mesh->unit = (OstUnit){0.001, TRUE};
  mesh->normals = g_memdup2(mesh->positions, mesh->n_vertices * sizeof(OstVec3));
  g_autoptr(OstMesh) back = round_trip(mesh);

  g_assert_true(back->unit.metres == 0.001 && back->unit.assumed);
  g_assert_cmpfloat(ost_distance(ost_scale(back->normals[20], 5), mesh->positions[20]), <, 1e-5);
}

static void
test_scans_are_safe(void)
{
  g_autoptr(OstMesh) mesh = test_sphere(1, 6);
  const char *scan = test_scratch_write("scan.ply", "ply\n"), *own = test_scratch("own.ply");

  g_assert_false(ost_mesh_write_ply(mesh, scan, NULL, NULL));
  assert_holds(scan, "ply\n");
  g_assert_true(ost_mesh_write_ply(mesh, own, scan, NULL));
  g_assert_true(ost_mesh_write_ply(mesh, own, scan, NULL));
  g_assert_false(ost_mesh_write_ply(mesh, own, test_scratch("./own.ply"), NULL));
}

static void
test_tracings_are_safe(void)
{
  g_autofree char *tracing = NULL;

  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "fuzz/seeds/named.svg", NULL),
                                    &tracing, NULL, NULL));
  g_assert_false(ost_export(test_scratch_write("type.svg", tracing), NULL, "new", 3, NULL));
  g_assert_true(ost_export(test_scratch_write("plot.svg", "<svg/>"), NULL, "new", 3, NULL));
}

static void
test_full_disk(void)
{
  const char *path = test_scratch_write("out/table.csv", "old");
  struct rlimit usual;

  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  getrlimit(RLIMIT_FSIZE, &usual);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
  gboolean written = ost_export(path, NULL, "much too long", 13, NULL);

  setrlimit(RLIMIT_FSIZE, &usual);
  g_assert_false(written);
  assert_holds(path, "old");
  g_autoptr(GDir) dir = g_dir_open(test_scratch("out"), 0, NULL);

  g_assert_cmpstr(g_dir_read_name(dir), ==, "table.csv");
  g_assert_null(g_dir_read_name(dir));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/export/mesh", test_mesh);
  test_add("/export/cloud-with-assumed-unit", test_cloud_with_assumed_unit);
  test_add("/export/scans-are-safe", test_scans_are_safe);
  test_add("/export/tracings-are-safe", test_tracings_are_safe);
  test_add("/export/full-disk", test_full_disk);
  return g_test_run();
}
