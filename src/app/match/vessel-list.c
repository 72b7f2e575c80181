#include "app/match/vessel-list.h"

#include "app/reveal.h"
#include "app/tile.h"
#include "app/vessel-order.h"
#include "app/widgets.h"

#define THUMBNAIL_SIZE 96

struct _OstVesselList {
  GtkBox parent;
  GtkWidget *search, *nothing;
  GtkGridView *grid;
  GtkCustomFilter *filter;
  GtkFilterListModel *found;
  GtkSingleSelection *selection;
  OstWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE(OstVesselList, ost_vessel_list, GTK_TYPE_BOX)

static void
set_up_cell(OstVesselList *self, GtkListItem *item)
{
  gtk_list_item_set_child(item, ost_tile_new(THUMBNAIL_SIZE, FALSE));
}

static void
bind_cell(OstVesselList *self, GtkListItem *item)
{
  ost_tile_show(gtk_list_item_get_child(item),
                ost_vessel_item_get_vessel(gtk_list_item_get_item(item)), NULL);
}

static gboolean
is_found(gpointer item, gpointer search)
{
  return ost_vessel_item_matches(item, gtk_editable_get_text(search));
}

static void choose(OstVesselList *self);

static void
show_choice(OstVesselList *self)
{
  const OstVessel *vessel = ost_workspace_get_fragment(self->workspace)
                                ? NULL
                                : ost_workspace_get_vessel(self->workspace);
  guint position = ost_vessel_items_find(G_LIST_MODEL(self->found), vessel);

  g_signal_handlers_block_by_func(self->selection, choose, self);
  gtk_single_selection_set_selected(self->selection, position);
  g_signal_handlers_unblock_by_func(self->selection, choose, self);
  ost_grid_reveal_selection(self->grid);
}

static void
choose(OstVesselList *self)
{
  OstVesselItem *item = gtk_single_selection_get_selected_item(self->selection);

  if (item)
    ost_workspace_set_vessel(self->workspace, ost_vessel_item_get_vessel(item));
}

static void
search(OstVesselList *self)
{
  gtk_filter_changed(GTK_FILTER(self->filter), GTK_FILTER_CHANGE_DIFFERENT);
  gtk_widget_set_visible(self->nothing, g_list_model_get_n_items(G_LIST_MODEL(self->found)) == 0);
  show_choice(self);
}

/* Enter may come before the entry has announced its text. */
static void
choose_first(OstVesselList *self)
{
  search(self);
  gtk_single_selection_set_selected(self->selection, 0);
}

void
ost_vessel_list_follow(OstVesselList *self, OstWorkspace *workspace)
{
  g_autoptr(GtkSortListModel) sorted = gtk_sort_list_model_new(
      g_object_ref(ost_workspace_get_vessels(workspace)), ost_vessel_sorter_new("class", FALSE));

  self->workspace = workspace;
  gtk_filter_list_model_set_model(self->found, G_LIST_MODEL(sorted));
  ost_connect(workspace, "subject-changed", show_choice, self);
  ost_connect(workspace, "collection-changed", show_choice, self);
  ost_connect(self->selection, "selection-changed", choose, self);
  g_signal_connect_after(self, "map", G_CALLBACK(show_choice), NULL);
}

void
ost_vessel_list_start_search(OstVesselList *self)
{
  gtk_widget_grab_focus(self->search);
}

static void
ost_vessel_list_class_init(OstVesselListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/match-vessels.ui");
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, search);
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, nothing);
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, grid);
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, filter);
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, found);
  gtk_widget_class_bind_template_child(widget_class, OstVesselList, selection);
  gtk_widget_class_bind_template_callback(widget_class, set_up_cell);
  gtk_widget_class_bind_template_callback(widget_class, bind_cell);
  gtk_widget_class_bind_template_callback(widget_class, search);
  gtk_widget_class_bind_template_callback(widget_class, choose_first);
}

static void
ost_vessel_list_init(OstVesselList *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_custom_filter_set_filter_func(self->filter, is_found, self->search, NULL);
}
