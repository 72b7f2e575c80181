/* What was left out of the collection: files that could not be read, and the catalogue's rows that
 * match no file. */
#pragma once

#include "app/workspace.h"

#include <gtk/gtk.h>

/* A button that counts them and opens their list. It is hidden while there are none. */
GtkWidget *ost_problems_button_new(OstWorkspace *workspace);
