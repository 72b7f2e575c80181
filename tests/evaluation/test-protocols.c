/* Protocols, matrices and exports, on a small synthetic collection. */
#include "base/parallel.h"
#include "evaluation/query.h"
#include "evaluation/tables.h"
#include "figures/confusion.h"
#include "figures/precision-recall.h"
#include "support/scratch.h"

#include <glib/gstdio.h>

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon(a, b, 1e-5)
#define EVERYTHING ((OstSelection){0, OST_ALL, OST_ALL})

/* m3 is a copy of m0, and C is too small to be scored. */
static const char *const models[] = {"pots/A/m0.ply", "pots/A/m1.ply", "pots/A/m2.ply",
                                     "pots/A/m3.ply", "pots/B/m4.ply", "pots/B/m5.ply",
                                     "pots/B/m6.ply", "pots/C/m7.ply"};

static OstCollection *
make_collection(void)
{
  for (guint i = 0; i < G_N_ELEMENTS(models); i++)
    test_scratch_vessel(models[i], i == 3 ? 0 : i);
  return ost_collection_open(test_scratch("pots"), NULL, NULL, NULL);
}

static OstProtocol
slices(guint count)
{
  OstProtocol protocol = ost_protocol_default();

  protocol.count = count;
  protocol.n_shares = 1;
  protocol.shares[0] = 0.4F;
  protocol.cap = FALSE;
  return protocol;
}

static OstEvaluation *
evaluate(const OstCollection *collection, const OstProtocol *protocol, OstContender contender)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(OstQuerySet) set = ost_query_set_new(collection, protocol, NULL, &error);
  g_autoptr(OstSearcher) searcher = NULL;

  g_assert_no_error(error);
  if (!contender.matrix)
    contender.searcher = searcher =
        ost_searcher_new(collection, ost_methods()[0], NULL, NULL, NULL);
  return ost_evaluate(set, &contender, 1, NULL, NULL);
}

static void
assert_refused(const OstCollection *collection, const OstProtocol *protocol, const char *cause)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(ost_query_set_new(collection, protocol, NULL, &error));
  g_assert_nonnull(strstr(error->message, cause));
}

static void
test_choice_of_slices(void)
{
  g_autoptr(OstCollection) collection = make_collection();
  OstProtocol protocol = slices(6);

  protocol.shares[protocol.n_shares++] = 0.25F;
  g_autoptr(OstQuerySet) set = ost_query_set_new(collection, &protocol, NULL, NULL);
  guint counts[3] = {};

  g_assert_cmpuint(set->n_trials, ==, 12);
  g_assert_cmpstr(set->groups->pdata[set->trials[6].group], ==, "slice-25");
  for (guint i = 0; i < 6; i++) {
    g_autoptr(OstMesh) whole = ost_vessel_load_mesh(set->trials[i].source, NULL);
    g_autoptr(OstMesh) piece = ost_query_cut(set, i + 6, NULL);

    counts[set->trials[i].label]++;
    g_assert_true(set->trials[i].source == set->trials[i + 6].source);
    g_assert_cmpfloat_with_epsilon(ost_mesh_area(piece) / ost_mesh_area(whole), 0.25, 0.005);
  }
  g_assert_cmpmem(counts, sizeof counts, ((guint[]){3, 3, 0}), sizeof counts);

  protocol.ignored = (const char *[]){"A", NULL};
  protocol.least_class = 3;
  g_autoptr(OstQuerySet) without = ost_query_set_new(collection, &protocol, NULL, NULL);

  for (guint i = 0; i < without->n_trials; i++)
    g_assert_cmpstr(without->trials[i].source->class_name, ==, "B");
  protocol.ignored = (const char *[]){"Z", NULL};
  assert_refused(collection, &protocol, "“Z”");
  protocol.ignored = (const char *[]){"A", "B", NULL};
  assert_refused(collection, &protocol, "No vessel can be cut");
  protocol.least_class = 0;
  protocol.leave_out = TRUE;
  assert_refused(collection, &protocol, "No query can be scored");
}

