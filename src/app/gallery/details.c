#include "app/gallery/details.h"

#include "app/correction.h"
#include "app/thumbnail.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/units.h"

#define PORTRAIT_SIZE 176

/* The grid asks for a value's height without offering a width, so each has a fixed one. */
#define VALUE_CHARS 21

struct _OstDetails {
  AdwBin parent;
  OstWorkspace *workspace;
  OstWorker *measurer;
  OstVessel *vessel;
  OstPose stance; /* its scale is 0 until it is known */
  GtkLabel *height, *width;

  GtkStack *stack;
  AdwBin *portrait;
  GtkLabel *name, *trouble;
  GtkGrid *facts;
  GtkWidget *corrections;
  GtkEditable *class_row;
  GtkMenuButton *class_button;
  AdwActionRow *unit_row, *stance_row;
  GMenu *file_units, *all_units;
};

G_DEFINE_FINAL_TYPE(OstDetails, ost_details, ADW_TYPE_BIN)

typedef struct {
  OstVessel *vessel;
  OstPose stance;
  OstVec3 extent; /* of the standing vessel */
} Measuring;

static void
measure(gpointer data, const OstProgress *progress, GError **error)
{
  Measuring *job = data;
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(job->vessel, error);

  if (mesh && ost_vessel_get_stance(job->vessel, &job->stance, error)) {
    g_autoptr(OstMesh) standing = ost_mesh_copy(mesh);
    OstVec3 low, high;

    ost_mesh_transform(standing, &job->stance);
    ost_mesh_bounds(standing, &low, &high);
    job->extent = ost_sub(high, low);
  }
}

static void
show_measures(gpointer owner, gpointer data, const GError *error)
{
  OstDetails *self = owner;
  Measuring *job = data;
  g_autofree char *height = ost_unit_format_length(job->vessel->unit, job->extent.z);
  g_autofree char *width =
      ost_unit_format_length(job->vessel->unit, MAX(job->extent.x, job->extent.y));

  gtk_widget_set_visible(GTK_WIDGET(self->trouble), error != NULL);
  if (error) {
    gtk_label_set_text(self->trouble, error->message);
    return;
  }
  self->stance = job->stance;
  gtk_label_set_text(self->height, height);
  gtk_label_set_text(self->width, width);
}

static void
free_measuring(gpointer data)
{
  ost_vessel_unref(((Measuring *)data)->vessel);
  g_free(data);
}

static GtkLabel *
add_fact(OstDetails *self, int row, const char *title, const char *value)
{
  GtkWidget *labels[2];

  for (int i = 0; i < 2; i++) {
    labels[i] =
        g_object_new(GTK_TYPE_LABEL, "label", i ? value : title, "xalign", 0.0, "yalign", 0.0,
                     "wrap", TRUE, "wrap-mode", i ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD,
                     "width-chars", i ? VALUE_CHARS : -1, "max-width-chars", i ? VALUE_CHARS : 12,
                     "selectable", i, "hexpand", i, NULL);
    gtk_grid_attach(self->facts, labels[i], i, row, 1, 1);
  }
  gtk_widget_add_css_class(labels[0], "dim-label");
  return GTK_LABEL(labels[1]);
}

static void
list_facts(OstDetails *self)
{
  const OstCollection *collection = ost_workspace_get_collection(self->workspace);
  const OstVessel *vessel = self->vessel;
  guint n_triangles = vessel->facts.n_triangles;
  g_autofree char *count =
      g_strdup_printf("%'u", n_triangles ? n_triangles : vessel->facts.n_vertices);
  g_autofree char *file = g_filename_display_name(vessel->relative);
  const char *shown[] = {vessel->name, file, vessel->class_name, NULL};
  int row = 0;

  while (gtk_grid_get_child_at(self->facts, 0, 0))
    gtk_grid_remove_row(self->facts, 0);
  self->height = add_fact(self, row++, _("Height"), "…");
  self->width = add_fact(self, row++, _("Width"), "…");
  add_fact(self, row++, n_triangles ? _("Triangles") : _("Points"), count);
  add_fact(self, row++, _("File"), file);
  for (guint i = 0; collection && collection->columns[i] && vessel->fields && vessel->fields[i];
       i++)
    if (*vessel->fields[i] && !g_strv_contains(shown, vessel->fields[i]))
      add_fact(self, row++, collection->columns[i], vessel->fields[i]);
}

