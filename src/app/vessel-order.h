/* The orders in which the gallery can show its OstVesselItems. */
#pragma once

#include <gtk/gtk.h>

/* `by` is "class", "name", "inventory", "size" or "triangles". Ties go by name, in which numbers
 * count as numbers. */
GtkSorter *ost_vessel_sorter_new(const char *by, gboolean reversed);
