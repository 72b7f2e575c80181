/* `bf-sift`: SIFT keypoints of depth views, counted over one codebook for the whole collection. The
 * steps are in bf.c, and the settings are explained in docs/bf-sift.md. */
#include "methods/word-methods.h"

#include "methods/bf.h"

enum {
  TRAINING = OST_BF_N_DETECTOR_PARAMS
};

static const OstParamSpec specs[] = {
    OST_BF_SPECS(3000, 32768, 0.02),
    OST_BF_DETECTOR_SPECS,
    OST_TRAINING_SPEC(0.2),
    {NULL},
};

static OstRecipe
recipe(const OstParams *params)
{
  OstRecipe bf = ost_bf_recipe(params);

  bf.training_share = params->values[TRAINING];
  return bf;
}

OST_BAG_DEFINE_STEPS(train, describe, recipe)

const OstMethod ost_bf_sift_method = {
    .name = "bf-sift",
    .summary = N_("Compares the visual words at SIFT keypoints of depth views from all round"),
    .version = 1,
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
