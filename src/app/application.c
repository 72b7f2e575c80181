#include "app/application.h"

#include "app/preferences.h"
#include "app/widgets.h"
#include "app/window.h"
#include "base/i18n.h"

#define STYLES OST_RESOURCES "/resources/css/"

struct _OstApplication {
  AdwApplication parent;
  GSettings *settings;
};

G_DEFINE_FINAL_TYPE(OstApplication, ost_application, ADW_TYPE_APPLICATION)

OstApplication *
ost_application_new(void)
{
  /* One process for each window, so that two collections can be open side by side. */
  return g_object_new(OST_TYPE_APPLICATION, "application-id", OST_APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}

static GtkWindow *
get_window(gpointer self)
{
  return gtk_application_get_active_window(self);
}

static void
show_preferences(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_preferences_present(get_window(self), OST_APPLICATION(self)->settings);
}

static void
show_about(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  adw_show_about_window(
      get_window(self), "application-name", "Ostrakon", "application-icon", OST_APP_ID, "version",
      OST_VERSION, "developer-name", _("Which vessel is this piece from, or like?"), "comments",
      _("Ostrakon searches a collection of 3D pottery for the vessels that a fragment fits, and "
        "shows why. The vessels of the sample collection are synthetic."),
      NULL);
}

static void
quit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_window_close(get_window(self));
}

static void
apply_style(OstApplication *self)
{
  g_autofree char *style = g_settings_get_string(self->settings, "style");

  adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                     g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                     : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                   : ADW_COLOR_SCHEME_DEFAULT);
}

static void
load_styles(GdkDisplay *display)
{
  g_auto(GStrv) names = g_resources_enumerate_children(STYLES, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  for (char **name = names; *name; name++) {
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    g_autofree char *path = g_strconcat(STYLES, *name, NULL);

    gtk_css_provider_load_from_resource(provider, path);
    gtk_style_context_add_provider_for_display(display, GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
  }
  gtk_icon_theme_add_resource_path(gtk_icon_theme_get_for_display(display),
                                   OST_RESOURCES "/resources/icons");
}

static void
ost_application_startup(GApplication *application)
{
  static const GActionEntry actions[] = {
      {"preferences", show_preferences},
      {"about", show_about},
      {"quit", quit},
  };
  static const char *const shortcuts[][2] = {
      {"app.preferences", "<Control>comma"},
      {"app.quit", "<Control>q"},
      {"window.close", "<Control>w"},
      {"win.open-collection", "<Control>o"},
      {"win.open-fragment", "<Control><Shift>o"},
      {"win.shortcuts", "<Control>question"},
      {"win.help::", "F1"},
      {"win.page::collection", "<Alt>1"},
      {"win.page::match", "<Alt>2"},
      {"win.page::inspect", "<Alt>3"},
      {"win.page::tray", "<Alt>4"},
      {"win.page::evaluate", "<Alt>5"},
  };
  OstApplication *self = OST_APPLICATION(application);

  G_APPLICATION_CLASS(ost_application_parent_class)->startup(application);
  load_styles(gdk_display_get_default());
  gtk_window_set_default_icon_name(OST_APP_ID);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  for (guint i = 0; i < G_N_ELEMENTS(shortcuts); i++)
    gtk_application_set_accels_for_action(GTK_APPLICATION(self), shortcuts[i][0],
                                          (const char *[]){shortcuts[i][1], NULL});
  self->settings = g_settings_new(OST_APP_ID);
  g_signal_connect_swapped(self->settings, "changed::style", G_CALLBACK(apply_style), self);
  apply_style(self);
}

static void
ost_application_open(GApplication *application, GFile **files, int n_files, const char *hint)
{
  GSettings *settings = OST_APPLICATION(application)->settings;
  OstWindow *window = ost_window_new(GTK_APPLICATION(application));
  OstWorkspace *workspace = ost_window_get_workspace(window);
  g_auto(GStrv) recent = ost_workspace_list_recent(workspace);

  gtk_window_present(GTK_WINDOW(window));
  for (int i = 0; i < n_files; i++)
    ost_window_open_file(window, files[i]);
  if (!ost_workspace_get_folder(workspace) && g_settings_get_boolean(settings, "reopen") &&
      recent[0] && g_file_test(recent[0], G_FILE_TEST_IS_DIR))
    ost_workspace_open(workspace, recent[0]);
}

static void
ost_application_activate(GApplication *application)
{
  ost_application_open(application, NULL, 0, "");
}

static int
ost_application_handle_local_options(GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains(options, "version"))
    return -1;
  g_print("ostrakon %s\n", OST_VERSION);
  return 0;
}

static void
ost_application_finalize(GObject *object)
{
  g_clear_object(&OST_APPLICATION(object)->settings);
  G_OBJECT_CLASS(ost_application_parent_class)->finalize(object);
}

static void
ost_application_class_init(OstApplicationClass *class)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_application_finalize;
  application_class->startup = ost_application_startup;
  application_class->activate = ost_application_activate;
  application_class->open = ost_application_open;
  application_class->handle_local_options = ost_application_handle_local_options;
}

static void
ost_application_init(OstApplication *self)
{
  GApplication *application = G_APPLICATION(self);

  g_application_set_option_context_parameter_string(application, _("[COLLECTION] [FRAGMENT]"));
  g_application_set_option_context_summary(
      application, _("Find the vessels of a collection that a fragment is from, or like."));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
}
