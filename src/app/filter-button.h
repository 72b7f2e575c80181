/* The controls for the workspace's filter, which narrows the gallery and every search. */
#pragma once

#include "app/workspace.h"

#include <gtk/gtk.h>

/* A button that opens a list of the values in the class or any column of the catalogue. */
#define OST_TYPE_FILTER_BUTTON (ost_filter_button_get_type())
G_DECLARE_FINAL_TYPE(OstFilterButton, ost_filter_button, OST, FILTER_BUTTON, GtkBox)

GtkWidget *ost_filter_button_new(OstWorkspace *workspace);

/* A row with a button for each condition, which removes it. It is hidden while there is none. */
GtkWidget *ost_filter_chips_new(OstWorkspace *workspace);

/* Adds the condition to the filter, or removes it if it is there. */
void ost_filter_toggle(OstWorkspace *workspace, const char *column, const char *value);
gboolean ost_filter_has(OstWorkspace *workspace, const char *column, const char *value);
