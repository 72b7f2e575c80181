/* The manual and the list of shortcuts. */
#pragma once

#include <gtk/gtk.h>

/* Opens a page of the manual, such as "identifying"; "" is the first. */
void ost_help_open(GtkWindow *window, const char *topic);

/* Starts at the keys of the page with that name, or at the "general" ones. */
void ost_help_show_shortcuts(GtkWindow *window, const char *page);
