#include "methods/sight.h"

#include "base/parallel.h"
#include "features/sift.h"
#include "views/panorama.h"
#include "views/range-image.h"

typedef struct {
  const OstRecipe *recipe;
  const OstCodebook *codebook;
  const OstMesh *mesh;
  gboolean keep_images;
  OstSight *sight;
  OstProjection projections[OST_MAX_VIEWS];
} Job;

void
ost_sight_name_words(const OstRecipe *recipe, const OstCodebook *codebook, OstViewEvidence *view)
{
  g_autoptr(OstFeatures) features =
      ost_features_of(view->keypoints, view->n_keypoints, recipe->n_rings);
  g_autofree OstAssignment *assignments = ost_codebook_quantise(codebook, features);

  for (guint i = 0; i < view->n_keypoints; i++) {
    view->keypoints[i].word = assignments[i].word + view->keypoints[i].layer * codebook->n_words;
    view->keypoints[i].error = ost_assignment_distance(assignments[i]);
  }
}

static void
look(guint i, gpointer data)
{
  const Job *job = data;
  const OstProjection *projection = &job->projections[i];
  OstViewEvidence *view = &job->sight->views[i];
  g_autoptr(OstDepthImage) image = projection->kind == OST_PROJECTION_FLAT
                                       ? ost_range_image_render(job->mesh, projection)
                                       : ost_panorama_render(job->mesh, projection);
  GArray *keypoints = job->recipe->find_keypoints(job->recipe->params, image);

  view->n_keypoints = keypoints->len;
  view->keypoints = (OstKeypoint *)g_array_free(keypoints, FALSE);
  for (guint k = 0; k < view->n_keypoints && job->recipe->folded; k++)
    ost_sift_fold(&view->keypoints[k]);
  if (job->codebook)
    ost_sight_name_words(job->recipe, job->codebook, view);
  if (job->keep_images)
    view->image = g_steal_pointer(&image);
}

OstSight *
ost_sight_new(const OstRecipe *recipe, const OstCodebook *codebook, const OstMesh *mesh,
              const OstQuery *query, gboolean keep_images, const OstProgress *progress,
              GError **error)
{
  g_autoptr(OstMesh) trimmed = query && recipe->trim_query ? recipe->trim_query(mesh) : NULL;
  OstMesh seen = trimmed ? *trimmed : recipe->with_caps ? *mesh : ost_view_without_caps(mesh);
  g_autoptr(OstSight) sight = g_new0(OstSight, 1);
  Job job = {recipe, codebook, &seen, keep_images, sight};

  sight->n_views = recipe->plan_views(recipe->params, &seen, query, job.projections);
  if (!ost_parallel_for_progress(sight->n_views, look, &job, NULL, progress, error))
    return NULL;
  return g_steal_pointer(&sight);
}

void
ost_sight_free(OstSight *sight)
{
  for (guint i = 0; i < sight->n_views; i++) {
    g_free(sight->views[i].image);
    g_free(sight->views[i].keypoints);
  }
  g_free(sight);
}

GArray *
ost_sight_sample(const OstSight *sight, guint most)
{
  guint total = 0, owed = 0;

  for (guint v = 0; v < sight->n_views; v++)
    total += sight->views[v].n_keypoints;
  guint n = MIN(most, total);
  GArray *sample = g_array_sized_new(FALSE, FALSE, sizeof(OstKeypoint), n);

  for (guint v = 0; v < sight->n_views; v++)
    for (guint i = 0; i < sight->views[v].n_keypoints; i++) {
      owed += n;
      if (owed >= total) {
        owed -= total;
        g_array_append_val(sample, sight->views[v].keypoints[i]);
      }
    }
  return sample;
}
