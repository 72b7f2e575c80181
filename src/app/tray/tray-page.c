#include "app/tray/tray-private.h"
#include "app/viewport/viewport.h"
#include "app/widgets.h"
#include "mesh/units.h"

G_DEFINE_FINAL_TYPE(OstTrayPage, ost_tray_page, ADW_TYPE_BIN)

/* What an action needs. */
enum {
  SHERD = 1 << 0,
  RECORDS = 1 << 1,
  TRAY = 1 << 2,
  RESULTS = 1 << 3,
  VESSEL = 1 << 4,
  SEAT = 1 << 5,
  NO_EXPORT = 1 << 6,
  SAMPLES = 1 << 7,
};

static const struct {
  const char *name;
  guint needs;
} conditions[] = {
    {"open-samples", SAMPLES},
    {"step", SHERD},
    {"draw", SHERD},
    {"match", SHERD},
    {"pick", RESULTS},
    {"turn", RESULTS},
    {"others", TRAY},
    {"vessel", RECORDS | VESSEL},
    {"form", RECORDS | VESSEL},
    {"unknown", RECORDS | SHERD},
    {"accept", RECORDS | SHERD},
    {"clear", RECORDS | SHERD},
    {"note", RECORDS | SHERD},
    {"unit", RECORDS | SHERD},
    {"undo", RECORDS},
    {"redo", RECORDS},
    {"lost", RECORDS},
    {"export-csv", TRAY | NO_EXPORT},
    {"export-json", TRAY | NO_EXPORT},
    {"export-report", TRAY | NO_EXPORT},
    {"export-seated", VESSEL | SEAT | NO_EXPORT},
    {"back-up", RECORDS | NO_EXPORT},
    {"save-project", RECORDS | NO_EXPORT},
    {"import", RECORDS | NO_EXPORT},
    {"open-project", NO_EXPORT},
    {"usual-project", NO_EXPORT},
};

/* The keys of the review. They work wherever the focus is, unless the widget there has its own use
 * for them; the two lists have none. */
static const char *const keys[][2] = {
    {"Up", "tray.step(-1)"},
    {"Down", "tray.step(1)"},
    {"Page_Up", "tray.step(-10)"},
    {"Page_Down", "tray.step(10)"},
    {"Left", "tray.turn(-1)"},
    {"Right", "tray.turn(1)"},
    {"Return|KP_Enter", "tray.accept"},
    {"v", "tray.vessel"},
    {"f", "tray.form"},
    {"u", "tray.unknown"},
    {"Delete|BackSpace", "tray.clear"},
    {"n", "tray.note"},
    {"o", "tray.others"},
    {"t", "tray.together"},
    {"d", "tray.draw"},
    {"<Control>z", "tray.undo"},
    {"<Control><Shift>z|<Control>y", "tray.redo"},
    {"<Control>e", "tray.export-csv"},
    {"<Control>t", "tray.open"},
    {"1|KP_1", "tray.pick(1)"},
    {"2|KP_2", "tray.pick(2)"},
    {"3|KP_3", "tray.pick(3)"},
    {"4|KP_4", "tray.pick(4)"},
    {"5|KP_5", "tray.pick(5)"},
    {"6|KP_6", "tray.pick(6)"},
    {"7|KP_7", "tray.pick(7)"},
    {"8|KP_8", "tray.pick(8)"},
    {"9|KP_9", "tray.pick(9)"},
};

guint
ost_tray_page_get_position(OstTrayPage *self)
{
  return self->sherds ? gtk_single_selection_get_selected(self->selection) : OST_NO_SHERD;
}

OstVessel *
ost_tray_page_get_sherd(OstTrayPage *self)
{
  guint i = ost_tray_page_get_position(self);

  return i == OST_NO_SHERD ? NULL : ost_collection_vessel(self->sherds, i);
}

const OstRecord *
ost_tray_page_get_record(OstTrayPage *self)
{
  guint i = ost_tray_page_get_position(self);

  return i == OST_NO_SHERD ? NULL : self->records->pdata[i];
}

const OstResults *
ost_tray_page_get_results(OstTrayPage *self)
{
  guint i = ost_tray_page_get_position(self);

  return i == OST_NO_SHERD || !self->tray ? NULL : ost_tray_peek(self->tray, i);
}

