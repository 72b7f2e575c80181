/* The main window: the header bar, the pages, progress and toasts.
 *
 * Any widget in it can activate these actions:
 *   win.page (s)             shows "collection", "match", "inspect", "tray" or "evaluate"
 *   win.open-collection, win.open-samples, win.open-fragment, win.choose-catalogue
 *   win.open-path (ay)       opens a folder as the collection, or a file as the fragment
 *   win.stop, win.resume     for opening and indexing
 *   win.help (s)             opens a page of the manual, such as "identifying"; "" is the first
 */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_WINDOW (ost_window_get_type())
G_DECLARE_FINAL_TYPE(OstWindow, ost_window, OST, WINDOW, AdwApplicationWindow)

OstWindow *ost_window_new(GtkApplication *application);

OstWorkspace *ost_window_get_workspace(OstWindow *self);
AdwToastOverlay *ost_window_get_toasts(OstWindow *self);

/* The page of that name. */
GtkWidget *ost_window_get_page(OstWindow *self, const char *name);

/* Opens a folder as the collection, or a file as the fragment. */
void ost_window_open(OstWindow *self, const char *path);
void ost_window_open_file(OstWindow *self, GFile *file);
