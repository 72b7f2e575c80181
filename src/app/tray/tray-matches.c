/* The selected sherd's matches, and the choice of any other vessel. */
#include "app/tray/tray-private.h"
#include "app/tray/tray-row.h"
#include "app/widgets.h"
#include "mesh/units.h"

#define PICTURE_SIZE 64
#define SMALL_PICTURE_SIZE 36

/* Row r shows the match of rank r. Before them, row 0 is for a vessel that is not among them. */
#define N_ROWS (OST_TRAY_MATCHES + 1)

int
ost_tray_page_get_rank(OstTrayPage *self)
{
  const OstResults *results = ost_tray_page_get_results(self);

  for (guint i = 0; results && i < results->n_hits; i++)
    if (ost_same_file(results->hits[i].vessel, ost_tray_page_get_vessel(self)))
      return (int)i;
  return -1;
}

static void
show_hit(OstTrayPage *self, OstTrayRow *row, const OstHit *hit, guint rank)
{
  const OstSeat *seat = &hit->match.seat;
  const OstRecord *record = ost_tray_page_get_record(self);
  g_autofree char *title =
      rank > 0 ? g_strdup_printf("%u. %s", rank, hit->vessel->name) : g_strdup(hit->vessel->name);
  g_autofree char *residual = ost_unit_format_length(hit->vessel->unit, seat->residual);
  /* Translators: how much of a sherd fits a vessel, and how closely. */
  g_autofree char *fit = hit->match.seated
                             ? g_strdup_printf(_("%.0f%% · %s"), 100 * seat->share, residual)
                             : g_strdup_printf(_("Distance %.3g"), hit->match.distance);

  ost_tray_row_set_text(row, title, hit->vessel->class_name, fit);
  ost_tray_row_set_mark(
      row,
      g_strcmp0(record->vessel_place, hit->vessel->place) == 0 ? "object-select-symbolic" : NULL,
      "success");

  /* Until the sherd's mesh is loaded, a picture would show another sherd. */
  if (ost_same_shape(self->shown, ost_tray_page_get_sherd(self)))
    ost_thumbnail_set_seated(ost_tray_row_get_thumbnail(row), hit->vessel,
                             hit->match.seated ? self->mesh : NULL, &seat->pose);
  else
    ost_thumbnail_set_vessel(ost_tray_row_get_thumbnail(row), NULL);
}

static void
pick_rank(OstTrayPage *self, int rank)
{
  const OstResults *results = ost_tray_page_get_results(self);

  if (results && rank >= 0 && rank < (int)results->n_hits)
    ost_tray_page_pick(self, results->hits[rank].vessel);
}

static void
on_row_selected(OstTrayPage *self, GtkListBoxRow *row)
{
  if (row)
    pick_rank(self, gtk_list_box_row_get_index(row) - 1);
}

static void
select_row(OstTrayPage *self, int position)
{
  GtkListBoxRow *row =
      position >= 0 ? gtk_list_box_get_row_at_index(self->matches, position) : NULL;
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->match_scroller));
  graphene_rect_t bounds;

  if (row == gtk_list_box_get_selected_row(self->matches))
    return;
  g_signal_handlers_block_by_func(self->matches, on_row_selected, self);
  gtk_list_box_select_row(self->matches, row);
  g_signal_handlers_unblock_by_func(self->matches, on_row_selected, self);
  if (row && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->matches), &bounds))
    gtk_adjustment_clamp_page(scroll, bounds.origin.y, bounds.origin.y + bounds.size.height);
}

void
ost_tray_page_update_matches(OstTrayPage *self)
{
  const OstResults *results = ost_tray_page_get_results(self);
  int rank = ost_tray_page_get_rank(self);
  gboolean has_other = rank < 0 && self->hit.vessel &&
                       ost_same_file(self->shown, ost_tray_page_get_sherd(self)) &&
                       ost_same_file(self->hit.vessel, ost_tray_page_get_vessel(self));
  g_autofree char *conditions = g_strjoinv(", ", (GStrv)ost_workspace_get_filter(self->workspace));
  g_autofree char *narrowing = g_strdup_printf(_("Only vessels with %s"), conditions);

  for (guint i = 0; i < N_ROWS; i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->matches, (int)i);
    const OstHit *hit = i == 0 && has_other ? &self->hit : NULL;

    if (results && i > 0 && i <= results->n_hits)
      hit = &results->hits[i - 1];

    gtk_widget_set_visible(GTK_WIDGET(row), hit != NULL);
    if (hit)
      show_hit(self, OST_TRAY_ROW(gtk_list_box_row_get_child(row)), hit, i);
  }
  select_row(self, has_other || rank >= 0 ? rank + 1 : -1);
  gtk_label_set_text(self->narrowing, narrowing);
  gtk_widget_set_visible(GTK_WIDGET(self->narrowing), *conditions != '\0');
}

