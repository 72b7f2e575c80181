/* The options that several commands take. */
#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "cli/cli.h"
#include "mesh/units.h"

#define MAX_THREADS 256
#define WITH_METHOD (OST_CLI_METHOD | OST_CLI_METHODS)
#define WITH_RECORDS (OST_CLI_COLLECTION | OST_CLI_RECORDS | OST_CLI_DECIDES)

gboolean
ost_cli_parse_numbers(const char *option, const char *text, double low, double high, double *values,
                      guint n, GError **error)
{
  for (guint i = 0; text && i < n; i++) {
    char *end;

    values[i] = g_ascii_strtod(text, &end);
    if (n == 1 && *end == ',')
      return ost_fail(error, OST_ERROR_USAGE, _("%s takes a decimal point, not a comma"), option);
    if (end == text || *end != (i + 1 < n ? ',' : '\0') || !(values[i] >= low && values[i] <= high))
      return n == 1 ? ost_fail(error, OST_ERROR_USAGE, _("%s takes a number from %g to %g"), option,
                               low, high)
                    : ost_fail(error, OST_ERROR_USAGE,
                               g_dngettext(GETTEXT_PACKAGE, "%s takes %u number joined by commas",
                                           "%s takes %u numbers joined by commas", n),
                               option, n);
    text = end + 1;
  }
  return TRUE;
}

gboolean
ost_cli_parse_unit(const char *text, OstUnit *unit, GError **error)
{
  return !text || ost_unit_parse(text, unit, error);
}

gboolean
ost_cli_check_output(const char *path, const char *suffixes, GError **error)
{
  g_auto(GStrv) allowed = g_strsplit(suffixes, " ", -1);
  g_autofree char *suffix = g_ascii_strdown(strrchr(path ?: "", '.') ?: "", -1);

  return g_strv_contains((const char *const *)allowed, suffix) ||
         ost_fail(error, OST_ERROR_USAGE, _("Give -o the name of a file to write, ending in: %s"),
                  suffixes);
}

static gboolean
choose_format(OstCli *cli, const char *name, GError **error)
{
  if (!name || g_str_equal(name, "table"))
    cli->format = OST_CLI_AS_TABLE;
  else if (g_str_equal(name, "csv") && cli->command->options & OST_CLI_CSV)
    cli->format = OST_CLI_AS_CSV;
  else if (g_str_equal(name, "json") && cli->command->options & OST_CLI_JSON)
    cli->format = OST_CLI_AS_JSON;
  else
    return ost_fail(error, OST_ERROR_USAGE, _("This command has no format “%s”"), name);
  return TRUE;
}

static gboolean
choose_methods(OstCli *cli, GStrv given, GError **error)
{
  g_autofree char *joined = given ? g_strjoinv(",", given) : g_strdup(ost_methods()[0]->name);
  g_auto(GStrv) names = g_strsplit(joined, ",", -1);
  guint most = cli->command->options & OST_CLI_METHODS ? OST_CLI_MAX_METHODS : 1;

  cli->methods_named = given != NULL;
  cli->n_methods = g_strv_length(names);
  if (cli->n_methods < 1 || cli->n_methods > most)
    return ost_fail(error, OST_ERROR_USAGE,
                    g_dngettext(GETTEXT_PACKAGE, "This command takes %u method",
                                "This command takes up to %u methods", most),
                    most);
  for (guint i = 0; names[i]; i++) {
    cli->methods[i] = ost_method_find(names[i], error);
    if (!cli->methods[i])
      return FALSE;
    cli->params[i] = ost_params_default(cli->methods[i]->params);
  }
  return TRUE;
}

/* A setting goes to each chosen method that has the parameter; one of them must. */
static gboolean
apply_setting(OstCli *cli, const char *setting, GError **error)
{
  g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
  gboolean known = FALSE;

  for (guint i = 0; i < cli->n_methods; i++)
    if (ost_params_find(&cli->params[i], name) >= 0) {
      if (!ost_params_assign(&cli->params[i], setting, error))
        return FALSE;
      known = TRUE;
    }
  return known || ost_params_assign(&cli->params[0], setting, error);
}