/* The synthetic vessels stand on z, so an upright piece is as tall as it was. */
static void
test_upright(void)
{
  g_autoptr(OstCollection) collection = make_collection();
  OstProtocol protocol = slices(2);

  protocol.upright = protocol.as_cut = protocol.cap = TRUE;
  g_autoptr(OstQuerySet) set = ost_query_set_new(collection, &protocol, NULL, NULL);
  g_autoptr(OstMesh) query = ost_query_make(set, 0, NULL);
  g_autoptr(OstMesh) piece = ost_query_cut(set, 0, NULL);
  OstVec3 low[2], high[2];

  ost_mesh_bounds(query, &low[0], &high[0]);
  ost_mesh_bounds(piece, &low[1], &high[1]);
  g_assert_cmpfloat_with_epsilon((high[0].z - low[0].z) / (high[1].z - low[1].z), 1, 0.05);
  g_assert_cmpuint(query->n_caps, >, 0);
  OstVec3 cap = ost_mesh_triangle_centre(query, query->n_triangles - 1);

  /* The cap is the piece's back. */
  g_assert_cmpfloat(ost_query_get_search(set, 0, query).viewpoint->y, ==, -1);
  g_assert_cmpfloat_with_epsilon(cap.y, high[0].y, 1e-3);
}

static void
test_source_kept_or_left_out(void)
{
  g_autoptr(OstCollection) collection = make_collection();
  OstProtocol protocol = slices(7);
  g_autoptr(OstEvaluation) kept = evaluate(collection, &protocol, (OstContender){});

  g_assert_cmpfloat(ost_summarise(kept, EVERYTHING).value[OST_MEASURE_TOP1].mean, >, 0.7);
  /* Two of the seven sources have a copy. */
  assert_near(ost_summarise(kept, EVERYTHING).chance[OST_MEASURE_TOP1], 9 / 8.0 / 7);

  ost_parallel_set_threads(1);
  g_autoptr(OstEvaluation) again = evaluate(collection, &protocol, (OstContender){});
  g_autofree char *first = ost_evaluation_to_csv(kept), *second = ost_evaluation_to_csv(again);

  ost_parallel_set_threads(0);
  g_assert_cmpstr(first, ==, second);

  protocol.leave_out = TRUE;
  g_autoptr(OstEvaluation) absent = evaluate(collection, &protocol, (OstContender){});

  g_assert_cmpuint(ost_summarise(absent, EVERYTHING).value[OST_MEASURE_TOP1].n, ==, 0);
  for (guint i = 0; i < 7; i++)
    for (guint k = 0; k < OST_KEPT_MATCHES; k++)
      g_assert_false(ost_key_equal(absent->runs[0].outcomes[i].first[k]->content,
                                   absent->queries->trials[i].source->content));
}

static void
test_saved_queries(void)
{
  g_autoptr(OstCollection) collection = make_collection();
  OstProtocol protocol = slices(4),
              from_files = {OST_PROTOCOL_QUERIES, .folder = test_scratch("cut")};
  g_autoptr(OstQuerySet) set = ost_query_set_new(collection, &protocol, NULL, NULL);

  g_assert_true(ost_query_set_save(set, from_files.folder, NULL, NULL));
  g_assert_false(ost_query_set_save(set, from_files.folder, NULL, NULL));
  g_assert_false(ost_query_set_save(set, test_scratch("pots/cut"), NULL, NULL));
  g_autoptr(OstQuerySet) read = ost_query_set_new(collection, &from_files, NULL, NULL);

  g_assert_cmpuint(read->n_trials, ==, 4);
  g_assert_cmpstr(read->groups->pdata[0], ==, "slice-40");
  for (guint i = 0; i < 4; i++)
    g_assert_true(read->trials[i].source == set->trials[i].source);
}

static void
test_table_of_queries(void)
{
  g_autoptr(OstCollection) collection = make_collection();
  OstProtocol protocol = {OST_PROTOCOL_QUERIES, .folder = test_scratch("finds")};
  const char *names[] = {"finds/a.ply", "finds/b.ply", "finds/c.ply"};

  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    test_scratch_vessel(names[i], 4);
  assert_refused(collection, &protocol, "need a table");
  test_scratch_write("finds/table.csv",
                     "Query;Source;Class\na.ply;m4;\nb.ply;B\\lost.obj;\nc.ply;;A\n");
  g_autoptr(OstQuerySet) set = ost_query_set_new(collection, &protocol, NULL, NULL);

  g_assert_cmpuint(set->n_trials, ==, 3);
  g_assert_cmpstr(set->trials[0].source->relative, ==, "B/m4.ply");
  g_assert_cmpstr(set->groups->pdata[set->trials[1].group], ==, "queries/absent");
  g_assert_cmpstr(collection->classes[set->trials[1].label], ==, "B");
  g_assert_cmpstr(collection->classes[set->trials[2].label], ==, "A");
  g_assert_null(set->trials[2].source);
}

