#include "app/widgets.h"

void
ost_add_signals(GType type, ...)
{
  const char *name;
  va_list names;

  va_start(names, type);
  while ((name = va_arg(names, const char *)))
    g_signal_new(name, type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  va_end(names);
}

void
ost_add_setting_actions(gpointer actions, GSettings *settings, ...)
{
  const char *key;
  va_list keys;

  va_start(keys, settings);
  while ((key = va_arg(keys, const char *))) {
    g_autoptr(GAction) action = g_settings_create_action(settings, key);

    g_action_map_add_action(actions, action);
  }
  va_end(keys);
}

char *
ost_join_facts(const char *first, const char *second)
{
  return g_strconcat(first ? first : "", first && second ? " · " : "", second, NULL);
}

void
ost_widget_set_class(gpointer widget, const char *css_class, gboolean on)
{
  if (on)
    gtk_widget_add_css_class(widget, css_class);
  else
    gtk_widget_remove_css_class(widget, css_class);
}

GdkTexture *
ost_texture_take_surface(cairo_surface_t *surface)
{
  int stride = cairo_image_surface_get_stride(surface);
  int height = cairo_image_surface_get_height(surface);
  g_autoptr(GBytes) bytes =
      g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), (gsize)stride * height,
                                 (GDestroyNotify)cairo_surface_destroy, surface);

  cairo_surface_flush(surface);
  return gdk_memory_texture_new(cairo_image_surface_get_width(surface), height, GDK_MEMORY_DEFAULT,
                                bytes, stride);
}

OstStyle
ost_window_style(void)
{
  return ost_style(adw_style_manager_get_dark(adw_style_manager_get_default()));
}

void
ost_widget_set_name(gpointer widget, const char *name)
{
  gtk_widget_set_tooltip_text(widget, name);
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static gboolean
show_cell_tooltip(GObject *cell, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text(tooltip, g_object_get_data(cell, "tooltip"));
  return TRUE;
}

void
ost_cell_set_tooltip(GtkWidget *cell, const char *text)
{
  if (!gtk_widget_get_has_tooltip(cell))
    g_signal_connect(cell, "query-tooltip", G_CALLBACK(show_cell_tooltip), NULL);
  gtk_widget_set_has_tooltip(cell, TRUE);
  g_object_set_data_full(G_OBJECT(cell), "tooltip", g_strdup(text), g_free);
}

void
ost_widget_name_by_tooltips(GtkWidget *widget)
{
  const char *tooltip = gtk_widget_get_tooltip_text(widget);
  gboolean has_text = GTK_IS_LABEL(widget) || GTK_IS_CHECK_BUTTON(widget) ||
                      (GTK_IS_BUTTON(widget) && gtk_button_get_label(GTK_BUTTON(widget)));

  if (tooltip && !has_text)
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    ost_widget_name_by_tooltips(child);
}

void
ost_status_page_set_text(AdwStatusPage *page, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
  g_autofree char *markup = g_markup_escape_text(valid, -1);

  adw_status_page_set_description(page, markup);
}

GtkEventController *
ost_widget_add_shortcuts(gpointer widget, GtkShortcutScope scope, const char *const pairs[][2],
                         guint n_pairs)
{
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

  for (guint i = 0; i < n_pairs; i++) {
    g_autoptr(GVariant) target = NULL;
    g_autofree char *name = NULL;
    GtkShortcut *shortcut;

    g_action_parse_detailed_name(pairs[i][1], &name, &target, NULL);
    shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(pairs[i][0]),
                                gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(keys, shortcut);
  }
  gtk_shortcut_controller_set_scope(keys, scope);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(keys));
  return GTK_EVENT_CONTROLLER(keys);
}
