/* ostrakon-cli correct: records the class or unit of a file, or the unit or catalogue of a
 * folder. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

/* NULL is left alone, and empty text takes a correction back. */
typedef struct {
  const char *class_name, *unit_name, *catalogue;
  OstUnit unit;
} Corrections;

static gboolean
correct_folder(OstCli *cli, const Corrections *wanted, GError **error)
{
  if (wanted->class_name)
    return ost_fail(error, OST_ERROR_USAGE, _("--class is for a file"));
  const OstOpenOptions options = {
      wanted->catalogue && *wanted->catalogue ? wanted->catalogue : NULL, cli->records};
  g_autoptr(OstCollection) collection =
      ost_collection_open(cli->args[0], &options, cli->progress, error);

  return collection &&
         (!wanted->unit_name ||
          ost_records_set_collection_unit(cli->records, collection, wanted->unit, error)) &&
         (!wanted->catalogue ||
          ost_records_set_catalogue(cli->records, collection, wanted->catalogue, error));
}

static gboolean
correct_file(OstCli *cli, const Corrections *wanted, GError **error)
{
  if (wanted->catalogue)
    return ost_fail(error, OST_ERROR_USAGE, _("--catalogue is for a folder"));
  g_autoptr(OstVessel) vessel = ost_vessel_open(cli->args[0], cli->records, error);

  return vessel &&
         (!wanted->class_name ||
          ost_records_set_class(cli->records, vessel, wanted->class_name, error)) &&
         (!wanted->unit_name || ost_records_set_unit(cli->records, vessel, wanted->unit, error));
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *class_name = NULL;
  g_autofree char *unit = NULL;
  g_autofree char *catalogue = NULL;
  const GOptionEntry entries[] = {
      {"class", 0, 0, G_OPTION_ARG_FILENAME, &class_name,
       N_("The file’s class; \"\" takes it back"), N_("NAME")},
      {"unit", 0, 0, G_OPTION_ARG_FILENAME, &unit,
       N_("The unit of the file, or of the folder’s files"), N_("UNIT")},
      {"catalogue", 0, 0, G_OPTION_ARG_FILENAME, &catalogue, N_("The folder’s catalogue"),
       N_("FILE.csv")},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error))
    return FALSE;
  Corrections wanted = {class_name, unit, catalogue};

  if (!class_name && !unit && !catalogue)
    return ost_fail(error, OST_ERROR_USAGE, _("Say what to correct"));
  if (unit && *unit && !ost_cli_parse_unit(unit, &wanted.unit, error))
    return FALSE;
  return (g_file_test(cli->args[0], G_FILE_TEST_IS_DIR) ? correct_folder
                                                        : correct_file)(cli, &wanted, error);
}

const OstCliCommand ost_cli_correct = {
    "correct",
    N_("FILE|FOLDER"),
    N_("Record a file’s class or unit, or a folder’s unit or catalogue"),
    1,
    1,
    OST_CLI_DECIDES,
    run,
};
