#include "app/help.h"

#include "app/dialogs.h"
#include "app/paths.h"
#include "app/widgets.h"
#include "base/i18n.h"

static void
report_opening(GObject *window, GAsyncResult *result, gpointer data)
{
  g_autofree char *path = data;
  g_autoptr(GError) error = NULL;

  if (gtk_show_uri_full_finish(GTK_WINDOW(window), result, &error))
    return;
  g_autofree char *shown = g_filename_display_name(path);
  g_autoptr(GError) advice =
      g_error_new(error->domain, error->code, _("Open “%s” in a web browser."), shown);

  ost_show_error(GTK_WIDGET(window), _("The Manual Could Not Be Opened"), advice);
}

void
ost_help_open(GtkWindow *window, const char *topic)
{
  g_autofree char *built = ost_path_beside_program("manual");
  char *path = g_strconcat(built ? built : OST_DATADIR "/" GETTEXT_PACKAGE "/manual",
                           *topic ? "/docs/" : "/README", topic, ".html", NULL);
  g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);

  gtk_show_uri_full(window, uri, GDK_CURRENT_TIME, NULL, report_opening, path);
}

void
ost_help_show_shortcuts(GtkWindow *window, const char *page)
{
  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(OST_RESOURCES "/ui/shortcuts.ui");
  GObject *shortcuts = gtk_builder_get_object(builder, "shortcuts");

  g_object_set(shortcuts, "transient-for", window, "section-name", page, NULL);
  gtk_window_present(GTK_WINDOW(shortcuts));
}
