#include "app/inspect/views-panel.h"

#include "app/inspect/pictures.h"
#include "app/inspect/scene.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/keypoints.h"

#define STRIP_HEIGHT 46
#define MOST_ZOOM 12

struct _OstViewsPanel {
  GtkBox parent;
  OstInspection *inspection;
  const OstViewEvidence *shown; /* in the viewport */

  OstFigure *image, *legend, *descriptor, *swatch;
  GtkToggleButton *keypoints, *word_map;
  GtkLabel *title, *word, *keypoint;
  GtkFlowBox *strip;
  OstViewport *viewport;
  GtkWidget *word_button;
};

G_DEFINE_FINAL_TYPE(OstViewsPanel, ost_views_panel, GTK_TYPE_BOX)

static void
draw_image(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  OstViewsPanel *self = data;
  const OstViewEvidence *view = ost_inspection_get_view(self->inspection);

  if (!view)
    return;

  OstRect place = ost_draw_depth_image(cr, view->image, area);

  if (gtk_toggle_button_get_active(self->word_map))
    ost_draw_word_map(cr, view, OST_NO_WORD, place);
  if (gtk_toggle_button_get_active(self->keypoints)) {
    ost_draw_keypoints(cr, view, OST_NO_WORD, place);
    if (self->inspection->keypoint)
      ost_draw_keypoint_frame(cr, view, self->inspection->keypoint, place);
  }
}

static void
draw_legend(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  OstInspection *inspection = data;
  const OstViewEvidence *view = ost_inspection_get_view(inspection);

  if (view)
    ost_draw_depth_legend(cr, style, view->image, inspection->findings->vessel->unit, area);
}

static void
draw_swatch(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  const OstKeypoint *keypoint = OST_INSPECTION(data)->keypoint;

  if (keypoint) {
    ost_class_mark(cr, 0, area.width / 2, area.height / 2, area.width / 2);
    ost_set_colour(cr, ost_word_colour(keypoint->word), 1);
    cairo_fill(cr);
  }
}

static void
draw_miniature(cairo_t *cr, const OstStyle *style, OstRect area, gpointer view)
{
  ost_draw_depth_image(cr, ((const OstViewEvidence *)view)->image, area);
}

/* From the widget's coordinates to the image's. FALSE outside the image. */
static gboolean
find_pixel(OstViewsPanel *self, double *x, double *y)
{
  const OstViewEvidence *view = ost_inspection_get_view(self->inspection);

  if (!view)
    return FALSE;

  const OstProjection *p = &view->image->projection;
  OstRect place = ost_rect_fit(ost_figure_get_area(self->image), p->width, p->height);
  double across = (*x - place.x) / place.width, down = (*y - place.y) / place.height;

  *x = across * p->width - 0.5;
  *y = down * p->height - 0.5;
  return across >= 0 && across < 1 && down >= 0 && down < 1;
}

static void
mark_keypoint(OstViewsPanel *self)
{
  const OstKeypoint *k = self->inspection->keypoint;

  if (self->shown)
    ost_scene_mark_pixel(self->viewport, self->inspection, k ? k->x : NAN, k ? k->y : NAN);
}

static void
on_pointed(OstViewsPanel *self, double x, double y)
{
  if (find_pixel(self, &x, &y))
    ost_scene_mark_pixel(self->viewport, self->inspection, x, y);
  else
    mark_keypoint(self);
}

static void
choose_near(OstViewsPanel *self, float x, float y)
{
  gtk_toggle_button_set_active(self->keypoints, TRUE);
  ost_inspection_choose_keypoint(
      self->inspection, ost_keypoint_near(ost_inspection_get_view(self->inspection), x, y));
}

static void
on_clicked(OstViewsPanel *self, double x, double y)
{
  if (find_pixel(self, &x, &y))
    choose_near(self, x, y);
}

static void
on_picked(OstViewsPanel *self, const OstPick *pick)
{
  if (self->shown && pick->layer == 0) {
    OstVec3 pixel = ost_project(&self->shown->image->projection, pick->local);

    choose_near(self, pixel.x, pixel.y);
  }
}

static void
on_view_selected(OstViewsPanel *self)
{
  g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->strip);
  guint view = selected ? gtk_flow_box_child_get_index(selected->data) : 0;

  if (selected && view != self->inspection->view)
    ost_inspection_choose_view(self->inspection, view);
}

static void
open_word(OstViewsPanel *self)
{
  ost_inspection_choose_keypoint(self->inspection, self->inspection->keypoint);
  gtk_widget_activate_action(GTK_WIDGET(self), "inspect.part", "s", "codebook");
}

static void
redraw(OstViewsPanel *self)
{
  gtk_widget_queue_draw(GTK_WIDGET(self->image));
}

