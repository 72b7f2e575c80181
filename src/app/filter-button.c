#include "app/filter-button.h"

#include "app/widgets.h"
#include "base/i18n.h"

struct _OstFilterButton {
  GtkBox parent;
  OstWorkspace *workspace;
  GStrv columns; /* in the order of the drop-down */
  GtkDropDown *column;
  GtkEditable *search;
  GtkFilterListModel *values;
};

G_DEFINE_FINAL_TYPE(OstFilterButton, ost_filter_button, GTK_TYPE_BOX)

static void
toggle_condition(OstWorkspace *workspace, const char *condition)
{
  const char *const *filter = ost_workspace_get_filter(workspace);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_auto(GStrv) changed = NULL;

  for (guint i = 0; filter[i]; i++)
    if (!g_str_equal(filter[i], condition))
      g_strv_builder_add(builder, filter[i]);
  if (!g_strv_contains(filter, condition))
    g_strv_builder_add(builder, condition);
  changed = g_strv_builder_end(builder);
  ost_workspace_set_filter(workspace, (const char *const *)changed);
}

void
ost_filter_toggle(OstWorkspace *workspace, const char *column, const char *value)
{
  g_autofree char *condition = g_strconcat(column, "=", value, NULL);

  toggle_condition(workspace, condition);
}

gboolean
ost_filter_has(OstWorkspace *workspace, const char *column, const char *value)
{
  g_autofree char *condition = g_strconcat(column, "=", value, NULL);

  return g_strv_contains(ost_workspace_get_filter(workspace), condition);
}

/* NULL while the list of columns is being replaced. */
static const char *
chosen_column(OstFilterButton *self)
{
  guint i = gtk_drop_down_get_selected(self->column);

  return self->columns && i < g_strv_length(self->columns) ? self->columns[i] : NULL;
}

static void
list_values(OstFilterButton *self)
{
  OstCollection *collection = ost_workspace_get_collection(self->workspace);
  const char *column = chosen_column(self);
  g_auto(GStrv) values =
      collection && column ? ost_collection_list_values(collection, column) : NULL;
  g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)values);

  gtk_editable_set_text(self->search, "");
  gtk_filter_list_model_set_model(self->values, G_LIST_MODEL(list));
}

static void
list_columns(OstFilterButton *self)
{
  OstCollection *collection = ost_workspace_get_collection(self->workspace);
  g_autoptr(GStrvBuilder) columns = g_strv_builder_new();
  g_autoptr(GtkStringList) titles = gtk_string_list_new((const char *[]){_("Class"), NULL});

  g_strv_builder_add(columns, OST_CLASS_COLUMN);
  for (guint i = 0; collection && collection->columns[i]; i++)
    if (g_ascii_strcasecmp(collection->columns[i], OST_CLASS_COLUMN) != 0) {
      g_strv_builder_add(columns, collection->columns[i]);
      gtk_string_list_append(titles, collection->columns[i]);
    }
  g_strfreev(self->columns);
  self->columns = g_strv_builder_end(columns);
  gtk_drop_down_set_model(self->column, G_LIST_MODEL(titles));
  gtk_widget_set_visible(GTK_WIDGET(self->column), self->columns[1] != NULL);
  gtk_widget_set_sensitive(GTK_WIDGET(self),
                           collection && (collection->classes[0] || self->columns[1]));
  list_values(self);
}

static void
show_tick(GtkWidget *row, OstWorkspace *workspace)
{
  OstFilterButton *self = g_object_get_data(G_OBJECT(row), "button");
  const char *value = gtk_label_get_text(GTK_LABEL(gtk_widget_get_last_child(row)));
  const char *column = chosen_column(self);

  gtk_check_button_set_active(GTK_CHECK_BUTTON(gtk_widget_get_first_child(row)),
                              column && ost_filter_has(workspace, column, value));
}

static void
setup_row(OstFilterButton *self, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_CHECK_BUTTON, "can-target", FALSE, "can-focus",
                                            FALSE, NULL));
  gtk_box_append(GTK_BOX(row),
                 g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  g_object_set_data(G_OBJECT(row), "button", self);
  ost_connect(self->workspace, "filter-changed", show_tick, row);
  gtk_list_item_set_child(item, row);
}

