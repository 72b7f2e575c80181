#include "app/inspect/parameters.h"

#include "app/widgets.h"
#include "base/i18n.h"

/* A spin button takes at least this many steps, each a power of ten, to cross its range. */
#define STEPS 20

/* One method's rows. Nothing is indexed until they are applied. */
typedef struct {
  const OstMethod *method; /* NULL if the group is not in use */
  GtkWidget *controls[OST_MAX_PARAMS];
} Group;

struct _OstParameters {
  AdwBin parent;
  OstWorkspace *workspace;
  Group groups[2];

  GtkMenuButton *button;
  GtkBox *list;
};

G_DEFINE_FINAL_TYPE(OstParameters, ost_parameters, ADW_TYPE_BIN)

static GtkWidget *
control_new(const OstParamSpec *spec)
{
  double step = pow(10, floor(log10((spec->high - spec->low) / STEPS)));
  GtkWidget *spin;

  if (spec->whole && spec->low == 0 && spec->high == 1)
    return gtk_switch_new();
  spin = gtk_spin_button_new_with_range(spec->low, spec->high, spec->whole ? 1 : step);
  gtk_spin_button_set_digits(GTK_SPIN_BUTTON(spin), spec->whole ? 0 : 3);
  gtk_editable_set_width_chars(GTK_EDITABLE(spin), 6);
  return spin;
}

static void
set_values(Group *group, const OstParams *params)
{
  for (guint i = 0; params->specs[i].name; i++)
    if (GTK_IS_SWITCH(group->controls[i]))
      gtk_switch_set_active(GTK_SWITCH(group->controls[i]), params->values[i] != 0);
    else
      gtk_spin_button_set_value(GTK_SPIN_BUTTON(group->controls[i]), params->values[i]);
}

/* A spin button rounds to its digits, which must not count as a change. */
static double
get_value(GtkWidget *control, double present)
{
  const double rounding = 0.0005;

  if (GTK_IS_SWITCH(control))
    return gtk_switch_get_active(GTK_SWITCH(control));
  gtk_spin_button_update(GTK_SPIN_BUTTON(control));

  double value = gtk_spin_button_get_value(GTK_SPIN_BUTTON(control));

  return fabs(value - present) <= rounding ? present : value;
}

static void
add_group(OstParameters *self, Group *group)
{
  const OstParams *params = ost_workspace_get_params(self->workspace, group->method);
  GtkWidget *rows = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", group->method->name, NULL);

  for (guint i = 0; params->specs[i].name; i++) {
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

    group->controls[i] = control_new(&params->specs[i]);
    g_object_set(row, "title", params->specs[i].name, "subtitle", _(params->specs[i].description),
                 "activatable-widget", group->controls[i], NULL);
    gtk_widget_set_valign(group->controls[i], GTK_ALIGN_CENTER);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), group->controls[i]);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(rows), row);
  }
  gtk_widget_set_visible(rows, params->specs[0].name != NULL);
  gtk_box_append(self->list, rows);
  set_values(group, params);
}

static void
fill(GtkMenuButton *button, gpointer data)
{
  OstParameters *self = data;
  const OstMethod *method = ost_workspace_get_method(self->workspace);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(self->list))))
    gtk_box_remove(self->list, child);
  self->groups[0].method = ost_method_for_pictures(method);
  self->groups[1].method = method->has_words ? NULL : method;
  for (guint g = 0; g < G_N_ELEMENTS(self->groups) && self->groups[g].method; g++)
    add_group(self, &self->groups[g]);
}

static void
reset(OstParameters *self)
{
  for (guint g = 0; g < G_N_ELEMENTS(self->groups) && self->groups[g].method; g++) {
    OstParams params = ost_params_default(self->groups[g].method->params);

    set_values(&self->groups[g], &params);
  }
}

static void
apply(OstParameters *self)
{
  for (guint g = 0; g < G_N_ELEMENTS(self->groups) && self->groups[g].method; g++) {
    OstParams params = *ost_workspace_get_params(self->workspace, self->groups[g].method);

    for (guint i = 0; params.specs[i].name; i++)
      params.values[i] = get_value(self->groups[g].controls[i], params.values[i]);
    ost_workspace_set_params(self->workspace, self->groups[g].method, &params);
  }
  gtk_menu_button_popdown(self->button);
}

GtkWidget *
ost_parameters_new(OstWorkspace *workspace)
{
  OstParameters *self = g_object_new(OST_TYPE_PARAMETERS, NULL);

  self->workspace = workspace;
  gtk_menu_button_set_create_popup_func(self->button, fill, self, NULL);
  return GTK_WIDGET(self);
}

static void
ost_parameters_class_init(OstParametersClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/parameters.ui");
  gtk_widget_class_bind_template_child(widget, OstParameters, button);
  gtk_widget_class_bind_template_child(widget, OstParameters, list);
  gtk_widget_class_bind_template_callback(widget, reset);
  gtk_widget_class_bind_template_callback(widget, apply);
}

static void
ost_parameters_init(OstParameters *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
