/* ostrakon-cli index: brings a collection's index up to date. */
#include "base/i18n.h"
#include "cli/cli.h"

static guint64
measure_index(const OstIndex *index)
{
  guint64 size = (index->codebook ? g_bytes_get_size(index->codebook) : 0) +
                 (index->graph ? g_bytes_get_size(index->graph) : 0);

  for (guint i = 0; i < index->n_members; i++)
    size += g_bytes_get_size(index->descriptions[i]);
  return size;
}

static gboolean
run(OstCli *cli, GError **error)
{
  if (!ost_cli_parse(cli, NULL, error))
    return FALSE;
  g_autoptr(OstCollection) collection = ost_cli_open_collection(cli, cli->args[0], error);

  if (!collection)
    return FALSE;
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  g_autoptr(GString) table = g_string_new(NULL);
  const struct {
    const char *key, *label;
    guint count;
  } counts[] = {
      {"vessels", _("Vessels"), collection->vessels->len},
      {"classes", _("Classes"), g_strv_length(collection->classes)},
      {"read", _("New or changed"), collection->n_read},
      {"skipped", _("Skipped"), collection->skipped->len},
  };

  for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
    ost_json_add_count(json, counts[i].key, counts[i].count);
    g_string_append_printf(table, "%s\t%u\n", counts[i].label, counts[i].count);
  }
  ost_json_add_text(json, "catalogue", collection->catalogue);
  if (collection->catalogue) {
    ost_cli_add_cell(table, _("Catalogue"));
    ost_cli_add_cell(table, collection->catalogue);
    g_string_append_c(table, '\n');
  }
  json_builder_begin_object(json_builder_set_member_name(json, "index_bytes"));
  for (guint i = 0; i < cli->n_methods; i++) {
    g_autoptr(OstSearcher) searcher = ost_cli_open_searcher(cli, collection, i, error);

    if (!searcher)
      return FALSE;
    g_autofree char *size = g_format_size(measure_index(&searcher->index));

    ost_json_add_count(json, cli->methods[i]->name, (gint64)measure_index(&searcher->index));
    g_string_append_printf(table, _("Index of %s"), cli->methods[i]->name);
    g_string_append_printf(table, "\t%s\n", size);
  }
  if (cli->format == OST_CLI_AS_JSON)
    ost_cli_print_json(json_builder_end_object(json_builder_end_object(json)));
  else
    ost_cli_print_table(table->str, "");
  return TRUE;
}

const OstCliCommand ost_cli_index = {
    "index",
    N_("COLLECTION"),
    N_("Index a folder of vessels, or bring its index up to date"),
    1,
    1,
    OST_CLI_METHODS | OST_CLI_COLLECTION | OST_CLI_JSON,
    run,
};
