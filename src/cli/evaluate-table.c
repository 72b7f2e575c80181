#include "cli/evaluate-table.h"

#include "base/i18n.h"
#include "cli/cli.h"

typedef struct {
  const OstEvaluation *evaluation;
  GString *text;
  OstSummary all; /* a measure that applies to no query has no column */
} Table;

static Table
start_table(const OstEvaluation *evaluation, const char *heading)
{
  Table table = {evaluation, g_string_new(NULL),
                 ost_summarise(evaluation, (OstSelection){0, OST_ALL, OST_ALL})};

  g_string_printf(table.text, "%s\tn\t%s", heading, _("Method"));
  for (guint m = 0; m < OST_N_MEASURES; m++)
    if (table.all.value[m].n > 0)
      g_string_append_printf(table.text, "\t%s", ost_measure_name(m));
  g_string_append_c(table.text, '\n');
  return table;
}

typedef enum {
  MEANS,
  INTERVALS,
  CHANCE
} Line;

static void
add_cells(const Table *table, const OstSummary *summary, Line line)
{
  for (guint m = 0; m < OST_N_MEASURES; m++) {
    const OstEstimate *value = &summary->value[m];

    if (table->all.value[m].n == 0)
      continue;
    if (value->n == 0)
      g_string_append(table->text, "-\t");
    else if (line == INTERVALS)
      g_string_append_printf(table->text, "%.2f-%.2f\t", value->low, value->high);
    else
      g_string_append_printf(table->text, "%.3f\t",
                             line == MEANS ? value->mean : summary->chance[m]);
  }
  g_string_append_c(table->text, '\n');
}

/* 0 leaves the cell empty. */
static void
add_count(GString *text, guint count)
{
  g_string_append_printf(text, "%.0u\t", count);
}

static void
add_block(const Table *table, const char *heading, OstSelection selection)
{
  OstSummary summary = {};

  for (selection.run = 0; selection.run < table->evaluation->n_runs; selection.run++) {
    summary = ost_summarise(table->evaluation, selection);
    if (summary.n_queries == 0)
      return;
    ost_cli_add_cell(table->text, selection.run == 0 ? heading : NULL);
    add_count(table->text, selection.run == 0 ? summary.n_queries : 0);
    ost_cli_add_cell(table->text, table->evaluation->runs[selection.run].name);
    add_cells(table, &summary, MEANS);
    /* xgettext:no-c-format */
    g_string_append_printf(table->text, "\t\t  %s\t", _("95% interval"));
    add_cells(table, &summary, INTERVALS);
  }
  g_string_append_printf(table->text, "\t\t%s\t", _("chance"));
  add_cells(table, &summary, CHANCE);
}

static void
finish_table(Table *table, const char *title)
{
  g_print("%s\n\n", title);
  ost_cli_print_table(table->text->str, "lrlrrrrrrrr");
  g_string_free(table->text, TRUE);
}

void
ost_cli_print_averages(const OstEvaluation *evaluation, gboolean over_classes)
{
  const GPtrArray *groups = evaluation->queries->groups;
  Table table = start_table(evaluation, _("Queries"));

  for (guint g = 0; g < groups->len; g++)
    add_block(&table, groups->pdata[g], (OstSelection){0, g, OST_ALL, over_classes});
  finish_table(&table, over_classes ? _("Averaged over classes") : _("Averaged over queries"));
}

void
ost_cli_print_classes(const OstEvaluation *evaluation)
{
  const OstQuerySet *set = evaluation->queries;
  Table table = start_table(evaluation, _("Class"));

  for (guint label = 0; label < set->n_classes; label++)
    add_block(&table, set->collection->classes[label], (OstSelection){0, OST_ALL, label});
  finish_table(&table, _("For each class"));
}

void
ost_cli_print_worst(const OstEvaluation *evaluation, guint most)
{
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, "%s\t%s\t%s\t%s\t%s\t%s\n", _("Method"), _("Query"), _("Source rank"),
                  _("Class rank"), _("Source"), _("First match"));
  for (guint r = 0; r < evaluation->n_runs; r++) {
    g_autoptr(GArray) worst = ost_list_worst(evaluation, (OstSelection){r, OST_ALL, OST_ALL});

    for (guint k = 0; k < MIN(most, worst->len); k++) {
      guint i = g_array_index(worst, guint, k);
      const OstTrial *trial = &evaluation->queries->trials[i];
      const OstOutcome *outcome = &evaluation->runs[r].outcomes[i];

      ost_cli_add_cell(text, evaluation->runs[r].name);
      ost_cli_add_cell(text, trial->name);
      add_count(text, outcome->source_rank);
      add_count(text, outcome->class_rank);
      ost_cli_add_cell(text, trial->source ? trial->source->relative : NULL);
      ost_cli_add_cell(text, outcome->first[0] ? outcome->first[0]->relative : NULL);
      g_string_append_c(text, '\n');
    }
  }
  g_print("%s\n\n", _("The worst queries"));
  ost_cli_print_table(text->str, "llrr");
}
