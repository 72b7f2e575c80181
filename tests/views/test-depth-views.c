/* Panoramas and range images of shapes whose answers are known. */
#include "base/random.h"
#include "mesh/slice.h"
#include "support/solids.h"
#include "views/panorama.h"
#include "views/range-image.h"
#include "views/turns.h"

static const OstVec3 up = {0, 0, 1};

static void
test_turns(void)
{
  for (guint i = 0; i < 5000; i++) {
    double turns = i / 5000.0;

    g_assert_cmpfloat_with_epsilon(ost_turns(3 * sin(2 * G_PI * turns), 3 * cos(2 * G_PI * turns)),
                                   turns, 3e-6);
  }
  g_assert_cmpfloat(ost_turns(0, 0), ==, 0);
}

static void
test_axes(void)
{
  for (guint i = 0; i < OST_PANORAMA_AXES; i++)
    for (guint j = 0; j <= i; j++)
      g_assert_cmpfloat_with_epsilon(fabsf(ost_dot(ost_panorama_axis(i), ost_panorama_axis(j))),
                                     i == j ? 1 : 1 / sqrt(5), 1e-6);
}

/* R = 2 dmax: a sphere fills the middle half of the rows, and its equator has the value 1/2. */
static void
assert_panorama_of_sphere(const OstMesh *mesh, OstVec3 axis, float tolerance)
{
  OstProjection p = ost_panorama_projection((OstSphere){{}, 3}, axis, 2, 128);
  g_autoptr(OstDepthImage) image = ost_panorama_render(mesh, &p);

  g_assert_cmpuint(p.width, ==, 256);
  for (guint y = 0; y < 128; y++) {
    float height = fabsf(y - 63.5F) / 32;

    for (guint x = 0; x < 256; x++)
      if (height > 1.05F)
        g_assert_cmpfloat(ost_depth_image_at(image, x, y), ==, 0);
      else if (height < 0.95F)
        g_assert_cmpfloat_with_epsilon(ost_depth_image_at(image, x, y),
                                       sqrtf(1 - height * height) / 2, tolerance);
  }
}

static void
test_panorama_of_sphere(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(3, 96);
  g_autoptr(OstMesh) cloud = ost_mesh_new(6000, 0);

  for (guint i = 0; i < OST_PANORAMA_AXES; i++)
    assert_panorama_of_sphere(sphere, ost_panorama_axis(i), 0.003F);
  for (guint i = 0; i < cloud->n_vertices; i++)
    cloud->positions[i] = ost_scale(ost_spiral_direction(i, cloud->n_vertices), 3);
  assert_panorama_of_sphere(cloud, ost_panorama_axis(1), 0.01F);
}

/* The wall's outer face hides its inner one. Rays pass exactly through the prism's edges. */
static void
test_furthest_hit(void)
{
  const float wall[][2] = {{1, 1}, {1, -1}, {2, -1}, {2, 1}};
  g_autoptr(OstMesh) prism = test_revolve(wall, 4, 4);
  OstProjection p = {OST_PROJECTION_CYLINDER, OST_POSE_IDENTITY, 64, 8, 0.2F, 0, 4};
  g_autoptr(OstDepthImage) image = ost_panorama_render(prism, &p);

  for (guint i = 0; i < 64 * 8; i++) {
    float azimuth = OST_TAU * (i % 64) / 64;

    g_assert_cmpfloat_with_epsilon(image->values[i],
                                   0.5F / (fabsf(cosf(azimuth)) + fabsf(sinf(azimuth))), 1e-4);
  }
}

