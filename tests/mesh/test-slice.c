#include "base/random.h"
#include "mesh/slice.h"
#include "support/closed.h"
#include "support/solids.h"
#include "synthetic/synthetic.h"

static const OstVec3 up = {0, 0, 1};
static const float cup[][2] = {{0, 0}, {1, 0}, {1, 1}, {1, 2}};
static const float walled_cup[][2] = {{0, 0}, {2, 0}, {2, 2}, {1, 2}, {1, 1}, {0, 1}};

#define SIDES 64
#define DISC (SIDES * sin(2 * G_PI / SIDES) / 2) /* the area of the unit polygon */

static double
cap_area(const OstMesh *mesh)
{
  OstMesh surface = *mesh;

  surface.n_triangles -= mesh->n_caps;
  return ost_mesh_area(mesh) - ost_mesh_area(&surface);
}

static void
test_halves_add_up(void)
{
  OstRandom random = {1};

  for (guint i = 0; i < 96; i++) {
    g_autoptr(OstMesh) vessel = ost_synthetic_vessel(i % ost_synthetic_n_forms(), i, 24);
    float share = ost_random_range(&random, 0.02F, 0.98F);
    OstPlane plane = ost_slice_plane(vessel, ost_random_direction(&random), share);
    OstPlane flipped = {ost_scale(plane.normal, -1), -plane.offset};
    g_autoptr(OstMesh) kept = ost_mesh_slice(vessel, plane, TRUE);
    g_autoptr(OstMesh) rest = ost_mesh_slice(vessel, flipped, TRUE);
    g_autoptr(OstMesh) open = ost_mesh_slice(vessel, plane, FALSE);
    double area = ost_mesh_area(vessel);

    g_assert_cmpfloat_with_epsilon(ost_slice_share(vessel, plane), share, 1e-4);
    g_assert_cmpfloat_with_epsilon(ost_mesh_area(open) / area, share, 1e-4);
    g_assert_cmpfloat_with_epsilon((ost_mesh_area(rest) - cap_area(rest)) / area, 1 - share, 1e-4);
    g_assert_cmpuint(open->n_caps, ==, 0);
    g_assert_cmpuint(open->n_triangles, ==, kept->n_triangles - kept->n_caps);
    g_assert_cmpuint(test_open_edges(kept), ==, 0);
    g_assert_cmpuint(test_open_edges(rest), ==, 0);
    g_assert_cmpfloat_with_epsilon((test_volume(kept) + test_volume(rest)) / test_volume(vessel), 1,
                                   1e-3);
  }
}

static void
test_wall_has_a_hole(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(walled_cup, G_N_ELEMENTS(walled_cup), SIDES);
  g_autoptr(OstMesh) ring = ost_mesh_slice(mesh, (OstPlane){up, 1.5F}, TRUE);

  g_assert_cmpfloat_with_epsilon(cap_area(ring), 3 * DISC, 1e-4);
  g_assert_cmpfloat_with_epsilon(test_volume(ring), 1.5 * DISC, 1e-4);
}

static void
test_winding_does_not_matter(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(walled_cup, G_N_ELEMENTS(walled_cup), SIDES);
  OstRandom random = {2};

  for (guint round = 0; round < 8; round++) {
    for (guint t = 0; t < mesh->n_triangles; t++) {
      const guint32 *v = mesh->triangles[t].v;

      if (ost_random_below(&random, 2))
        mesh->triangles[t] = (OstTriangle){{v[0], v[2], v[1]}};
    }
    g_autoptr(OstMesh) ring = ost_mesh_slice(mesh, (OstPlane){up, 1.5F}, TRUE);

    g_assert_cmpfloat_with_epsilon(cap_area(ring), 3 * DISC, 1e-4);
  }
}

static void
test_single_skin(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(cup, G_N_ELEMENTS(cup), SIDES);
  g_autoptr(OstMesh) across = ost_mesh_slice(mesh, (OstPlane){up, 0.5F}, TRUE);
  g_autoptr(OstMesh) through_vertices = ost_mesh_slice(mesh, (OstPlane){up, 1}, TRUE);
  g_autoptr(OstMesh) through_mouth = ost_mesh_slice(mesh, (OstPlane){{1, 0, 0}, 0}, TRUE);
  g_autoptr(OstMesh) tube = test_revolve(cup + 1, G_N_ELEMENTS(cup) - 1, SIDES);
  g_autoptr(OstMesh) gutter = ost_mesh_slice(tube, (OstPlane){{1, 0, 0}, 0.9F}, TRUE);

  g_assert_cmpfloat_with_epsilon(cap_area(across), DISC, 1e-4);
  g_assert_cmpfloat_with_epsilon(cap_area(through_vertices), DISC, 1e-4);
  g_assert_cmpfloat_with_epsilon(cap_area(through_mouth), 4, 1e-4);
  g_assert_cmpfloat_with_epsilon(cap_area(gutter), 4 * sqrt(1 - 0.9 * 0.9), 0.02);
}

