#include "app/evaluate/protocol-panel.h"

#include "app/dialogs.h"
#include "base/i18n.h"

struct _OstProtocolPanel {
  GtkBox parent_instance;
  AdwPreferencesGroup *methods;
  AdwComboRow *protocol;
  AdwExpanderRow *ignored;
  GtkWidget *folder_row, *table_row, *count_row, *leave_out_row;
  GtkWidget *count, *seed, *leave_out, *cap, *upright, *remesh;

  GSettings *settings;
  GPtrArray *method_rows, *class_rows; /* each is titled with its name */
  char *folder, *table;
};

G_DEFINE_FINAL_TYPE(OstProtocolPanel, ost_protocol_panel, GTK_TYPE_BOX)

static GtkCheckButton *
get_check(gpointer row)
{
  return GTK_CHECK_BUTTON(adw_action_row_get_activatable_widget(row));
}

static GtkWidget *
new_check_row(const char *name, const char *const *chosen)
{
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "active",
                                  g_strv_contains(chosen, name), NULL);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(row), name);
  adw_action_row_add_prefix(ADW_ACTION_ROW(row), check);
  adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), check);
  gtk_widget_add_css_class(row, "evaluate-choice");
  return row;
}

static GStrv
list_checked(const GPtrArray *rows)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < rows->len; i++)
    if (gtk_check_button_get_active(get_check(rows->pdata[i])))
      g_strv_builder_add(names, adw_preferences_row_get_title(rows->pdata[i]));
  return g_strv_builder_end(names);
}

static void
save_methods(OstProtocolPanel *self)
{
  g_auto(GStrv) names = list_checked(self->method_rows);

  g_settings_set_strv(self->settings, "methods", (const char *const *)names);
}

static void
add_methods(OstProtocolPanel *self)
{
  g_auto(GStrv) saved = g_settings_get_strv(self->settings, "methods");
  const char *usual[] = {ost_methods()[0]->name, NULL};

  for (const OstMethod *const *method = ost_methods(); *method; method++) {
    GtkWidget *row = new_check_row((*method)->name, saved[0] ? (const char *const *)saved : usual);
    g_autofree char *name = g_strconcat("evaluate-method-", (*method)->name, NULL);

    gtk_widget_set_name(row, name);
    gtk_widget_set_tooltip_text(row, _((*method)->summary));
    g_signal_connect_swapped(get_check(row), "toggled", G_CALLBACK(save_methods), self);
    adw_preferences_group_add(self->methods, row);
    g_ptr_array_add(self->method_rows, row);
  }
}

GPtrArray *
ost_protocol_panel_get_methods(OstProtocolPanel *self)
{
  GPtrArray *methods = g_ptr_array_new();

  for (guint i = 0; i < self->method_rows->len; i++)
    if (gtk_check_button_get_active(get_check(self->method_rows->pdata[i])))
      g_ptr_array_add(methods, (gpointer)ost_methods()[i]);
  return methods;
}

static void
show_ignored(OstProtocolPanel *self)
{
  g_auto(GStrv) names = list_checked(self->class_rows);
  guint n = g_strv_length(names);
  g_autofree char *text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u class", "%u classes", n), n);

  adw_expander_row_set_subtitle(self->ignored, n ? text : "");
}

void
ost_protocol_panel_set_classes(OstProtocolPanel *self, char *const *classes)
{
  g_auto(GStrv) chosen = list_checked(self->class_rows);

  while (self->class_rows->len > 0)
    adw_expander_row_remove(self->ignored,
                            g_ptr_array_steal_index(self->class_rows, self->class_rows->len - 1));
  for (; *classes; classes++) {
    GtkWidget *row = new_check_row(*classes, (const char *const *)chosen);

    g_signal_connect_swapped(get_check(row), "toggled", G_CALLBACK(show_ignored), self);
    adw_expander_row_add_row(self->ignored, row);
    g_ptr_array_add(self->class_rows, row);
  }
  gtk_widget_set_visible(GTK_WIDGET(self->ignored), self->class_rows->len > 0);
  show_ignored(self);
}

