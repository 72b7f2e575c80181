/* `bf-sift-local`: `bf-sift` with a codebook for each model, learnt from that model's own features
 * (section 3 of the paper). A query is quantised anew with each model's codebook, and its histogram
 * compared with the model's own.
 *
 * Two things can be added to that (docs/bf-sift-local.md). One is how far the query's features lie
 * from the model's words, which a histogram cannot show; it is on by default. The other is the same
 * comparison the other way round, which suits whole models but not fragments. */
#include "methods/word-methods.h"

#include "base/parallel.h"
#include "features/kmeans.h"
#include "methods/bf.h"

/* Compared both ways, plain models would be near everything, since any codebook fits their few
 * kinds of feature. Taking this share of each model's own error off evens that out; by measurement.
 */
#define OWN_ERROR_ALLOWED 0.5F

enum {
  FEATURES = OST_BF_N_DETECTOR_PARAMS,
  BOTH_WAYS,
  ERROR_WEIGHT
};

static const OstParamSpec specs[] = {
    OST_BF_SPECS(64, 2048, 0.1),
    OST_BF_DETECTOR_SPECS,
    {"features", N_("Most features of a shape that are compared"), 16, 16384, 1024, TRUE},
    {"both-ways", N_("Also quantise each model with the query’s codebook"), 0, 1, 0, TRUE},
    {"error", N_("Weight of the quantisation error; the paper’s is 0"), 0, 1000, 50},
    {NULL},
};

/* How some features fall on a codebook. */
typedef struct {
  float error; /* their mean distance from their words */
  float frequencies[];
} Usage;

/* A shape's description. It is stored as these three, one after the other. */
typedef struct {
  const Usage *own;
  const OstFeatures *features;
  const OstCodebook *codebook;
} Model;

typedef struct {
  const OstIndex *index;
  Model query;
  const gboolean *allowed;
  float *distances;
} Ranking;

static gsize
usage_bytes(guint n_words)
{
  return sizeof(Usage) + n_words * sizeof(float);
}

static Usage *
quantise(const OstParams *params, const OstCodebook *codebook, const OstFeatures *features)
{
  g_autofree OstAssignment *assignments = ost_codebook_quantise(codebook, features);
  Usage *usage = g_malloc0(usage_bytes(codebook->n_words));

  for (guint i = 0; i < features->n; i++) {
    usage->frequencies[assignments[i].word]++;
    usage->error += ost_assignment_distance(assignments[i]);
  }
  /* A shape without features is as far from every word as can be. */
  usage->error = features->n > 0 ? usage->error / features->n : G_SQRT2;
  ost_histogram_normalise(usage->frequencies, codebook->n_words, params->values[OST_BF_PRIOR]);
  return usage;
}

static GBytes *
describe_sight(const OstParams *params, const OstSight *sight)
{
  g_autoptr(GArray) all = ost_sight_sample(sight, G_MAXUINT);
  g_autoptr(GArray) some = ost_sight_sample(sight, params->values[FEATURES]);
  g_autoptr(OstFeatures) learnt = ost_features_of((OstKeypoint *)all->data, all->len, 0);
  g_autoptr(OstFeatures) kept = ost_features_of((OstKeypoint *)some->data, some->len, 0);
  g_autoptr(OstCodebook) codebook = ost_kmeans(learnt, params->values[OST_BF_WORDS], NULL, NULL);
  g_autofree Usage *own = quantise(params, codebook, kept);
  GByteArray *bytes = g_byte_array_new();

  g_byte_array_append(bytes, (guint8 *)own, usage_bytes(codebook->n_words));
  g_byte_array_append(bytes, (guint8 *)kept, ost_features_bytes(kept));
  g_byte_array_append(bytes, (guint8 *)codebook, ost_codebook_bytes(codebook));
  return g_byte_array_free_to_bytes(bytes);
}

static Model
model_of(const OstParams *params, GBytes *description)
{
  const char *start = g_bytes_get_data(description, NULL);
  const char *features = start + usage_bytes(params->values[OST_BF_WORDS]);
  Model model = {(const Usage *)start, (const OstFeatures *)features};

  model.codebook = (const OstCodebook *)(features + ost_features_bytes(model.features));
  return model;
}

