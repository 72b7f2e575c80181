#include "base/error.h"
#include "base/linalg.h"
#include "base/parallel.h"
#include "base/params.h"
#include "base/random.h"
#include "base/sort.h"

static void
test_pose_inverse(void)
{
  OstRandom random = {1};

  for (guint i = 0; i < 100; i++) {
    OstPose pose = {ost_random_rotation(&random), ost_random_range(&random, 0.1F, 9), {1, -2, 3}};
    OstPose back = ost_pose_invert(&pose), both = ost_pose_mul(&back, &pose);
    OstVec3 p = ost_random_direction(&random);

    g_assert_cmpfloat(ost_distance(ost_pose_apply(&both, p), p), <, 1e-4);
  }
  OstVec3 turned =
      ost_mat3_apply(ost_mat3_rotation((OstVec3){0, 0, 1}, OST_PI / 2), (OstVec3){1, 0, 0});

  g_assert_cmpfloat(ost_distance(turned, (OstVec3){0, 1, 0}), <, 1e-6);
}

static void
test_solve(void)
{
  double a[9] = {4, 0, 0, 2, 5, 0, -1, 1, 3}, b[3] = {5, 15, 10}, singular[4] = {1, 0, 1, 1};

  g_assert_true(ost_solve_symmetric(3, a, b));
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(b[i], i + 1, 1e-12);
  g_assert_false(ost_solve_symmetric(2, singular, b));
}

static void
test_eigen(void)
{
  OstRandom random = {2};

  for (guint i = 0; i < 100; i++) {
    OstMat3 axes = ost_random_rotation(&random);
    double matrix[3][3] = {}, values[3];

    ost_add_outer(matrix, axes.x, 2);
    ost_add_outer(matrix, axes.y, 7);
    ost_add_outer(matrix, axes.z, 1);
    OstMat3 found = ost_eigen_symmetric(matrix, values);

    g_assert_cmpfloat_with_epsilon(values[1], 2, 1e-5);
    g_assert_cmpfloat(fabsf(ost_dot(found.x, axes.y)), >, 0.9999);
    g_assert_cmpfloat(fabsf(ost_dot(found.z, axes.z)), >, 0.9999);
  }
}

static void
test_sort(void)
{
  const float keys[] = {3, -1, 0.0F, 3, INFINITY, -0.0F, -7};
  const guint expected[] = {6, 1, 2, 5, 0, 3, 4};
  g_autofree guint *order = ost_sort_order(keys, G_N_ELEMENTS(keys));

  g_assert_cmpmem(order, sizeof expected, expected, sizeof expected);
  g_assert_cmpfloat(ost_quantile(keys, G_N_ELEMENTS(keys), 0.6F), ==, 3);
}

static void
count_visit(guint i, gpointer data)
{
  ((guint *)data)[i]++;
}

static void
test_parallel(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  OstProgress progress = {cancellable};
  guint visits[999] = {};

  ost_parallel_set_threads(5);
  ost_parallel_for(G_N_ELEMENTS(visits), count_visit, visits);
  g_cancellable_cancel(cancellable);
  g_assert_false(ost_parallel_for_progress(9, count_visit, visits, NULL, &progress, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  for (guint i = 0; i < G_N_ELEMENTS(visits); i++)
    g_assert_cmpuint(visits[i], ==, 1);
}

static void
test_params(void)
{
  static const OstParamSpec specs[] = {{"words", "", 2, 900, 80, TRUE}, {"r", "", 0, 4, 2}, {NULL}};
  const char *const wrong[] = {"",          "words", "words=", "words=1",
                               "words=2.5", "r=nan", "r=1x",   "x=1"};
  OstParams params = ost_params_default(specs);

  for (guint i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;

    g_assert_false(ost_params_assign(&params, wrong[i], &error));
    g_assert_error(error, OST_ERROR, OST_ERROR_USAGE);
  }
  g_assert_true(ost_params_assign(&params, "r=0.5", NULL));
  g_autofree char *text = ost_params_to_string(&params);

  g_assert_cmpstr(text, ==, "words=80,r=0.5");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/base/pose-inverse", test_pose_inverse);
  g_test_add_func("/base/solve", test_solve);
  g_test_add_func("/base/eigen", test_eigen);
  g_test_add_func("/base/sort", test_sort);
  g_test_add_func("/base/parallel", test_parallel);
  g_test_add_func("/base/params", test_params);
  return g_test_run();
}
