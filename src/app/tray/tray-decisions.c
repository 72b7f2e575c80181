/* Deciding on the selected sherd, its note, and undo. */
#include "app/tray/tray-private.h"

/* What Enter records: what the verdict says, unless the user has turned to another vessel. */
static OstDecision
suggest(OstTrayPage *self)
{
  const OstResults *results = ost_tray_page_get_results(self);
  const OstRecord *record = ost_tray_page_get_record(self);
  const OstVessel *vessel = ost_tray_page_get_vessel(self);

  if (record->decision != OST_UNDECIDED &&
      (!self->picked || g_strcmp0(record->vessel_place, self->picked->place) == 0))
    return record->decision;
  if (!results)
    return OST_UNDECIDED;
  return vessel ? ost_results_suggest(results, ost_tray_page_get_rank(self)) : OST_DECIDED_UNKNOWN;
}

static void
show_decision(OstTrayPage *self, const OstRecord *record)
{
  g_autofree char *decision = ost_record_describe(record);
  g_autoptr(GDateTime) utc = decision ? g_date_time_new_from_iso8601(record->date, NULL) : NULL;
  g_autoptr(GDateTime) local = utc ? g_date_time_to_local(utc) : NULL;
  /* Translators: the format of a date, as for strftime(). */
  g_autofree char *date = local ? g_date_time_format(local, _("%-e %b %Y")) : NULL;
  g_autofree char *text =
      date ? g_strdup_printf("%s  ·  %s, %s", decision, record->author, date) : NULL;

  gtk_label_set_text(self->decision, text ?: decision ?: _("Undecided"));
  gtk_widget_set_css_classes(GTK_WIDGET(self->decision),
                             (const char *[]){decision ? "heading" : "dim-label", NULL});
}

static void
on_note_changed(OstTrayPage *self)
{
  self->note_edited = TRUE;
}

void
ost_tray_page_update_decisions(OstTrayPage *self)
{
  GtkWidget *buttons[] = {[OST_DECIDED_VESSEL] = self->from_button,
                          [OST_DECIDED_FORM] = self->form_button,
                          [OST_DECIDED_UNKNOWN] = self->unknown_button};
  const OstRecord *record = ost_tray_page_get_record(self);
  const OstVessel *sherd = ost_tray_page_get_sherd(self);

  for (guint i = OST_DECIDED_VESSEL; i < G_N_ELEMENTS(buttons); i++)
    (i == suggest(self) ? gtk_widget_add_css_class
                        : gtk_widget_remove_css_class)(buttons[i], "suggested-action");
  show_decision(self, record);
  gtk_widget_set_sensitive(GTK_WIDGET(self->note),
                           ost_workspace_get_records(self->workspace) != NULL);
  if (self->note_edited)
    return;
  g_clear_pointer(&self->noted, ost_vessel_unref);
  self->noted = ost_vessel_ref(sherd);
  if (!g_str_equal(gtk_editable_get_text(self->note), record->note ?: ""))
    gtk_editable_set_text(self->note, record->note ?: "");
  self->note_edited = FALSE;
}

static gboolean
write_note(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  return ost_records_set_note(task->records, task->sherd, task->text, error);
}

void
ost_tray_page_save_note(OstTrayPage *self)
{
  if (!self->note_edited)
    return;
  OstTrayTask *task = ost_tray_task_new(self, write_note, _("The Note Was Not Saved"));
  guint position = ost_vessel_items_find(G_LIST_MODEL(self->items), self->noted);

  g_clear_pointer(&task->sherd, ost_vessel_unref);
  task->sherd = ost_vessel_ref(self->noted);
  task->text = g_strdup(gtk_editable_get_text(self->note));
  self->note_edited = FALSE;

  /* Shown at once, so that the old note does not come back while this one is being written. */
  if (self->sherds && position != OST_NO_SHERD) {
    OstRecord *record = self->records->pdata[position];

    g_free(record->note);
    record->note = *task->text ? g_strdup(task->text) : NULL;
  }
  ost_tray_page_edit(self, task);
}

