#include "mesh/remesh.h"
#include "mesh/slice.h"
#include "mesh/weld.h"
#include "support/solids.h"

#define TRIANGLES 3000
#define SIDES 48

static OstMesh *
remesh(const OstMesh *mesh, guint64 seed)
{
  return ost_mesh_remesh(mesh, TRIANGLES, &(OstRandom){seed});
}

static double
volume(const OstMesh *mesh)
{
  double sum = 0;

  for (guint t = 0; t < mesh->n_triangles; t++)
    sum += ost_dot(ost_mesh_triangle_centre(mesh, t), ost_mesh_triangle_cross(mesh, t)) / 6;
  return sum;
}

static void
assert_new_and_alike(const OstMesh *source, const OstMesh *mesh)
{
  float nearest = G_MAXFLOAT;

  for (guint a = 0; a < mesh->n_vertices; a++)
    for (guint b = 0; b < source->n_vertices; b++)
      nearest = fminf(nearest, ost_distance(mesh->positions[a], source->positions[b]));
  g_assert_cmpfloat(nearest, >, 1e-4);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(mesh) / ost_mesh_area(source), 1, 0.03);
  g_assert_cmpfloat_with_epsilon((double)mesh->n_triangles / TRIANGLES, 1, 0.4);
}

/* An open tube of needles keeps its height, and every vertex stays on it. */
static void
test_border(void)
{
  g_autoptr(OstMesh) tube = test_revolve((const float[][2]){{1, 0}, {1, 2}}, 2, SIDES);

  for (guint seed = 0; seed < 3; seed++) {
    g_autoptr(OstMesh) mesh = remesh(tube, seed);
    OstVec3 low, high;

    assert_new_and_alike(tube, mesh);
    ost_mesh_bounds(mesh, &low, &high);
    g_assert_cmpfloat(low.z, ==, 0);
    g_assert_cmpfloat(high.z, ==, 2);
    for (guint v = 0; v < mesh->n_vertices; v++)
      g_assert_cmpfloat_with_epsilon(hypotf(mesh->positions[v].x, mesh->positions[v].y), 0.999,
                                     0.0015);
  }
}

/* The wall is far thinner than the new triangles are wide. */
static void
test_thin_wall(void)
{
  const float profile[][2] = {{1, 0}, {1, 2}, {0.97F, 2}, {0.97F, 0}, {1, 0}};
  g_autoptr(OstMesh) revolved = test_revolve(profile, G_N_ELEMENTS(profile), SIDES);
  g_autoptr(OstMesh) wall = ost_mesh_weld(revolved);
  g_autoptr(OstMesh) mesh = remesh(wall, 1);

  assert_new_and_alike(wall, mesh);
  g_assert_cmpfloat_with_epsilon(volume(mesh) / volume(wall), 1, 0.1);
}

static void
test_caps(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, SIDES);
  g_autoptr(OstMesh) dome = ost_mesh_slice(sphere, (OstPlane){{0, 0, 1}, 0.6F}, TRUE);
  g_autoptr(OstMesh) mesh = remesh(dome, 1);
  double area = 0;

  for (guint t = mesh->n_triangles - mesh->n_caps; t < mesh->n_triangles; t++) {
    area += ost_length(ost_mesh_triangle_cross(mesh, t)) / 2;
    g_assert_cmpfloat_with_epsilon(ost_mesh_triangle_centre(mesh, t).z, 0.6, 1e-5);
  }
  g_assert_cmpfloat_with_epsilon(area, G_PI * 0.8 * 0.8, 0.03);
}

static void
test_seeded(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, SIDES);
  g_autoptr(OstMesh) a = remesh(sphere, 1);
  g_autoptr(OstMesh) same = remesh(sphere, 1);
  g_autoptr(OstMesh) other = remesh(sphere, 2);

  assert_new_and_alike(sphere, a);
  g_assert_cmpmem(a->positions, a->n_vertices * sizeof(OstVec3), same->positions,
                  same->n_vertices * sizeof(OstVec3));
  g_assert_cmpfloat(ost_distance(a->positions[0], other->positions[0]), >, 0);
}

/* A needle a million times longer than wide must not be cut without end. */
static void
test_degenerate(void)
{
  g_autoptr(OstMesh) mesh = ost_mesh_new(3, 1);
  const float widths[] = {0, 1e-6F, 1};

  mesh->triangles[0] = (OstTriangle){{0, 1, 2}};
  mesh->positions[0] = (OstVec3){0, 0, 0};
  mesh->positions[1] = (OstVec3){1, 0, 0};
  for (guint i = 0; i < G_N_ELEMENTS(widths); i++) {
    mesh->positions[2] = (OstVec3){1, widths[i], 0};
    g_autoptr(OstMesh) result = remesh(mesh, 1);

    g_assert_cmpuint(result->n_triangles, >, 0);
    g_assert_cmpfloat(ost_mesh_area(result), <=, 1.01 * ost_mesh_area(mesh));
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/remesh/border", test_border);
  g_test_add_func("/remesh/thin-wall", test_thin_wall);
  g_test_add_func("/remesh/caps", test_caps);
  g_test_add_func("/remesh/seeded", test_seeded);
  g_test_add_func("/remesh/degenerate", test_degenerate);
  return g_test_run();
}
