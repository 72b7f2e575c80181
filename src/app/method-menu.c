#include "app/method-menu.h"

#include "base/i18n.h"

static void
set_up_row(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                                "margin-top", 3, "margin-bottom", 3, NULL);

  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "css-classes",
                                            (const char *[]){"heading", NULL}, NULL));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                            "width-chars", 46, "max-width-chars", 46, "css-classes",
                                            (const char *[]){"caption", "dim-label", NULL}, NULL));
  gtk_list_item_set_child(item, box);
}

static void
bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
  const OstMethod *method =
      ost_method_find(gtk_string_object_get_string(gtk_list_item_get_item(item)), NULL);
  GtkWidget *box = gtk_list_item_get_child(item);

  gtk_label_set_label(GTK_LABEL(gtk_widget_get_first_child(box)), method->name);
  gtk_label_set_label(GTK_LABEL(gtk_widget_get_last_child(box)), _(method->summary));
}

void
ost_method_menu_fill(GtkDropDown *menu)
{
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

  for (const OstMethod *const *method = ost_methods(); *method; method++)
    gtk_string_list_append(names, (*method)->name);
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
  gtk_drop_down_set_list_factory(menu, factory);
  gtk_drop_down_set_model(menu, G_LIST_MODEL(names));
}

const OstMethod *
ost_method_menu_get(GtkDropDown *menu)
{
  return ost_methods()[gtk_drop_down_get_selected(menu)];
}

void
ost_method_menu_set(GtkDropDown *menu, const OstMethod *method)
{
  guint position = 0;

  while (ost_methods()[position] != method)
    position++;
  gtk_drop_down_set_selected(menu, position);
}