static gboolean
write_decision(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  gboolean names_vessel =
      task->decision == OST_DECIDED_VESSEL || task->decision == OST_DECIDED_FORM;

  return ost_records_identify(task->records, task->sherd, task->decision,
                              names_vessel ? task->vessel : NULL, error);
}

static void
record(OstTrayPage *self, OstDecision decision)
{
  OstTrayTask *task = ost_tray_task_new(self, write_decision, _("The Decision Was Not Saved"));

  task->decision = decision;
  ost_tray_page_save_note(self);
  ost_tray_page_edit(self, task);
}

/* On to the next sherd that is undecided, past the end if need be. */
static void
advance(OstTrayPage *self)
{
  guint n = self->records->len, position = ost_tray_page_get_position(self);

  ost_tray_page_focus_list(self);
  for (guint i = (position + 1) % n; i != position; i = (i + 1) % n)
    if (((OstRecord *)self->records->pdata[i])->decision == OST_UNDECIDED) {
      ost_tray_page_select(self, i);
      return;
    }
  ost_toast(GTK_WIDGET(self), _("Every sherd has been decided on"));
}

static void
decide(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  for (OstDecision decision = OST_DECIDED_VESSEL; decision <= OST_DECIDED_UNKNOWN; decision++)
    if (g_str_equal(g_action_get_name(G_ACTION(action)), ost_decision_id(decision)))
      record(self, decision);
  advance(self);
}

static void
accept_suggestion(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OstRecord *known = ost_tray_page_get_record(self);
  const OstVessel *vessel = ost_tray_page_get_vessel(self);
  OstDecision decision = suggest(self);

  if (decision == OST_UNDECIDED)
    return;
  if (decision != known->decision || (vessel && g_strcmp0(known->vessel_place, vessel->place) != 0))
    record(self, decision);
  advance(self);
}

static void
clear_decision(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (ost_tray_page_get_record(self)->decision != OST_UNDECIDED)
    record(self, OST_UNDECIDED);
}

static void
edit_note(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(OST_TRAY_PAGE(self)->note));
  gtk_editable_set_position(OST_TRAY_PAGE(self)->note, -1);
}

static gboolean
take_step(OstTrayTask *task, const OstProgress *progress, GError **error)
{
  g_autoptr(OstChange) change =
      (g_str_equal(task->text, "undo") ? ost_records_undo : ost_records_redo)(task->records, error);

  if (!change)
    return FALSE;
  task->notice = g_steal_pointer(&change->sentence);
  task->path = g_steal_pointer(&change->place);
  task->reload = change->correction;
  return TRUE;
}

static void
show_changed_sherd(OstTrayPage *self, OstTrayTask *task)
{
  const OstVessel *sherd =
      self->sherds ? ost_collection_find_place(self->sherds, task->path) : NULL;

  if (sherd)
    ost_tray_page_select(self, ost_vessel_items_find(G_LIST_MODEL(self->items), sherd));
}

static void
undo_or_redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  OstTrayTask *task = ost_tray_task_new(self, take_step, _("The Records Were Not Changed"));

  task->text = g_strdup(g_action_get_name(G_ACTION(action)));
  task->done = show_changed_sherd;
  ost_tray_page_save_note(self);
  ost_tray_page_edit(self, task);
}

void
ost_tray_page_init_decisions(OstTrayPage *self)
{
  static const GActionEntry actions[] = {
      {"vessel", decide},        {"form", decide},
      {"unknown", decide},       {"accept", accept_suggestion},
      {"clear", clear_decision}, {"note", edit_note},
      {"undo", undo_or_redo},    {"redo", undo_or_redo},
  };
  GtkEventController *focus = gtk_event_controller_focus_new();

  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  g_signal_connect_swapped(self->note, "changed", G_CALLBACK(on_note_changed), self);
  g_signal_connect_swapped(self->note, "activate", G_CALLBACK(ost_tray_page_focus_list), self);
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(ost_tray_page_save_note), self);
  gtk_widget_add_controller(GTK_WIDGET(self->note), focus);
  g_signal_connect(self, "unmap", G_CALLBACK(ost_tray_page_save_note), NULL);
}
