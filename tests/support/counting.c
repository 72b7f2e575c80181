#include "support/counting.h"

/* Large enough that the cache maps a description rather than read it. */
#define N_COPIES 10000

TestCounts test_counts;

static const OstParamSpec params[] = {{"weight", "Multiplies every distance", 1, 10, 1}, {NULL}};

static GBytes *
train(const OstParams *chosen, const OstTrainingSet *set, const OstProgress *progress,
      GError **error)
{
  float shift = 0;

  test_counts.trained++;
  for (guint i = 0; i < set->n_members; i++) {
    g_autoptr(OstMesh) mesh = set->load(i, set->data);

    shift = shift / 2 + (mesh ? ost_mesh_sphere(mesh).radius : 0);
  }
  return g_bytes_new(&shift, sizeof shift);
}

static GBytes *
describe(const OstParams *chosen, GBytes *codebook, const OstMesh *mesh)
{
  float area = (float)ost_mesh_area(mesh) +
               (codebook ? *(const float *)g_bytes_get_data(codebook, NULL) : 0);
  float *copies = g_new(float, N_COPIES);
  guint n_described = ++test_counts.described;

  for (guint i = 0; i < N_COPIES; i++)
    copies[i] = area;
  if (test_counts.after_describing)
    test_counts.after_describing(n_described);
  return g_bytes_new_take(copies, N_COPIES * sizeof *copies);
}

static GBytes *
relate(const OstIndex *index, const OstProgress *progress, GError **error)
{
  test_counts.related++;
  return g_bytes_new(&index->n_members, sizeof index->n_members);
}

static OstRanking *
rank(const OstIndex *index, const OstQuery *query, const OstProgress *progress, GError **error)
{
  g_autofree float *distances = g_new0(float, index->n_members);
  float area = (float)ost_mesh_area(query->mesh);

  g_assert_cmpuint(*(const guint *)g_bytes_get_data(index->graph, NULL), ==, index->n_members);
  for (guint i = 0; i < index->n_members; i++) {
    const float *copies = g_bytes_get_data(index->descriptions[i], NULL);

    g_assert_cmpuint((guintptr)copies % 64, ==, 0);
    for (guint k = 0; k < N_COPIES; k++)
      distances[i] = MAX(distances[i], fabsf(copies[k] - area) * (float)index->params.values[0]);
  }
  return ost_ranking_new(distances, query->allowed, index->n_members);
}

const OstMethod test_plain_method = {
    .name = "plain", .params = params, .describe = describe, .relate = relate, .rank = rank};
const OstMethod test_trained_method = {.name = "trained",
                                       .params = params,
                                       .train = train,
                                       .describe = describe,
                                       .relate = relate,
                                       .rank = rank};
