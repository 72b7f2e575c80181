#include "app/evaluate/confusion-view.h"

#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/confusion.h"

#define MARGIN 16
/* As tall as the curves beside it. */
#define LEAST_HEIGHT 400

struct _OstConfusionView {
  GtkWidget parent_instance;
  OstConfusion confusion;
  char *const *classes;
  OstRect cells; /* where they were last drawn */
};

G_DEFINE_FINAL_TYPE(OstConfusionView, ost_confusion_view, GTK_TYPE_WIDGET)

static guint class_picked;

static double
get_figure_height(OstConfusionView *self, int width)
{
  OstStyle style = ost_window_style();

  return ost_confusion_get_height(&self->confusion, &style, MAX(width - 2 * MARGIN, 1));
}

static GtkSizeRequestMode
get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
        int *minimum_baseline, int *natural_baseline)
{
  double height = get_figure_height(OST_CONFUSION_VIEW(widget), for_size) + 2 * MARGIN;

  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? MAX(height, LEAST_HEIGHT) : 0;
}

static void
snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  OstConfusionView *self = OST_CONFUSION_VIEW(widget);
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  g_autoptr(cairo_t) cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, width, height));
  double top = round((height - get_figure_height(self, width)) / 2);
  OstStyle style = ost_window_style();

  cairo_translate(cr, MARGIN, top);
  self->cells = ost_draw_confusion(cr, width - 2 * MARGIN, &style, &self->confusion, self->classes);
  self->cells.x += MARGIN;
  self->cells.y += top;
}

/* The row or column at a distance along the matrix, or -1. */
static int
find_cell(double distance, double length, guint n)
{
  return distance >= 0 && distance < length ? (int)(distance / length * n) : -1;
}

static gboolean
query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  OstConfusionView *self = OST_CONFUSION_VIEW(widget);
  const OstConfusion *confusion = &self->confusion;
  int row = find_cell(y - self->cells.y, self->cells.height, confusion->n_rows);
  int column = find_cell(x - self->cells.x, self->cells.width, confusion->n_columns);

  if (row < 0 || column < 0)
    return FALSE;
  guint n = confusion->counts[(gsize)row * confusion->n_columns + column];
  g_autofree char *text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u query of “%s” found “%s” first",
                                  "%u queries of “%s” found “%s” first", n),
                      n, ost_confusion_get_name(confusion, self->classes, row),
                      ost_confusion_get_name(confusion, self->classes, column));

  gtk_tooltip_set_text(tooltip, text);
  return TRUE;
}

static void
pick_row(OstConfusionView *self, int n_press, double x, double y)
{
  int row = find_cell(y - self->cells.y, self->cells.height, self->confusion.n_rows);

  if (row >= 0)
    g_signal_emit(self, class_picked, 0, self->confusion.labels[row]);
}

void
ost_confusion_view_show(OstConfusionView *self, const OstEvaluation *evaluation,
                        OstSelection selection)
{
  ost_confusion_clear(&self->confusion);
  self->confusion = ost_confusion_count(evaluation, selection);
  self->classes = evaluation->queries->collection->classes;
  self->cells = (OstRect){};
  gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void
ost_confusion_view_finalize(GObject *object)
{
  ost_confusion_clear(&OST_CONFUSION_VIEW(object)->confusion);
  G_OBJECT_CLASS(ost_confusion_view_parent_class)->finalize(object);
}

static void
ost_confusion_view_class_init(OstConfusionViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_confusion_view_finalize;
  widget_class->get_request_mode = get_request_mode;
  widget_class->measure = measure;
  widget_class->snapshot = snapshot;
  widget_class->query_tooltip = query_tooltip;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  class_picked = g_signal_new("class-picked", OST_TYPE_CONFUSION_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                              NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
ost_confusion_view_init(OstConfusionView *self)
{
  GtkGesture *click = gtk_gesture_click_new();

  g_signal_connect_swapped(click, "released", G_CALLBACK(pick_row), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
