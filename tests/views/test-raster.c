#include "base/random.h"
#include "support/solids.h"
#include "views/raster.h"

/* Every pixel well inside a sphere's outline has the sphere's depth, so none falls between two
 * triangles or points and shows the back; none outside is touched. */
static void
check_sphere(const OstMesh *mesh, OstCamera camera, float border, float tolerance)
{
  g_autoptr(OstRaster) raster = ost_raster_new(101, 67, TRUE);
  OstPose pose = ost_camera_pose(&camera, raster->width, raster->height);
  OstVec3 centre = pose.translation;

  ost_raster_draw(raster, mesh, &pose);
  for (guint i = 0; i < raster->width * raster->height; i++) {
    guint row = i / raster->width, column = i % raster->width;
    float r = hypotf(column + 0.5F - centre.x, row + 0.5F - centre.y) / pose.scale;

    if (r > 1 + border)
      g_assert_true(raster->depth[i] == OST_RASTER_EMPTY);
    if (r < 0.85F)
      g_assert_cmpfloat_with_epsilon((raster->depth[i] - centre.z) / pose.scale, -sqrtf(1 - r * r),
                                     tolerance);
    if (r < 0.85F && mesh->n_triangles > 0) {
      OstVec3 p = ost_pose_apply(&pose, ost_mesh_triangle_centre(mesh, raster->ids[i]));

      g_assert_cmpfloat(hypotf(column + 0.5F - p.x, row + 0.5F - p.y), <, 0.15F * pose.scale);
    }
  }
}

static void
test_triangles(void)
{
  OstRandom random = {1};

  for (guint sides = 48; sides < 500; sides *= 3) {
    g_autoptr(OstMesh) sphere = test_sphere(1, sides);

    for (guint i = 0; i < 12; i++) {
      OstCamera camera = {ost_random_rotation(&random), ost_random_direction(&random),
                          ost_random_range(&random, 0.1F, 2)};

      check_sphere(sphere, camera, 1e-4F, 0.012F);
    }
  }
}

static void
test_points(void)
{
  g_autoptr(OstMesh) cloud = ost_mesh_new(8000, 0);

  for (guint i = 0; i < cloud->n_vertices; i++)
    cloud->positions[i] = ost_spiral_direction(i, cloud->n_vertices);
  check_sphere(cloud, (OstCamera){ost_camera_orbit(1, 0.3F), {}, 1.2F}, 0.06F, 0.08F);
  cloud->normals = g_memdup2(cloud->positions, cloud->n_vertices * sizeof(OstVec3));
  check_sphere(cloud, (OstCamera){ost_camera_orbit(1, 0.3F), {}, 1.2F}, 0.06F, 0.01F);
}

static void
test_camera(void)
{
  OstCamera camera = {ost_camera_orbit(0, 0), {0, 0, 0}, 1};
  OstPose pose = ost_camera_pose(&camera, 200, 100);
  OstVec3 seen = ost_pose_apply(&pose, (OstVec3){1, 2, 1});

  g_assert_cmpfloat(ost_distance(seen, (OstVec3){150, 0, 100}), <, 1e-4F);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/raster/triangles", test_triangles);
  g_test_add_func("/raster/points", test_points);
  g_test_add_func("/raster/camera", test_camera);
  return g_test_run();
}