OstProtocol
ost_protocol_panel_get_protocol(OstProtocolPanel *self)
{
  OstProtocol protocol = ost_protocol_default();

  /* A number that is still being typed counts too. */
  gtk_spin_button_update(GTK_SPIN_BUTTON(self->count));
  gtk_spin_button_update(GTK_SPIN_BUTTON(self->seed));
  protocol.kind = adw_combo_row_get_selected(self->protocol);
  protocol.count = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->count));
  protocol.seed = gtk_spin_button_get_value_as_int(GTK_SPIN_BUTTON(self->seed));
  protocol.leave_out = gtk_switch_get_active(GTK_SWITCH(self->leave_out));
  protocol.cap = gtk_switch_get_active(GTK_SWITCH(self->cap));
  protocol.upright = gtk_switch_get_active(GTK_SWITCH(self->upright));
  protocol.as_cut = !gtk_switch_get_active(GTK_SWITCH(self->remesh));
  protocol.ignored = (const char *const *)list_checked(self->class_rows);
  protocol.folder = g_strdup(self->folder);
  protocol.table = g_strdup(self->table);
  return protocol;
}

void
ost_protocol_clear(OstProtocol *protocol)
{
  g_strfreev((GStrv)protocol->ignored);
  g_free((char *)protocol->folder);
  g_free((char *)protocol->table);
}

static void
show_rows(OstProtocolPanel *self)
{
  OstProtocolKind kind = adw_combo_row_get_selected(self->protocol);

  gtk_widget_set_visible(self->count_row, kind == OST_PROTOCOL_SLICES);
  gtk_widget_set_visible(self->folder_row, kind == OST_PROTOCOL_QUERIES);
  gtk_widget_set_visible(self->leave_out_row, kind != OST_PROTOCOL_WHOLE);
}

static void
set_path(char **slot, GtkWidget *row, const char *path)
{
  g_autofree char *name = g_filename_display_basename(path);

  g_free(*slot);
  *slot = g_strdup(path);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row), name);
}

static void
folder_chosen(GtkWidget *widget, const char *path)
{
  OstProtocolPanel *self = OST_PROTOCOL_PANEL(widget);

  set_path(&self->folder, self->folder_row, path);
  g_clear_pointer(&self->table, g_free);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->table_row), _("The table in that folder"));
}

static void
table_chosen(GtkWidget *widget, const char *path)
{
  OstProtocolPanel *self = OST_PROTOCOL_PANEL(widget);

  set_path(&self->table, self->table_row, path);
}

static void
choose_folder(GtkWidget *self)
{
  ost_choose_file(self, OST_CHOOSE_FOLDER, _("Choose a Folder of Queries"), NULL, NULL,
                  folder_chosen);
}

static void
choose_table(GtkWidget *self)
{
  ost_choose_file(self, OST_CHOOSE_OPEN, _("Choose the Table of Sources or Classes"), NULL,
                  "csv tsv txt", table_chosen);
}

static void
ost_protocol_panel_finalize(GObject *object)
{
  OstProtocolPanel *self = OST_PROTOCOL_PANEL(object);

  g_object_unref(self->settings);
  g_ptr_array_unref(self->method_rows);
  g_ptr_array_unref(self->class_rows);
  g_free(self->folder);
  g_free(self->table);
  G_OBJECT_CLASS(ost_protocol_panel_parent_class)->finalize(object);
}

static void
ost_protocol_panel_class_init(OstProtocolPanelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_protocol_panel_finalize;
  gtk_widget_class_set_template_from_resource(
      widget_class, "/org/ostrakon/Ostrakon/ui/evaluate/protocol-panel.ui");
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, methods);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, protocol);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, ignored);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, folder_row);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, table_row);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, count_row);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, leave_out_row);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, count);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, seed);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, leave_out);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, cap);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, upright);
  gtk_widget_class_bind_template_child(widget_class, OstProtocolPanel, remesh);
  gtk_widget_class_bind_template_callback(widget_class, show_rows);
  gtk_widget_class_bind_template_callback(widget_class, choose_folder);
  gtk_widget_class_bind_template_callback(widget_class, choose_table);
}

static void
ost_protocol_panel_init(OstProtocolPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->settings = g_settings_new(OST_APP_ID ".evaluate");
  self->method_rows = g_ptr_array_new();
  self->class_rows = g_ptr_array_new();
  const struct {
    const char *key;
    gpointer widget;
    const char *property;
  } bindings[] = {
      {"protocol", self->protocol, "selected"},
      {"count", self->count, "value"},
      {"seed", self->seed, "value"},
      {"leave-out", self->leave_out, "active"},
      {"cap", self->cap, "active"},
      {"upright", self->upright, "active"},
      {"remesh", self->remesh, "active"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(bindings); i++)
    g_settings_bind(self->settings, bindings[i].key, bindings[i].widget, bindings[i].property,
                    G_SETTINGS_BIND_DEFAULT);
  add_methods(self);
  show_rows(self);
}
