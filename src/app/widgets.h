/* Small things that several pages do with widgets. */
#pragma once

#include "figures/style.h"

#include <adwaita.h>

#define OST_RESOURCES "/org/ostrakon/Ostrakon"

/* Calls handler(object, arguments...) for as long as `object` lives. */
#define ost_connect(source, signal, handler, object)                                               \
  g_signal_connect_object(source, signal, G_CALLBACK(handler), object, G_CONNECT_SWAPPED)

/* Gives a type signals without arguments; NULL ends the names. */
void ost_add_signals(GType type, ...) G_GNUC_NULL_TERMINATED;

/* Adds an action for each key of the settings, of the same name; NULL ends the keys. */
void ost_add_setting_actions(gpointer actions, GSettings *settings, ...) G_GNUC_NULL_TERMINATED;

/* "first · second", or whichever is not NULL, or "". */
char *ost_join_facts(const char *first, const char *second);

void ost_widget_set_class(gpointer widget, const char *css_class, gboolean on);

/* Takes an ARGB32 image surface. Any thread may call it. */
GdkTexture *ost_texture_take_surface(cairo_surface_t *surface);

/* The figures' style for the window as it now is, light or dark. */
OstStyle ost_window_style(void);

/* Sets both the tooltip and the accessible name. */
void ost_widget_set_name(gpointer widget, const char *name);

/* A tooltip for a cell of a long list. gtk_widget_set_tooltip_text() asks the X server where the
 * pointer is, which for hundreds of cells at once stalls the window. */
void ost_cell_set_tooltip(GtkWidget *cell, const char *text);

/* Gives every widget below that has a tooltip and no text that tooltip as its accessible name. */
void ost_widget_name_by_tooltips(GtkWidget *widget);

/* Binds keys to actions: each pair is like {"<Control>z", "match.undo"} or {"1", "view.from(0)"}.
 */
GtkEventController *ost_widget_add_shortcuts(gpointer widget, GtkShortcutScope scope,
                                             const char *const pairs[][2], guint n_pairs);

/* Shows plain text, which may be NULL, as a status page's description. */
void ost_status_page_set_text(AdwStatusPage *page, const char *text);
