#include "app/gallery/gallery-page.h"

#include "app/drawing/drawing-dialog.h"
#include "app/filter-button.h"
#include "app/gallery/details.h"
#include "app/gallery/map-view.h"
#include "app/gallery/problems.h"
#include "app/gallery/trickle.h"
#include "app/inspect/inspect-page.h"
#include "app/reveal.h"
#include "app/tile.h"
#include "app/vessel-order.h"
#include "app/widgets.h"
#include "app/window.h"
#include "base/i18n.h"

/* A grid builds 30 rows of its greatest number of columns, so that is no more than this needs. */
#define WIDEST_WINDOW 2560
#define CARD_MARGIN 30

struct _OstGalleryPage {
  GtkBox parent;
  OstWorkspace *workspace;
  GSettings *settings;
  OstVessel *chosen;
  OstDetails *details;
  OstMapView *map;

  GtkBox *toolbar, *main_column;
  GtkSearchEntry *search;
  GtkLabel *count;
  GtkStack *views;
  GtkGridView *grid;
  GtkSingleSelection *selection;
  GtkSliceListModel *built;
  GtkFilterListModel *filtered;
  GtkSortListModel *sorted;
  GtkAdjustment *size;
  AdwFlap *flap;
};

G_DEFINE_FINAL_TYPE(OstGalleryPage, ost_gallery_page, GTK_TYPE_BOX)

static void
setup_card(OstGalleryPage *self, GtkListItem *item)
{
  GtkWidget *card = ost_tile_new(g_settings_get_int(self->settings, "thumbnail-size"), TRUE);

  g_object_bind_property(self->size, "value", ost_tile_get_thumbnail(card), "size",
                         G_BINDING_DEFAULT);
  gtk_list_item_set_child(item, card);
}

static void
bind_card(OstGalleryPage *self, GtkListItem *item)
{
  const OstVessel *vessel = ost_vessel_item_get_vessel(gtk_list_item_get_item(item));
  GtkWidget *card = gtk_list_item_get_child(item);

  ost_tile_show(card, vessel, vessel->class_name);
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(card)),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL, vessel->name, -1);
}

static void
select_chosen(OstGalleryPage *self)
{
  gtk_single_selection_set_selected(
      self->selection, ost_vessel_items_find(G_LIST_MODEL(self->selection), self->chosen));
}

/* The chosen vessel may reach the grid only some frames after a search was cleared. */
static void
keep_chosen(OstGalleryPage *self, guint position, guint removed)
{
  gboolean was_missing = !gtk_single_selection_get_selected_item(self->selection);

  select_chosen(self);
  if (was_missing && removed == 0 && gtk_single_selection_get_selected_item(self->selection))
    ost_grid_reveal_selection(self->grid);
}

static void
show_vessel(OstGalleryPage *self, const OstVessel *vessel)
{
  static const char *const actions[] = {"gallery.slice", "gallery.more-like-this",
                                        "gallery.inspect", "gallery.draw"};
  g_autoptr(OstVessel) before = self->chosen;

  self->chosen = vessel ? ost_vessel_ref(vessel) : NULL;
  ost_details_set_vessel(self->details, vessel);
  ost_map_view_set_chosen(self->map, vessel);
  select_chosen(self);
  for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[i], vessel != NULL);
}

/* The open collection's present version of a vessel, or NULL if it is no member. */
static const OstVessel *
look_up(OstGalleryPage *self, const OstVessel *vessel)
{
  GListModel *items = ost_workspace_get_vessels(self->workspace);
  g_autoptr(OstVesselItem) item =
      g_list_model_get_item(items, ost_vessel_items_find(items, vessel));

  return item ? ost_vessel_item_get_vessel(item) : NULL;
}

/* Browsing does not put away a sherd that is being identified. */
static void
choose(OstGalleryPage *self, const OstVessel *vessel)
{
  const OstVessel *fragment = ost_workspace_get_fragment(self->workspace);

  show_vessel(self, vessel);
  if (!fragment || look_up(self, fragment))
    ost_workspace_set_vessel(self->workspace, vessel);
}

static void
on_selected(OstGalleryPage *self)
{
  OstVesselItem *item = gtk_single_selection_get_selected_item(self->selection);

  if (item && !ost_same_file(ost_vessel_item_get_vessel(item), self->chosen))
    choose(self, ost_vessel_item_get_vessel(item));
}

static void
on_subject_changed(OstGalleryPage *self)
{
  const OstVessel *vessel = ost_workspace_get_vessel(self->workspace);

  if (ost_same_file(vessel, self->chosen))
    return;
  show_vessel(self, vessel);
  ost_grid_reveal_selection(self->grid);
}

