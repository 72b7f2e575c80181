/* ostrakon-cli tray: identifies and measures a folder of sherds. */
#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
print_summary(OstCli *cli, OstTray *tray, GError **error)
{
  g_autoptr(GPtrArray) records = ost_tray_get_records(tray, error);
  g_autoptr(GString) table = g_string_new(NULL);

  if (!records || !ost_tray_identify_all(tray, cli->progress, error))
    return FALSE;
  g_string_printf(table, "%s\t%s\t%s\t%s\t%s\n", _("Sherd"), _("Verdict"), _("First match"),
                  _("Decision"), _("Note"));
  for (guint i = 0; i < records->len; i++) {
    const OstRecord *record = records->pdata[i];
    const OstResults *results = ost_tray_identify(tray, i, NULL, error);

    if (!results)
      return FALSE;
    g_autofree char *verdict = ost_results_describe(results);
    g_autofree char *decision = ost_record_describe(record);

    ost_cli_add_cell(table, ost_collection_vessel(tray->sherds, i)->relative);
    ost_cli_add_cell(table, verdict);
    ost_cli_add_cell(table, results->n_hits > 0 ? results->hits[0].vessel->relative : NULL);
    ost_cli_add_cell(table, decision);
    ost_cli_add_cell(table, record->note);
    g_string_append_c(table, '\n');
  }
  ost_cli_print_table(table->str, "");
  return TRUE;
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the whole table to a file"),
       N_("OUT.csv|json")},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error) ||
      (output && !ost_cli_check_output(output, ".csv .json", error)))
    return FALSE;
  g_autoptr(OstTray) tray = ost_cli_open_tray(cli, error);

  if (!tray)
    return FALSE;
  if (output)
    return ost_tray_export_table(tray, output, cli->progress, error);
  if (cli->format == OST_CLI_AS_TABLE)
    return print_summary(cli, tray, error);
  g_autofree char *table =
      ost_tray_tabulate(tray, cli->format == OST_CLI_AS_JSON, cli->progress, error);

  g_print("%s", table ?: "");
  return table != NULL;
}

const OstCliCommand ost_cli_tray = {
    "tray",
    N_("COLLECTION TRAY"),
    N_("Identify and measure a folder of sherds, beside your decisions"),
    2,
    2,
    OST_CLI_METHOD | OST_CLI_COLLECTION | OST_CLI_SEARCH | OST_CLI_CSV | OST_CLI_JSON,
    run,
};
