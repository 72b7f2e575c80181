/* `bf-dsift`: `bf-sift` with its keypoints strewn densely over the surface at several scales, so
 * that smooth parts count as well as corners. SIFT is blind to depth itself and to where a patch
 * faces, so the words of near and far keypoints, and of those that slope away from the centre or
 * around it, are counted apart. See docs/bf-dsift.md. */
#include "methods/word-methods.h"

#include "features/dense.h"
#include "methods/bf.h"

/* A view sees little of the back quarter of its sphere, so the layers share out the rest. */
#define UNSEEN_DEPTH 0.25F

enum {
  KEYPOINTS = OST_BF_N_PARAMS,
  SMALLEST,
  LARGEST,
  LAYERS,
  BEARINGS,
  TRAINING
};

static const OstParamSpec specs[] = {
    OST_BF_SPECS(8000, 32768, 0.03),
    {"keypoints", N_("Random keypoints in each image"), 10, 5000, 600, TRUE},
    {"smallest", N_("Smallest scale of a keypoint, in pixels"), 1, 32, 2},
    {"largest", N_("Largest scale of a keypoint, in pixels"), 1, 64, 6.4},
    {"layers", N_("Layers of depth whose words are counted apart"), 1, 8, 3, TRUE},
    {"bearings", N_("Bearings from the centre whose words are counted apart"), 1, 4, 3, TRUE},
    OST_TRAINING_SPEC(0.2),
    {NULL},
};

/* From 0, where a patch points at the centre of the view or away from it, to 1, where it points
 * around. Neither turning the view nor mirroring it changes that. */
static float
bearing_of(const OstKeypoint *k, const OstProjection *view)
{
  float outwards = atan2f(k->y - (view->height - 1) / 2.0F, k->x - (view->width - 1) / 2.0F);

  return fabsf(remainderf(k->angle - outwards, OST_PI)) / (OST_PI / 2);
}

static guint
band_of(float share, guint n_bands)
{
  return CLAMP(share * n_bands, 0, n_bands - 1);
}

static GArray *
strew_keypoints(const OstParams *params, const OstDepthImage *image)
{
  const double *p = params->values;
  OstDenseSampling sampling = {p[KEYPOINTS], p[SMALLEST], p[LARGEST], .on_surface = TRUE,
                               .root = p[OST_BF_ROOT]};
  GArray *keypoints = ost_dense_keypoints(image, &sampling);

  for (guint i = 0; i < keypoints->len; i++) {
    OstKeypoint *k = &g_array_index(keypoints, OstKeypoint, i);
    float nearness = (ost_depth_image_at(image, k->x, k->y) - UNSEEN_DEPTH) / (1 - UNSEEN_DEPTH);

    k->layer = band_of(nearness, p[LAYERS]) * (guint)p[BEARINGS] +
               band_of(bearing_of(k, &image->projection), p[BEARINGS]);
  }
  return keypoints;
}

static OstRecipe
recipe(const OstParams *params)
{
  OstRecipe bf = ost_bf_recipe(params);

  bf.find_keypoints = strew_keypoints;
  bf.n_layers = params->values[LAYERS] * params->values[BEARINGS];
  bf.n_words *= bf.n_layers;
  bf.training_share = params->values[TRAINING];
  return bf;
}

OST_BAG_DEFINE_STEPS(train, describe, recipe)

const OstMethod ost_bf_dsift_method = {
    .name = "bf-dsift",
    .summary = N_("Compares the visual words at dense keypoints of depth views from all round"),
    .version = 3,
    .params = specs,
    .has_words = TRUE,
    .train = train,
    .describe = describe,
    .rank = ost_bag_rank,
    .rank_member = ost_bag_rank_member,
    .explain = ost_bag_explain,
    .count_words = ost_bag_count_words,
    .recipe = recipe,
};
