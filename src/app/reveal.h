/* Scrolling to an item of a grid, which GTK can do only once the grid has been laid out. */
#pragma once

#include <gtk/gtk.h>

/* Brings the item selected in the grid's GtkSingleSelection into view, after its next frame. It
 * does nothing for a grid that is hidden then, so call it when the grid is mapped too. */
void ost_grid_reveal_selection(GtkGridView *grid);
