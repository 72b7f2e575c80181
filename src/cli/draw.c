#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
run(OstCli *cli, GError **error)
{
  return ost_cli_parse(cli, NULL, error) && ost_fail(error, OST_ERROR_USAGE, "Not written yet");
}

const OstCliCommand ost_cli_draw = {"draw",
                                    N_("FILE -o OUT.svg|pdf|png"),
                                    N_("Draw and measure a vessel or a sherd"),
                                    1,
                                    1,
                                    OST_CLI_RECORDS | OST_CLI_JSON,
                                    run};
