#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
run(OstCli *cli, GError **error)
{
  return ost_cli_parse(cli, NULL, error) && ost_fail(error, OST_ERROR_USAGE, "Not written yet");
}

const OstCliCommand ost_cli_report = {"report",
                                      N_("COLLECTION TRAY -o OUT.pdf"),
                                      N_("Write a report on a tray of sherds"),
                                      2,
                                      2,
                                      OST_CLI_METHOD | OST_CLI_COLLECTION,
                                      run};
