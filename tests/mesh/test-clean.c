#include "base/parallel.h"
#include "base/random.h"
#include "mesh/clean.h"
#include "mesh/simplify.h"
#include "mesh/units.h"
#include "support/solids.h"

static void
add_triangle(OstMesh *mesh, OstVec3 a, OstVec3 b, OstVec3 c)
{
  guint n = mesh->n_vertices;

  mesh->positions = g_renew(OstVec3, mesh->positions, mesh->n_vertices += 3);
  mesh->triangles = g_renew(OstTriangle, mesh->triangles, ++mesh->n_triangles);
  memcpy(mesh->positions + n, (OstVec3[]){a, b, c}, 3 * sizeof a);
  mesh->triangles[mesh->n_triangles - 1] = (OstTriangle){{n, n + 1, n + 2}};
}

static void
add_speck(OstMesh *mesh, OstVec3 at)
{
  add_triangle(mesh, at, ost_add(at, (OstVec3){0.5F, 0, 0}), ost_add(at, (OstVec3){0, 0.5F, 0}));
}

static OstMesh *
clean_sphere(guint sides)
{
  g_autoptr(OstMesh) sphere = test_sphere(100, sides);

  return ost_mesh_clean(sphere);
}

static void
assert_same(const OstMesh *a, const OstMesh *b)
{
  g_assert_cmpmem(a->positions, a->n_vertices * sizeof(OstVec3), b->positions,
                  b->n_vertices * sizeof(OstVec3));
  g_assert_cmpmem(a->triangles, a->n_triangles * sizeof(OstTriangle), b->triangles,
                  b->n_triangles * sizeof(OstTriangle));
}

static void
test_faults_change_nothing(void)
{
  g_autoptr(OstMesh) sound = clean_sphere(32);
  g_autoptr(OstMesh) faulty = ost_mesh_copy(sound);
  const OstVec3 *p = sound->positions;
  OstRandom random = {3};

  for (guint i = 0; i < 30; i++) {
    const guint32 *v = sound->triangles[ost_random_below(&random, sound->n_triangles)].v;

    add_triangle(faulty, p[v[1]], p[v[0]], p[v[2]]);
    add_triangle(faulty, p[v[0]], p[v[0]], p[v[1]]);
    add_speck(faulty, ost_scale(ost_random_direction(&random), (float[]){40, 150, 9000}[i % 3]));
  }
  faulty->unit = ost_unit_guess(faulty);
  g_autoptr(OstMesh) working = ost_mesh_working(faulty);

  assert_same(working, sound);
  g_assert_cmpstr(ost_unit_symbol(working->unit), ==, "mm");
}

static void
test_loose_patches_stay(void)
{
  g_autoptr(OstMesh) sphere = clean_sphere(32);
  g_autoptr(OstMesh) soup = ost_mesh_new(0, 0);

  for (guint t = 0; t < sphere->n_triangles; t++) {
    OstVec3 p[3];

    for (int k = 0; k < 3; k++)
      p[k] = ost_lerp(sphere->positions[sphere->triangles[t].v[k]],
                      ost_mesh_triangle_centre(sphere, t), 0.05F);
    add_triangle(soup, p[0], p[1], p[2]);
  }
  add_speck(soup, (OstVec3){0, 0, 101}); /* a knob */
  soup->n_caps = 1;
  g_autoptr(OstMesh) clean = ost_mesh_clean(soup);

  assert_same(clean, soup);
  g_assert_cmpuint(clean->n_caps, ==, 1);
}

static void
test_cloud(void)
{
  g_autoptr(OstMesh) cloud = clean_sphere(64);
  guint n = cloud->n_vertices;

  add_speck(cloud, (OstVec3){200, 0, 0});
  cloud->n_triangles = 0;
  g_autoptr(OstMesh) clean = ost_mesh_clean(cloud);
  g_autoptr(OstMesh) light = ost_mesh_simplify(clean, 500);

  g_assert_cmpuint(clean->n_vertices, ==, n);
  g_assert_true(light->n_vertices > 250 && light->n_vertices <= 500);
}

