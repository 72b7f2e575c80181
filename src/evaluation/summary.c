#include "evaluation/summary.h"

static GArray *
list_selected(const OstEvaluation *evaluation, OstSelection selection)
{
  GArray *list = g_array_new(FALSE, FALSE, sizeof(guint));

  for (guint i = 0; i < evaluation->queries->n_trials; i++) {
    const OstTrial *trial = &evaluation->queries->trials[i];

    if (ost_outcome_counts(&evaluation->runs[selection.run].outcomes[i]) &&
        (selection.group == OST_ALL || selection.group == trial->group) &&
        (selection.label == OST_ALL || selection.label == trial->label))
      g_array_append_val(list, i);
  }
  return list;
}

/* The estimate of the float that lies `offset` bytes into each selected query's scores. */
static OstEstimate
estimate_at(const OstEvaluation *evaluation, OstSelection selection, const GArray *list,
            gsize offset)
{
  g_autofree float *scores = g_new(float, list->len);
  g_autofree guint *labels = g_new(guint, list->len);

  for (guint k = 0; k < list->len; k++) {
    guint i = g_array_index(list, guint, k);

    scores[k] = G_STRUCT_MEMBER(float, &evaluation->runs[selection.run].outcomes[i].scores, offset);
    labels[k] = evaluation->queries->trials[i].label;
  }
  return ost_estimate(scores, selection.over_classes ? labels : NULL, list->len,
                      evaluation->queries->n_classes + 1);
}

OstSummary
ost_summarise(const OstEvaluation *evaluation, OstSelection selection)
{
  g_autoptr(GArray) list = list_selected(evaluation, selection);
  OstSummary summary = {list->len};

  for (guint m = 0; m < OST_N_MEASURES; m++) {
    summary.value[m] = estimate_at(evaluation, selection, list, offsetof(OstScores, value[m]));
    summary.chance[m] =
        estimate_at(evaluation, selection, list, offsetof(OstScores, chance[m])).mean;
  }
  for (guint level = 0; level < OST_RECALL_LEVELS; level++) {
    summary.precision[level] =
        estimate_at(evaluation, selection, list, offsetof(OstScores, precision[level])).mean;
    summary.chance_precision[level] =
        estimate_at(evaluation, selection, list, offsetof(OstScores, chance_precision[level])).mean;
  }
  for (guint k = 0; k < list->len; k++)
    summary.seconds +=
        evaluation->runs[selection.run].outcomes[g_array_index(list, guint, k)].seconds / list->len;
  return summary;
}

/* Lateness counts in whole ranks, and what average precision lacks in parts of one. */
static double
badness(const OstOutcome *outcome)
{
  float precision = outcome->scores.value[OST_MEASURE_AP];

  return MAX(outcome->source_rank, 1) + (isnan(precision) ? 0 : 1 - precision);
}

static int
compare_worst(gconstpointer a, gconstpointer b, gpointer data)
{
  const OstOutcome *outcomes = data;
  double x = badness(&outcomes[*(const guint *)a]), y = badness(&outcomes[*(const guint *)b]);

  return (x < y) - (x > y);
}

GArray *
ost_list_worst(const OstEvaluation *evaluation, OstSelection selection)
{
  GArray *list = list_selected(evaluation, selection);

  g_array_sort_with_data(list, compare_worst, evaluation->runs[selection.run].outcomes);
  return list;
}

static guint
find_label(const OstQuerySet *set, const OstVessel *vessel)
{
  guint label = 0;

  while (label < set->n_classes &&
         g_strcmp0(set->collection->classes[label], vessel->class_name) != 0)
    label++;
  return label;
}

OstConfusion
ost_confusion_count(const OstEvaluation *evaluation, OstSelection selection)
{
  const OstQuerySet *set = evaluation->queries;
  const OstOutcome *outcomes = evaluation->runs[selection.run].outcomes;
  g_autoptr(GArray) list = list_selected(evaluation, selection);
  g_autofree guint *asked = g_new(guint, list->len), *found = g_new(guint, list->len);
  enum {
    UNUSED,
    COLUMN,
    ROW
  };
  g_autofree guint8 *roles = g_new0(guint8, set->n_classes + 1);
  g_autofree guint *places = g_new0(guint, set->n_classes + 1);
  OstConfusion confusion = {.labels = g_new(guint, set->n_classes + 1)};
  guint n = 0;

  for (guint k = 0; k < list->len; k++) {
    guint i = g_array_index(list, guint, k);

    if (outcomes[i].class_rank == 0)
      continue;
    asked[n] = set->trials[i].label;
    found[n] = find_label(set, outcomes[i].first[0]);
    roles[found[n]] = MAX(roles[found[n]], COLUMN);
    roles[asked[n++]] = ROW;
  }
  for (guint role = ROW; role > UNUSED; role--)
    for (guint label = 0; label <= set->n_classes; label++)
      if (roles[label] == role) {
        confusion.n_rows += role == ROW;
        places[label] = confusion.n_columns;
        confusion.labels[confusion.n_columns++] = label;
      }
  confusion.counts = g_new0(guint, (gsize)confusion.n_rows * confusion.n_columns);
  for (guint k = 0; k < n; k++)
    confusion.counts[(gsize)places[asked[k]] * confusion.n_columns + places[found[k]]]++;
  return confusion;
}

void
ost_confusion_clear(OstConfusion *confusion)
{
  g_free(confusion->labels);
  g_free(confusion->counts);
  *confusion = (OstConfusion){};
}