OstVessel *
ost_tray_page_get_vessel(OstTrayPage *self)
{
  guint i = ost_tray_page_get_position(self);

  if (i == OST_NO_SHERD || !self->tray)
    return NULL;
  OstVessel *picked = self->picked ? ost_collection_find_place(self->tray->searcher->collection,
                                                               self->picked->place)
                                   : NULL;

  return picked ?: ost_tray_get_vessel(self->tray, i, self->records->pdata[i]);
}

static GSimpleAction *
find_action(OstTrayPage *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void
update_actions(OstTrayPage *self)
{
  guint met = (ost_tray_page_get_sherd(self) ? SHERD : 0) |
              (ost_workspace_get_records(self->workspace) ? RECORDS : 0) | (self->tray ? TRAY : 0) |
              (ost_tray_page_get_results(self) ? RESULTS : 0) |
              (ost_tray_page_get_vessel(self) ? VESSEL : 0) |
              (ost_workspace_get_method(self->workspace)->seats ? SEAT : 0) |
              (ost_worker_get_busy(self->exporter) ? 0 : NO_EXPORT) |
              (ost_workspace_has_samples(self->workspace) ? SAMPLES : 0);

  for (guint i = 0; i < G_N_ELEMENTS(conditions); i++)
    g_simple_action_set_enabled(find_action(self, conditions[i].name),
                                (conditions[i].needs & ~met) == 0);
  g_simple_action_set_state(
      find_action(self, "unit"),
      g_variant_new_string((self->sherds ? ost_unit_symbol(self->sherds->unit) : NULL) ?: ""));
  gtk_widget_set_sensitive(self->others_button, (met & TRAY) != 0);
}

static void
update_activity(OstTrayPage *self)
{
  OstWorker *workers[] = {self->exporter, self->opener, self->identifier};
  g_autofree char *stage = NULL;
  double fraction = 0;

  for (guint i = 0; i < G_N_ELEMENTS(workers) && !(stage && *stage); i++)
    if (ost_worker_get_busy(workers[i])) {
      g_clear_pointer(&stage, g_free);
      g_object_get(workers[i], "stage", &stage, "fraction", &fraction, NULL);
    }
  gtk_widget_set_visible(self->activity, stage && *stage);
  gtk_label_set_text(self->activity_label, stage);
  gtk_progress_bar_set_fraction(self->activity_bar, fraction);
}

static void
update_heading(OstTrayPage *self)
{
  const OstResults *results = ost_tray_page_get_results(self);
  const char *failure =
      ost_workspace_get_index_failure(self->workspace, ost_workspace_get_method(self->workspace));
  g_autofree char *verdict = results ? ost_results_describe(results) : NULL;

  gtk_label_set_text(self->sherd_name, ost_tray_page_get_sherd(self)->name);
  if (results)
    gtk_label_set_text(self->verdict, verdict ?: _("This method gives no verdict"));
  else
    gtk_label_set_text(self->verdict, self->tray ? _("Identifying…") : failure ?: _("Waiting for the collection’s index…"));
}

void
ost_tray_page_update(OstTrayPage *self)
{
  gboolean opening = !self->sherds && ost_worker_get_busy(self->opener);

  gtk_stack_set_visible_child_name(self->states, self->sherds ? "review" : "start");
  adw_status_page_set_title(self->start, opening         ? _("Reading the Sherds…")
                                         : self->failure ? _("The Tray Is Not Open")
                                                         : _("Identify a Tray of Sherds"));
  ost_status_page_set_text(self->start, opening ? NULL : self->failure ?: _("Open a folder of scanned sherds. Each is searched for in the collection, and you decide what goes on record."));
  update_actions(self);
  update_activity(self);
  if (!ost_tray_page_get_sherd(self))
    return;
  update_heading(self);
  ost_tray_page_update_list(self);
  ost_tray_page_update_matches(self);
  ost_tray_page_update_decisions(self);
}

static void
add_keys(gpointer widget, GtkPropagationPhase phase)
{
  gtk_event_controller_set_propagation_phase(
      ost_widget_add_shortcuts(widget, GTK_SHORTCUT_SCOPE_LOCAL, keys, G_N_ELEMENTS(keys)), phase);
}

static void
show_lost(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_tray_page_show_lost(self);
}

GtkWidget *
ost_tray_page_new(OstWorkspace *workspace)
{
  OstTrayPage *self = g_object_new(OST_TYPE_TRAY_PAGE, NULL);

  self->workspace = g_object_ref(workspace);
  ost_tray_page_init_tasks(self);
  ost_tray_page_init_opening(self);
  ost_tray_page_init_list(self);
  ost_tray_page_init_matches(self);
  ost_tray_page_init_stage(self);
  ost_tray_page_init_decisions(self);
  ost_tray_page_init_files(self);
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), &(GActionEntry){"lost", show_lost},
                                  1, self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "tray", G_ACTION_GROUP(self->actions));
  for (OstWorker **worker = (OstWorker *[]){self->opener, self->identifier, self->exporter, NULL};
       *worker; worker++) {
    ost_connect(*worker, "notify::fraction", ost_tray_page_update, self);
    ost_connect(*worker, "notify::busy", ost_tray_page_update, self);
  }
  ost_tray_page_update(self);
  return GTK_WIDGET(self);
}

