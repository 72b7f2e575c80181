#include "app/inspect/tour.h"

#include "app/inspect/tour-steps.h"
#include "app/inspect/vessel-button.h"
#include "app/widgets.h"
#include "base/i18n.h"

#define RANKS_SHOWN 8
#define RANK_COLUMNS 4

/* In a tour that is wider, the type and the ranked vessels are larger. */
#define WIDE 1500
#define RANK_SIZE 128

struct _OstTour {
  GtkBox parent;
  OstInspection *inspection;
  guint position;

  GtkStack *stage;
  OstViewport *viewport;
  OstFigure *figure;
  GtkGrid *ranking;
  GtkLabel *title, *text, *count;
};

G_DEFINE_FINAL_TYPE(OstTour, ost_tour, GTK_TYPE_BOX)

static void
show_ranking(OstTour *self, const OstResults *results)
{
  int size = gtk_widget_has_css_class(GTK_WIDGET(self), "wide") ? 2 * RANK_SIZE : RANK_SIZE;

  while (gtk_grid_get_child_at(self->ranking, 0, 0))
    gtk_grid_remove_row(self->ranking, 0);
  for (guint i = 0; i < MIN(results->n_hits, RANKS_SHOWN); i++) {
    g_autofree char *rank = g_strdup_printf(_("Rank %u"), i + 1);

    gtk_grid_attach(self->ranking,
                    ost_vessel_button_new(self->inspection, results->hits[i].vessel, size, rank),
                    i % RANK_COLUMNS, i / RANK_COLUMNS, 1, 1);
  }
}

static void
show_step(OstTour *self)
{
  const OstFindings *findings = self->inspection->findings;

  if (!findings || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  g_autoptr(GPtrArray) steps = ost_tour_steps(findings);

  self->position = MIN(self->position, steps->len - 1);

  const OstTourStep *step = steps->pdata[self->position];
  g_autofree char *count = g_strdup_printf(_("Step %u of %u"), self->position + 1, steps->len);

  ost_inspection_ask_for_vocabulary(self->inspection);
  gtk_label_set_text(self->title, _(step->title));
  gtk_label_set_text(self->text, _(step->text));
  gtk_label_set_text(self->count, count);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "tour.back", self->position > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "tour.next", self->position + 1 < steps->len);
  ost_figure_set_func(self->figure, step->picture, self->inspection);
  if (step->scene)
    step->scene(self->viewport, self->inspection);
  else if (!step->picture)
    show_ranking(self, findings->results);
  gtk_stack_set_visible_child_name(self->stage, step->scene     ? "scene"
                                                : step->picture ? "picture"
                                                                : "ranking");
}

static void
step(GtkWidget *widget, const char *action, GVariant *unused)
{
  OstTour *self = OST_TOUR(widget);

  if (g_str_equal(action, "tour.next"))
    self->position++;
  else
    self->position = g_str_equal(action, "tour.back") ? self->position - 1 : 0;
  show_step(self);
}

static void
toggle_full_screen(GtkWidget *widget, const char *action, GVariant *unused)
{
  GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));

  g_object_set(window, "fullscreened", !gtk_window_is_fullscreen(window), NULL);
}

static void
fit_type(gpointer data)
{
  g_autoptr(OstTour) self = data;
  gboolean wide = gtk_widget_get_width(data) > WIDE;

  if (wide == gtk_widget_has_css_class(data, "wide"))
    return;
  ost_widget_set_class(self, "wide", wide);
  show_step(self);
}

/* Styles must not change while sizes are being allocated. */
static void
on_resized(OstTour *self)
{
  g_idle_add_once(fit_type, g_object_ref(self));
}

static void
take_keys(GtkWidget *tour)
{
  gtk_root_set_focus(gtk_widget_get_root(tour), tour);
}

GtkWidget *
ost_tour_new(OstInspection *inspection)
{
  OstTour *self = g_object_new(OST_TYPE_TOUR, NULL);

  self->inspection = inspection;
  ost_connect(inspection, "changed", show_step, self);
  g_signal_connect_after(self, "map", G_CALLBACK(show_step), NULL);
  g_signal_connect_after(self, "map", G_CALLBACK(take_keys), NULL);
  return GTK_WIDGET(self);
}

static void
ost_tour_class_init(OstTourClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  g_type_ensure(OST_TYPE_FIGURE);
  g_type_ensure(OST_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/tour.ui");
  gtk_widget_class_bind_template_child(widget, OstTour, stage);
  gtk_widget_class_bind_template_child(widget, OstTour, viewport);
  gtk_widget_class_bind_template_child(widget, OstTour, figure);
  gtk_widget_class_bind_template_child(widget, OstTour, ranking);
  gtk_widget_class_bind_template_child(widget, OstTour, title);
  gtk_widget_class_bind_template_child(widget, OstTour, text);
  gtk_widget_class_bind_template_child(widget, OstTour, count);
  gtk_widget_class_bind_template_callback(widget, on_resized);
  gtk_widget_class_install_action(widget, "tour.restart", NULL, step);
  gtk_widget_class_install_action(widget, "tour.back", NULL, step);
  gtk_widget_class_install_action(widget, "tour.next", NULL, step);
  gtk_widget_class_install_action(widget, "tour.full-screen", NULL, toggle_full_screen);
}

static void
ost_tour_init(OstTour *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
