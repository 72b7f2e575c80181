#include "app/reveal.h"

/* A tick comes before its frame's layout, so the first one on screen is let pass. */
static gboolean
on_tick(GtkWidget *grid, GdkFrameClock *clock, gpointer data)
{
  gboolean *laid_out = data;
  guint position = gtk_single_selection_get_selected(
      GTK_SINGLE_SELECTION(gtk_grid_view_get_model(GTK_GRID_VIEW(grid))));

  if (!gtk_widget_get_mapped(grid) || position == GTK_INVALID_LIST_POSITION)
    return G_SOURCE_REMOVE;
  if (!*laid_out) {
    *laid_out = TRUE;
    return G_SOURCE_CONTINUE;
  }
  gtk_widget_activate_action(grid, "list.scroll-to-item", "u", position);
  return G_SOURCE_REMOVE;
}

void
ost_grid_reveal_selection(GtkGridView *grid)
{
  gtk_widget_add_tick_callback(GTK_WIDGET(grid), on_tick, g_new0(gboolean, 1), g_free);
}