static void
ost_tray_page_dispose(GObject *object)
{
  OstTrayPage *self = OST_TRAY_PAGE(object);

  if (self->workspace) {
    ost_tray_page_save_note(self);
    ost_tray_page_finish_edits(self);
    g_signal_handlers_disconnect_by_data(self->workspace, self);
    g_signal_handlers_disconnect_by_data(self->matches, self);
  }
  g_clear_pointer(&self->sherds, ost_collection_unref);
  g_clear_pointer(&self->watch, ost_watch_free);
  g_clear_object(&self->workspace);
  G_OBJECT_CLASS(ost_tray_page_parent_class)->dispose(object);
}

static void
ost_tray_page_finalize(GObject *object)
{
  OstTrayPage *self = OST_TRAY_PAGE(object);
  OstVessel **vessels[] = {&self->picked, &self->shown, &self->measured, &self->noted};

  for (guint i = 0; i < G_N_ELEMENTS(vessels); i++)
    g_clear_pointer(vessels[i], ost_vessel_unref);
  g_clear_pointer(&self->tray, ost_tray_unref);
  g_clear_pointer(&self->shown_tray, ost_tray_unref);
  g_clear_pointer(&self->mesh, ost_mesh_unref);
  g_clear_pointer(&self->seated, g_array_unref);
  g_clear_pointer(&self->records, g_ptr_array_unref);
  g_ptr_array_unref(self->rows);
  g_async_queue_unref(self->edits);
  g_object_unref(self->selection);
  g_object_unref(self->actions);
  g_object_unref(self->settings);
  g_free(self->folder);
  g_free(self->failure);
  G_OBJECT_CLASS(ost_tray_page_parent_class)->finalize(object);
}

static void
ost_tray_page_class_init(OstTrayPageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_tray_page_dispose;
  G_OBJECT_CLASS(class)->finalize = ost_tray_page_finalize;
  g_type_ensure(OST_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/tray/tray-page.ui");
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, states);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, start);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, sherd_list);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, viewport);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, activity);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, from_button);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, form_button);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, unknown_button);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, skipped_button);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, others_button);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, vessel_list);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, match_scroller);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, tray_name);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, tally);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, skipped);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, activity_label);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, sherd_name);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, verdict);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, caption);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, measurements);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, remarks);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, decision);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, narrowing);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, activity_bar);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, matches);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, note);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, vessel_search);
  gtk_widget_class_bind_template_child(widget_class, OstTrayPage, unit_menu);
}

static void
ost_tray_page_init(OstTrayPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->settings = g_settings_new(OST_APP_ID ".tray");
  self->actions = g_simple_action_group_new();
  ost_add_setting_actions(self->actions, self->settings, "together", "same-size", NULL);
  add_keys(self, GTK_PHASE_BUBBLE);
  add_keys(self->sherd_list, GTK_PHASE_CAPTURE);
  add_keys(self->matches, GTK_PHASE_CAPTURE);
}
