/* What every method with words promises, on a few synthetic vessels. */
#include "base/parallel.h"
#include "base/random.h"
#include "mesh/slice.h"
#include "methods/word-methods.h"
#include "synthetic/synthetic.h"

#define N_FORMS 4
#define N_MEMBERS (2 * N_FORMS)

/* Member i is of the form i % N_FORMS. */
static OstMesh *
vessel(guint i, gpointer data)
{
  return ost_synthetic_vessel(i % N_FORMS * (ost_synthetic_n_forms() / N_FORMS), i, 32);
}

static void
index_free(OstIndex *index)
{
  for (guint i = 0; i < index->n_members; i++)
    g_bytes_unref(index->descriptions[i]);
  g_bytes_unref(index->codebook);
  g_free(index->descriptions);
  g_free(index);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstIndex, index_free)

/* With fewer and smaller views and words than by default, to be quick. */
static OstIndex *
index_new(const OstMethod *method, guint n_members, const char *setting)
{
  const char *cuts[] = {"views=16", "size=96", "words=60", setting};
  OstIndex *index = g_new0(OstIndex, 1);

  *index = (OstIndex){method, ost_params_default(method->params), NULL, n_members,
                      g_new(GBytes *, n_members)};
  for (guint i = 0; i < G_N_ELEMENTS(cuts) && cuts[i]; i++)
    g_assert_true(ost_params_assign(&index->params, cuts[i], NULL) || cuts[i] != setting);
  if (method->train)
    index->codebook =
        method->train(&index->params, &(OstTrainingSet){n_members, vessel}, NULL, NULL);
  for (guint i = 0; i < n_members; i++) {
    g_autoptr(OstMesh) mesh = vessel(i, NULL);

    index->descriptions[i] = method->describe(&index->params, index->codebook, mesh);
  }
  return index;
}

static void
assert_same_ranking(const OstRanking *a, const OstRanking *b)
{
  g_assert_cmpmem(a->matches, a->n_matches * sizeof(OstMatch), b->matches,
                  b->n_matches * sizeof(OstMatch));
}

/* The histogram counts the very keypoints that are shown. */
static const OstHistogramEvidence *
checked_histogram(const GPtrArray *evidence, gboolean of_query)
{
  const OstHistogramEvidence *h =
      &ost_evidence_find(evidence, OST_EVIDENCE_HISTOGRAM, of_query)->histogram;
  g_autofree guint *counts = g_new0(guint, h->n_words);

  for (guint v = 0; v < ost_evidence_count(evidence, OST_EVIDENCE_VIEW, of_query); v++) {
    const OstViewEvidence *view = &ost_evidence_nth(evidence, OST_EVIDENCE_VIEW, of_query, v)->view;

    g_assert_nonnull(view->image);
    for (guint i = 0; i < view->n_keypoints && (h->view == v || h->view == OST_ALL_VIEWS); i++)
      counts[view->keypoints[i].word]++;
  }
  for (guint w = 1; w < h->n_words; w++)
    g_assert_cmpint(counts[w] > counts[0], ==, h->frequencies[w] > h->frequencies[0]);
  return h;
}

