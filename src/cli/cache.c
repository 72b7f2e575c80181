/* ostrakon-cli cache: shows, bounds and clears the disk space that indexes take. */
#include "collection/cache.h"

#include "base/i18n.h"
#include "cli/cli.h"

#define GIGABYTE 1e9
#define MOST_GIGABYTES 1e6

static gboolean
run(OstCli *cli, GError **error)
{
  g_autofree char *limit = NULL;
  gboolean clear = FALSE;
  const GOptionEntry entries[] = {
      {"limit", 0, 0, G_OPTION_ARG_FILENAME, &limit, N_("Set the most it may take, in gigabytes"),
       N_("GB")},
      {"clear", 0, 0, G_OPTION_ARG_NONE, &clear, N_("Remove all indexes; your records stay")},
      {NULL},
  };
  double gigabytes = 0;

  if (!ost_cli_parse(cli, entries, error) ||
      !ost_cli_parse_numbers("--limit", limit, 0, MOST_GIGABYTES, &gigabytes, 1, error) ||
      (limit && !ost_cache_set_limit(llround(gigabytes * GIGABYTE), error)))
    return FALSE;
  if (clear)
    ost_cache_clear();
  g_autofree char *folder = ost_cache_get_folder();
  guint64 used = ost_cache_measure();

  if (cli->format == OST_CLI_AS_JSON) {
    g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());

    ost_json_add_text(json, "folder", folder);
    ost_json_add_count(json, "bytes", (gint64)used);
    ost_json_add_count(json, "limit", (gint64)ost_cache_get_limit());
    ost_cli_print_json(json_builder_end_object(json));
    return TRUE;
  }
  g_autofree char *used_text = g_format_size(used);
  g_autofree char *limit_text = g_format_size(ost_cache_get_limit());
  g_autofree char *table = g_strdup_printf("%s\t%s\n%s\t%s\n%s\t%s\n", _("Folder"), folder,
                                           _("In use"), used_text, _("Limit"), limit_text);

  ost_cli_print_table(table, "");
  return TRUE;
}

const OstCliCommand ost_cli_cache = {
    "cache",      "",  N_("Show, bound or clear the disk space that indexes take"), 0, 0,
    OST_CLI_JSON, run,
};