static char *
describe_methods(void)
{
  GString *text = g_string_new(_("Methods, the default first, and their parameters:"));

  for (const OstMethod *const *method = ost_methods(); *method; method++) {
    g_string_append_printf(text, "\n\n  %s\n    %s", (*method)->name, _((*method)->summary));
    for (const OstParamSpec *spec = (*method)->params; spec->name; spec++) {
      char low[G_ASCII_DTOSTR_BUF_SIZE], high[sizeof low], standard[sizeof low];

      g_string_append_printf(text, "\n    %-18s %s ", spec->name, _(spec->description));
      g_string_append_printf(text, _("(%s to %s, default %s)"),
                             g_ascii_formatd(low, sizeof low, "%.10g", spec->low),
                             g_ascii_formatd(high, sizeof high, "%.10g", spec->high),
                             g_ascii_formatd(standard, sizeof standard, "%.10g", spec->standard));
    }
  }
  return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

/* A command that only consults the records does not create the project. */
static gboolean
open_records(OstCli *cli, GError **error)
{
  g_autofree char *usual = ost_records_get_default_path();

  if (!(cli->command->options & OST_CLI_DECIDES) &&
      !g_file_test(cli->project ?: usual, G_FILE_TEST_EXISTS)) {
    g_autofree char *shown = g_filename_display_name(cli->project ?: usual);

    return !cli->project ||
           ost_fail(error, OST_ERROR_BAD_INPUT, _("There is no project “%s”"), shown);
  }
  cli->records = ost_records_open(cli->project, error);
  return cli->records != NULL;
}

gboolean
ost_cli_parse(OstCli *cli, const GOptionEntry *entries, GError **error)
{
  const OstCliCommand *command = cli->command;

  g_auto(GStrv) methods = NULL;
  g_auto(GStrv) settings = NULL;
  g_autofree char *format = NULL;
  g_autofree char *unit = NULL;
  int threads = 0;
  const struct {
    OstCliOptions when; /* 0 for always */
    GOptionEntry entry;
  } shared[] = {
      {WITH_METHOD,
       {"method", 'm', 0, G_OPTION_ARG_FILENAME_ARRAY, &methods, N_("The method, of those below"),
        N_("NAME")}},
      {WITH_METHOD,
       {"set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings, N_("Set a parameter of the method"),
        N_("NAME=VALUE")}},
      {OST_CLI_COLLECTION,
       {"catalogue", 0, 0, G_OPTION_ARG_FILENAME, &cli->catalogue,
        N_("The collection’s catalogue, if it is not beside the scans"), N_("FILE.csv")}},
      {OST_CLI_COLLECTION,
       {"unit", 0, 0, G_OPTION_ARG_FILENAME, &unit,
        N_("The unit of the collection’s files, such as mm"), N_("UNIT")}},
      {OST_CLI_SEARCH,
       {"same-size", 0, 0, G_OPTION_ARG_NONE, &cli->search.same_size, N_("Compare true sizes")}},
      {OST_CLI_SEARCH,
       {"where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->search.where,
        N_("Search only vessels with this class, or this value in the catalogue"),
        N_("COLUMN=VALUE")}},
      {WITH_RECORDS,
       {"project", 0, 0, G_OPTION_ARG_FILENAME, &cli->project,
        N_("The project file with your records, if not the usual one"), N_("FILE")}},
      {OST_CLI_JSON | OST_CLI_CSV,
       {"format", 'f', 0, G_OPTION_ARG_FILENAME, &format, N_("How results are printed"),
        command->options & OST_CLI_CSV ? "table|csv|json" : "table|json"}},
      {0,
       {"threads", 0, 0, G_OPTION_ARG_INT, &threads,
        N_("How many threads to use (default: one for each processor)"), "N"}},
      {0, {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &cli->args}},
  };
  const char *arguments = *command->arguments ? _(command->arguments) : "";
  g_autofree char *program = g_strconcat("ostrakon-cli ", command->name, NULL);
  g_autoptr(GOptionContext) context = g_option_context_new(arguments);
  g_autofree char *description = command->options & WITH_METHOD ? describe_methods() : NULL;

  g_set_prgname(program);
  g_option_context_set_summary(context, _(command->summary));
  g_option_context_set_description(context, description);
  if (entries)
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  for (guint i = 0; i < G_N_ELEMENTS(shared); i++)
    if (!shared[i].when || shared[i].when & command->options)
      g_option_context_add_main_entries(context, (GOptionEntry[]){shared[i].entry, {NULL}},
                                        GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv(context, &cli->words, error))
    return FALSE;

  cli->n_args = cli->args ? g_strv_length(cli->args) : 0;
  if (cli->n_args < command->least || cli->n_args > command->most)
    return ost_fail(error, OST_ERROR_USAGE, _("Usage: %s %s"), program, arguments);
  if (threads < 0 || threads > MAX_THREADS)
    return ost_fail(error, OST_ERROR_USAGE, _("%s takes a number from %g to %g"), "--threads", 0.0,
                    (double)MAX_THREADS);
  ost_parallel_set_threads(threads);
  if (!choose_format(cli, format, error) || !ost_cli_parse_unit(unit, &cli->unit, error) ||
      !choose_methods(cli, methods, error))
    return FALSE;
  for (guint i = 0; settings && settings[i]; i++)
    if (!apply_setting(cli, settings[i], error))
      return FALSE;
  return !(command->options & WITH_RECORDS) || open_records(cli, error);
}
