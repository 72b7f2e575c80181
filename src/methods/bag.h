/* The bag of visual words, which all the methods with words have in common:
 *
 *   shape -> depth images -> keypoints -> nearest codewords -> histograms -> least distance.
 *
 * A method gives the first two steps and its settings as a recipe; the rest is here. */
#pragma once

#include "methods/sight.h"

/* The parameter that gives a recipe its `training_share`. */
#define OST_TRAINING_SPEC(share)                                                                   \
  {"training", N_("Share of the collection that the codebook is learnt from"), 0.01, 1, share}

/* Moves the views of either or both shapes, whose keypoints have their words, into a list of
 * evidence, with their histograms and, for both, the comparison. */
GPtrArray *ost_bag_present(const OstRecipe *recipe, OstSight *query, OstSight *vessel);

/* The functions of OstMethod. The last four take the recipe from the index's method. */
GBytes *ost_bag_train(OstRecipe recipe, const OstTrainingSet *set, const OstProgress *progress,
                      GError **error);
GBytes *ost_bag_describe(OstRecipe recipe, GBytes *codebook, const OstMesh *mesh);
OstRanking *ost_bag_rank(const OstIndex *index, const OstQuery *query, const OstProgress *progress,
                         GError **error);
/* Only for a method that views queries and members alike. */
OstRanking *ost_bag_rank_member(const OstIndex *index, guint member, const gboolean *allowed,
                                const OstProgress *progress, GError **error);
GPtrArray *ost_bag_explain(const OstIndex *index, const OstQuery *query, const OstMatch *match,
                           guint member, const OstMesh *vessel);
float *ost_bag_count_words(const OstIndex *index, guint member, guint *n_words);

/* Defines a method's train() and describe(), which have no index to take the recipe from. */
#define OST_BAG_DEFINE_STEPS(train, describe, recipe)                                              \
  static GBytes *train(const OstParams *params, const OstTrainingSet *set,                         \
                       const OstProgress *progress, GError **error)                                \
  {                                                                                                \
    return ost_bag_train(recipe(params), set, progress, error);                                    \
  }                                                                                                \
  static GBytes *describe(const OstParams *params, GBytes *codebook, const OstMesh *mesh)          \
  {                                                                                                \
    return ost_bag_describe(recipe(params), codebook, mesh);                                       \
  }