static GBytes *
describe(const OstParams *params, GBytes *codebook, const OstMesh *mesh)
{
  OstRecipe recipe = ost_bf_recipe(params);
  g_autoptr(OstSight) sight = ost_sight_new(&recipe, NULL, mesh, NULL, FALSE, NULL, NULL);

  return describe_sight(params, sight);
}

static float
one_way(const OstParams *params, const Model *guest, const Model *host)
{
  g_autofree Usage *usage = quantise(params, host->codebook, guest->features);
  float allowance = params->values[BOTH_WAYS] ? OWN_ERROR_ALLOWED : 0;

  return ost_histogram_distance(OST_METRIC_KL, usage->frequencies, host->own->frequencies,
                                host->codebook->n_words) +
         params->values[ERROR_WEIGHT] * (usage->error - allowance * host->own->error);
}

static void
compare(guint i, gpointer data)
{
  const Ranking *r = data;
  const OstParams *params = &r->index->params;
  Model member = model_of(params, r->index->descriptions[i]);

  if (!r->allowed || r->allowed[i])
    r->distances[i] = one_way(params, &r->query, &member) +
                      (params->values[BOTH_WAYS] ? one_way(params, &member, &r->query) : 0);
}

static OstRanking *
rank_description(const OstIndex *index, GBytes *description, const gboolean *allowed,
                 const OstProgress *progress, GError **error)
{
  g_autofree float *distances = g_new0(float, index->n_members);
  Ranking ranking = {index, model_of(&index->params, description), allowed, distances};

  if (!ost_parallel_for_progress(index->n_members, compare, &ranking, NULL, progress, error))
    return NULL;
  return ost_ranking_new(distances, allowed, index->n_members);
}

static OstRanking *
rank(const OstIndex *index, const OstQuery *query, const OstProgress *progress, GError **error)
{
  OstRecipe recipe = ost_bf_recipe(&index->params);
  g_autoptr(OstSight) sight =
      ost_sight_new(&recipe, NULL, query->mesh, query, FALSE, progress, error);
  g_autoptr(GBytes) description = sight ? describe_sight(&index->params, sight) : NULL;

  return sight ? rank_description(index, description, query->allowed, progress, error) : NULL;
}

static OstRanking *
rank_member(const OstIndex *index, guint member, const gboolean *allowed,
            const OstProgress *progress, GError **error)
{
  return rank_description(index, index->descriptions[member], allowed, progress, error);
}

/* Both shapes are shown in the vessel's words, and a query alone in its own. */
static GPtrArray *
explain(const OstIndex *index, const OstQuery *query, const OstMatch *match, guint member,
        const OstMesh *vessel)
{
  const OstParams *params = &index->params;
  OstRecipe recipe = ost_bf_recipe(params);
  const OstCodebook *codebook =
      vessel ? model_of(params, index->descriptions[member]).codebook : NULL;
  g_autoptr(OstSight) of_query =
      query ? ost_sight_new(&recipe, codebook, query->mesh, query, TRUE, NULL, NULL) : NULL;
  g_autoptr(OstSight) of_vessel =
      vessel ? ost_sight_new(&recipe, codebook, vessel, NULL, TRUE, NULL, NULL) : NULL;

  if (of_query && !codebook) {
    g_autoptr(GBytes) own = describe_sight(params, of_query);

    for (guint v = 0; v < of_query->n_views; v++)
      ost_sight_name_words(&recipe, model_of(params, own).codebook, &of_query->views[v]);
  }
  return ost_bag_present(&recipe, of_query, of_vessel);
}

const OstMethod ost_bf_sift_local_method = {
    .name = "bf-sift-local",
    .summary = N_("Compares the SIFT features of depth views over each model’s own codebook"),
    .version = 1,
    .params = specs,
    .has_words = TRUE,
    .describe = describe,
    .rank = rank,
    .rank_member = rank_member,
    .explain = explain,
};
