#include "evaluation/evaluation.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "evaluation/query.h"

typedef struct {
  OstEvaluation *evaluation;
  const OstContender *contenders;
  const OstProgress *progress;
} Job;

static void
score(const OstQuerySet *set, const OstTrial *trial, const OstHit *hits, guint n,
      OstOutcome *outcome)
{
  g_autofree guint *ranks = g_new(guint, n);
  OstRelevance relevance = {n, .hits = ranks};

  for (guint i = 0; i < n; i++) {
    const OstVessel *vessel = hits[i].vessel;

    if (i < OST_KEPT_MATCHES)
      outcome->first[i] = vessel;
    if (trial->scored && g_strcmp0(vessel->class_name, set->collection->classes[trial->label]) == 0)
      ranks[relevance.n_relevant++] = i + 1;
    if (trial->source && ost_key_equal(vessel->content, trial->source->content) &&
        relevance.n_sources++ == 0)
      relevance.source_rank = i + 1;
  }
  outcome->scores = ost_scores_compute(&relevance);
  outcome->class_rank = relevance.n_relevant ? ranks[0] : 0;
  outcome->source_rank = relevance.source_rank;
}

static void
run_trial(guint i, gpointer data)
{
  const Job *job = data;
  OstEvaluation *evaluation = job->evaluation;
  const OstQuerySet *set = evaluation->queries;
  const OstTrial *trial = &set->trials[i];
  g_autoptr(GError) error = NULL;
  g_autoptr(OstMesh) mesh = NULL;

  for (guint r = 0; r < evaluation->n_runs; r++)
    evaluation->runs[r].outcomes[i].scores = ost_scores_compute(&(OstRelevance){});
  for (guint r = 0; r < evaluation->n_runs && !mesh; r++)
    if (job->contenders[r].searcher && !(mesh = ost_query_make(set, i, &error))) {
      evaluation->failures[i] = g_strdup(error->message);
      return;
    }
  OstSearch search = ost_query_get_search(set, i, mesh);

  for (guint r = 0; r < evaluation->n_runs; r++) {
    const OstContender *contender = &job->contenders[r];
    OstOutcome *outcome = &evaluation->runs[r].outcomes[i];

    if (!contender->searcher) {
      g_autoptr(GArray) hits = ost_matrix_rank(contender->matrix, trial->source);

      score(set, trial, (OstHit *)hits->data, hits->len, outcome);
      continue;
    }
    gint64 start = g_get_monotonic_time();
    g_autoptr(OstResults) results =
        ost_searcher_search(contender->searcher, &search, job->progress, NULL);

    if (!results)
      return;
    outcome->seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    score(set, trial, results->hits, results->n_hits, outcome);
    if (contender->output)
      ost_matrix_put(contender->output, trial->source, results);
  }
}

OstEvaluation *
ost_evaluate(const OstQuerySet *queries, const OstContender *contenders, guint n,
             const OstProgress *progress, GError **error)
{
  g_autoptr(OstEvaluation) evaluation =
      g_atomic_rc_box_alloc0(sizeof(OstEvaluation) + n * sizeof(OstRun));
  OstProgress quiet = {progress ? progress->cancellable : NULL};

  evaluation->queries = ost_query_set_ref(queries);
  evaluation->failures = g_new0(char *, queries->n_trials);
  evaluation->n_runs = n;
  for (guint r = 0; r < n; r++) {
    const OstSearcher *searcher = contenders[r].searcher;
    OstRun *run = &evaluation->runs[r];

    if (searcher) {
      run->method = searcher->index.method;
      run->params = searcher->index.params;
    }
    run->name = searcher ? g_strdup(run->method->name) : ost_matrix_get_name(contenders[r].matrix);
    run->outcomes = g_new0(OstOutcome, queries->n_trials);
  }
  if (!ost_parallel_for_progress(queries->n_trials, run_trial,
                                 &(Job){evaluation, contenders, &quiet}, _("Running queries"),
                                 progress, error))
    return NULL;
  return g_steal_pointer(&evaluation);
}

GPtrArray *
ost_evaluation_list_failures(const OstEvaluation *evaluation)
{
  const OstCollection *files = evaluation->queries->files;
  GPtrArray *list = g_ptr_array_new();

  for (guint i = 0; files && i < files->skipped->len; i++)
    g_ptr_array_add(list, ((OstSkipped *)files->skipped->pdata[i])->reason);
  for (guint i = 0; files && files->notices[i]; i++)
    g_ptr_array_add(list, files->notices[i]);
  for (guint i = 0; i < evaluation->queries->n_trials; i++)
    if (evaluation->failures[i])
      g_ptr_array_add(list, evaluation->failures[i]);
  return list;
}

OstEvaluation *
ost_evaluation_ref(const OstEvaluation *evaluation)
{
  return g_atomic_rc_box_acquire((OstEvaluation *)evaluation);
}

static void
clear_evaluation(gpointer data)
{
  OstEvaluation *evaluation = data;

  for (guint r = 0; r < evaluation->n_runs; r++) {
    g_free(evaluation->runs[r].name);
    g_free(evaluation->runs[r].outcomes);
  }
  for (guint i = 0; i < evaluation->queries->n_trials; i++)
    g_free(evaluation->failures[i]);
  g_free(evaluation->failures);
  ost_query_set_unref(evaluation->queries);
}

void
ost_evaluation_unref(OstEvaluation *evaluation)
{
  g_atomic_rc_box_release_full(evaluation, clear_evaluation);
}
