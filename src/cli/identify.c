/* ostrakon-cli identify: records a decision on a sherd. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/sherd.h"

static gboolean
print_record(OstRecords *records, OstVessel *sherd, GError **error)
{
  g_autoptr(GPtrArray) found = ost_records_get(records, &sherd, 1, error);

  if (!found)
    return FALSE;
  const OstRecord *record = found->pdata[0];
  g_autofree char *decision = ost_record_describe(record);
  g_autoptr(GString) table = g_string_new(NULL);
  const char *rows[][2] = {
      {_("Sherd"), sherd->name}, {_("Decision"), decision ?: _("Undecided")},
      {_("Note"), record->note}, {_("Author"), record->author},
      {_("Date"), record->date},
  };

  for (guint i = 0; i < G_N_ELEMENTS(rows); i++)
    if (rows[i][1]) {
      ost_cli_add_cell(table, rows[i][0]);
      ost_cli_add_cell(table, rows[i][1]);
      g_string_append_c(table, '\n');
    }
  ost_cli_print_table(table->str, "");
  return TRUE;
}

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *from = NULL;
  g_autofree char *like = NULL;
  g_autofree char *note = NULL;
  gboolean accept = FALSE, unknown = FALSE, undecided = FALSE;
  const GOptionEntry entries[] = {
      {"accept", 0, 0, G_OPTION_ARG_NONE, &accept,
       N_("Accept the first match, as the verdict has it")},
      {"from", 0, 0, G_OPTION_ARG_FILENAME, &from, N_("The sherd is from this vessel"),
       N_("VESSEL")},
      {"like", 0, 0, G_OPTION_ARG_FILENAME, &like, N_("The sherd has this vessel’s form"),
       N_("VESSEL")},
      {"unknown", 0, 0, G_OPTION_ARG_NONE, &unknown, N_("The sherd cannot be identified")},
      {"undecided", 0, 0, G_OPTION_ARG_NONE, &undecided, N_("Take the decision back")},
      {"note", 0, 0, G_OPTION_ARG_FILENAME, &note, N_("Replace the sherd’s note"), N_("TEXT")},
      {NULL},
  };
  g_auto(OstCliSherd) opened = {};

  if (!ost_cli_parse(cli, entries, error))
    return FALSE;
  int n_decisions = accept + (from != NULL) + (like != NULL) + unknown + undecided;

  if (n_decisions > 1)
    return ost_fail(error, OST_ERROR_USAGE, _("Give one decision at a time"));
  if (!ost_cli_open_sherd(cli, &opened, error))
    return FALSE;
  OstDecision decision = unknown ? OST_DECIDED_UNKNOWN : OST_UNDECIDED;
  OstVessel *vessel = NULL;

  if (accept || from || like) {
    vessel = ost_cli_choose_vessel(&opened, from ?: like, &(OstRecord){}, error);
    if (!vessel)
      return FALSE;
    decision = accept ? ost_results_suggest(opened.results, 0)
               : from ? OST_DECIDED_VESSEL
                      : OST_DECIDED_FORM;
  }
  return (n_decisions == 0 ||
          ost_records_identify(cli->records, opened.sherd, decision, vessel, error)) &&
         (!note || ost_records_set_note(cli->records, opened.sherd, note, error)) &&
         print_record(cli->records, opened.sherd, error);
}

const OstCliCommand ost_cli_identify = {
    "identify",
    N_("COLLECTION SHERD"),
    N_("Record or show your decision on a sherd"),
    2,
    2,
    OST_CLI_METHOD | OST_CLI_COLLECTION | OST_CLI_SEARCH | OST_CLI_DECIDES,
    run,
};
