/* ostrakon-cli seat: writes a sherd in its place on a vessel. */
#include "base/i18n.h"
#include "cli/sherd.h"

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *on = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
      {"on", 0, 0, G_OPTION_ARG_FILENAME, &on,
       N_("The vessel (default: the one you chose, or else the first match)"), N_("VESSEL")},
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file to write"), N_("OUT.ply")},
      {NULL},
  };
  g_auto(OstCliSherd) opened = {};
  OstHit hit;

  if (!ost_cli_parse(cli, entries, error) || !ost_cli_check_output(output, ".ply", error) ||
      !ost_cli_open_sherd(cli, &opened, error))
    return FALSE;
  g_autoptr(GPtrArray) records = ost_records_get(cli->records, &opened.sherd, 1, error);
  OstVessel *vessel = records ? ost_cli_choose_vessel(&opened, on, records->pdata[0], error) : NULL;

  if (!vessel ||
      !ost_searcher_seat(opened.searcher, opened.sherd, vessel, cli->search.same_size, &hit,
                         error) ||
      !ost_export_seated(opened.sherd, &hit, output, error))
    return FALSE;
  g_print("%s\n", vessel->path);
  return TRUE;
}

const OstCliCommand ost_cli_seat = {
    "seat",
    N_("COLLECTION SHERD -o OUT.ply"),
    N_("Write a sherd seated in a vessel’s coordinates, and print the vessel"),
    2,
    2,
    OST_CLI_METHOD | OST_CLI_COLLECTION | OST_CLI_SEARCH,
    run,
};
