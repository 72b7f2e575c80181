/* `panorama-unrolled`: the panorama paper's idea, one representation for whole and part, carried
 * through. Vessel and fragment are both unrolled about their own axis, so the fragment's image is a
 * part of the vessel's, and its words are among the vessel's. See docs/panorama-unrolled.md. */
#include "methods/word-methods.h"

#include "base/i18n.h"
#include "features/slopes.h"
#include "mesh/weld.h"
#include "methods/bag.h"
#include "methods/fit/planes.h"
#include "views/panorama.h"

#define AXIS_SAMPLES 2000
#define MOST_AXES 3
/* A cap lies this near a plane that the fragment can rest on, in spreads, and along it; and it is a
 * fair share of the surface, but not nearly all. */
#define PLANE_SAMPLES 512
#define CAP_DEPTH 0.02F
#define CAP_COSINE 0.97F
#define CAP_LEAST 0.1
#define CAP_MOST 0.7

enum {
  COLUMNS,
  STRETCH,
  AXES,
  CELL,
  SCALES,
  GROWTH,
  PER_ROW,
  WORDS,
  TRAINING
};

static const OstParamSpec specs[] = {
    {"columns", N_("Columns of an unrolled image"), 32, 512, 128, TRUE},
    {"stretch", N_("Rows to the width of a column"), 0.5, 4, 1.5},
    {"axes", N_("Axes that are tried for a fragment, each both ways up"), 1, MOST_AXES, 1, TRUE},
    {"cell", N_("Width of the smallest descriptor cell, in degrees"), 2, 60, 5},
    {"scales", N_("Sizes of descriptor"), 1, 6, 3, TRUE},
    {"growth", N_("Ratio of one size of descriptor to the next"), 1, 3, 1.8},
    {"keypoints", N_("Keypoints in each row, at each size"), 1, 64, 4, TRUE},
    {"words", N_("Words in the codebook"), 2, 16384, 1200, TRUE},
    OST_TRAINING_SPEC(0.3),
    {NULL},
};

/* A slice from another program has caps that are not marked as such, and would mislead the axis. A
 * flat base is taken for one, which is no loss: rays from the axis never meet it. */
static OstMesh *
drop_flat_face(const OstMesh *mesh)
{
  if (mesh->n_caps > 0 || mesh->n_triangles == 0)
    return NULL;
  g_autofree OstSample *samples = ost_mesh_sample(mesh, PLANE_SAMPLES);
  g_autofree guint8 *keep = g_malloc(mesh->n_triangles);
  OstSphere spread = ost_samples_spread(samples, PLANE_SAMPLES);
  OstPose centring = {OST_MAT3_IDENTITY, 1 / spread.radius,
                      ost_scale(spread.centre, -1 / spread.radius)};
  OstFitPlane planes[OST_FIT_MAX_PLANES];
  double flat = 0, all = 0;

  ost_samples_transform(samples, PLANE_SAMPLES, &centring);
  if (ost_fit_find_planes(samples, PLANE_SAMPLES, planes) == 0)
    return NULL;
  for (guint t = 0; t < mesh->n_triangles; t++) {
    OstVec3 centre = ost_pose_apply(&centring, ost_mesh_triangle_centre(mesh, t));
    OstVec3 cross = ost_mesh_triangle_cross(mesh, t);
    float area = ost_length(cross);

    keep[t] = fabsf(ost_dot(centre, planes->normal) - planes->height) > CAP_DEPTH ||
              fabsf(ost_dot(cross, planes->normal)) < CAP_COSINE * area;
    flat += keep[t] ? 0 : area;
    all += area;
  }
  return flat > CAP_LEAST * all && flat < CAP_MOST * all ? ost_mesh_select(mesh, keep) : NULL;
}

/* A vessel has one axis. A fragment may have several that are likely, and no known way up. */
static guint
plan_views(const OstParams *params, const OstMesh *mesh, const OstQuery *query,
           OstProjection *projections)
{
  const double *p = params->values;
  g_autofree OstSample *samples = ost_mesh_sample(mesh, AXIS_SAMPLES);
  OstAxis axes[MOST_AXES];
  guint n_axes = ost_axis_find(samples, AXIS_SAMPLES, axes, query ? p[AXES] : 1);
  guint n_views = query ? 2 * n_axes : 1;

  for (guint i = 0; i < n_views; i++) {
    OstAxis axis = axes[i / 2];

    axis.direction = ost_scale(axis.direction, i % 2 ? -1 : 1);
    projections[i] = ost_panorama_unrolling(mesh, &axis, p[COLUMNS], p[STRETCH]);
  }
  return n_views;
}

static GArray *
find_keypoints(const OstParams *params, const OstDepthImage *image)
{
  const double *p = params->values;
  OstSlopeSampling sampling = {p[CELL] * G_PI / 180, p[SCALES], p[GROWTH], p[PER_ROW]};

  return ost_slope_keypoints(image, &sampling);
}

static OstRecipe
recipe(const OstParams *params)
{
  const double *p = params->values;

  return (OstRecipe){
      .params = params,
      .trim_query = drop_flat_face,
      .plan_views = plan_views,
      .find_keypoints = find_keypoints,
      .n_words = p[WORDS],
      .training_share = p[TRAINING],
      .metric = OST_METRIC_HELLINGER,
  };
}

OST_BAG_DEFINE_STEPS(train, describe, recipe)

const OstMethod ost_panorama_unrolled_method = {
    .name = "panorama-unrolled",
    .summary =
        N_("Compares the visual words of fragment and vessel, each unrolled about its own axis"),
    .version = 1,
    .params = specs,
    .has_words = TRUE,
    .train = train,
    .describe = describe,
    .rank = ost_bag_rank,
    .explain = ost_bag_explain,
    .count_words = ost_bag_count_words,
    .recipe = recipe,
};
