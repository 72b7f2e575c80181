/* peer-words METHOD MEMBERS VIEWS_FOLDER VESSEL... -- QUERY...
 *
 * Times a method with words and the same steps on VLFeat and OpenBLAS, in CPU time on one thread.
 * Both sides use the engine's renderer, and neither's learning of a codebook is timed. Queries are
 * ranked against the given vessels, repeated until there are MEMBERS of them. The vessels' views
 * are written as PGM images, for OpenCV. */
#include "base/parallel.h"
#include "bench.h"
#include "vlfeat.h"

#include <cblas.h>
#include <vl/generic.h>

typedef struct {
  OstIndex index;
  GPtrArray *vessels, *queries;
} Setting;

/* One way to do a method's work with the peers. */
typedef struct {
  const char *method, *name;
  GArray *(*find_keypoints)(const OstParams *params, const OstDepthImage *image);
  Quantiser for_queries;
} Peer;

static const Peer peers[] = {
    {"panorama", "peer", vlfeat_strew, quantise_by_vlfeat},
    {"panorama", "grid", vlfeat_grid, quantise_by_vlfeat},
    {"bf-sift", "peer", vlfeat_detect, quantise_by_blas},
};

static void
print_mean(const char *side, const char *work, double start, guint n)
{
  g_autofree char *name = g_strdup_printf("%s_%s_ms", side, work);

  bench_print(name, (bench_cpu() - start) / n);
}

static OstMesh *
load_vessel(guint i, gpointer vessels)
{
  return ost_mesh_ref(((GPtrArray *)vessels)->pdata[i]);
}

static void
time_ours(Setting *setting)
{
  OstIndex *index = &setting->index;
  const OstMethod *method = index->method;
  guint n = setting->vessels->len;

  if (method->train)
    index->codebook = method->train(
        &index->params, &(OstTrainingSet){n, load_vessel, setting->vessels}, NULL, NULL);
  double start = bench_cpu();

  for (guint i = 0; i < index->n_members; i++)
    index->descriptions[i] =
        i < n ? method->describe(&index->params, index->codebook, setting->vessels->pdata[i])
              : index->descriptions[i - n];
  print_mean("our", "index", start, n);
  start = bench_cpu();
  for (guint i = 0; i < setting->queries->len; i++)
    g_free(method->rank(index, &(OstQuery){setting->queries->pdata[i]}, NULL, NULL));
  print_mean("our", "query", start, setting->queries->len);
}

/* Some of a vessel's features serve as words: their values do not change the time. */
static Matrix *
pick_words(const OstRecipe *recipe, const OstSight *sight)
{
  g_autoptr(GArray) sample = ost_sight_sample(sight, recipe->n_words);
  guint found = sample->len;

  g_array_set_size(sample, recipe->n_words);
  for (guint w = found; w < recipe->n_words && found > 0; w++)
    g_array_index(sample, OstKeypoint, w) = g_array_index(sample, OstKeypoint, w % found);
  return matrix_of((OstKeypoint *)sample->data, sample->len, recipe->n_rings);
}

/* A histogram for each view, or one for all. */
static Matrix *
sign(const OstRecipe *recipe, const Matrix *words, const OstMesh *mesh, const OstQuery *query,
     Quantiser quantise)
{
  g_autoptr(OstSight) sight = ost_sight_new(recipe, NULL, mesh, query, FALSE, NULL, NULL);
  Matrix *signature = g_new(Matrix, 1);
  guint n = recipe->pooled ? 1 : sight->n_views;

  *signature = (Matrix){n, words->n, g_new0(float, (gsize)n * words->n)};
  for (guint v = 0; v < n; v++) {
    g_autoptr(GArray) all = recipe->pooled ? ost_sight_sample(sight, G_MAXUINT) : NULL;
    g_autoptr(Matrix) features =
        all ? matrix_of((OstKeypoint *)all->data, all->len, recipe->n_rings)
            : matrix_of(sight->views[v].keypoints, sight->views[v].n_keypoints, recipe->n_rings);

    quantise(words, features, signature->rows + v * words->n);
    ost_histogram_normalise(signature->rows + v * words->n, words->n, recipe->prior);
  }
  return signature;
}

static void
time_peer(const Setting *setting, const Peer *peer)
{
  const OstIndex *index = &setting->index;
  OstRecipe recipe = index->method->recipe(&index->params);
  g_autoptr(GPtrArray) signatures = g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free);
  g_autofree float *distances = g_new(float, index->n_members);

  recipe.find_keypoints = peer->find_keypoints;
  g_autoptr(OstSight) first =
      ost_sight_new(&recipe, NULL, setting->vessels->pdata[0], NULL, FALSE, NULL, NULL);
  g_autoptr(Matrix) words = pick_words(&recipe, first);
  double start = bench_cpu();

  for (guint i = 0; i < setting->vessels->len; i++)
    g_ptr_array_add(signatures,
                    sign(&recipe, words, setting->vessels->pdata[i], NULL, quantise_by_blas));
  print_mean(peer->name, "index", start, signatures->len);
  start = bench_cpu();
  for (guint q = 0; q < setting->queries->len; q++) {
    OstQuery query = {setting->queries->pdata[q]};
    g_autoptr(Matrix) asked = sign(&recipe, words, query.mesh, &query, peer->for_queries);

    for (guint i = 0; i < index->n_members; i++) {
      const Matrix *member = signatures->pdata[i % signatures->len];

      distances[i] = INFINITY;
      for (guint v = 0; v < member->n; v++)
        distances[i] =
            fminf(distances[i], ost_histogram_distance(recipe.metric, asked->rows,
                                                       member->rows + v * words->n, words->n));
    }
    g_free(ost_ranking_new(distances, NULL, index->n_members));
  }
  print_mean(peer->name, "query", start, setting->queries->len);
}

