#include "app/gallery/trickle.h"

#define STEP 24
#define MOST_CELLS 960 /* 30 rows of the smallest thumbnails */

static gboolean
grow(gpointer slice)
{
  guint n = g_list_model_get_n_items(slice);

  g_object_set_data(slice, "growing", NULL);
  gtk_slice_list_model_set_size(slice, n < MOST_CELLS ? n + STEP : G_MAXINT);
  return G_SOURCE_REMOVE;
}

static void
stop_growing(gpointer source)
{
  g_source_remove(GPOINTER_TO_UINT(source));
}

static void
grow_soon(GObject *slice)
{
  if (!g_object_get_data(slice, "growing"))
    g_object_set_data_full(slice, "growing", GUINT_TO_POINTER(g_idle_add(grow, slice)),
                           stop_growing);
}

void
ost_trickle(GtkSliceListModel *slice)
{
  gtk_slice_list_model_set_size(slice, STEP);
  g_signal_connect(slice, "items-changed", G_CALLBACK(grow_soon), NULL);
}
