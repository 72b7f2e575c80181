#include "app/inspect/inspect-page.h"

#include "app/inspect/codebook-panel.h"
#include "app/inspect/parameters.h"
#include "app/inspect/tour.h"
#include "app/inspect/views-panel.h"
#include "app/inspect/why-panel.h"
#include "app/waiting.h"
#include "app/widgets.h"
#include "base/i18n.h"

struct _OstInspectPage {
  GtkBox parent;
  OstInspection *inspection;
  GSettings *settings;
  OstCollection *listed; /* whose vessels the chooser names */

  GtkBox *toolbar;
  GtkDropDown *chooser;
  GtkStack *stack, *parts;
  OstWaiting *waiting;
};

G_DEFINE_FINAL_TYPE(OstInspectPage, ost_inspect_page, GTK_TYPE_BOX)

OstInspection *
ost_inspect_page_get_inspection(OstInspectPage *self)
{
  return self->inspection;
}

static void
setup_name(OstInspectPage *self, GtkListItem *item)
{
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                             PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 28, NULL));
}

static void
bind_name(OstInspectPage *self, GtkListItem *item)
{
  gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                     gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static void
on_vessel_selected(OstInspectPage *self)
{
  guint position = gtk_drop_down_get_selected(self->chooser);
  OstWorkspace *workspace = self->inspection->workspace;

  if (!self->listed || position >= self->listed->vessels->len)
    return;

  g_autoptr(OstVessel) vessel = ost_vessel_ref(ost_collection_vessel(self->listed, position));

  /* A fragment stays the query; a slice is cut anew from this vessel. */
  if (!ost_workspace_get_fragment(workspace))
    ost_workspace_set_vessel(workspace, vessel);
  ost_inspection_set_vessel(self->inspection, vessel);
}

static void
name_vessel(OstInspectPage *self, const OstFindings *findings)
{
  const OstCollection *collection = findings->searcher->collection;
  guint position = 0;

  g_signal_handlers_block_by_func(self->chooser, on_vessel_selected, self);
  if (collection != self->listed) {
    g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);

    g_clear_pointer(&self->listed, ost_collection_unref);
    self->listed = ost_collection_ref(collection);
    for (guint i = 0; i < collection->vessels->len; i++)
      gtk_string_list_append(names, ost_collection_vessel(collection, i)->name);
    gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(names));
  }
  g_ptr_array_find(collection->vessels, findings->vessel, &position);
  gtk_drop_down_set_selected(self->chooser, position);
  g_signal_handlers_unblock_by_func(self->chooser, on_vessel_selected, self);
}

static void
update(OstInspectPage *self)
{
  OstInspection *inspection = self->inspection;
  const OstMethod *method = ost_inspection_get_method(inspection);

  if (inspection->findings)
    name_vessel(self, inspection->findings);
  else if (inspection->failure)
    ost_waiting_show_failure(self->waiting, _("Cannot Inspect This Vessel"), inspection->failure);
  else if (!ost_workspace_get_searcher(inspection->workspace, method))
    ost_waiting_show_index(self->waiting, inspection->workspace, method);
  else
    ost_waiting_show_work(self->waiting, _("Looking at the Vessel"), NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->chooser), inspection->findings || inspection->failure);
  gtk_stack_set_visible_child(self->stack, inspection->findings ? GTK_WIDGET(self->parts)
                                                                : GTK_WIDGET(self->waiting));
}

static void
on_mapping(OstInspectPage *self)
{
  ost_inspection_set_active(self->inspection, gtk_widget_get_mapped(GTK_WIDGET(self)));
}

static void
show_part(GtkWidget *widget, const char *action, GVariant *name)
{
  gtk_stack_set_visible_child_name(OST_INSPECT_PAGE(widget)->parts,
                                   g_variant_get_string(name, NULL));
}

static void
add_part(OstInspectPage *self, GtkWidget *part, const char *name, const char *title)
{
  gtk_stack_page_set_use_underline(gtk_stack_add_titled(self->parts, part, name, title), TRUE);
}

GtkWidget *
ost_inspect_page_new(OstWorkspace *workspace)
{
  OstInspectPage *self = g_object_new(OST_TYPE_INSPECT_PAGE, NULL);
  OstInspection *inspection = self->inspection = ost_inspection_new(workspace);

  add_part(self, ost_views_panel_new(inspection, self->settings), "views", _("_Views"));
  add_part(self, ost_codebook_panel_new(inspection), "codebook", _("_Codebook"));
  add_part(self, ost_why_panel_new(inspection), "why", _("_Why This Match"));
  add_part(self, ost_tour_new(inspection), "tour", _("_Tour"));
  gtk_box_append(self->toolbar, ost_parameters_new(workspace));
  g_settings_bind(self->settings, "part", self->parts, "visible-child-name",
                  G_SETTINGS_BIND_DEFAULT);
  ost_connect(inspection, "changed", update, self);
  g_signal_connect_after(self, "map", G_CALLBACK(on_mapping), NULL);
  g_signal_connect_after(self, "unmap", G_CALLBACK(on_mapping), NULL);
  return GTK_WIDGET(self);
}

static void
ost_inspect_page_dispose(GObject *object)
{
  OstInspectPage *self = OST_INSPECT_PAGE(object);

  /* A stack that is emptied shows each of its parts in turn, which is not the user's choice. */
  if (self->settings)
    g_settings_unbind(self->parts, "visible-child-name");
  g_clear_object(&self->settings);
  g_clear_pointer(&self->listed, ost_collection_unref);
  G_OBJECT_CLASS(ost_inspect_page_parent_class)->dispose(object);
  g_clear_object(&self->inspection);
}

static void
ost_inspect_page_class_init(OstInspectPageClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_inspect_page_dispose;
  g_type_ensure(OST_TYPE_WAITING);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/inspect-page.ui");
  gtk_widget_class_bind_template_child(widget, OstInspectPage, toolbar);
  gtk_widget_class_bind_template_child(widget, OstInspectPage, chooser);
  gtk_widget_class_bind_template_child(widget, OstInspectPage, stack);
  gtk_widget_class_bind_template_child(widget, OstInspectPage, parts);
  gtk_widget_class_bind_template_child(widget, OstInspectPage, waiting);
  gtk_widget_class_bind_template_callback(widget, setup_name);
  gtk_widget_class_bind_template_callback(widget, bind_name);
  gtk_widget_class_bind_template_callback(widget, on_vessel_selected);
  gtk_widget_class_install_action(widget, "inspect.part", "s", show_part);
}

static void
ost_inspect_page_init(OstInspectPage *self)
{
  self->settings = g_settings_new(OST_APP_ID ".inspect");
  gtk_widget_init_template(GTK_WIDGET(self));
}
