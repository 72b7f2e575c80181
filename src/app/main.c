#include "app/application.h"
#include "app/paths.h"
#include "app/worker.h"
#include "base/i18n.h"

#include <locale.h>
#include <signal.h>

int
main(int argc, char **argv)
{
  g_autofree char *schemas = ost_path_beside_program("gschemas.compiled");
  g_autofree char *translations = schemas ? ost_path_beside_program("../../po") : NULL;
  g_autoptr(OstApplication) application = NULL;
  int status;

  signal(SIGXFSZ, SIG_IGN); /* a file-size limit is then an error like a full disk */
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, translations ? translations : OST_LOCALEDIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
  g_set_application_name("Ostrakon");
  /* GIO would take it for the working directory, and index all that lies below. */
  if (g_strv_contains((const char *const *)argv, "")) {
    g_printerr("%s\n", _("An empty argument names no collection or fragment"));
    return 2;
  }
  if (schemas) {
    g_autofree char *folder = g_path_get_dirname(schemas);

    g_setenv("GSETTINGS_SCHEMA_DIR", folder, TRUE);
  }

  application = ost_application_new();
  status = g_application_run(G_APPLICATION(application), argc, argv);
  /* Closing the window has cancelled all work, but an export may still be being written. */
  while (ost_workers_running())
    g_main_context_iteration(NULL, TRUE);
  return status;
}