/* Large enough to go by blocks. Its top is a cap, and its two halves have a texture each. */
static void
test_simplify(void)
{
  g_autoptr(OstMesh) mesh = clean_sphere(300);

  mesh->texturing = g_new(OstTexturing, mesh->n_triangles);
  for (guint t = 0; t < mesh->n_triangles; t++) {
    OstVec3 centre = ost_mesh_triangle_centre(mesh, t);

    mesh->n_caps += centre.z > 50;
    mesh->texturing[t].texture = centre.x > 0;
    for (int k = 0; k < 3; k++)
      memcpy(mesh->texturing[t].uv[k], &mesh->positions[mesh->triangles[t].v[k]], sizeof(float[2]));
  }
  g_assert_cmpuint(mesh->n_triangles, >, 1 << 16);
  ost_parallel_set_threads(1);
  g_autoptr(OstMesh) alone = ost_mesh_simplify(mesh, 2000);

  ost_parallel_set_threads(3);
  g_autoptr(OstMesh) light = ost_mesh_simplify(mesh, 2000);

  assert_same(light, alone);
  g_assert_true(light->n_triangles > 1800 && light->n_triangles <= 2000);
  g_assert_cmpuint(light->n_triangles, ==, 2 * light->n_vertices - 4); /* still closed */
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(light) / ost_mesh_area(mesh), 1, 0.01);
  for (guint t = 0; t < light->n_triangles; t++) {
    OstVec3 centre = ost_mesh_triangle_centre(light, t);

    if (fabsf(centre.z - 50) > 15)
      g_assert_cmpint(t >= light->n_triangles - light->n_caps, ==, centre.z > 50);
    if (fabsf(centre.x) > 20) {
      g_assert_cmpint(light->texturing[t].texture, ==, centre.x > 0);
      g_assert_cmpfloat(light->texturing[t].uv[2][0], ==,
                        light->positions[light->triangles[t].v[2]].x);
    }
  }
}

static void
test_simplify_with_flipped_faces(void)
{
  g_autoptr(OstMesh) mesh = clean_sphere(100);

  for (guint t = 0; t < mesh->n_triangles / 2; t += 20) {
    const guint32 *v = mesh->triangles[t].v;

    mesh->triangles[t] = (OstTriangle){{v[1], v[0], v[2]}};
  }
  g_autoptr(OstMesh) light = ost_mesh_simplify(mesh, 1000);

  g_assert_cmpuint(light->n_triangles, <=, 1200);
  for (guint t = 0; t < light->n_triangles; t++)
    g_assert_cmpfloat(ost_length(ost_mesh_triangle_centre(light, t)), >, 95);
}

static void
test_unit_guess(void)
{
  static const struct {
    float size;
    const char *symbol;
  } cases[] = {{0.001F}, {0.04F, "m"}, {1.5F, "m"}, {12, "cm"}, {40, "mm"}, {900, "mm"}, {1e5F}};

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(OstMesh) mesh = test_sphere(cases[i].size / 2, 8);
    OstUnit unit = ost_unit_guess(mesh);

    g_assert_cmpstr(ost_unit_symbol(unit), ==, cases[i].symbol);
    g_assert_cmpint(unit.assumed, ==, cases[i].symbol != NULL);
  }
}

static void
test_unit_text(void)
{
  static const struct {
    OstUnit unit;
    double length;
    const char *text;
  } cases[] = {{{1}, 0.24163, "242 mm"},
               {{0.001}, 0.3141, "0.31 mm"},
               {{0.01, TRUE}, 1.236, "12.4 mm (assumed)"},
               {{}, 0.12345, "0.123 units"}};
  OstUnit unit;

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text = ost_unit_format_length(cases[i].unit, cases[i].length);

    g_assert_cmpstr(text, ==, cases[i].text);
  }
  g_assert_true(ost_unit_parse("Millimeters", &unit, NULL) && unit.metres == 0.001);
  g_assert_false(ost_unit_parse("miles", &unit, NULL));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/clean/faults-change-nothing", test_faults_change_nothing);
  g_test_add_func("/clean/loose-patches-stay", test_loose_patches_stay);
  g_test_add_func("/clean/cloud", test_cloud);
  g_test_add_func("/clean/simplify", test_simplify);
  g_test_add_func("/clean/simplify-with-flipped-faces", test_simplify_with_flipped_faces);
  g_test_add_func("/units/guess", test_unit_guess);
  g_test_add_func("/units/text", test_unit_text);
  return g_test_run();
}