/* In both projections and any pose, each pixel leads back to the surface, and that to the pixel. */
static void
test_pixels_and_points(void)
{
  OstRandom random = {5};

  for (guint i = 0; i < 8; i++) {
    g_autoptr(OstMesh) ball = test_sphere(1, 64);
    OstPose pose = {ost_random_rotation(&random), 1, ost_scale(ost_random_direction(&random), 2)};
    OstSphere all = {{}, 3};
    OstVec3 direction = ost_random_direction(&random);
    OstProjection p = i % 2 ? ost_panorama_projection(all, direction, 1, 48)
                            : ost_range_image_projection(all, direction, NULL, 50);
    guint seen = 0;

    ost_mesh_transform(ball, &pose);
    g_autoptr(OstDepthImage) image =
        i % 2 ? ost_panorama_render(ball, &p) : ost_range_image_render(ball, &p);

    for (guint k = 0; k < p.width * p.height; k++) {
      guint x = k % p.width, y = k / p.width;

      if (ost_depth_image_at(image, x, y) == 0)
        continue;
      OstVec3 point = ost_unproject(&p, x, y, image->values[k]);
      OstVec3 back = ost_project(&p, point);

      g_assert_cmpfloat_with_epsilon(ost_distance(point, pose.translation), 1, 0.005);
      g_assert_cmpfloat_with_epsilon(remainderf(back.x - x, p.width), 0, 0.01);
      g_assert_cmpfloat_with_epsilon(back.y, y, 0.01);
      g_assert_cmpfloat_with_epsilon(back.z, image->values[k], 1e-4);
      seen++;
    }
    g_assert_cmpuint(seen, >, 150);
  }
}

/* A cylinder twice as high as its radius unrolls into 1 / pi as many rows as columns. */
static void
test_unroll(void)
{
  const float side[][2] = {{5, 0}, {5, 10}};
  g_autoptr(OstMesh) tube = test_revolve(side, 2, 200);
  g_autoptr(OstMesh) half = ost_mesh_slice(tube, (OstPlane){{0, 1, 0}, 0}, TRUE);
  g_autoptr(OstDepthImage) image = ost_panorama_unroll(half, &(OstAxis){{}, up}, 128, 1);
  guint covered = 0;

  g_assert_cmpuint(image->projection.height, ==, 42);
  for (guint i = 0; i < 128 * 42; i++)
    if (image->values[i] > 0) {
      g_assert_cmpfloat_with_epsilon(image->values[i], 1, 0.001);
      covered++;
    }
  g_assert_cmpfloat_with_epsilon(covered, 64 * 40, 41);
}

static void
test_range_image_is_upright(void)
{
  const float side[][2] = {{1, -0.5F}, {0, 1}};
  g_autoptr(OstMesh) cone = test_revolve(side, 2, 64);
  OstProjection p = ost_range_image_projection((OstSphere){{}, 2}, (OstVec3){3, 4, 0}, &up, 65);
  g_autoptr(OstDepthImage) image = ost_range_image_render(cone, &p);

  g_assert_cmpfloat_with_epsilon(ost_depth_image_at(image, 32, 32), 0.5 + 1 / 6.0, 0.002);
  g_assert_cmpfloat(ost_depth_image_at(image, 42, 38), >, 0.5);
  g_assert_cmpfloat(ost_depth_image_at(image, 42, 26), ==, 0);
}

static void
test_viewpoint(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, 48);
  OstRandom random = {9};

  for (guint i = 0; i < 20; i++) {
    OstVec3 normal = ost_random_direction(&random);
    g_autoptr(OstMesh) piece =
        ost_mesh_slice(sphere, ost_slice_plane(sphere, normal, 0.1F + 0.02F * i), i % 2);

    g_assert_cmpfloat(ost_dot(ost_range_image_viewpoint(piece), normal), >, 0.99);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/views/turns", test_turns);
  g_test_add_func("/views/panorama/axes", test_axes);
  g_test_add_func("/views/panorama/sphere", test_panorama_of_sphere);
  g_test_add_func("/views/panorama/furthest-hit", test_furthest_hit);
  g_test_add_func("/views/panorama/unroll", test_unroll);
  g_test_add_func("/views/pixels-and-points", test_pixels_and_points);
  g_test_add_func("/views/range-image/upright", test_range_image_is_upright);
  g_test_add_func("/views/range-image/viewpoint", test_viewpoint);
  return g_test_run();
}
