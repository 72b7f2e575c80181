/* `panorama`: partial retrieval by enhanced dense SIFT on panoramic views, as published by Sfikas
 * and colleagues. Section numbers are the paper's, and docs/panorama.md has what it leaves open. */
#include "methods/word-methods.h"

#include "base/i18n.h"
#include "features/dense.h"
#include "features/rings.h"
#include "mesh/stance.h"
#include "methods/bag.h"
#include "views/panorama.h"
#include "views/range-image.h"

enum {
  SIZE,
  REACH,
  AXES,
  STANDING,
  KEYPOINTS,
  ON_SURFACE,
  SMALLEST,
  LARGEST,
  UPRIGHT,
  RINGS,
  WORDS,
  TRAINING,
  QUERY_REACH,
  POOLED,
  METRIC
};

static const OstParamSpec specs[] = {
    {"size", N_("Rows of a panorama, and side of the range image"), 32, 512, 128, TRUE},
    {"reach", N_("Radius of the cylinder, in radii of the vessel"), 1, 4, 2},
    {"axes", N_("Panoramas of each vessel"), 1, OST_PANORAMA_AXES, OST_PANORAMA_AXES, TRUE},
    {"standing", N_("Stand each vessel up first, with the first panorama about its own axis"), 0, 1,
     0, TRUE},
    {"keypoints", N_("Random keypoints in each image"), 10, 5000, 250, TRUE},
    {"on-surface", N_("Keep keypoints off the background"), 0, 1, 1, TRUE},
    {"smallest", N_("Smallest scale of a keypoint, in pixels"), 1, 32, 1.6},
    {"largest", N_("Largest scale of a keypoint, in pixels"), 1, 32, 3.2},
    {"upright", N_("Do not turn descriptors to their dominant orientation"), 0, 1, 0, TRUE},
    {"rings", N_("Depth rings about each keypoint; 0 turns them off"), 0, OST_MAX_RINGS, 5, TRUE},
    {"words", N_("Words in the codebook"), 2, 4096, 80, TRUE},
    OST_TRAINING_SPEC(0.1),
    {"query-reach", N_("Half the side of the range image, in radii of the fragment"), 1, 4, 1},
    {"pooled", N_("Count all panoramas of a vessel in one histogram"), 0, 1, 0, TRUE},
    {"metric", N_("Distance between histograms: 0 is L2, 1 is Hellinger"), 0, 1, 0, TRUE},
    {NULL},
};

/* 3.1: a vessel is projected on cylinders of radius R = 2 dmax and height 2 R, about the axes
 * through a dodecahedron's faces, each sampled at 2 B x B points.
 * 3.4: a query is one range image of B x B pixels. */
static guint
plan_views(const OstParams *params, const OstMesh *mesh, const OstQuery *query,
           OstProjection *projections)
{
  const double *p = params->values;
  OstSphere sphere = ost_view_sphere(mesh);

  if (query) {
    OstVec3 viewpoint = query->viewpoint ? *query->viewpoint : ost_range_image_viewpoint(mesh);

    sphere.radius *= p[QUERY_REACH];
    projections[0] = ost_range_image_projection(sphere, viewpoint, query->up, p[SIZE]);
    return 1;
  }
  OstMat3 turn = OST_MAT3_IDENTITY;

  if (p[STANDING])
    turn = ost_mat3_mul(ost_mat3_transpose(ost_stance_find(mesh).rotation),
                        ost_mat3_frame(ost_panorama_axis(0)));
  for (guint i = 0; i < p[AXES]; i++)
    projections[i] = ost_panorama_projection(sphere, ost_mat3_apply(turn, ost_panorama_axis(i)),
                                             p[REACH], p[SIZE]);
  return p[AXES];
}

/* 3.2: e-DSIFT. At many random keypoints, SIFT turned to the dominant orientation, and a histogram
 * of the depths in five rings. */
static GArray *
find_keypoints(const OstParams *params, const OstDepthImage *image)
{
  const double *p = params->values;
  OstDenseSampling sampling = {p[KEYPOINTS], p[SMALLEST], p[LARGEST], p[ON_SURFACE], p[UPRIGHT]};
  GArray *keypoints = ost_dense_keypoints(image, &sampling);

  for (guint i = 0; i < keypoints->len; i++)
    ost_rings_measure(image, &g_array_index(keypoints, OstKeypoint, i), p[RINGS]);
  return keypoints;
}

/* 3.3: 80 words by k-means on a tenth of the collection, and a histogram for each panorama.
 * 3.4: the distance is the least L2 between the query's histogram and any of a vessel's. */
static OstRecipe
recipe(const OstParams *params)
{
  const double *p = params->values;

  return (OstRecipe){
      .params = params,
      .plan_views = plan_views,
      .find_keypoints = find_keypoints,
      .with_caps = TRUE,
      .n_rings = p[RINGS],
      .n_words = p[WORDS],
      .training_share = p[TRAINING],
      .pooled = p[POOLED],
      .metric = (OstMetric)p[METRIC],
  };
}

OST_BAG_DEFINE_STEPS(train, describe, recipe)

const OstMethod ost_panorama_method = {
    .name = "panorama",
    .summary = N_("Compares the visual words of a range image with those of panoramic views"),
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
