/* ostrakon-cli samples: writes the synthetic vessels and sherds. */
#include "collection/samples.h"

#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
run(OstCli *cli, GError **error)
{
  if (!ost_cli_parse(cli, NULL, error))
    return FALSE;
  g_autofree char *folder = cli->n_args > 0 ? g_strdup(cli->args[0]) : ost_samples_get_folder();

  if (!ost_samples_write(folder, cli->progress, error))
    return FALSE;
  g_print("%s\n", folder);
  return TRUE;
}

const OstCliCommand ost_cli_samples = {
    "samples",
    N_("[FOLDER]"),
    N_("Write the synthetic sample vessels and sherds, and print their folder"),
    0,
    1,
    0,
    run,
};
