#include "app/evaluate/score-table.h"

#include "base/i18n.h"

enum {
  KIND_COLUMN,
  METHOD_COLUMN,
  FIRST_MEASURE_COLUMN
};

typedef struct {
  GtkGrid *grid;
  int row;
  guint n_measures;
  OstMeasure measures[OST_N_MEASURES]; /* those that apply to some query */
} Table;

static GtkWidget *
new_label(const char *text, const char *style, float align)
{
  g_auto(GStrv) classes = g_strsplit(style, " ", -1);

  return g_object_new(GTK_TYPE_LABEL, "label", text, "css-classes", classes, "xalign", align, NULL);
}

/* Text with a note beneath. */
static GtkWidget *
new_pair(const char *text, const char *style, const char *note, float align)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  gtk_box_append(GTK_BOX(box), new_label(text, style, align));
  gtk_box_append(GTK_BOX(box), new_label(note, "evaluate-note dim-label numeric", align));
  gtk_widget_set_valign(box, GTK_ALIGN_START);
  return box;
}

static void
put(const Table *table, guint column, GtkWidget *cell)
{
  gtk_grid_attach(table->grid, cell, (int)column, table->row, 1, 1);
}

static void
add_headings(Table *table, const char *kind, const char *count)
{
  put(table, METHOD_COLUMN, new_pair(kind, "heading", count, 0));
  for (guint k = 0; k < table->n_measures; k++) {
    GtkWidget *label = new_label(ost_measure_name(table->measures[k]), "heading", 0.5F);

    gtk_widget_set_tooltip_text(label, ost_measure_description(table->measures[k]));
    gtk_widget_set_hexpand(label, TRUE);
    gtk_widget_set_valign(label, GTK_ALIGN_START);
    put(table, FIRST_MEASURE_COLUMN + k, label);
  }
  table->row++;
}

/* Of several methods, the best in each column is bold, as are those that read the same. */
static void
add_run(Table *table, const char *name, const OstSummary *summaries, guint n, guint run)
{
  g_autofree char *time = g_strdup_printf(_("%.0f ms a query"), 1000 * summaries[run].seconds);

  put(table, METHOD_COLUMN, new_pair(name, "", time, 0));
  for (guint k = 0; k < table->n_measures; k++) {
    const OstEstimate *value = &summaries[run].value[table->measures[k]];
    g_autofree char *mean = g_strdup_printf("%.3f", value->mean);
    g_autofree char *interval = g_strdup_printf("%.2f–%.2f", value->low, value->high);
    gboolean best = n > 1;

    for (guint other = 0; other < n; other++)
      best &=
          rint(1000 * summaries[other].value[table->measures[k]].mean) <= rint(1000 * value->mean);
    if (value->n > 0)
      put(table, FIRST_MEASURE_COLUMN + k,
          new_pair(mean, best ? "numeric evaluate-best" : "numeric", interval, 0.5F));
  }
  table->row++;
}

static void
add_chance(Table *table, const OstSummary *summary)
{
  put(table, METHOD_COLUMN, new_label(_("chance"), "dim-label", 0));
  for (guint k = 0; k < table->n_measures; k++) {
    g_autofree char *text = g_strdup_printf("%.3f", summary->chance[table->measures[k]]);

    if (summary->value[table->measures[k]].n > 0)
      put(table, FIRST_MEASURE_COLUMN + k, new_label(text, "dim-label numeric", 0.5F));
  }
  table->row++;
}

static void
add_group(Table *table, const OstEvaluation *evaluation, OstSelection selection)
{
  g_autofree OstSummary *summaries = g_new0(OstSummary, evaluation->n_runs);

  for (selection.run = 0; selection.run < evaluation->n_runs; selection.run++)
    summaries[selection.run] = ost_summarise(evaluation, selection);
  guint n = summaries[0].n_queries;
  g_autofree char *count =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u query", "%u queries", n), n);

  if (n == 0)
    return;
  if (table->row > 0)
    gtk_grid_attach(table->grid, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL), 0, table->row++,
                    (int)(FIRST_MEASURE_COLUMN + table->n_measures), 1);
  add_headings(table, evaluation->queries->groups->pdata[selection.group], count);
  for (guint r = 0; r < evaluation->n_runs; r++)
    add_run(table, evaluation->runs[r].name, summaries, evaluation->n_runs, r);
  add_chance(table, &summaries[0]);
}

GtkWidget *
ost_score_table_new(const OstEvaluation *evaluation, OstSelection selection)
{
  Table table = {g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 8, NULL)};
  OstSummary all = ost_summarise(evaluation, selection);
  guint chosen = selection.group;

  gtk_widget_add_css_class(GTK_WIDGET(table.grid), "evaluate-table");
  for (guint m = 0; m < OST_N_MEASURES; m++)
    if (all.value[m].n > 0)
      table.measures[table.n_measures++] = m;
  for (selection.group = 0; selection.group < evaluation->queries->groups->len; selection.group++)
    if (chosen == OST_ALL || chosen == selection.group)
      add_group(&table, evaluation, selection);
  return GTK_WIDGET(table.grid);
}