static void
describe_view(OstViewsPanel *self, const OstViewEvidence *view)
{
  OstInspection *inspection = self->inspection;
  guint n = view->n_keypoints;
  g_autofree char *title =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "View %u of %u by “%s”, with %'u keypoint",
                                  "View %u of %u by “%s”, with %'u keypoints", n),
                      inspection->view + 1, ost_findings_count_views(inspection->findings),
                      inspection->findings->searcher->index.method->name, n);

  gtk_label_set_text(self->title, title);
}

static void
describe_keypoint(OstViewsPanel *self, const OstKeypoint *k)
{
  g_autofree char *word = k ? g_strdup_printf(_("Codeword %u"), k->word + 1) : NULL;
  g_autofree char *place =
      k ? g_strdup_printf(_("At pixel (%.0f, %.0f), scale %.1f, turned %.0f°"), k->x, k->y,
                          k->scale, fmod(k->angle * 180 / G_PI + 360, 360))
        : NULL;

  gtk_label_set_text(self->word, word);
  gtk_label_set_text(self->keypoint, k ? place : _("This view has no keypoints."));
  gtk_widget_set_visible(self->word_button, k != NULL);
}

static void
on_chosen(OstViewsPanel *self)
{
  const OstViewEvidence *view = ost_inspection_get_view(self->inspection);

  if (!view || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  if (view != self->shown)
    ost_scene_projection(self->viewport, self->inspection);
  self->shown = view;
  gtk_flow_box_select_child(self->strip,
                            gtk_flow_box_get_child_at_index(self->strip, self->inspection->view));
  describe_view(self, view);
  describe_keypoint(self, self->inspection->keypoint);
  mark_keypoint(self);
  redraw(self);
}

static void
on_changed(OstViewsPanel *self)
{
  const OstFindings *findings = self->inspection->findings;
  guint n = findings ? ost_findings_count_views(findings) : 0;
  GtkFlowBoxChild *child;

  self->shown = NULL;
  while ((child = gtk_flow_box_get_child_at_index(self->strip, 0)))
    gtk_flow_box_remove(self->strip, GTK_WIDGET(child));
  for (guint i = 0; i < n; i++) {
    const OstViewEvidence *view = ost_findings_view(findings, FALSE, i);
    const OstProjection *p = &view->image->projection;
    GtkWidget *miniature = GTK_WIDGET(ost_figure_new(draw_miniature, (gpointer)view));
    g_autofree char *name = g_strdup_printf(_("View %u"), i + 1);

    gtk_widget_set_size_request(miniature, STRIP_HEIGHT * MIN(2.0, (double)p->width / p->height),
                                STRIP_HEIGHT);
    gtk_widget_set_tooltip_text(miniature, name);
    gtk_flow_box_append(self->strip, miniature);
    gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(miniature)),
                                   GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  }
  gtk_flow_box_set_min_children_per_line(self->strip, n);
  gtk_flow_box_set_max_children_per_line(self->strip, MAX(n, 1));
  gtk_widget_set_visible(GTK_WIDGET(self->strip), n > 1);
}

GtkWidget *
ost_views_panel_new(OstInspection *inspection, GSettings *settings)
{
  OstViewsPanel *self = g_object_new(OST_TYPE_VIEWS_PANEL, NULL);

  self->inspection = inspection;
  ost_inspection_attach(inspection, self->legend, draw_legend);
  ost_inspection_attach(inspection, self->swatch, draw_swatch);
  ost_inspection_attach(inspection, self->descriptor, ost_picture_descriptor);
  g_settings_bind(settings, "keypoints", self->keypoints, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind(settings, "word-map", self->word_map, "active", G_SETTINGS_BIND_DEFAULT);
  ost_connect(inspection, "changed", on_changed, self);
  ost_connect(inspection, "chosen", on_chosen, self);
  g_signal_connect_after(self, "map", G_CALLBACK(on_chosen), NULL);
  return GTK_WIDGET(self);
}

static void
ost_views_panel_class_init(OstViewsPanelClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  g_type_ensure(OST_TYPE_FIGURE);
  g_type_ensure(OST_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/views-panel.ui");
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, image);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, legend);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, descriptor);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, swatch);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, keypoints);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, word_map);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, title);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, word);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, keypoint);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, strip);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, viewport);
  gtk_widget_class_bind_template_child(widget, OstViewsPanel, word_button);
  gtk_widget_class_bind_template_callback(widget, on_pointed);
  gtk_widget_class_bind_template_callback(widget, on_clicked);
  gtk_widget_class_bind_template_callback(widget, on_picked);
  gtk_widget_class_bind_template_callback(widget, on_view_selected);
  gtk_widget_class_bind_template_callback(widget, open_word);
  gtk_widget_class_bind_template_callback(widget, redraw);
}

static void
ost_views_panel_init(OstViewsPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ost_figure_set_func(self->image, draw_image, self);
  ost_figure_make_explorable(self->image);
  ost_figure_set_most_zoom(self->image, MOST_ZOOM);
  ost_figure_add_zoom_buttons(self->image);
}
