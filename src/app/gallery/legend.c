#include "app/gallery/legend.h"

#include "app/filter-button.h"
#include "app/inspect/figure.h"
#include "app/widgets.h"
#include "base/i18n.h"

#define MARK_SIZE 16

static void
draw_mark(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  ost_class_mark(cr, GPOINTER_TO_UINT(data), area.width / 2, area.height / 2, MARK_SIZE * 0.3);
  ost_set_colour(cr, ost_class_colour(GPOINTER_TO_UINT(data)), 1);
  cairo_fill(cr);
}

static void
setup_row(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append(GTK_BOX(row), g_object_new(OST_TYPE_FIGURE, "content-width", MARK_SIZE, NULL));
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_list_item_set_child(item, row);
}

static void
bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child(item);
  const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));

  ost_figure_set_func(OST_FIGURE(gtk_widget_get_first_child(row)), draw_mark,
                      GUINT_TO_POINTER(gtk_list_item_get_position(item)));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), name);
  gtk_widget_set_tooltip_text(row, name);
}

static void
activate_row(GtkListView *list, guint position, OstWorkspace *workspace)
{
  ost_filter_toggle(workspace, OST_CLASS_COLUMN,
                    ost_workspace_get_collection(workspace)->classes[position]);
}

static void
list_classes(GtkScrolledWindow *legend, OstWorkspace *workspace)
{
  const OstCollection *collection = ost_workspace_get_collection(workspace);
  GtkStringList *names =
      gtk_string_list_new(collection ? (const char *const *)collection->classes : NULL);
  g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(names));

  gtk_list_view_set_model(GTK_LIST_VIEW(gtk_scrolled_window_get_child(legend)),
                          GTK_SELECTION_MODEL(model));
  gtk_widget_set_visible(GTK_WIDGET(legend), collection && collection->classes[0]);
}

GtkWidget *
ost_legend_new(OstWorkspace *workspace)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  GtkWidget *list, *legend;

  g_signal_connect(factory, "setup", G_CALLBACK(setup_row), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
  list = gtk_list_view_new(NULL, factory);
  gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(list), TRUE);
  gtk_widget_add_css_class(list, "legend");
  gtk_accessible_update_property(GTK_ACCESSIBLE(list), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Classes"),
                                 -1);
  g_signal_connect(list, "activate", G_CALLBACK(activate_row), workspace);
  legend = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "width-request", 200, "child", list, NULL);
  ost_connect(workspace, "collection-changed", list_classes, legend);
  list_classes(GTK_SCROLLED_WINDOW(legend), workspace);
  return legend;
}
