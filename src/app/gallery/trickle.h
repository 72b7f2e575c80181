/* A grid builds hundreds of cells in one go, which stalls the window. This hands it its items a few
 * at a time, between frames, until it has built all the cells that it will. */
#pragma once

#include <gtk/gtk.h>

/* Takes charge of the size of a slice that begins at 0. */
void ost_trickle(GtkSliceListModel *slice);
