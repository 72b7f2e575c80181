/* ostrakon-cli records: undoes decisions, copies and merges projects, and relinks lost files. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

static gboolean
print_path(OstRecords *records, char **args, GError **error)
{
  g_print("%s\n", ost_records_get_path(records));
  return TRUE;
}

static gboolean
step(OstRecords *records, char **args, GError **error)
{
  g_autoptr(OstChange) change =
      (g_str_equal(args[0], "undo") ? ost_records_undo : ost_records_redo)(records, error);

  if (change)
    g_print("%s\n", change->sentence);
  return change != NULL;
}

static gboolean
export_copy(OstRecords *records, char **args, GError **error)
{
  return ost_records_export(records, args[1], error);
}

static gboolean
import_other(OstRecords *records, char **args, GError **error)
{
  guint n;

  if (!ost_records_import(records, args[1], &n, error))
    return FALSE;
  g_print(g_dngettext(GETTEXT_PACKAGE, "%u decision was added\n", "%u decisions were added\n", n),
          n);
  return TRUE;
}

static gboolean
list_lost(OstRecords *records, char **args, GError **error)
{
  g_auto(GStrv) places = ost_records_list_lost(records, error);

  for (guint i = 0; places && places[i]; i++)
    g_print("%s\n", places[i]);
  return places != NULL;
}

static gboolean
relink(OstRecords *records, char **args, GError **error)
{
  g_autoptr(OstVessel) vessel = ost_vessel_open(args[2], NULL, error);

  return vessel && ost_records_relink(records, args[1], vessel, error);
}

static gboolean
run(OstCli *cli, GError **error)
{
  static const struct {
    const char *name;
    guint n_args; /* with the name */
    gboolean (*run)(OstRecords *records, char **args, GError **error);
  } actions[] = {
      {"path", 1, print_path}, {"undo", 1, step},          {"redo", 1, step},
      {"lost", 1, list_lost},  {"export", 2, export_copy}, {"import", 2, import_other},
      {"relink", 3, relink},
  };

  if (!ost_cli_parse(cli, NULL, error))
    return FALSE;
  /* Only the usual project is created: a mistyped --project must not give an empty backup. */
  cli->records = cli->records ?: ost_records_open(NULL, error);
  if (!cli->records)
    return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
    if (g_str_equal(cli->args[0], actions[i].name) && cli->n_args == actions[i].n_args)
      return actions[i].run(cli->records, cli->args, error);
  return ost_fail(error, OST_ERROR_USAGE, _("Usage: %s %s"), g_get_prgname(),
                  _(cli->command->arguments));
}

const OstCliCommand ost_cli_records = {
    "records",
    N_("path | undo | redo | export FILE | import FILE | lost | relink LOST FILE"),
    N_("Undo decisions, back up and merge projects, and relink lost files"),
    1,
    3,
    OST_CLI_RECORDS,
    run,
};