/* The .cla file lists a missing model, 9, and puts the others in an order of its own. */
static OstCollection *
make_princeton_collection(void)
{
  test_scratch_write("pots/test.cla",
                     "PSB 1\n3 9\n\ncups 0 4\n6\n5\n9\n4\n\njars 0 4\n0\n1\n2\n3\n\n"
                     "odd 0 1\n7\n");
  return make_collection();
}

/* The distance between two models is that between their places in the file, but for m4, whose
 * nearest is m0. */
static void
test_scored_matrix(void)
{
  g_autoptr(OstCollection) collection = make_princeton_collection();
  const float places[9] = {0, 1, 99, 2, 10, 11, 12.5F, 13, 30};
  const char *path = test_scratch("out/hand.matrix");
  float distances[9][9];

  for (guint i = 0; i < 9; i++)
    for (guint j = 0; j < 9; j++)
      distances[i][j] = fabsf(places[i] - places[j]);
  distances[3][4] = 0.5F;
  g_assert_true(g_file_set_contents(path, (char *)distances, sizeof distances, NULL));
  g_autoptr(OstMatrix) matrix = ost_matrix_open(path, collection, NULL);
  g_autoptr(OstEvaluation) evaluation =
      evaluate(collection, &(OstProtocol){OST_PROTOCOL_WHOLE}, (OstContender){.matrix = matrix});
  OstSummary summary = ost_summarise(evaluation, EVERYTHING);
  g_auto(OstConfusion) confusion = ost_confusion_count(evaluation, EVERYTHING);
  g_autoptr(GArray) worst = ost_list_worst(evaluation, EVERYTHING);

  assert_near(summary.value[OST_MEASURE_NN].mean, 6 / 7.0);
  assert_near(summary.value[OST_MEASURE_FT].mean, 6.5 / 7);
  summary = ost_summarise(evaluation, (OstSelection){0, OST_ALL, OST_ALL, TRUE});
  assert_near(summary.value[OST_MEASURE_NN].mean, (2 / 3.0 + 1) / 2);
  g_assert_cmpuint(confusion.n_columns, ==, 2);
  g_assert_cmpmem(confusion.counts, 4 * sizeof(guint), ((guint[]){2, 1, 0, 4}), 4 * sizeof(guint));
  g_assert_cmpstr(evaluation->queries->trials[g_array_index(worst, guint, 0)].name, ==, "B/m4.ply");

  g_assert_true(
      ost_write_precision_recall(evaluation, EVERYTHING, test_scratch("out/a.svg"), NULL));
  g_assert_true(ost_write_confusion(evaluation, EVERYTHING, test_scratch("out/b.pdf"), NULL));
  g_assert_false(ost_evaluation_write(evaluation, EVERYTHING, test_scratch("out/c.xls"), NULL));

  g_assert_true(g_file_set_contents(path, (char *)distances, sizeof distances - 4, NULL));
  g_assert_null(ost_matrix_open(path, collection, NULL));
}

static void
test_written_matrix(void)
{
  g_autoptr(OstCollection) collection = make_princeton_collection();
  const char *path = test_scratch("out/fit.matrix");
  OstProtocol whole = {OST_PROTOCOL_WHOLE};
  g_autoptr(OstMatrix) output = ost_matrix_create(path, collection, NULL);
  g_autoptr(OstEvaluation) direct = evaluate(collection, &whole, (OstContender){.output = output});
  GStatBuf status;

  g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
  g_assert_true(ost_matrix_finish(output, NULL));
  g_assert_cmpint(g_stat(path, &status), ==, 0);
  g_assert_cmpint(status.st_size, ==, sizeof(float[9][9]));
  g_autoptr(OstMatrix) matrix = ost_matrix_open(path, collection, NULL);
  g_autoptr(OstEvaluation) scored = evaluate(collection, &whole, (OstContender){.matrix = matrix});

  for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
    const OstOutcome *a = &direct->runs[0].outcomes[i], *b = &scored->runs[0].outcomes[i];

    g_assert_cmpmem(a->first, sizeof a->first, b->first, sizeof b->first);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/protocols/slices/choice", test_choice_of_slices);
  test_add("/protocols/slices/upright", test_upright);
  test_add("/protocols/slices/source", test_source_kept_or_left_out);
  test_add("/protocols/queries/saved", test_saved_queries);
  test_add("/protocols/queries/table", test_table_of_queries);
  test_add("/protocols/matrix/scored", test_scored_matrix);
  test_add("/protocols/matrix/written", test_written_matrix);
  return g_test_run();
}
