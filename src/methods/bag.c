#include "methods/bag.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "features/kmeans.h"

/* A small collection's share would be a model or two, too few for words that suit the rest. */
#define FEWEST_TRAINING_MODELS 5
/* k-means gains little from more features than this for each word, or than this in all. */
#define FEATURES_PER_WORD 16
#define FEATURES_AT_LEAST 30000
/* Frequencies compared in one thread's turn: enough for starting the thread to pay. */
#define FREQUENCIES_PER_TURN (1 << 20)

/* A shape's signature, as it is stored: one histogram for each view, or one for them all. */
typedef struct {
  guint32 n_histograms, n_words, n_keypoints;
  guint32 padding[13]; /* to a cache line, for the vector loads */
  float frequencies[]; /* [histogram][word] */
} Signature;

typedef struct {
  float distance;
  guint query, vessel; /* the two histograms */
} Pair;

typedef struct {
  const OstRecipe *recipe;
  const OstTrainingSet *set;
  guint per_model;
  GArray **samples;
} Training;

typedef struct {
  const OstIndex *index;
  const Signature *query;
  const gboolean *allowed;
  OstMetric metric;
  guint per_turn;
  float *distances;
} Ranking;

static void
sample_model(guint i, gpointer data)
{
  const Training *training = data;
  g_autoptr(OstMesh) mesh = training->set->load(i, training->set->data);

  if (mesh) {
    g_autoptr(OstSight) sight =
        ost_sight_new(training->recipe, NULL, mesh, NULL, FALSE, NULL, NULL);

    training->samples[i] = ost_sight_sample(sight, training->per_model);
  }
}

GBytes *
ost_bag_train(OstRecipe recipe, const OstTrainingSet *set, const OstProgress *progress,
              GError **error)
{
  guint share = (guint)lroundf(recipe.training_share * set->n_members);
  guint n_models = MIN(MAX(share, FEWEST_TRAINING_MODELS), set->n_members);
  guint n_words = recipe.n_words / MAX(recipe.n_layers, 1);
  guint n_features = MAX(FEATURES_PER_WORD * n_words, FEATURES_AT_LEAST);
  g_autofree GArray **samples = g_new0(GArray *, n_models);
  Training training = {&recipe, set, n_features / MAX(n_models, 1) + 1, samples};
  g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  gboolean sampled = ost_parallel_for_progress(n_models, sample_model, &training,
                                               _("Sampling features"), progress, error);

  for (guint i = 0; i < n_models; i++)
    if (samples[i]) {
      g_array_append_vals(all, samples[i]->data, samples[i]->len);
      g_array_unref(samples[i]);
    }
  if (!sampled)
    return NULL;
  g_autoptr(OstFeatures) features =
      ost_features_of((const OstKeypoint *)all->data, all->len, recipe.n_rings);
  OstCodebook *codebook = ost_kmeans(features, n_words, progress, error);

  return codebook ? g_bytes_new_take(codebook, ost_codebook_bytes(codebook)) : NULL;
}

static gsize
signature_bytes(const Signature *signature)
{
  return sizeof(Signature) + (gsize)signature->n_histograms * signature->n_words * sizeof(float);
}

static const float *
histogram_of(const Signature *signature, guint i)
{
  return &signature->frequencies[(gsize)i * signature->n_words];
}

static Signature *
sign(const OstSight *sight, guint n_words, gboolean pooled, float prior)
{
  Signature header = {pooled ? 1 : sight->n_views, n_words};
  Signature *signature = g_malloc0(signature_bytes(&header));

  *signature = header;
  for (guint v = 0; v < sight->n_views; v++) {
    const OstViewEvidence *view = &sight->views[v];

    for (guint i = 0; i < view->n_keypoints; i++)
      signature->frequencies[(pooled ? 0 : v * n_words) + view->keypoints[i].word]++;
    signature->n_keypoints += view->n_keypoints;
  }
  for (guint h = 0; h < header.n_histograms; h++)
    ost_histogram_normalise(&signature->frequencies[h * n_words], n_words, prior);
  return signature;
}

static Signature *
sign_mesh(const OstRecipe *recipe, GBytes *codebook, const OstMesh *mesh, const OstQuery *query,
          const OstProgress *progress, GError **error)
{
  g_autoptr(OstSight) sight =
      ost_sight_new(recipe, g_bytes_get_data(codebook, NULL), mesh, query, FALSE, progress, error);

  return sight ? sign(sight, recipe->n_words, recipe->pooled, recipe->prior) : NULL;
}

GBytes *
ost_bag_describe(OstRecipe recipe, GBytes *codebook, const OstMesh *mesh)
{
  Signature *signature = sign_mesh(&recipe, codebook, mesh, NULL, NULL, NULL);

  return g_bytes_new_take(signature, signature_bytes(signature));
}

/* The least distance between any histogram of the one and any of the other. */
static Pair
nearest_pair(OstMetric metric, const Signature *query, const Signature *vessel)
{
  Pair best = {INFINITY};

  for (guint v = 0; v < vessel->n_histograms; v++)
    for (guint q = 0; q < query->n_histograms; q++) {
      float distance = ost_histogram_distance(metric, histogram_of(query, q),
                                              histogram_of(vessel, v), query->n_words);

      if (distance < best.distance)
        best = (Pair){distance, q, v};
    }
  return best;
}

static const Signature *
stored_signature(const OstIndex *index, guint member)
{
  return g_bytes_get_data(index->descriptions[member], NULL);
}

