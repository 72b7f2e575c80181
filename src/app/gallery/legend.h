/* The classes of the collection with their marks on the map. A click filters by the class. */
#pragma once

#include "app/workspace.h"

#include <gtk/gtk.h>

/* It is hidden while there are no classes. */
GtkWidget *ost_legend_new(OstWorkspace *workspace);
