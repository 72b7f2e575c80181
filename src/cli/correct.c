/* ostrakon-cli correct: records the class, unit or stance of a file, or the unit or catalogue
 * of a folder. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/sherd.h"

/* NULL is left alone, and empty text takes a correction back. */
typedef struct {
  const char *class_name, *unit_name, *catalogue, *rim;
  gboolean flip;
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
correct_stance(OstCli *cli, const OstVessel *vessel, const Corrections *wanted, GError **error)
{
  if (wanted->rim && !*wanted->rim)
    return ost_records_set_stance(cli->records, vessel, NULL, error);
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, error);
  g_autoptr(OstMeasures) measures =
      mesh ? ost_cli_measure(vessel, mesh, wanted->rim, wanted->flip, error) : NULL;

  if (measures && !measures->has_axis)
    return ost_fail(error, OST_ERROR_BAD_INPUT,
                    _("This piece does not fix an axis, so it has no stance and no diameters."));
  return measures && ost_records_set_stance(cli->records, vessel, &measures->stance, error);
}

static gboolean
correct_file(OstCli *cli, const Corrections *wanted, GError **error)
{
  if (wanted->catalogue)
    return ost_fail(error, OST_ERROR_USAGE, _("--catalogue is for a folder"));
  g_autoptr(OstVessel) vessel = ost_vessel_open(cli->args[0], cli->records, error);

  return vessel && (!(wanted->rim || wanted->flip) || correct_stance(cli, vessel, wanted, error)) &&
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
  g_autofree char *rim = NULL;
  gboolean flip = FALSE;
  const GOptionEntry entries[] = {
      {"class", 0, 0, G_OPTION_ARG_FILENAME, &class_name,
       N_("The file’s class; \"\" takes it back"), N_("NAME")},
      {"unit", 0, 0, G_OPTION_ARG_FILENAME, &unit,
       N_("The unit of the file, or of the folder’s files"), N_("UNIT")},
      {"catalogue", 0, 0, G_OPTION_ARG_FILENAME, &catalogue, N_("The folder’s catalogue"),
       N_("FILE.csv")},
      {"flip", 0, 0, G_OPTION_ARG_NONE, &flip, N_("Turn the piece upside down")},
      {"rim", 0, 0, G_OPTION_ARG_FILENAME, &rim, N_("Take the stance from three points on the rim"),
       "X,Y,Z,X,Y,Z,X,Y,Z"},
      {NULL},
  };

  if (!ost_cli_parse(cli, entries, error))
    return FALSE;
  Corrections wanted = {class_name, unit, catalogue, rim, flip};

  if (!class_name && !unit && !catalogue && !rim && !flip)
    return ost_fail(error, OST_ERROR_USAGE, _("Say what to correct"));
  if (unit && *unit && !ost_cli_parse_unit(unit, &wanted.unit, error))
    return FALSE;
  return !rim && !flip && g_file_test(cli->args[0], G_FILE_TEST_IS_DIR)
             ? correct_folder(cli, &wanted, error)
             : correct_file(cli, &wanted, error);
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
