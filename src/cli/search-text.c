#include "cli/search-text.h"

#include "base/i18n.h"
#include "collection/csv.h"
#include "mesh/units.h"

static char *
format_csv(const OstVessel *query, const OstResults *results, guint n)
{
  GString *csv = g_string_new(NULL);

  for (guint i = 0; i < n; i++) {
    const OstHit *hit = &results->hits[i];
    const OstSeat *seat = hit->match.seated ? &hit->match.seat : NULL;

    ost_csv_add_path(csv, query->path);
    ost_csv_add_number(csv, i + 1);
    ost_csv_add_path(csv, hit->vessel->path);
    ost_csv_add_number(csv, hit->match.distance);
    ost_csv_add_text(csv, hit->vessel->class_name);
    ost_csv_add_text(csv, ost_verdict_id(results->verdict));
    ost_csv_add_number(csv, seat ? seat->pose.scale : NAN);
    ost_csv_add_number(csv, seat ? seat->residual : NAN);
    ost_csv_add_number(csv, seat ? seat->share : NAN);
    g_string_append_c(csv, '\n');
  }
  return g_string_free(csv, FALSE);
}

static char *
format_json(const OstVessel *query, const OstResults *results, guint n)
{
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

  ost_json_add_text(json, "query", query->path);
  ost_json_add_text(json, "method", results->searcher->index.method->name);
  ost_json_add_unit(json, query->unit);
  ost_json_add_results(json, results, n, query);
  return g_strchomp(ost_json_to_text(json_builder_end_object(json)));
}

static char *
format_table(const OstVessel *query, const OstResults *results, guint n)
{
  GString *table = g_string_new(NULL);
  g_autofree char *verdict = ost_results_describe(results);

  ost_cli_add_cell(table, query->path);
  g_string_truncate(table, table->len - 1);
  if (verdict)
    ost_cli_add_cell(g_string_append(table, ": "), verdict);
  g_string_append_printf(table, "\n%s\t%s\t%s\t%s", _("Rank"), _("Model"), _("Class"),
                         _("Distance"));
  if (results->searcher->index.method->seats)
    g_string_append_printf(table, "\t%s\t%s\t%s", _("Scale"), _("Fits"), _("Residual"));
  for (guint i = 0; i < n; i++) {
    const OstHit *hit = &results->hits[i];

    g_string_append_printf(table, "\n%u\t", i + 1);
    ost_cli_add_cell(table, hit->vessel->relative);
    ost_cli_add_cell(table, hit->vessel->class_name);
    g_string_append_printf(table, "%.4f", hit->match.distance);
    if (hit->match.seated) {
      const OstSeat *seat = &hit->match.seat;
      g_autofree char *residual = ost_unit_format_length(hit->vessel->unit, seat->residual);

      g_string_append_printf(table, "\t%#.4g\t%.0f%%\t%s", seat->pose.scale, 100 * seat->share,
                             residual);
    }
  }
  return g_string_free(table, FALSE);
}

char *
ost_cli_format_results(OstCliFormat format, const OstVessel *query, const OstResults *results,
                       guint most)
{
  guint n = MIN(most, results->n_hits);

  if (format == OST_CLI_AS_CSV)
    return format_csv(query, results, n);
  return (format == OST_CLI_AS_JSON ? format_json : format_table)(query, results, n);
}
