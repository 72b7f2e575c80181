#include "app/window-private.h"

#include "app/activity-bar.h"
#include "app/evaluate/evaluate-page.h"
#include "app/gallery/gallery-page.h"
#include "app/help.h"
#include "app/inspect/inspect-page.h"
#include "app/match/match-page.h"
#include "app/method-menu.h"
#include "app/tray/tray-page.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "base/i18n.h"

G_DEFINE_FINAL_TYPE(OstWindow, ost_window, ADW_TYPE_APPLICATION_WINDOW)

static const struct {
  const char *name, *title, *icon;
  GtkWidget *(*create)(OstWorkspace *workspace);
} pages[] = {
    {"collection", NC_("page", "Collection"), "ost-vessel-symbolic", ost_gallery_page_new},
    {"match", NC_("page", "Match"), "ost-sherd-symbolic", ost_match_page_new},
    {"inspect", NC_("page", "Inspect"), "system-search-symbolic", ost_inspect_page_new},
    {"tray", NC_("page", "Tray"), "ost-tray-page-symbolic", ost_tray_page_new},
    {"evaluate", NC_("page", "Evaluate"), "ost-curve-symbolic", ost_evaluate_page_new},
};

OstWindow *
ost_window_new(GtkApplication *application)
{
  return g_object_new(OST_TYPE_WINDOW, "application", application, NULL);
}

OstWorkspace *
ost_window_get_workspace(OstWindow *self)
{
  return self->workspace;
}

AdwToastOverlay *
ost_window_get_toasts(OstWindow *self)
{
  return self->toasts;
}

GtkWidget *
ost_window_get_page(OstWindow *self, const char *name)
{
  return adw_view_stack_get_child_by_name(self->pages, name);
}

/* Shows the pages, or why there is nothing on them. */
static void
show_state(OstWindow *self)
{
  const char *folder = ost_workspace_get_folder(self->workspace);
  const char *failure = ost_workspace_get_failure(self->workspace);
  const OstCollection *collection = ost_workspace_get_collection(self->workspace);
  g_autofree char *name = folder ? g_filename_display_basename(folder) : NULL;
  g_autofree char *title = folder ? g_strdup_printf("%s – Ostrakon", name) : g_strdup("Ostrakon");
  const char *state = folder ? "pages" : "welcome";

  if (failure) {
    state = "failure";
    ost_status_page_set_text(self->failure, failure);
  } else if (collection && collection->vessels->len == 0) {
    state = "empty";
    ost_status_page_set_text(
        self->empty, collection->skipped->len > 0
                         ? ((OstSkipped *)collection->skipped->pdata[0])->reason
                         : _("Choose a folder that holds scans, such as OBJ, PLY or STL files."));
  }
  gtk_stack_set_visible_child_name(self->states, state);
  adw_view_switcher_title_set_view_switcher_enabled(self->switcher, g_str_equal(state, "pages"));
  gtk_widget_set_visible(GTK_WIDGET(self->methods), g_str_equal(state, "pages"));
  gtk_window_set_title(GTK_WINDOW(self), title);
}

static void
show_method(OstWindow *self)
{
  ost_method_menu_set(self->methods, ost_workspace_get_method(self->workspace));
}

static void
choose_method(OstWindow *self)
{
  ost_workspace_set_method(self->workspace, ost_method_menu_get(self->methods));
}

static void
show_notice(GtkWidget *self, const char *text)
{
  ost_toast(self, "%s", text);
}

static void
show_page(GSimpleAction *action, GVariant *name, gpointer data)
{
  OstWindow *self = data;
  GtkWidget *page = ost_window_get_page(self, g_variant_get_string(name, NULL));

  if (page)
    adw_view_stack_set_visible_child(self->pages, page);
}

static void
stop(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_stop(OST_WINDOW(self)->workspace);
}

static void
resume(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_resume(OST_WINDOW(self)->workspace);
}

static void
show_help(GSimpleAction *action, GVariant *topic, gpointer self)
{
  ost_help_open(self, g_variant_get_string(topic, NULL));
}

static void
show_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gboolean open = ost_workspace_get_collection(OST_WINDOW(self)->workspace) != NULL;

  ost_help_show_shortcuts(
      self, open ? adw_view_stack_get_visible_child_name(OST_WINDOW(self)->pages) : "general");
}

static void
add_pages(OstWindow *self)
{
  for (guint i = 0; i < G_N_ELEMENTS(pages); i++)
    adw_view_stack_add_titled_with_icon(self->pages, pages[i].create(self->workspace),
                                        pages[i].name, g_dpgettext2(NULL, "page", pages[i].title),
                                        pages[i].icon);
}

static gboolean
save_state(OstWindow *self)
{
  GSettings *settings = ost_workspace_get_settings(self->workspace);
  int width, height;

  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set_int(settings, "window-width", width);
  g_settings_set_int(settings, "window-height", height);
  g_settings_set_boolean(settings, "window-maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  g_settings_set_string(settings, "page", adw_view_stack_get_visible_child_name(self->pages));
  return GDK_EVENT_PROPAGATE;
}

static void
restore_state(OstWindow *self)
{
  GSettings *settings = ost_workspace_get_settings(self->workspace);
  g_autoptr(GVariant) page = g_settings_get_value(settings, "page");

  gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(settings, "window-width"),
                              g_settings_get_int(settings, "window-height"));
  g_object_set(self, "maximized", g_settings_get_boolean(settings, "window-maximized"), NULL);
  show_page(NULL, page, self);
}

static void
ost_window_finalize(GObject *object)
{
  g_object_unref(OST_WINDOW(object)->workspace);
  G_OBJECT_CLASS(ost_window_parent_class)->finalize(object);
}

static void
ost_window_class_init(OstWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_window_finalize;
  g_type_ensure(OST_TYPE_ACTIVITY_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/window.ui");
  gtk_widget_class_bind_template_child(widget_class, OstWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, states);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, switcher);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, welcome);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, failure);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, empty);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, activity);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, recent_box);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, recent_list);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, OstWindow, methods);
}

static void
ost_window_init(OstWindow *self)
{
  static const GActionEntry actions[] = {
      {"page", show_page, "s"},      {"stop", stop}, {"resume", resume}, {"help", show_help, "s"},
      {"shortcuts", show_shortcuts},
  };

  gtk_widget_init_template(GTK_WIDGET(self));
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  self->workspace = ost_workspace_new();
  ost_connect(self->workspace, "collection-changed", show_state, self);
  ost_connect(self->workspace, "method-changed", show_method, self);
  ost_connect(self->workspace, "notice", show_notice, self);
  g_signal_connect(self, "close-request", G_CALLBACK(save_state), NULL);

  ost_method_menu_fill(self->methods);
  show_method(self);
  ost_connect(self->methods, "notify::selected", choose_method, self);
  ost_activity_bar_follow(OST_ACTIVITY_BAR(self->activity), self->workspace);
  ost_window_init_opening(self);
  add_pages(self);
  restore_state(self);
  show_state(self);
  ost_widget_name_by_tooltips(GTK_WIDGET(self));
}