static void
check_explanation(const OstIndex *index, const OstQuery *query, const OstMatch *match)
{
  const OstMethod *method = index->method;
  g_autoptr(OstMesh) mesh = vessel(match->member, NULL);
  g_autoptr(GPtrArray) both = method->explain(index, query, match, match->member, mesh);
  g_autoptr(GPtrArray) piece = method->explain(index, query, NULL, 0, NULL);
  g_autoptr(GPtrArray) whole = method->explain(index, NULL, NULL, match->member, mesh);
  const OstComparisonEvidence *why =
      &ost_evidence_find(both, OST_EVIDENCE_COMPARISON, FALSE)->comparison;
  float shares = 0;
  guint n_words, n_keypoints = 0;

  checked_histogram(piece, TRUE);
  checked_histogram(whole, FALSE);
  g_assert_cmpuint(checked_histogram(both, TRUE)->n_words, ==,
                   checked_histogram(both, FALSE)->n_words);
  g_assert_nonnull(ost_evidence_nth(both, OST_EVIDENCE_VIEW, TRUE, why->query_view));
  g_assert_nonnull(ost_evidence_nth(both, OST_EVIDENCE_VIEW, FALSE, why->vessel_view));
  /* Local codebooks add the quantisation error to the distance between the histograms. */
  if (method->train)
    g_assert_cmpfloat(why->distance, ==, match->distance);
  else
    g_assert_cmpfloat(why->distance, <, match->distance);
  for (guint w = 0; w < why->n_words; w++)
    shares += why->shares[w];
  g_assert_cmpfloat_with_epsilon(shares, 1, 1e-4);
  if (!method->count_words)
    return;
  g_autofree float *counts = method->count_words(index, match->member, &n_words);

  for (guint v = 0; v < ost_evidence_count(whole, OST_EVIDENCE_VIEW, FALSE); v++)
    n_keypoints += ost_evidence_nth(whole, OST_EVIDENCE_VIEW, FALSE, v)->view.n_keypoints;
  for (guint w = 0; w < n_words; w++)
    n_keypoints -= (guint)counts[w];
  g_assert_cmpuint(n_keypoints, ==, 0);
}

/* A point, a line and a lone triangle still have descriptions and rankings. */
static void
check_degenerate_shapes(const OstIndex *index)
{
  const OstVec3 corners[][3] = {
      {{1, 2, 3}, {1, 2, 3}, {1, 2, 3}}, {{}, {0, 0, 1}, {0, 0, 2}}, {{}, {1, 0, 0}, {0, 1, 0}}};

  for (guint i = 0; i < 2 * G_N_ELEMENTS(corners); i++) {
    g_autoptr(OstMesh) mesh = ost_mesh_new(3, i % 2);

    memcpy(mesh->positions, corners[i / 2], sizeof corners[0]);
    if (i % 2)
      mesh->triangles[0] = (OstTriangle){{0, 1, 2}};
    g_bytes_unref(index->method->describe(&index->params, index->codebook, mesh));
    g_autoptr(OstRanking) ranking = index->method->rank(index, &(OstQuery){mesh}, NULL, NULL);

    g_assert_cmpuint(ranking->n_matches, ==, index->n_members);
    for (guint m = 0; m < ranking->n_matches; m++)
      g_assert_true(isfinite(ranking->matches[m].distance));
  }
}