static void
rank_turn(guint turn, gpointer data)
{
  const Ranking *r = data;

  for (guint i = turn * r->per_turn; i < MIN((turn + 1) * r->per_turn, r->index->n_members); i++)
    if (!r->allowed || r->allowed[i])
      r->distances[i] = nearest_pair(r->metric, r->query, stored_signature(r->index, i)).distance;
}

static OstRanking *
rank_signature(const OstIndex *index, const Signature *query, const gboolean *allowed,
               const OstProgress *progress, GError **error)
{
  guint per_turn = FREQUENCIES_PER_TURN / (query->n_histograms * query->n_words) + 1;
  g_autofree float *distances = g_new0(float, index->n_members);
  Ranking ranking = {index,    query,    allowed, index->method->recipe(&index->params).metric,
                     per_turn, distances};

  if (!ost_parallel_for_progress((index->n_members + per_turn - 1) / per_turn, rank_turn, &ranking,
                                 NULL, progress, error))
    return NULL;
  return ost_ranking_new(distances, allowed, index->n_members);
}

OstRanking *
ost_bag_rank(const OstIndex *index, const OstQuery *query, const OstProgress *progress,
             GError **error)
{
  OstRecipe recipe = index->method->recipe(&index->params);
  g_autofree Signature *signature =
      sign_mesh(&recipe, index->codebook, query->mesh, query, progress, error);

  return signature ? rank_signature(index, signature, query->allowed, progress, error) : NULL;
}

OstRanking *
ost_bag_rank_member(const OstIndex *index, guint member, const gboolean *allowed,
                    const OstProgress *progress, GError **error)
{
  return rank_signature(index, stored_signature(index, member), allowed, progress, error);
}

/* Undoes the normalising. Views of one shape are taken to have as many keypoints each, which is
 * exact when they are pooled or densely sampled. */
float *
ost_bag_count_words(const OstIndex *index, guint member, guint *n_words)
{
  const Signature *signature = stored_signature(index, member);
  float prior = index->method->recipe(&index->params).prior;
  float total =
      (float)signature->n_keypoints / signature->n_histograms + prior * signature->n_words;
  float *counts = g_new0(float, signature->n_words);

  *n_words = signature->n_words;
  for (guint h = 0; h < signature->n_histograms; h++)
    for (guint w = 0; w < signature->n_words; w++)
      counts[w] += rintf(fabsf(histogram_of(signature, h)[w] * total - prior));
  return counts;
}

static void
present_shape(GPtrArray *list, const OstRecipe *recipe, gboolean of_query, OstSight *sight,
              const Signature *signature, guint histogram)
{
  for (guint v = 0; v < sight->n_views; v++)
    ost_evidence_add(list, OST_EVIDENCE_VIEW, of_query)->view = sight->views[v];
  ost_evidence_add(list, OST_EVIDENCE_HISTOGRAM, of_query)->histogram = (OstHistogramEvidence){
      signature->n_histograms < sight->n_views ? OST_ALL_VIEWS : histogram, recipe->n_words,
      g_memdup2(histogram_of(signature, histogram), recipe->n_words * sizeof(float))};
  sight->n_views = 0;
}

/* Where views are pooled none wins; the two that are most alike stand for the rest. */
static Pair
most_alike_views(const OstRecipe *recipe, const OstSight *query, const OstSight *vessel)
{
  g_autofree Signature *of_query = sign(query, recipe->n_words, FALSE, 0);
  g_autofree Signature *of_vessel = sign(vessel, recipe->n_words, FALSE, 0);

  return nearest_pair(OST_METRIC_HELLINGER, of_query, of_vessel);
}

GPtrArray *
ost_bag_present(const OstRecipe *recipe, OstSight *query, OstSight *vessel)
{
  GPtrArray *list = ost_evidence_list_new();
  guint n_words = recipe->n_words;
  gboolean pool_vessel = recipe->pooled || !query;
  g_autofree Signature *of_query =
      query ? sign(query, n_words, recipe->pooled, recipe->prior) : NULL;
  g_autofree Signature *of_vessel =
      vessel ? sign(vessel, n_words, pool_vessel, recipe->prior) : NULL;
  Pair best = {};

  if (query && vessel) {
    best = nearest_pair(recipe->metric, of_query, of_vessel);
    Pair views = recipe->pooled ? most_alike_views(recipe, query, vessel) : best;

    ost_evidence_add(list, OST_EVIDENCE_COMPARISON, FALSE)->comparison = (OstComparisonEvidence){
        best.distance, views.query, views.vessel, n_words,
        ost_histogram_shares(recipe->metric, histogram_of(of_query, best.query),
                             histogram_of(of_vessel, best.vessel), n_words)};
  }
  if (query)
    present_shape(list, recipe, TRUE, query, of_query, best.query);
  if (vessel)
    present_shape(list, recipe, FALSE, vessel, of_vessel, best.vessel);
  return list;
}

GPtrArray *
ost_bag_explain(const OstIndex *index, const OstQuery *query, const OstMatch *match, guint member,
                const OstMesh *vessel)
{
  OstRecipe recipe = index->method->recipe(&index->params);
  const OstCodebook *codebook = g_bytes_get_data(index->codebook, NULL);
  g_autoptr(OstSight) of_query =
      query ? ost_sight_new(&recipe, codebook, query->mesh, query, TRUE, NULL, NULL) : NULL;
  g_autoptr(OstSight) of_vessel =
      vessel ? ost_sight_new(&recipe, codebook, vessel, NULL, TRUE, NULL, NULL) : NULL;

  return ost_bag_present(&recipe, of_query, of_vessel);
}
