/* ostrakon-cli report: a PDF on a tray of sherds. */
#include "figures/report.h"

#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *section = NULL;
  gboolean right = FALSE;
  const GOptionEntry entries[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("The file to write"), N_("OUT.pdf")},
      {"section", 0, 0, G_OPTION_ARG_FILENAME, &section,
       N_("The side of the section (default: left)"), "left|right"},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error) || !ost_cli_check_output(output, ".pdf", error))
    return FALSE;
  right = g_strcmp0(section, "right") == 0;
  if (section && !right && !g_str_equal(section, "left"))
    return ost_fail(error, OST_ERROR_USAGE, _("%s takes “%s” or “%s”"), "--section", "left",
                    "right");
  g_autoptr(OstTray) tray = ost_cli_open_tray(cli, error);

  return tray && ost_report_write(tray, output, right, cli->progress, error);
}

const OstCliCommand ost_cli_report = {
    "report",
    N_("COLLECTION TRAY -o OUT.pdf"),
    N_("Write a report on a tray of sherds"),
    2,
    2,
    OST_CLI_METHOD | OST_CLI_COLLECTION | OST_CLI_SEARCH,
    run,
};
