#include "app/inspect/vessel-button.h"

#include "app/tile.h"

static void
inspect(GObject *button, OstInspection *inspection)
{
  ost_inspection_set_vessel(inspection, g_object_get_data(button, "vessel"));
}

GtkWidget *
ost_vessel_button_new(OstInspection *inspection, const OstVessel *vessel, int size,
                      const char *caption)
{
  GtkWidget *tile = ost_tile_new(size, TRUE);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", tile, "css-classes",
                                   (const char *[]){"flat", "vessel-button", NULL}, NULL);

  ost_tile_show(tile, vessel, caption);
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 vessel->name, -1);
  g_object_set_data_full(G_OBJECT(button), "vessel", ost_vessel_ref(vessel),
                         (GDestroyNotify)ost_vessel_unref);
  g_signal_connect(button, "clicked", G_CALLBACK(inspect), inspection);
  return button;
}