static void
pick_numbered(GSimpleAction *action, GVariant *number, gpointer self)
{
  pick_rank(self, g_variant_get_int32(number) - 1);
}

static void
pick_neighbour(GSimpleAction *action, GVariant *by, gpointer self)
{
  pick_rank(self, MAX(0, ost_tray_page_get_rank(self) + g_variant_get_int32(by)));
}

static void
show_others(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_menu_button_popup(GTK_MENU_BUTTON(OST_TRAY_PAGE(self)->others_button));
}

static void
pick_other(OstTrayPage *self, guint position)
{
  GListModel *model = G_LIST_MODEL(gtk_list_view_get_model(GTK_LIST_VIEW(self->vessel_list)));
  g_autoptr(OstVesselItem) item = g_list_model_get_item(model, position);

  if (!item)
    return;
  gtk_menu_button_popdown(GTK_MENU_BUTTON(self->others_button));
  ost_tray_page_pick(self, ost_vessel_item_get_vessel(item));
  ost_tray_page_focus_list(self);
}

static void
pick_first_other(OstTrayPage *self)
{
  pick_other(self, 0);
}

static int
is_wanted(gpointer item, gpointer search)
{
  return ost_vessel_item_matches(item, gtk_editable_get_text(search));
}

static void
refilter(GtkFilter *filter)
{
  gtk_filter_changed(filter, GTK_FILTER_CHANGE_DIFFERENT);
}

static void
set_up_other(GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child(item, ost_tray_row_new(SMALL_PICTURE_SIZE));
}

static void
bind_other(GtkListItemFactory *factory, GtkListItem *item)
{
  OstTrayRow *row = OST_TRAY_ROW(gtk_list_item_get_child(item));
  const OstVessel *vessel = ost_vessel_item_get_vessel(gtk_list_item_get_item(item));

  ost_thumbnail_set_vessel(ost_tray_row_get_thumbnail(row), vessel);
  ost_tray_row_set_text(row, vessel->name, vessel->class_name, NULL);
}

/* The list of all vessels has a model only while it is shown, so that it costs nothing otherwise.
 */
static void
list_others(OstTrayPage *self)
{
  GtkFilter *filter = GTK_FILTER(gtk_custom_filter_new(is_wanted, self->vessel_search, NULL));
  GListModel *vessels = g_object_ref(ost_workspace_get_vessels(self->workspace));
  g_autoptr(GtkNoSelection) model =
      gtk_no_selection_new(G_LIST_MODEL(gtk_filter_list_model_new(vessels, filter)));

  gtk_editable_set_text(self->vessel_search, "");
  ost_connect(self->vessel_search, "changed", refilter, filter);
  g_object_set(self->vessel_list, "model", model, NULL);
}

static void
forget_others(OstTrayPage *self)
{
  g_object_set(self->vessel_list, "model", NULL, NULL);
}

void
ost_tray_page_init_matches(OstTrayPage *self)
{
  static const GActionEntry actions[] = {
      {"pick", pick_numbered, "i"}, {"turn", pick_neighbour, "i"}, {"others", show_others}};
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(self->others_button));

  for (guint i = 0; i < N_ROWS; i++)
    gtk_list_box_append(self->matches, ost_tray_row_new(PICTURE_SIZE));
  g_signal_connect_swapped(self->matches, "row-selected", G_CALLBACK(on_row_selected), self);
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  g_signal_connect(factory, "setup", G_CALLBACK(set_up_other), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(bind_other), NULL);
  g_object_set(self->vessel_list, "factory", factory, NULL);
  g_signal_connect_swapped(self->vessel_list, "activate", G_CALLBACK(pick_other), self);
  g_signal_connect_swapped(self->vessel_search, "activate", G_CALLBACK(pick_first_other), self);
  g_signal_connect_swapped(self->vessel_search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                           popover);
  g_signal_connect_swapped(popover, "show", G_CALLBACK(list_others), self);
  g_signal_connect_swapped(popover, "closed", G_CALLBACK(forget_others), self);
}
