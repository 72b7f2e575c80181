/* The list of sherds, with how far each has got. */
#include "app/tray/tray-private.h"
#include "app/tray/tray-row.h"
#include "app/widgets.h"

#define PICTURE_SIZE 48

static void
update_row(OstTrayPage *self, GtkListItem *item)
{
  OstTrayRow *row = OST_TRAY_ROW(gtk_list_item_get_child(item));
  guint i = gtk_list_item_get_position(item);

  if (!self->sherds || i >= self->records->len)
    return;
  const OstVessel *sherd = ost_collection_vessel(self->sherds, i);
  const OstRecord *record = self->records->pdata[i];
  const OstResults *results = self->tray ? ost_tray_peek(self->tray, i) : NULL;
  g_autofree char *status = ost_record_describe(record)
                                ?: results ? ost_results_describe(results)
                                           : NULL;

  if (!status && results && results->n_hits > 0)
    status = g_strdup_printf(_("Nearest: %s"), results->hits[0].vessel->name);
  ost_thumbnail_set_vessel(ost_tray_row_get_thumbnail(row), sherd);
  ost_tray_row_set_text(row, sherd->name, status, record->note);
  if (record->decision == OST_DECIDED_UNKNOWN)
    ost_tray_row_set_mark(row, "dialog-question-symbolic", "dim-label");
  else
    ost_tray_row_set_mark(row, record->decision ? "object-select-symbolic" : NULL, "success");
}

static void
update_skipped(OstTrayPage *self)
{
  const GPtrArray *skipped = self->sherds->skipped;
  g_autoptr(GString) reasons = g_string_new(NULL);
  g_autofree char *count = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u file skipped", "%u files skipped", skipped->len),
      skipped->len);

  for (guint i = 0; i < skipped->len; i++)
    g_string_append_printf(reasons, "%s%s", i > 0 ? "\n\n" : "",
                           ((OstSkipped *)skipped->pdata[i])->reason);
  gtk_label_set_text(self->skipped, reasons->str);
  gtk_menu_button_set_label(GTK_MENU_BUTTON(self->skipped_button), count);
  gtk_widget_set_visible(self->skipped_button, skipped->len > 0);
}

void
ost_tray_page_update_list(OstTrayPage *self)
{
  g_autofree char *name = g_filename_display_basename(self->folder);
  guint n = self->records->len, n_decided = 0;

  for (guint i = 0; i < n; i++)
    n_decided += ((OstRecord *)self->records->pdata[i])->decision != OST_UNDECIDED;
  g_autofree char *tally = g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "%u of %u decided", "%u of %u decided", n), n_decided, n);

  gtk_label_set_text(self->tray_name, name);
  gtk_label_set_text(self->tally, tally);
  update_skipped(self);
  for (guint i = 0; i < self->rows->len; i++)
    update_row(self, self->rows->pdata[i]);
}

void
ost_tray_page_focus_list(OstTrayPage *self)
{
  for (guint i = 0; i < self->rows->len && gtk_widget_get_mapped(GTK_WIDGET(self)); i++)
    if (gtk_list_item_get_position(self->rows->pdata[i]) == ost_tray_page_get_position(self))
      gtk_widget_grab_focus(gtk_widget_get_parent(gtk_list_item_get_child(self->rows->pdata[i])));
}

void
ost_tray_page_select(OstTrayPage *self, guint position)
{
  gtk_single_selection_set_selected(self->selection, position);
  gtk_widget_activate_action(self->sherd_list, "list.scroll-to-item", "u", position);
  if (gtk_widget_get_state_flags(self->sherd_list) & GTK_STATE_FLAG_FOCUS_WITHIN)
    ost_tray_page_focus_list(self);
}

static void
on_selected(OstTrayPage *self)
{
  if (!self->sherds)
    return;
  ost_tray_page_save_note(self);
  g_clear_pointer(&self->picked, ost_vessel_unref);
  ost_tray_page_restage(self);
}

static void
step(GSimpleAction *action, GVariant *by, gpointer data)
{
  OstTrayPage *self = data;
  int position = (int)ost_tray_page_get_position(self) + g_variant_get_int32(by);

  ost_tray_page_select(self, CLAMP(position, 0, (int)self->records->len - 1));
}

static void
set_up_row(OstTrayPage *self, GtkListItem *item)
{
  gtk_list_item_set_child(item, ost_tray_row_new(PICTURE_SIZE));
  gtk_list_item_set_activatable(item, FALSE);
}

static void
bind_row(OstTrayPage *self, GtkListItem *item)
{
  g_ptr_array_add(self->rows, item);
  update_row(self, item);
}

static void
unbind_row(OstTrayPage *self, GtkListItem *item)
{
  g_ptr_array_remove_fast(self->rows, item);
}

void
ost_tray_page_init_list(OstTrayPage *self)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

  self->rows = g_ptr_array_new();
  self->items = g_list_store_new(OST_TYPE_VESSEL_ITEM);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->items));
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_row), self);
  ost_connect(self->selection, "notify::selected", on_selected, self);
  g_object_set(self->sherd_list, "factory", factory, "model", self->selection, NULL);
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), &(GActionEntry){"step", step, "i"},
                                  1, self);
}
