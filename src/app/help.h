/* The manual and the list of shortcuts. */
#pragma once

#include <gtk/gtk.h>

/* Opens a page of the manual, such as "identifying"; "" is the first. */
void ost_help_open(GtkWindow *window, const char *topic);

void ost_help_show_shortcuts(GtkWindow *window);