static void
update_view(OstGalleryPage *self)
{
  guint n_all = g_list_model_get_n_items(ost_workspace_get_vessels(self->workspace));
  guint n = g_list_model_get_n_items(G_LIST_MODEL(self->filtered));
  g_autofree char *view = g_settings_get_string(self->settings, "view");
  g_autofree char *count =
      n == n_all ? g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u vessel", "%'u vessels", n), n)
                 : g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u of %'u vessel",
                                               "%'u of %'u vessels", n_all),
                                   n, n_all);

  gtk_label_set_text(self->count, count);
  gtk_stack_set_visible_child_name(self->views, n > 0 ? view : n_all > 0 ? "none" : "reading");
}

static gboolean
is_shown(gpointer item, gpointer data)
{
  OstGalleryPage *self = data;
  OstCollection *collection = ost_workspace_get_collection(self->workspace);
  OstVessel *vessel = ost_vessel_item_get_vessel(item);
  gboolean allowed =
      ost_vessel_item_matches(item, gtk_editable_get_text(GTK_EDITABLE(self->search)));

  if (collection && allowed)
    ost_collection_filter(collection, ost_workspace_get_filter(self->workspace), &vessel, 1,
                          &allowed, NULL);
  return allowed;
}

static void
refilter(OstGalleryPage *self)
{
  gtk_filter_changed(gtk_filter_list_model_get_filter(self->filtered), GTK_FILTER_CHANGE_DIFFERENT);
}

static void
on_collection_changed(OstGalleryPage *self)
{
  const OstVessel *vessel = look_up(self, self->chosen);

  if (!ost_workspace_get_collection(self->workspace))
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
  refilter(self);
  update_view(self);
  show_vessel(self, vessel ? vessel : ost_workspace_get_vessel(self->workspace));
}

static void
resort(OstGalleryPage *self)
{
  g_autofree char *by = g_settings_get_string(self->settings, "sort");
  g_autoptr(GtkSorter) sorter =
      ost_vessel_sorter_new(by, g_settings_get_boolean(self->settings, "reversed"));

  gtk_sort_list_model_set_sorter(self->sorted, sorter);
  if (g_list_model_get_n_items(G_LIST_MODEL(self->selection)) > 0)
    gtk_widget_activate_action(GTK_WIDGET(self->grid), "list.scroll-to-item", "u", 0);
}

static void
on_size_changed(OstGalleryPage *self)
{
  gtk_grid_view_set_max_columns(
      self->grid, WIDEST_WINDOW / (gtk_adjustment_get_value(self->size) + CARD_MARGIN));
}

static void
clear_search(OstGalleryPage *self)
{
  gtk_editable_set_text(GTK_EDITABLE(self->search), "");
}

static void
show_all(OstGalleryPage *self)
{
  clear_search(self);
  ost_workspace_set_filter(self->workspace, NULL);
}

static void
focus_results(OstGalleryPage *self)
{
  refilter(self);
  gtk_single_selection_set_selected(self->selection, 0);
  gtk_widget_child_focus(GTK_WIDGET(self->views), GTK_DIR_TAB_FORWARD);
}

static void
activate_chosen(OstGalleryPage *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "gallery.slice", NULL);
}

static void
activate_card(OstGalleryPage *self, guint position)
{
  gtk_single_selection_set_selected(self->selection, position);
  activate_chosen(self);
}

static void
slice(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstGalleryPage *self = OST_GALLERY_PAGE(widget);

  ost_workspace_set_vessel(self->workspace, self->chosen);
  gtk_widget_activate_action(widget, "win.page", "s", "match");
}

static void
more_like_this(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstGalleryPage *self = OST_GALLERY_PAGE(widget);

  ost_workspace_set_vessel(self->workspace, self->chosen);
  ost_workspace_set_fragment(self->workspace, self->chosen);
  gtk_widget_activate_action(widget, "win.page", "s", "match");
}

static void
inspect(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstGalleryPage *self = OST_GALLERY_PAGE(widget);
  GtkWidget *page = ost_window_get_page(OST_WINDOW(gtk_widget_get_root(widget)), "inspect");

  ost_inspection_set_vessel(ost_inspect_page_get_inspection(OST_INSPECT_PAGE(page)), self->chosen);
  gtk_widget_activate_action(widget, "win.page", "s", "inspect");
}

static void
draw(GtkWidget *widget, const char *name, GVariant *unused)
{
  OstGalleryPage *self = OST_GALLERY_PAGE(widget);

  ost_drawing_dialog_present(widget, self->workspace, self->chosen, NULL, NULL);
}

static void
start_search(GtkWidget *widget, const char *name, GVariant *unused)
{
  gtk_widget_grab_focus(GTK_WIDGET(OST_GALLERY_PAGE(widget)->search));
}

static void
resize_thumbnails(GtkWidget *widget, const char *name, GVariant *steps)
{
  GtkAdjustment *size = OST_GALLERY_PAGE(widget)->size;

  gtk_adjustment_set_value(size, gtk_adjustment_get_value(size) +
                                     g_variant_get_int32(steps) *
                                         gtk_adjustment_get_step_increment(size));
}