/* The views that the method has of a member, with their keypoints. */
static OstSight *
see(const Setting *setting, guint i)
{
  const OstIndex *index = &setting->index;
  g_autoptr(GPtrArray) evidence =
      index->method->explain(index, NULL, NULL, i, setting->vessels->pdata[i]);
  OstSight *sight = g_new0(OstSight, 1);

  for (guint e = 0; e < evidence->len; e++) {
    OstEvidence *item = evidence->pdata[e];

    if (item->kind == OST_EVIDENCE_VIEW) {
      sight->views[sight->n_views++] = item->view;
      item->view = (OstViewEvidence){};
    }
  }
  return sight;
}

static void
write_views(const Setting *setting, const char *folder)
{
  for (guint i = 0; i < setting->vessels->len; i++) {
    g_autoptr(OstSight) sight = see(setting, i);

    for (guint v = 0; v < sight->n_views; v++) {
      const OstDepthImage *image = sight->views[v].image;
      guint width = image->projection.width, height = image->projection.height;
      g_autofree char *path = g_strdup_printf("%s/%u-%u.pgm", folder, i, v);
      g_autoptr(GString) file = g_string_new(NULL);

      g_string_printf(file, "P5 %u %u 255\n", width, height);
      for (guint p = 0; p < width * height; p++)
        g_string_append_c(file, (char)lroundf(255 * image->values[p]));
      g_file_set_contents_full(path, file->str, (gssize)file->len, 0, 0666, NULL);
    }
  }
}

/* With local codebooks, each side's features are quantised by the other's words. The peer is
 * spared the comparison of the histograms. */
static void
time_local_matching(const Setting *setting)
{
  const OstIndex *index = &setting->index;
  OstRecipe recipe = {.n_words = param(&index->params, "words")};
  gboolean both_ways = param(&index->params, "both-ways") > 0;
  guint n = setting->vessels->len;
  g_autoptr(GPtrArray) features = g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free);
  g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free);
  g_autofree float *histogram = g_new0(float, recipe.n_words);

  for (guint i = 0; i < n; i++) {
    g_autoptr(OstSight) sight = see(setting, i);
    g_autoptr(GArray) kept = ost_sight_sample(sight, param(&index->params, "features"));

    g_ptr_array_add(features, matrix_of((OstKeypoint *)kept->data, kept->len, 0));
    g_ptr_array_add(words, pick_words(&recipe, sight));
  }
  double start = bench_cpu();

  for (guint q = 0; q < n; q++)
    g_free(index->method->rank_member(index, q, NULL, NULL, NULL));
  print_mean("our", "match", start, n);
  start = bench_cpu();
  for (guint q = 0; q < n; q++)
    for (guint i = 0; i < index->n_members; i++) {
      quantise_by_blas(words->pdata[i % n], features->pdata[q], histogram);
      if (both_ways)
        quantise_by_blas(words->pdata[q], features->pdata[i % n], histogram);
    }
  print_mean("peer", "match", start, n);
}

int
main(int argc, char **argv)
{
  const OstMethod *method = argc > 6 ? ost_method_find(argv[1], NULL) : NULL;
  g_autoptr(GPtrArray) vessels = NULL;
  g_autoptr(GPtrArray) queries = NULL;

  if (!method) {
    g_printerr("Usage: peer-words METHOD MEMBERS VIEWS_FOLDER VESSEL... -- QUERY...\n");
    return 2;
  }
  ost_parallel_set_threads(1);
  openblas_set_num_threads(1);
  vl_set_num_threads(1);
  g_print("kernel %s\n", openblas_get_corename());
  bench_read_meshes(bench_read_meshes(argv + 4, &vessels), &queries);
  guint n_members = MAX(g_ascii_strtoull(argv[2], NULL, 10), vessels->len);
  g_autofree GBytes **descriptions = g_new(GBytes *, n_members);
  Setting setting = {{method, ost_params_default(method->params), NULL, n_members, descriptions},
                     vessels,
                     queries};

  time_ours(&setting);
  for (guint p = 0; p < G_N_ELEMENTS(peers); p++)
    if (g_str_equal(peers[p].method, method->name))
      time_peer(&setting, &peers[p]);
  if (!method->train)
    time_local_matching(&setting);
  write_views(&setting, argv[3]);
  return 0;
}