static void
test_second_cut(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(walled_cup, G_N_ELEMENTS(walled_cup), SIDES);
  g_autoptr(OstMesh) ring = ost_mesh_slice(mesh, (OstPlane){up, 1.5F}, TRUE);
  g_autoptr(OstMesh) half = ost_mesh_slice(ring, (OstPlane){{1, 0, 0}, 0}, TRUE);

  g_assert_cmpfloat_with_epsilon(cap_area(half), 1.5 * DISC + 2 * 0.5, 1e-4);
  g_assert_cmpuint(test_open_edges(half), ==, 0);
}

static void
test_attributes(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(cup + 1, 2, SIDES);

  mesh->origin[1] = 5e6;
  mesh->unit.metres = 0.01;
  mesh->colours = g_new(OstColour, mesh->n_vertices);
  mesh->texturing = g_new0(OstTexturing, mesh->n_triangles);
  for (guint i = 0; i < mesh->n_vertices; i++)
    mesh->colours[i] = (OstColour){200 * mesh->positions[i].z};
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (int k = 0; k < 3; k++)
      mesh->texturing[t].uv[k][1] = mesh->positions[mesh->triangles[t].v[k]].z;
  g_autoptr(OstMesh) kept = ost_mesh_slice(mesh, (OstPlane){{0.6F, 0, 0.8F}, 0.3F}, TRUE);

  g_assert_cmpfloat(kept->origin[1], ==, 5e6);
  g_assert_cmpfloat(kept->unit.metres, ==, 0.01);
  g_assert_cmpuint(kept->n_caps, >, 0);
  for (guint i = 0; i < kept->n_vertices; i++)
    g_assert_cmpfloat_with_epsilon(kept->colours[i].r, 200 * kept->positions[i].z, 0.51);
  for (guint t = 0; t < kept->n_triangles - kept->n_caps; t++)
    for (int k = 0; k < 3; k++)
      g_assert_cmpfloat_with_epsilon(kept->texturing[t].uv[k][1],
                                     kept->positions[kept->triangles[t].v[k]].z, 1e-5);
  g_assert_cmpint(kept->texturing[kept->n_triangles - 1].texture, ==, -1);
}

static void
test_cloud(void)
{
  g_autoptr(OstMesh) cloud = ost_mesh_new(1000, 0);

  for (guint i = 0; i < cloud->n_vertices; i++)
    cloud->positions[i] = ost_spiral_direction(i, cloud->n_vertices);
  cloud->normals = g_memdup2(cloud->positions, cloud->n_vertices * sizeof(OstVec3));
  g_autoptr(OstMesh) kept =
      ost_mesh_slice(cloud, ost_slice_plane(cloud, (OstVec3){1, 2, 3}, 0.25F), TRUE);

  g_assert_cmpuint(kept->n_vertices, ==, 250);
  g_assert_cmpuint(kept->n_triangles, ==, 0);
  g_assert_cmpmem(kept->normals, 250 * sizeof(OstVec3), kept->positions, 250 * sizeof(OstVec3));
}

static void
test_all_or_nothing(void)
{
  g_autoptr(OstMesh) mesh = test_revolve(cup, G_N_ELEMENTS(cup), SIDES);
  g_autoptr(OstMesh) all = ost_mesh_slice(mesh, ost_slice_plane(mesh, up, 1), TRUE);
  g_autoptr(OstMesh) nothing = ost_mesh_slice(mesh, ost_slice_plane(mesh, up, 0), TRUE);
  g_autoptr(OstMesh) less = ost_mesh_slice(nothing, ost_slice_plane(nothing, up, 0.5F), TRUE);
  g_autoptr(OstMesh) base =
      ost_mesh_slice(mesh, ost_slice_plane(mesh, ost_scale(up, -1), 0.1F), FALSE);

  g_assert_cmpfloat(ost_mesh_area(all), ==, ost_mesh_area(mesh));
  g_assert_cmpuint(nothing->n_vertices, ==, 0);
  g_assert_cmpuint(less->n_vertices, ==, 0);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(base), DISC, 1e-4);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/slice/halves-add-up", test_halves_add_up);
  g_test_add_func("/slice/wall-has-a-hole", test_wall_has_a_hole);
  g_test_add_func("/slice/winding-does-not-matter", test_winding_does_not_matter);
  g_test_add_func("/slice/single-skin", test_single_skin);
  g_test_add_func("/slice/second-cut", test_second_cut);
  g_test_add_func("/slice/attributes", test_attributes);
  g_test_add_func("/slice/cloud", test_cloud);
  g_test_add_func("/slice/all-or-nothing", test_all_or_nothing);
  return g_test_run();
}