static void
bind_row(OstFilterButton *self, GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child(item);

  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
  show_tick(row, self->workspace);
}

static void
activate_row(OstFilterButton *self, guint position)
{
  g_autoptr(GObject) value = g_list_model_get_item(G_LIST_MODEL(self->values), position);

  ost_filter_toggle(self->workspace, chosen_column(self),
                    gtk_string_object_get_string(GTK_STRING_OBJECT(value)));
}

GtkWidget *
ost_filter_button_new(OstWorkspace *workspace)
{
  OstFilterButton *self = g_object_new(OST_TYPE_FILTER_BUTTON, NULL);

  self->workspace = workspace;
  ost_connect(workspace, "collection-changed", list_columns, self);
  ost_connect(self->column, "notify::selected", list_values, self);
  list_columns(self);
  return GTK_WIDGET(self);
}

static void
ost_filter_button_finalize(GObject *object)
{
  g_strfreev(OST_FILTER_BUTTON(object)->columns);
  G_OBJECT_CLASS(ost_filter_button_parent_class)->finalize(object);
}

static void
ost_filter_button_class_init(OstFilterButtonClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_filter_button_finalize;
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/filter-button.ui");
  gtk_widget_class_bind_template_child(widget, OstFilterButton, column);
  gtk_widget_class_bind_template_child(widget, OstFilterButton, search);
  gtk_widget_class_bind_template_child(widget, OstFilterButton, values);
  gtk_widget_class_bind_template_callback(widget, setup_row);
  gtk_widget_class_bind_template_callback(widget, bind_row);
  gtk_widget_class_bind_template_callback(widget, activate_row);
}

static void
ost_filter_button_init(OstFilterButton *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void
remove_chip(GtkWidget *chip, OstWorkspace *workspace)
{
  toggle_condition(workspace, g_object_get_data(G_OBJECT(chip), "condition"));
}

static GtkWidget *
chip_new(OstWorkspace *workspace, const char *condition)
{
  g_auto(GStrv) parts = g_strsplit(condition, "=", 2);
  /* Translators: a column of the catalogue and a value in it, as in "Period: Archaic". */
  g_autofree char *both = g_strdup_printf(C_("filter", "%s: %s"), parts[0], parts[1]);
  GtkWidget *chip = gtk_button_new(), *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append(GTK_BOX(box),
                 gtk_label_new(g_str_equal(parts[0], OST_CLASS_COLUMN) ? parts[1] : both));
  gtk_box_append(GTK_BOX(box), gtk_image_new_from_icon_name("window-close-symbolic"));
  gtk_button_set_child(GTK_BUTTON(chip), box);
  gtk_widget_add_css_class(chip, "filter-chip");
  gtk_widget_set_tooltip_text(chip, _("Remove This Filter"));
  gtk_accessible_update_property(GTK_ACCESSIBLE(chip), GTK_ACCESSIBLE_PROPERTY_LABEL, both, -1);
  g_object_set_data_full(G_OBJECT(chip), "condition", g_strdup(condition), g_free);
  g_signal_connect(chip, "clicked", G_CALLBACK(remove_chip), workspace);
  return chip;
}

static void
show_chips(GtkScrolledWindow *row, OstWorkspace *workspace)
{
  const char *const *filter = ost_workspace_get_filter(workspace);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_widget_add_css_class(box, "filter-chips");
  for (guint i = 0; filter[i]; i++)
    gtk_box_append(GTK_BOX(box), chip_new(workspace, filter[i]));
  gtk_scrolled_window_set_child(row, box);
  gtk_widget_set_visible(GTK_WIDGET(row), filter[0] != NULL);
}

GtkWidget *
ost_filter_chips_new(OstWorkspace *workspace)
{
  GtkWidget *row =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vscrollbar-policy", GTK_POLICY_NEVER, NULL);

  ost_connect(workspace, "filter-changed", show_chips, row);
  show_chips(GTK_SCROLLED_WINDOW(row), workspace);
  return row;
}
