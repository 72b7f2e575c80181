#include "evaluation/tables.h"

#include "base/error.h"
#include "base/i18n.h"
#include "collection/csv.h"
#include "collection/json.h"
#include "formats/export.h"
#include "formats/text.h"

static void
add_switch(JsonBuilder *builder, const char *name, gboolean value)
{
  json_builder_add_boolean_value(json_builder_set_member_name(builder, name), value);
}

static void
add_estimates(JsonBuilder *builder, const OstSummary *summary)
{
  for (guint m = 0; m < OST_N_MEASURES; m++) {
    if (summary->value[m].n == 0)
      continue;
    json_builder_begin_object(json_builder_set_member_name(builder, ost_measure_name(m)));
    ost_json_add_number(builder, "mean", summary->value[m].mean);
    ost_json_add_number(builder, "low", summary->value[m].low);
    ost_json_add_number(builder, "high", summary->value[m].high);
    ost_json_add_number(builder, "chance", summary->chance[m]);
    ost_json_add_count(builder, "n", summary->value[m].n);
    json_builder_end_object(builder);
  }
}

static void
add_selection(JsonBuilder *builder, const OstEvaluation *evaluation, OstSelection selection)
{
  OstSummary summary;

  for (guint way = 0; way < 2; way++) {
    selection.over_classes = way;
    summary = ost_summarise(evaluation, selection);
    json_builder_set_member_name(builder, way ? "over_classes" : "over_queries");
    add_estimates(json_builder_begin_object(builder), &summary);
    ost_json_add_numbers(builder, "precision", summary.precision, OST_RECALL_LEVELS);
    ost_json_add_numbers(builder, "chance_precision", summary.chance_precision, OST_RECALL_LEVELS);
    json_builder_end_object(builder);
  }
  ost_json_add_count(builder, "n", summary.n_queries);
  json_builder_begin_object(json_builder_set_member_name(builder, "classes"));
  for (selection.label = 0; selection.label < evaluation->queries->n_classes; selection.label++) {
    summary = ost_summarise(evaluation, selection);
    if (summary.n_queries == 0)
      continue;
    json_builder_set_member_name(builder,
                                 evaluation->queries->collection->classes[selection.label]);
    add_estimates(json_builder_begin_object(builder), &summary);
    json_builder_end_object(builder);
  }
  json_builder_end_object(builder);
}

static void
add_run(JsonBuilder *builder, const OstEvaluation *evaluation, guint r)
{
  const OstRun *run = &evaluation->runs[r];
  const GPtrArray *groups = evaluation->queries->groups;

  ost_json_add_text(json_builder_begin_object(builder), "name", run->name);
  json_builder_begin_object(json_builder_set_member_name(builder, "parameters"));
  for (guint p = 0; run->method && run->params.specs[p].name; p++)
    ost_json_add_number(builder, run->params.specs[p].name, run->params.values[p]);
  json_builder_end_object(builder);
  add_selection(builder, evaluation, (OstSelection){r, OST_ALL, OST_ALL});
  json_builder_begin_object(json_builder_set_member_name(builder, "kinds"));
  for (guint g = 0; g < groups->len; g++) {
    json_builder_begin_object(json_builder_set_member_name(builder, groups->pdata[g]));
    add_selection(builder, evaluation, (OstSelection){r, g, OST_ALL});
    json_builder_end_object(builder);
  }
  json_builder_end_object(json_builder_end_object(builder));
}

char *
ost_evaluation_to_json(const OstEvaluation *evaluation, gboolean over_classes)
{
  g_autoptr(JsonBuilder) builder = json_builder_new();
  const OstQuerySet *set = evaluation->queries;
  const OstProtocol *protocol = &set->protocol;
  OstSummary first = ost_summarise(evaluation, (OstSelection){0, OST_ALL, OST_ALL, over_classes});

  ost_json_add_text(json_builder_begin_object(builder), "collection", set->collection->folder);
  ost_json_add_count(builder, "vessels", set->collection->vessels->len);
  ost_json_add_text(builder, "protocol", ost_protocol_name(protocol->kind));
  add_switch(builder, "leave_out", protocol->leave_out);
  if (protocol->kind == OST_PROTOCOL_SLICES) {
    ost_json_add_count(builder, "seed", protocol->seed);
    add_switch(builder, "cap", protocol->cap);
    add_switch(builder, "hide_caps", protocol->hide_caps);
    add_switch(builder, "upright", protocol->upright);
    add_switch(builder, "as_cut", protocol->as_cut);
  }
  ost_json_add_text(builder, "method", evaluation->runs[0].name);
  ost_json_add_text(builder, "average", over_classes ? "classes" : "queries");
  ost_json_add_count(builder, "n", first.n_queries);
  for (guint m = 0; m < OST_N_MEASURES; m++)
    ost_json_add_number(builder, ost_measure_name(m), first.value[m].mean);
  json_builder_begin_array(json_builder_set_member_name(builder, "methods"));
  for (guint r = 0; r < evaluation->n_runs; r++)
    add_run(builder, evaluation, r);
  return ost_json_to_text(json_builder_end_object(json_builder_end_array(builder)));
}

static void
add_rows(GString *csv, const OstEvaluation *evaluation, OstSelection selection)
{
  const OstQuerySet *set = evaluation->queries;
  OstSummary summary = ost_summarise(evaluation, selection);

  for (guint m = 0; m < OST_N_MEASURES; m++) {
    const OstEstimate *value = &summary.value[m];
    double numbers[] = {value->n, value->mean, value->low, value->high, summary.chance[m]};

    if (value->n == 0)
      continue;
    ost_csv_add_text(csv, evaluation->runs[selection.run].name);
    ost_csv_add_text(csv, set->groups->pdata[selection.group]);
    ost_csv_add_text(csv,
                     selection.label == OST_ALL ? NULL : set->collection->classes[selection.label]);
    ost_csv_add_text(csv, selection.over_classes ? "classes" : "queries");
    ost_csv_add_text(csv, ost_measure_name(m));
    for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
      ost_csv_add_number(csv, numbers[i]);
    g_string_append_c(csv, '\n');
  }
}

char *
ost_evaluation_to_csv(const OstEvaluation *evaluation)
{
  GString *csv = g_string_new("method,kind,class,average,measure,n,mean,low,high,chance\n");

  for (guint r = 0; r < evaluation->n_runs; r++)
    for (guint g = 0; g < evaluation->queries->groups->len; g++) {
      add_rows(csv, evaluation, (OstSelection){r, g, OST_ALL, FALSE});
      add_rows(csv, evaluation, (OstSelection){r, g, OST_ALL, TRUE});
      for (guint label = 0; label < evaluation->queries->n_classes; label++)
        add_rows(csv, evaluation, (OstSelection){r, g, label});
    }
  return g_string_free(csv, FALSE);
}

gboolean
ost_evaluation_write(const OstEvaluation *evaluation, OstSelection selection, const char *path,
                     GError **error)
{
  g_autofree char *lower = g_ascii_strdown(path, -1), *text = NULL;

  if (g_str_has_suffix(lower, ".json")) {
    text = ost_evaluation_to_json(evaluation, selection.over_classes);
  } else if (g_str_has_suffix(lower, ".csv")) {
    g_autofree char *csv = ost_evaluation_to_csv(evaluation);

    text = g_strconcat(OST_BYTE_ORDER_MARK, csv, NULL);
  } else {
    return ost_fail(error, OST_ERROR_USAGE, _("The file’s name must end in .csv or .json"));
  }
  return ost_export(path, NULL, text, strlen(text), error);
}
