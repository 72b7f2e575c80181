#include "mesh/measure-text.h"
#include "mesh/sample.h"
#include "mesh/slice.h"
#include "mesh/weld.h"
#include "support/rim-sherd.h"
#include "support/solids.h"

/* A flaring beaker with a rounded lip: 200 across the rim, 120 across the base, 150 high. */
static const float BEAKER[][2] = {{0, 0},          {60, 0},   {100, 146},      {99.7F, 148},
                                  {98.5F, 149.5F}, {97, 150}, {95.3F, 149.3F}, {94.3F, 147.5F},
                                  {56, 8},         {0, 8}};
#define N_OUTER 3

static OstMesh *
make(const float (*profile)[2], guint n, OstRandom *random, OstPose *pose)
{
  g_autoptr(OstMesh) revolved = test_revolve(profile, n, 128);
  OstMesh *mesh = ost_mesh_weld(revolved);

  if (random) {
    *pose = (OstPose){ost_random_rotation(random), 1, {30, -200, 7}};
    ost_mesh_transform(mesh, pose);
  }
  return mesh;
}

static void
assert_measure(const OstMeasures *measures, OstQuantityKind kind, double truth, double share,
               OstBound bound)
{
  g_assert_cmpfloat_with_epsilon(measures->quantities[kind].value, truth, share * truth);
  g_assert_cmpint(measures->quantities[kind].bound, ==, bound);
}

static double
frustum(double a, double b, double height)
{
  return G_PI * height * (a * a + a * b + b * b) / 3;
}

static void
test_whole(void)
{
  OstRandom random = {1};

  for (guint i = 0; i < 3; i++) {
    OstPose pose;
    g_autoptr(OstMesh) mesh = make(BEAKER, G_N_ELEMENTS(BEAKER), &random, &pose);
    g_autoptr(OstMeasures) m = ost_measure(mesh, NULL, FALSE);

    g_assert_true(m->has_axis && m->is_whole && !m->up_is_guess);
    g_assert_cmpfloat(ost_dot(m->stance.rotation.z, ost_mat3_transpose(pose.rotation).z), >,
                      0.99999F);
    assert_measure(m, OST_RIM_DIAMETER, 200, 0.003, OST_BOUND_NONE);
    assert_measure(m, OST_MAX_DIAMETER, 200, 0.003, OST_BOUND_NONE);
    assert_measure(m, OST_BASE_DIAMETER, 120, 0.003, OST_BOUND_NONE);
    assert_measure(m, OST_HEIGHT, 150, 0.002, OST_BOUND_NONE);
    assert_measure(m, OST_WALL_THICKNESS, 6, 0.03, OST_BOUND_NONE);
    assert_measure(m, OST_RIM_SHARE, 1, 1e-6, OST_BOUND_NONE);
    assert_measure(m, OST_CAPACITY, frustum(56, 95, 142), 0.005, OST_BOUND_NONE);
  }
}

static void
test_single_skin(void)
{
  g_autoptr(OstMesh) mesh = make(BEAKER, N_OUTER, NULL, NULL);
  g_autoptr(OstMeasures) m = ost_measure(mesh, NULL, FALSE);
  g_autoptr(OstMeasures) flipped = ost_measure(mesh, NULL, TRUE);

  assert_measure(m, OST_RIM_DIAMETER, 200, 0.002, OST_BOUND_NONE);
  assert_measure(m, OST_CAPACITY, frustum(60, 100, 146), 0.005, OST_BOUND_AT_MOST);
  g_assert_true(isnan(m->quantities[OST_WALL_THICKNESS].value) && !m->profile->walled);
  g_assert_cmpfloat(flipped->stance.rotation.z.z, <, -0.999F);
  g_assert_true(isnan(flipped->quantities[OST_RIM_DIAMETER].value));
}

static void
test_cloud(void)
{
  g_autoptr(OstMesh) mesh = make(BEAKER, N_OUTER, NULL, NULL);
  g_autoptr(OstMesh) cloud = ost_mesh_new(20000, 0);
  g_autofree OstSample *samples = ost_mesh_sample(mesh, cloud->n_vertices);

  for (guint i = 0; i < cloud->n_vertices; i++)
    cloud->positions[i] = samples[i].position;
  g_autoptr(OstMeasures) m = ost_measure(cloud, NULL, FALSE);

  assert_measure(m, OST_RIM_DIAMETER, 200, 0.015, OST_BOUND_NONE);
}

static void
test_sherds(void)
{
  OstRandom random = {2};

  for (guint i = 0; i < 6; i++) {
    gboolean walled = i % 2;
    g_autoptr(OstMesh) vessel = make(BEAKER, walled ? G_N_ELEMENTS(BEAKER) : N_OUTER, NULL, NULL);
    g_autoptr(OstMesh) sherd =
        test_rim_sherd(vessel, 150, 60, 70, walled, &random, &(OstPose){.scale = 1});
    g_autoptr(OstMeasures) m = ost_measure(sherd, NULL, FALSE);
    OstQuantity rim = m->quantities[OST_RIM_DIAMETER];

    assert_measure(m, OST_RIM_DIAMETER, 200, 0.01, OST_BOUND_NONE);
    assert_measure(m, OST_RIM_SHARE, 1 / 6.0, 0.1, OST_BOUND_NONE);
    g_assert_cmpfloat(fabs(rim.value - 200), <, rim.uncertainty);
    g_assert_cmpint(m->quantities[OST_HEIGHT].bound, ==, OST_BOUND_AT_LEAST);
    g_assert_true(isnan(m->quantities[OST_CAPACITY].value) &&
                  isnan(m->quantities[OST_BASE_DIAMETER].value));
  }
}

