/* How a method with words sees a shape: depth images, keypoints in them, and their words. */
#pragma once

#include "features/codebook.h"
#include "features/histogram.h"
#include "methods/method.h"

#define OST_MAX_VIEWS 128

struct OstRecipe {
  const OstParams *params;

  /* Optional: the part of a query that is to be looked at, or NULL for all of it. */
  OstMesh *(*trim_query)(const OstMesh *mesh);
  /* Writes up to OST_MAX_VIEWS projections, at least one, and returns how many. `query` is NULL for
   * a member of the collection. */
  guint (*plan_views)(const OstParams *params, const OstMesh *mesh, const OstQuery *query,
                      OstProjection *projections);
  /* An array of OstKeypoint, with their descriptors and `n_rings` rings. */
  GArray *(*find_keypoints)(const OstParams *params, const OstDepthImage *image);

  gboolean with_caps; /* a slice's caps are seen as surface */
  gboolean folded;    /* a patch and its mirror image are one word */
  guint n_rings;
  guint n_layers;       /* 0 unless the keypoints have layers */
  guint n_words;        /* the codebook's, times any layers */
  float training_share; /* of the collection, from which the codebook is learnt */
  gboolean pooled;      /* one histogram for all views, rather than one for each */
  float prior;          /* added to each count */
  OstMetric metric;
};

/* All views of one shape. */
typedef struct {
  guint n_views;
  OstViewEvidence views[OST_MAX_VIEWS];
} OstSight;

/* Renders the views and finds their keypoints, with their words if there is a codebook. The images
 * are kept only if asked for. Fails only when cancelled. */
OstSight *ost_sight_new(const OstRecipe *recipe, const OstCodebook *codebook, const OstMesh *mesh,
                        const OstQuery *query, gboolean keep_images, const OstProgress *progress,
                        GError **error);
void ost_sight_free(OstSight *sight);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstSight, ost_sight_free)

/* Up to `most` of the keypoints, taken evenly from all views, as an array of OstKeypoint. */
GArray *ost_sight_sample(const OstSight *sight, guint most);

/* Gives every keypoint of a view its nearest word. */
void ost_sight_name_words(const OstRecipe *recipe, const OstCodebook *codebook,
                          OstViewEvidence *view);
