#include "methods/bf.h"

#include "features/detector.h"
#include "views/range-image.h"

/* Pose normalisation, of position and scale only, and depth views from all directions. Whole models
 * and fragments are seen alike. */
static guint
plan_views(const OstParams *params, const OstMesh *mesh, const OstQuery *query,
           OstProjection *projections)
{
  guint n_views = params->values[OST_BF_VIEWS];
  OstSphere sphere = ost_view_sphere(mesh);

  for (guint i = 0; i < n_views; i++)
    projections[i] = ost_range_image_projection(sphere, ost_spiral_direction(i, n_views), NULL,
                                                params->values[OST_BF_SIZE]);
  return n_views;
}

static GArray *
detect_keypoints(const OstParams *params, const OstDepthImage *image)
{
  const double *p = params->values;

  return ost_detect_keypoints(image,
                              &(OstDetector){p[OST_BF_PEAK], p[OST_BF_EDGE], p[OST_BF_ROOT]});
}

/* The words of all views go into one histogram, and histograms are compared by their symmetric
 * Kullback-Leibler divergence. */
OstRecipe
ost_bf_recipe(const OstParams *params)
{
  return (OstRecipe){
      .params = params,
      .plan_views = plan_views,
      .find_keypoints = detect_keypoints,
      .folded = params->values[OST_BF_MIRROR],
      .n_words = params->values[OST_BF_WORDS],
      .pooled = TRUE,
      .prior = params->values[OST_BF_PRIOR],
      .metric = OST_METRIC_KL,
  };
}