void
ost_details_set_vessel(OstDetails *self, const OstVessel *vessel)
{
  g_autoptr(OstVessel) before = self->vessel;

  self->vessel = vessel ? ost_vessel_ref(vessel) : NULL;
  self->stance.scale = 0;
  ost_thumbnail_set_vessel(OST_THUMBNAIL(adw_bin_get_child(self->portrait)), vessel);
  gtk_stack_set_visible_child_name(self->stack, vessel ? "vessel" : "none");
  if (!vessel) {
    ost_worker_cancel(self->measurer);
    return;
  }

  g_autofree char *unit = ost_unit_describe(vessel->unit);
  Measuring *job = g_new0(Measuring, 1);

  gtk_label_set_text(self->name, vessel->name);
  /* What is being typed outlasts a change in the folder. */
  if (!ost_same_file(before, vessel) || g_strcmp0(before->class_name, vessel->class_name) != 0)
    gtk_editable_set_text(self->class_row, vessel->class_name ? vessel->class_name : "");
  adw_action_row_set_subtitle(self->unit_row, unit);
  adw_action_row_set_subtitle(self->stance_row, vessel->has_own_stance ? _("Set by hand")
                                                                       : _("Found from its shape"));
  gtk_widget_set_sensitive(self->corrections, ost_workspace_get_collection(self->workspace) &&
                                                  ost_workspace_get_records(self->workspace));
  list_facts(self);
  job->vessel = ost_vessel_ref(vessel);
  ost_worker_start(self->measurer, job);
}

static void
correct(OstDetails *self, OstCorrection correction)
{
  correction.vessel = self->vessel;
  ost_correct(GTK_WIDGET(self), self->workspace, &correction);
}

static void
apply_class(OstDetails *self)
{
  g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(self->class_row)));

  if (!*name && self->vessel->given_class)
    gtk_editable_set_text(self->class_row, self->vessel->given_class);
  correct(self, (OstCorrection){OST_CORRECT_CLASS, .class_name = name});
}

static void
set_class(GtkWidget *widget, const char *action, GVariant *name)
{
  gtk_editable_set_text(OST_DETAILS(widget)->class_row, g_variant_get_string(name, NULL));
  apply_class(OST_DETAILS(widget));
}