static void
test_contract(gconstpointer data)
{
  const OstMethod *method = data;
  const gboolean allowed[] = {TRUE, FALSE, TRUE};
  g_autoptr(OstMesh) whole = vessel(0, NULL);
  g_autoptr(OstMesh) piece =
      ost_mesh_slice(whole, ost_slice_plane(whole, (OstVec3){1, 2, 1}, 0.4F), TRUE);
  OstQuery query = {piece, .allowed = allowed};
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  ost_parallel_set_threads(1);
  g_autoptr(OstIndex) index = index_new(method, G_N_ELEMENTS(allowed), NULL);
  g_autoptr(OstRanking) ranking = method->rank(index, &query, NULL, NULL);

  ost_parallel_set_threads(3);
  g_autoptr(OstIndex) threaded = index_new(method, G_N_ELEMENTS(allowed), NULL);
  g_autoptr(OstRanking) again = method->rank(threaded, &query, NULL, NULL);

  assert_same_ranking(ranking, again);
  g_assert_cmpuint(ranking->n_matches, ==, 2);
  check_explanation(index, &query, &ranking->matches[1]);
  check_degenerate_shapes(index);
  if (method->rank_member) {
    g_autoptr(OstRanking) stored = method->rank_member(index, 0, NULL, NULL, NULL);
    g_autoptr(OstRanking) fresh = method->rank(index, &(OstQuery){whole}, NULL, NULL);

    assert_same_ranking(stored, fresh);
  }
  g_cancellable_cancel(cancellable);
  g_assert_null(method->rank(index, &query, &(OstProgress){cancellable}, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* A slice for the unrolled method, and a whole vessel for the others, in a new pose and size. */
static void
test_finds_form(gconstpointer data)
{
  const OstMethod *method = data;
  gboolean slices = method == &ost_panorama_unrolled_method;
  g_autoptr(OstIndex) index = index_new(method, N_MEMBERS, slices ? "words=400" : NULL);
  OstRandom random = {8};

  for (guint i = 0; i < N_FORMS; i++) {
    g_autoptr(OstMesh) whole = vessel(i, NULL);
    g_autoptr(OstMesh) query =
        slices ? ost_mesh_slice(whole, ost_slice_plane(whole, (OstVec3){1, 1, 0.2F}, 0.4F), TRUE)
               : ost_mesh_copy(whole);

    if (i % 2)
      query->n_caps = 0; /* as from another program */
    ost_mesh_transform(query, &(OstPose){ost_random_rotation(&random), 0.01F, {1, 2, 3}});
    g_autoptr(OstRanking) ranking = method->rank(index, &(OstQuery){query}, NULL, NULL);

    g_assert_cmpuint(ranking->matches[0].member % N_FORMS, ==, i);
  }
}

static void
test_both_ways_is_symmetric(void)
{
  g_autoptr(OstIndex) index = index_new(&ost_bf_sift_local_method, 2, "both-ways=1");
  g_autoptr(OstRanking) first = index->method->rank_member(index, 0, NULL, NULL, NULL);
  g_autoptr(OstRanking) second = index->method->rank_member(index, 1, NULL, NULL, NULL);

  g_assert_cmpuint(first->matches[1].member, ==, 1);
  g_assert_cmpfloat(first->matches[1].distance, ==, second->matches[1].distance);
}

/* Each parameter of `panorama` does something. */
static void
test_panorama_parameters(void)
{
  const char *settings[] = {"size=64",      "reach=1",      "axes=1",     "standing=1",
                            "keypoints=50", "on-surface=0", "smallest=4", "largest=4",
                            "upright=1",    "rings=0",      "words=9",    "query-reach=2",
                            "pooled=1",     "metric=1"};
  const OstMethod *method = &ost_panorama_method;
  g_autoptr(OstMesh) mesh = vessel(1, NULL);
  g_autoptr(OstIndex) plain = index_new(method, 2, NULL);
  g_autoptr(OstRanking) usual = method->rank(plain, &(OstQuery){mesh}, NULL, NULL);

  for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
    g_autoptr(OstIndex) index = index_new(method, 2, settings[i]);
    g_autoptr(OstRanking) ranking = method->rank(index, &(OstQuery){mesh}, NULL, NULL);

    g_assert_cmpfloat(ranking->matches[0].distance + ranking->matches[1].distance, !=,
                      usual->matches[0].distance + usual->matches[1].distance);
  }
}

static void
test_table(void)
{
  g_autoptr(GError) error = NULL;

  g_assert_true(ost_method_find("bf-dsift", NULL) == &ost_bf_dsift_method);
  g_assert_null(ost_method_find("sift", &error));
  g_assert_nonnull(strstr(error->message, "panorama-unrolled"));
  g_assert_true(ost_method_for_pictures(ost_methods()[0]) == &ost_panorama_method);
  g_assert_true(ost_method_for_pictures(&ost_bf_sift_method) == &ost_bf_sift_method);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/words/table", test_table);
  g_test_add_func("/words/panorama/parameters", test_panorama_parameters);
  g_test_add_func("/words/bf-sift-local/both-ways", test_both_ways_is_symmetric);
  for (const OstMethod *const *m = ost_methods(); *m; m++) {
    g_autofree char *contract = g_strdup_printf("/words/%s/contract", (*m)->name);
    g_autofree char *finds = g_strdup_printf("/words/%s/finds-form", (*m)->name);

    if ((*m)->has_words)
      g_test_add_data_func(contract, *m, test_contract);
    /* As published, `panorama` is near chance. */
    if ((*m)->has_words && *m != &ost_panorama_method)
      g_test_add_data_func(finds, *m, test_finds_form);
  }
  return g_test_run();
}
