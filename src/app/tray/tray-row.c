#include "app/tray/tray-row.h"

#include "app/widgets.h"

#define N_LINES 3
#define SPACING 8

struct _OstTrayRow {
  GtkBox parent;
  GtkWidget *thumbnail, *lines[N_LINES], *mark;
};

G_DEFINE_FINAL_TYPE(OstTrayRow, ost_tray_row, GTK_TYPE_BOX)

GtkWidget *
ost_tray_row_new(int picture_size)
{
  OstTrayRow *self = g_object_new(OST_TYPE_TRAY_ROW, "spacing", SPACING, NULL);

  g_object_set(self->thumbnail, "size", picture_size, NULL);
  return GTK_WIDGET(self);
}

OstThumbnail *
ost_tray_row_get_thumbnail(OstTrayRow *self)
{
  return OST_THUMBNAIL(self->thumbnail);
}

void
ost_tray_row_set_text(OstTrayRow *self, const char *title, const char *second, const char *third)
{
  const char *texts[N_LINES] = {title, second, third};
  g_autoptr(GString) tooltip = g_string_new(NULL);

  for (guint i = 0; i < N_LINES; i++) {
    gtk_label_set_text(GTK_LABEL(self->lines[i]), texts[i]);
    gtk_widget_set_visible(self->lines[i], texts[i] != NULL);
    if (texts[i])
      g_string_append_printf(tooltip, "%s%s", i > 0 ? "\n" : "", texts[i]);
  }
  ost_cell_set_tooltip(GTK_WIDGET(self), tooltip->str);
}

void
ost_tray_row_set_mark(OstTrayRow *self, const char *icon, const char *style)
{
  gtk_image_set_from_icon_name(GTK_IMAGE(self->mark), icon);
  gtk_widget_set_css_classes(self->mark, (const char *[]){style, NULL});
  gtk_widget_set_visible(self->mark, icon != NULL);
}

static void
ost_tray_row_class_init(OstTrayRowClass *class)
{
}

static void
ost_tray_row_init(OstTrayRow *self)
{
  GtkBox *text = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1,
                              "valign", GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);

  for (guint i = 0; i < N_LINES; i++) {
    self->lines[i] = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize",
                                  i == 0 ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 1, "single-line-mode", TRUE, NULL);
    if (i > 0)
      gtk_widget_set_css_classes(self->lines[i], (const char *[]){"caption", "dim-label", NULL});
    gtk_box_append(text, self->lines[i]);
  }
  self->thumbnail = g_object_new(OST_TYPE_THUMBNAIL, NULL);
  self->mark = g_object_new(GTK_TYPE_IMAGE, "visible", FALSE, NULL);
  gtk_box_append(GTK_BOX(self), self->thumbnail);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(text));
  gtk_box_append(GTK_BOX(self), self->mark);
}