static void
test_cut_is_no_rim(void)
{
  g_autoptr(OstMesh) vessel = make(BEAKER, G_N_ELEMENTS(BEAKER), NULL, NULL);
  g_autoptr(OstMesh) foot = ost_mesh_slice(vessel, (OstPlane){{0, 0, -1}, -70}, TRUE);
  g_autoptr(OstMeasures) m = ost_measure(foot, NULL, FALSE);

  assert_measure(m, OST_BASE_DIAMETER, 120, 0.005, OST_BOUND_NONE);
  g_assert_true(isnan(m->quantities[OST_RIM_DIAMETER].value));
}

/* Both its ends are level and square, so neither has the better claim to be a rim. */
static void
test_band_has_no_rim(void)
{
  static const float band[][2] = {{100, 0}, {100, 40}, {93, 40}, {93, 0}, {100, 0}};
  g_autoptr(OstMesh) ring = make(band, G_N_ELEMENTS(band), NULL, NULL);
  g_autoptr(OstMesh) sherd = ost_mesh_slice(ring, (OstPlane){{1, 0, 0}, 70}, FALSE);
  g_autoptr(OstMeasures) m = ost_measure(sherd, NULL, FALSE);

  g_assert_true(m->up_is_guess && isnan(m->quantities[OST_RIM_DIAMETER].value));
  assert_measure(m, OST_MAX_DIAMETER, 200, 0.01, OST_BOUND_AT_LEAST);
}

/* Every line through a sphere's centre, and every normal of a sheet, is as good as any other. */
static void
test_no_axis(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(100, 96);
  g_autoptr(OstMesh) welded = ost_mesh_weld(sphere);
  OstMesh *meshes[] = {ost_mesh_slice(welded, (OstPlane){{1, 0, 0}, 0}, FALSE), ost_mesh_new(3, 1),
                       ost_mesh_new(1, 0)};

  for (guint i = 0; i < meshes[0]->n_vertices; i++) {
    OstVec3 *p = &meshes[0]->positions[i];

    *p = ost_scale(
        ost_normalise((OstVec3){p->x + 150 + 40 * sinf(3 * atan2f(p->y, p->z)), p->y, p->z}), 100);
  }
  memcpy(meshes[1]->positions, (OstVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}, 3 * sizeof(OstVec3));
  meshes[1]->triangles[0] = (OstTriangle){{0, 1, 2}};
  meshes[2]->positions[0] = (OstVec3){1, 2, 3};
  for (guint i = 0; i < G_N_ELEMENTS(meshes); i++) {
    g_autoptr(OstMesh) mesh = meshes[i];
    g_autoptr(OstMeasures) m = ost_measure(mesh, NULL, FALSE);
    g_autofree char *notes = ost_measures_notes(m);

    g_assert_false(m->has_axis);
    g_assert_nonnull(strstr(notes, "does not fix an axis"));
    for (guint k = 0; k < OST_N_QUANTITIES; k++)
      g_assert_true(isnan(m->quantities[k].value));
  }
}

static void
test_three_points(void)
{
  OstRandom random = {5};
  OstPose pose, stance;
  g_autoptr(OstMesh) mesh = make(BEAKER, G_N_ELEMENTS(BEAKER), &random, &pose);
  OstVec3 points[3];

  for (int way = -1; way <= 1; way += 2) {
    for (int i = 0; i < 3; i++)
      points[i] = ost_pose_apply(
          &pose, (OstVec3){97 * cosf(0.4F * i * way), 97 * sinf(0.4F * i * way), 150});
    g_assert_true(ost_stance_from_rim(mesh, points, &stance, NULL));
    g_autoptr(OstMeasures) m = ost_measure(mesh, &stance, FALSE);

    assert_measure(m, OST_RIM_DIAMETER, 200, 0.003, OST_BOUND_NONE);
  }
  points[2] = ost_lerp(points[0], points[1], 2);
  g_assert_false(ost_stance_from_rim(mesh, points, &stance, NULL));
}

static void
test_words(void)
{
  OstMeasures m = {.has_axis = TRUE, .unit = {1, TRUE}};

  m.quantities[OST_RIM_DIAMETER] = (OstQuantity){0.18234, 0.0031};
  m.quantities[OST_CAPACITY] = (OstQuantity){0.001432, 0.0002, OST_BOUND_AT_MOST};
  g_autofree char *rim = ost_quantity_format(&m, OST_RIM_DIAMETER);
  g_autofree char *capacity = ost_quantity_format(&m, OST_CAPACITY);
  g_autofree char *notes = ost_measures_notes(&m);

  g_assert_cmpstr(rim, ==, "182 ± 4 mm");
  g_assert_cmpstr(capacity, ==, "at most 1.4 litres");
  g_assert_nonnull(strstr(notes, "assumed"));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/measure/whole", test_whole);
  g_test_add_func("/measure/single-skin", test_single_skin);
  g_test_add_func("/measure/cloud", test_cloud);
  g_test_add_func("/measure/sherds", test_sherds);
  g_test_add_func("/measure/cut-is-no-rim", test_cut_is_no_rim);
  g_test_add_func("/measure/no-axis", test_no_axis);
  g_test_add_func("/measure/three-points", test_three_points);
  g_test_add_func("/measure/words", test_words);
  g_test_add_func("/measure/band-has-no-rim", test_band_has_no_rim);
  return g_test_run();
}
