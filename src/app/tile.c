#include "app/tile.h"

#include "app/widgets.h"

static void
add_line(GtkWidget *tile, const char *const *classes)
{
  gtk_box_append(GTK_BOX(tile), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                             "max-width-chars", 1, "css-classes", classes, NULL));
}

GtkWidget *
ost_tile_new(int size, gboolean has_caption)
{
  GtkWidget *tile = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), *thumbnail = ost_thumbnail_new(size);

  gtk_widget_set_halign(thumbnail, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(tile), thumbnail);
  add_line(tile, (const char *[]){has_caption ? NULL : "caption", NULL});
  if (has_caption)
    add_line(tile, (const char *[]){"caption", "dim-label", NULL});
  return tile;
}

OstThumbnail *
ost_tile_get_thumbnail(GtkWidget *tile)
{
  return OST_THUMBNAIL(gtk_widget_get_first_child(tile));
}

void
ost_tile_show(GtkWidget *tile, const OstVessel *vessel, const char *caption)
{
  GtkWidget *name = gtk_widget_get_next_sibling(gtk_widget_get_first_child(tile));
  g_autofree char *tooltip = g_strjoin("\n", vessel->name, vessel->class_name, NULL);

  ost_thumbnail_set_vessel(ost_tile_get_thumbnail(tile), vessel);
  gtk_label_set_text(GTK_LABEL(name), vessel->name);
  if (gtk_widget_get_next_sibling(name))
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(name)), caption);
  ost_cell_set_tooltip(tile, tooltip);
}
