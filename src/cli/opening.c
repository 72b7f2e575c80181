/* Opening collections and trays with the shared options, and reporting what was passed over. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"

/* Only `index` lists more remarks on a catalogue than this. */
#define MOST_NOTICES 10

static gboolean
check_not_empty(const OstCollection *collection, GError **error)
{
  g_autofree char *shown = g_filename_display_name(collection->folder);

  return collection->vessels->len > 0 ||
         ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” holds no model that can be read"), shown);
}

gboolean
ost_cli_correct_unit(OstCli *cli, const char *path, OstMesh *mesh, GError **error)
{
  return !cli->records || ost_vessel_recall_unit(path, cli->records, &mesh->unit, error);
}

OstCollection *
ost_cli_open_collection(OstCli *cli, const char *folder, GError **error)
{
  const OstOpenOptions options = {
      cli->catalogue, cli->records, cli->unit,
      cli->command->options & (OST_CLI_METHOD | OST_CLI_METHODS) ? cli->methods[0] : NULL,
      &cli->params[0]};
  OstCollection *collection = ost_collection_open(folder, &options, cli->progress, error);

  if (!collection)
    return NULL;
  guint n_notices = g_strv_length(collection->notices);

  ost_cli_warn_skipped(collection->skipped);
  if (n_notices > MOST_NOTICES && cli->command != &ost_cli_index)
    ost_cli_warn(
        g_dngettext(
            GETTEXT_PACKAGE, "There is %u remark on the catalogue; “ostrakon-cli index” lists it.",
            "There are %u remarks on the catalogue; “ostrakon-cli index” lists them.", n_notices),
        n_notices);
  else
    for (guint i = 0; i < n_notices; i++)
      ost_cli_warn("%s", collection->notices[i]);
  return collection;
}

OstSearcher *
ost_cli_open_searcher(OstCli *cli, const OstCollection *collection, guint i, GError **error)
{
  if (!check_not_empty(collection, error))
    return NULL;
  OstSearcher *searcher =
      ost_searcher_new(collection, cli->methods[i], &cli->params[i], cli->progress, error);

  if (searcher)
    ost_cli_warn_skipped(searcher->skipped);
  return searcher;
}

static gboolean
any_meets(const OstCollection *collection, const char *const *conditions)
{
  gboolean meets = FALSE;

  for (guint i = 0; i < collection->vessels->len && !meets; i++) {
    meets = TRUE;
    ost_collection_filter(collection, conditions, (OstVessel **)&collection->vessels->pdata[i], 1,
                          &meets, NULL);
  }
  return meets;
}

OstSearcher *
ost_cli_open_first(OstCli *cli, GError **error)
{
  g_autoptr(OstCollection) collection = ost_cli_open_collection(cli, cli->args[0], error);

  if (!collection || !ost_search_check(&cli->search, collection, cli->methods[0], error))
    return NULL;
  if (cli->search.where && !any_meets(collection, cli->search.where))
    ost_cli_warn(_("No vessel meets the conditions of --where"));
  return ost_cli_open_searcher(cli, collection, 0, error);
}

OstTray *
ost_cli_open_tray(OstCli *cli, GError **error)
{
  g_autoptr(OstCollection) sherds =
      ost_collection_open(cli->args[1], &(OstOpenOptions){.records = cli->records, .sherds = TRUE},
                          cli->progress, error);

  if (!sherds)
    return NULL;
  ost_cli_warn_skipped(sherds->skipped);
  cli->failed |= sherds->skipped->len > 0;
  g_autoptr(OstSearcher) searcher =
      check_not_empty(sherds, error) ? ost_cli_open_first(cli, error) : NULL;

  return searcher ? ost_tray_new(sherds, searcher, cli->records, &cli->search) : NULL;
}
