/* ostrakon-cli: finds the command, runs it, and turns its outcome into an exit status. */
#include "base/error.h"
#include "base/i18n.h"
#include "cli/cli.h"
#include "collection/cache.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

enum {
  EXIT_BAD_INPUT = 1,
  EXIT_BAD_USAGE = 2
};

static const OstCliCommand *const commands[] = {
    &ost_cli_info,    &ost_cli_index,   &ost_cli_search,   &ost_cli_slice, &ost_cli_evaluate,
    &ost_cli_draw,    &ost_cli_tray,    &ost_cli_identify, &ost_cli_seat,  &ost_cli_report,
    &ost_cli_correct, &ost_cli_records, &ost_cli_samples,  &ost_cli_cache,
};

static void
print_help(FILE *stream)
{
  (void)fprintf(stream, "%s\n\n%s\n\n%s\n", _("Usage: ostrakon-cli COMMAND [ARGUMENT…] [OPTION…]"),
                _("Finds the vessel that a piece of pottery is from, or like."), _("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    (void)fprintf(stream, "  %-10s%s\n", commands[i]->name, _(commands[i]->summary));
  (void)fprintf(stream, "\n%s\n", _("“ostrakon-cli COMMAND --help” lists a command’s options."));
}

/* GLib's own handler would turn every letter outside the locale's character set into “?”. */
static void
print_unchanged(const char *text)
{
  (void)fputs(text, stdout);
}

static int
run(const OstCliCommand *command, char **words)
{
  g_autoptr(GError) error = NULL;
  OstCli cli = {command, g_strdupv(words), ost_cli_get_progress()};

  command->run(&cli, &error);
  ost_cli_clear_progress();
  g_strfreev(cli.words);
  g_strfreev(cli.args);
  g_free(cli.catalogue);
  g_free(cli.project);
  g_strfreev((GStrv)cli.search.where);
  g_clear_pointer(&cli.records, ost_records_unref);
  ost_cache_trim();
  g_autofree char *cache_failure = ost_cache_take_failure();

  if (cache_failure)
    ost_cli_warn("%s", cache_failure);
  if (!error)
    return cli.failed ? EXIT_BAD_INPUT : EXIT_SUCCESS;
  ost_cli_warn("%s", error->message);
  if (error->domain != G_OPTION_ERROR && !g_error_matches(error, OST_ERROR, OST_ERROR_USAGE))
    return EXIT_BAD_INPUT;
  ost_cli_warn(_("See “ostrakon-cli %s --help”."), command->name);
  return EXIT_BAD_USAGE;
}

static int
dispatch(char **words)
{
  if (!words[0]) {
    print_help(stderr);
    return EXIT_BAD_USAGE;
  }
  if (g_str_equal(words[0], "help") && words[1])
    return dispatch((char *[]){words[1], (char[]){"--help"}, NULL});
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[0])) {
    print_help(stdout);
    return EXIT_SUCCESS;
  }
  if (g_str_equal(words[0], "--version")) {
    g_print("ostrakon-cli " OST_VERSION "\n");
    return EXIT_SUCCESS;
  }

  /* --threads may stand before the command's name as well as after it. */
  guint at = g_str_has_prefix(words[0], "--threads=")         ? 1
             : g_str_equal(words[0], "--threads") && words[1] ? 2
                                                              : 0;
  char *name = words[at] ?: words[0];

  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(name, commands[i]->name)) {
      memmove(words + 1, words, at * sizeof *words);
      words[0] = name;
      return run(commands[i], words);
    }
  ost_cli_warn(_("There is no command “%s”. “ostrakon-cli --help” lists them."), name);
  return EXIT_BAD_USAGE;
}

int
main(int argc, char **argv)
{
  (void)setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, OST_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_print_handler(print_unchanged);
  (void)signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then an error like a full disk */
  int status = dispatch(argv + 1);

  if (fflush(stdout) != 0 || ferror(stdout)) {
    ost_cli_warn(_("The results could not be written: %s"), g_strerror(errno));
    return EXIT_BAD_INPUT;
  }
  return status;
}