static void
bind_settings(OstGalleryPage *self)
{
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();

  ost_add_setting_actions(actions, self->settings, "view", "sort", "reversed", "details", NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "show", G_ACTION_GROUP(actions));
  g_settings_bind(self->settings, "thumbnail-size", self->size, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(self->settings, "details", self->flap, "reveal-flap", G_SETTINGS_BIND_DEFAULT);
}

static void
follow(OstGalleryPage *self, gpointer source, const char *signal, gpointer callback)
{
  g_signal_connect_object(source, signal, callback, self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

GtkWidget *
ost_gallery_page_new(OstWorkspace *workspace)
{
  OstGalleryPage *self = g_object_new(OST_TYPE_GALLERY_PAGE, NULL);
  g_autoptr(GtkCustomFilter) filter = gtk_custom_filter_new(is_shown, self, NULL);

  self->workspace = workspace;
  self->details = ost_details_new(workspace);
  self->map = ost_map_view_new(workspace, G_LIST_MODEL(self->filtered));
  adw_flap_set_flap(self->flap, GTK_WIDGET(self->details));
  gtk_stack_add_named(self->views, GTK_WIDGET(self->map), "map");
  gtk_box_insert_child_after(self->toolbar, ost_filter_button_new(workspace),
                             GTK_WIDGET(self->search));
  gtk_box_insert_child_after(self->toolbar, ost_problems_button_new(workspace),
                             GTK_WIDGET(self->count));
  gtk_box_prepend(self->main_column, ost_filter_chips_new(workspace));
  gtk_search_entry_set_key_capture_widget(self->search, GTK_WIDGET(self->grid));
  gtk_filter_list_model_set_filter(self->filtered, GTK_FILTER(filter));
  ost_trickle(self->built);
  gtk_sort_list_model_set_model(self->sorted, ost_workspace_get_vessels(workspace));

  bind_settings(self);
  follow(self, self->settings, "changed::sort", resort);
  follow(self, self->settings, "changed::reversed", resort);
  follow(self, self->settings, "changed::view", update_view);
  follow(self, self->filtered, "items-changed", update_view);
  follow(self, self->selection, "items-changed", keep_chosen);
  follow(self, self->selection, "notify::selected-item", on_selected);
  follow(self, self->map, "chosen", choose);
  follow(self, self->map, "activated", activate_chosen);
  g_signal_connect(self->grid, "map", G_CALLBACK(ost_grid_reveal_selection), NULL);
  follow(self, workspace, "collection-changed", on_collection_changed);
  follow(self, workspace, "filter-changed", refilter);
  follow(self, workspace, "subject-changed", on_subject_changed);
  resort(self);
  on_size_changed(self);
  on_collection_changed(self);
  return GTK_WIDGET(self);
}

static void
ost_gallery_page_dispose(GObject *object)
{
  OstGalleryPage *self = OST_GALLERY_PAGE(object);

  gtk_widget_dispose_template(GTK_WIDGET(self), OST_TYPE_GALLERY_PAGE);
  g_clear_pointer(&self->chosen, ost_vessel_unref);
  g_clear_object(&self->settings);
  G_OBJECT_CLASS(ost_gallery_page_parent_class)->dispose(object);
}

static void
ost_gallery_page_class_init(OstGalleryPageClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_gallery_page_dispose;
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/gallery-page.ui");
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, toolbar);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, main_column);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, search);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, count);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, views);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, grid);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, selection);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, built);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, filtered);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, sorted);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, size);
  gtk_widget_class_bind_template_child(widget, OstGalleryPage, flap);
  gtk_widget_class_bind_template_callback(widget, setup_card);
  gtk_widget_class_bind_template_callback(widget, bind_card);
  gtk_widget_class_bind_template_callback(widget, refilter);
  gtk_widget_class_bind_template_callback(widget, clear_search);
  gtk_widget_class_bind_template_callback(widget, show_all);
  gtk_widget_class_bind_template_callback(widget, focus_results);
  gtk_widget_class_bind_template_callback(widget, activate_card);
  gtk_widget_class_bind_template_callback(widget, on_size_changed);
  gtk_widget_class_install_action(widget, "gallery.slice", NULL, slice);
  gtk_widget_class_install_action(widget, "gallery.more-like-this", NULL, more_like_this);
  gtk_widget_class_install_action(widget, "gallery.inspect", NULL, inspect);
  gtk_widget_class_install_action(widget, "gallery.draw", NULL, draw);
  gtk_widget_class_install_action(widget, "gallery.search", NULL, start_search);
  gtk_widget_class_install_action(widget, "gallery.resize", "i", resize_thumbnails);
}

static void
ost_gallery_page_init(OstGalleryPage *self)
{
  self->settings = g_settings_new(OST_APP_ID ".gallery");
  gtk_widget_init_template(GTK_WIDGET(self));
}
