#include "app/inspect/vessel-button.h"

#include "app/thumbnail.h"

static void
inspect(GObject *button, OstInspection *inspection)
{
  ost_inspection_set_vessel(inspection, g_object_get_data(button, "vessel"));
}

GtkWidget *
ost_vessel_button_new(OstInspection *inspection, const OstVessel *vessel, int size,
                      const char *caption)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *thumbnail = ost_thumbnail_new(size);
  g_autofree char *tooltip = g_strjoin("\n", vessel->name, vessel->class_name, NULL);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "child", box, "tooltip-text", tooltip, "css-classes",
                   (const char *[]){"flat", "vessel-button", NULL}, NULL);

  ost_thumbnail_set_vessel(OST_THUMBNAIL(thumbnail), vessel);
  gtk_widget_set_halign(thumbnail, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(box), thumbnail);
  for (guint line = 0; line < 2; line++)
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", line ? caption : vessel->name, "ellipsize",
                                PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, "css-classes",
                                (const char *[]){line ? "dim-label" : NULL, NULL}, NULL));
  gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 vessel->name, -1);
  g_object_set_data_full(G_OBJECT(button), "vessel", ost_vessel_ref(vessel),
                         (GDestroyNotify)ost_vessel_unref);
  g_signal_connect(button, "clicked", G_CALLBACK(inspect), inspection);
  return button;
}