static void
append_item(GMenu *menu, const char *text, const char *action, GVariant *target)
{
  g_autoptr(GString) label = g_string_new(text);
  g_autoptr(GMenuItem) item = NULL;

  g_string_replace(label, "_", "__", 0);
  item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

static void
list_classes(GtkMenuButton *button, gpointer data)
{
  GStrv classes = ost_workspace_get_collection(OST_DETAILS(data)->workspace)->classes;
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) section = g_menu_new();

  append_item(menu, _("As in the Catalogue or Folder"), "details.class", g_variant_new_string(""));
  for (guint i = 0; classes[i]; i++)
    append_item(section, classes[i], "details.class", g_variant_new_string(classes[i]));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void
set_unit(GtkWidget *widget, const char *action, GVariant *metres)
{
  OstCorrectionKind kind =
      g_str_equal(action, "details.unit") ? OST_CORRECT_UNIT : OST_CORRECT_ALL_UNITS;

  correct(OST_DETAILS(widget), (OstCorrection){kind, .unit = {g_variant_get_double(metres)}});
}

static void
list_units(GMenu *menu, const char *action)
{
  append_item(menu, _("Automatic"), action, g_variant_new_double(0));
  for (const OstUnitName *unit = ost_unit_names; unit->symbol; unit++)
    append_item(menu, _(unit->name), action, g_variant_new_double(unit->metres));
}

/* The thumbnail looks along +y, with x to the right. */
static void
turn(GtkWidget *widget, const char *action, GVariant *target)
{
  static const struct {
    const char *name;
    OstVec3 axis;
    float quarters;
  } turns[] = {
      {"over", {0, 1, 0}, 2},     {"left", {0, 1, 0}, -1},      {"right", {0, 1, 0}, 1},
      {"forwards", {1, 0, 0}, 1}, {"backwards", {1, 0, 0}, -1},
  };
  OstDetails *self = OST_DETAILS(widget);
  OstCorrection correction = {OST_CORRECT_STANCE};

  if (self->stance.scale == 0)
    return;
  for (guint i = 0; i < G_N_ELEMENTS(turns); i++)
    if (g_str_equal(turns[i].name, g_variant_get_string(target, NULL))) {
      OstPose by = {ost_mat3_rotation(turns[i].axis, turns[i].quarters * OST_PI / 2), 1};

      correction.stance = ost_pose_mul(&by, &self->stance);
    }
  correct(self, correction);
}

OstDetails *
ost_details_new(OstWorkspace *workspace)
{
  OstDetails *self = g_object_new(OST_TYPE_DETAILS, NULL);

  self->workspace = workspace;
  return self;
}

static void
ost_details_finalize(GObject *object)
{
  g_clear_pointer(&OST_DETAILS(object)->vessel, ost_vessel_unref);
  G_OBJECT_CLASS(ost_details_parent_class)->finalize(object);
}

static void
ost_details_class_init(OstDetailsClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_details_finalize;
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/details.ui");
  gtk_widget_class_bind_template_child(widget, OstDetails, stack);
  gtk_widget_class_bind_template_child(widget, OstDetails, portrait);
  gtk_widget_class_bind_template_child(widget, OstDetails, name);
  gtk_widget_class_bind_template_child(widget, OstDetails, trouble);
  gtk_widget_class_bind_template_child(widget, OstDetails, facts);
  gtk_widget_class_bind_template_child(widget, OstDetails, corrections);
  gtk_widget_class_bind_template_child(widget, OstDetails, class_row);
  gtk_widget_class_bind_template_child(widget, OstDetails, class_button);
  gtk_widget_class_bind_template_child(widget, OstDetails, unit_row);
  gtk_widget_class_bind_template_child(widget, OstDetails, stance_row);
  gtk_widget_class_bind_template_child(widget, OstDetails, file_units);
  gtk_widget_class_bind_template_child(widget, OstDetails, all_units);
  gtk_widget_class_bind_template_callback(widget, apply_class);
  gtk_widget_class_install_action(widget, "details.class", "s", set_class);
  gtk_widget_class_install_action(widget, "details.unit", "d", set_unit);
  gtk_widget_class_install_action(widget, "details.all-units", "d", set_unit);
  gtk_widget_class_install_action(widget, "details.turn", "s", turn);
}

static void
ost_details_init(OstDetails *self)
{
  static const OstJobType measuring = {measure, show_measures, free_measuring};

  gtk_widget_init_template(GTK_WIDGET(self));
  /* At their least height, wrapped values would lie over the rows below. */
  gtk_scrollable_set_vscroll_policy(
      GTK_SCROLLABLE(gtk_widget_get_ancestor(GTK_WIDGET(self->facts), GTK_TYPE_VIEWPORT)),
      GTK_SCROLL_NATURAL);
  self->measurer = ost_worker_new(self, &measuring);
  adw_bin_set_child(self->portrait, ost_thumbnail_new(PORTRAIT_SIZE));
  gtk_menu_button_set_create_popup_func(self->class_button, list_classes, self, NULL);
  list_units(self->file_units, "details.unit");
  list_units(self->all_units, "details.all-units");
}
