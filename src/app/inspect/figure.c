#include "app/inspect/figure.h"

#include "app/widgets.h"
#include "base/i18n.h"

#include <math.h>

#define ZOOM_STEP 1.3
#define KEY_STEP 6.0 /* pixels; eight times as many with Shift */

struct _OstFigure {
  GtkDrawingArea parent;
  OstFigureFunc draw;
  gpointer data;
  double zoom, most_zoom;
  double left, top; /* the share of the drawing that is hidden on these sides */
  double x, y;      /* of the pointer */
  gboolean by_keys; /* it was moved there by the arrow keys, and is drawn */
  graphene_point_t last_motion;
  gboolean dragged;
  OstRect drag_start;
  double pinch_start;
};

G_DEFINE_FINAL_TYPE(OstFigure, ost_figure, GTK_TYPE_DRAWING_AREA)

OstRect
ost_figure_get_area(OstFigure *self)
{
  double width = self->zoom * gtk_widget_get_width(GTK_WIDGET(self));
  double height = self->zoom * gtk_widget_get_height(GTK_WIDGET(self));

  return (OstRect){-self->left * width, -self->top * height, width, height};
}

static void
move_to(OstFigure *self, double x, double y)
{
  OstRect area = ost_figure_get_area(self);

  self->left = fmin(1 - 1 / self->zoom, fmax(0, -x / area.width));
  self->top = fmin(1 - 1 / self->zoom, fmax(0, -y / area.height));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
zoom_about(OstFigure *self, double factor, double x, double y)
{
  OstRect area = ost_figure_get_area(self);
  double before = self->zoom;

  self->zoom = CLAMP(before * factor, 1, self->most_zoom);
  move_to(self, x - (x - area.x) * self->zoom / before, y - (y - area.y) * self->zoom / before);
}

/* 0 shows the whole. */
static void
zoom_middle(OstFigure *self, double factor)
{
  zoom_about(self, factor, gtk_widget_get_width(GTK_WIDGET(self)) / 2.0,
             gtk_widget_get_height(GTK_WIDGET(self)) / 2.0);
}

static void
draw_figure(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  OstFigure *self = OST_FIGURE(area);
  OstStyle style = ost_window_style();
  PangoContext *context = gtk_widget_get_pango_context(GTK_WIDGET(self));

  /* The widget's own font, in points or pixels: either is a good size for a figure's labels. */
  style.text_size = fmax(style.text_size, pango_units_to_double(pango_font_description_get_size(
                                              pango_context_get_font_description(context))));
  if (self->draw)
    self->draw(cr, &style, ost_figure_get_area(self), self->data);
  if (self->by_keys && gtk_widget_has_focus(GTK_WIDGET(self))) {
    cairo_new_path(cr);
    cairo_arc(cr, self->x, self->y, KEY_STEP, 0, 2 * G_PI);
    ost_set_colour(cr, style.paper, 1);
    cairo_set_line_width(cr, 4);
    cairo_stroke_preserve(cr);
    ost_set_colour(cr, style.ink, 1);
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
  }
}

static void
point_at(OstFigure *self, double x, double y, gboolean by_keys)
{
  if (by_keys || self->by_keys)
    gtk_widget_queue_draw(GTK_WIDGET(self));
  self->x = x;
  self->y = y;
  self->by_keys = by_keys;
  g_signal_emit_by_name(self, "pointed", x, y);
}

static void
on_motion(OstFigure *self, double x, double y)
{
  /* GTK repeats the last motion after each frame. */
  graphene_point_t now = GRAPHENE_POINT_INIT(x, y);

  if (graphene_point_equal(&self->last_motion, &now))
    return;
  self->last_motion = now;
  point_at(self, x, y, FALSE);
}

static void
on_leave(OstFigure *self)
{
  self->last_motion = GRAPHENE_POINT_INIT(-1, -1);
  point_at(self, NAN, NAN, FALSE);
}

static gboolean
on_scroll(OstFigure *self, double dx, double dy, GtkEventControllerScroll *scroll)
{
  const double touchpad_step = 20; /* pixels that count as one click of a wheel */

  if (self->most_zoom <= 1 || isnan(self->x))
    return GDK_EVENT_PROPAGATE;
  if (gtk_event_controller_scroll_get_unit(scroll) == GDK_SCROLL_UNIT_SURFACE)
    dy /= touchpad_step;
  zoom_about(self, pow(ZOOM_STEP, -dy), self->x, self->y);
  return GDK_EVENT_STOP;
}

static void
on_pinch_begin(OstFigure *self)
{
  self->pinch_start = self->zoom;
}

static void
on_pinch(OstFigure *self, double scale, GtkGesture *pinch)
{
  double x, y;

  if (gtk_gesture_get_bounding_box_center(pinch, &x, &y))
    zoom_about(self, scale * self->pinch_start / self->zoom, x, y);
}

static void
on_drag_begin(OstFigure *self)
{
  self->drag_start = ost_figure_get_area(self);
  self->dragged = FALSE;
  gtk_widget_grab_focus(GTK_WIDGET(self));
}

static void
on_drag(OstFigure *self, double dx, double dy)
{
  self->dragged |= gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, dx, dy);
  if (self->dragged)
    move_to(self, self->drag_start.x + dx, self->drag_start.y + dy);
}

static void
on_release(OstFigure *self, int n_presses, double x, double y)
{
  if (self->dragged)
    return;
  g_signal_emit_by_name(self, "clicked", x, y);
  if (n_presses == 2)
    g_signal_emit_by_name(self, "activated");
}

/* At the widget's edge the drawing moves instead of the pointer. */
static void
step_pointer(OstFigure *self, double dx, double dy)
{
  double width = gtk_widget_get_width(GTK_WIDGET(self));
  double height = gtk_widget_get_height(GTK_WIDGET(self));
  double x = isnan(self->x) ? width / 2 : self->x + dx;
  double y = isnan(self->y) ? height / 2 : self->y + dy;
  OstRect area = ost_figure_get_area(self);

  point_at(self, CLAMP(x, 0, width), CLAMP(y, 0, height), TRUE);
  move_to(self, area.x + self->x - x, area.y + self->y - y);
}

static gboolean
on_key(OstFigure *self, guint key, guint code, GdkModifierType state)
{
  double step = state & GDK_SHIFT_MASK ? 8 * KEY_STEP : KEY_STEP;

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    step_pointer(self, key == GDK_KEY_Left ? -step : step, 0);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    step_pointer(self, 0, key == GDK_KEY_Up ? -step : step);
  else if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    zoom_middle(self, ZOOM_STEP);
  else if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    zoom_middle(self, 1 / ZOOM_STEP);
  else if (key == GDK_KEY_0)
    zoom_middle(self, 0);
  else if ((key == GDK_KEY_Return || key == GDK_KEY_space) && !isnan(self->x))
    g_signal_emit_by_name(self, "clicked", self->x, self->y);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gpointer
listen(OstFigure *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped(controller, signal, callback, self);
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
  return controller;
}

void
ost_figure_make_explorable(OstFigure *self)
{
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  g_signal_connect_swapped(
      listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion)), "leave",
      G_CALLBACK(on_leave), self);
  g_signal_connect_swapped(listen(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag)),
                           "drag-begin", G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(
      listen(self, gtk_gesture_zoom_new(), "scale-changed", G_CALLBACK(on_pinch)), "begin",
      G_CALLBACK(on_pinch_begin), self);
  listen(self, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL), "scroll",
         G_CALLBACK(on_scroll));
  listen(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_release));
  listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
}

void
ost_figure_set_most_zoom(OstFigure *self, double most_zoom)
{
  self->most_zoom = most_zoom;
  self->zoom = MIN(self->zoom, most_zoom);
  self->left = MIN(self->left, 1 - 1 / self->zoom);
  self->top = MIN(self->top, 1 - 1 / self->zoom);
}

static void
on_zoom_button(GObject *button, OstFigure *self)
{
  zoom_middle(self, *(const double *)g_object_get_data(button, "factor"));
}

void
ost_figure_add_zoom_buttons(OstFigure *self)
{
  static const struct {
    const char *icon, *tooltip;
    double factor;
  } buttons[] = {
      {"zoom-out-symbolic", N_("Zoom Out"), 1 / (ZOOM_STEP * ZOOM_STEP)},
      {"zoom-fit-best-symbolic", N_("Show the Whole"), 0},
      {"zoom-in-symbolic", N_("Zoom In"), ZOOM_STEP * ZOOM_STEP},
  };
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END,
                                "css-classes", (const char *[]){"zoom-buttons", NULL}, NULL);

  for (guint i = 0; i < G_N_ELEMENTS(buttons); i++) {
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "icon-name", buttons[i].icon, "has-frame", FALSE, NULL);

    ost_widget_set_name(button, _(buttons[i].tooltip));
    g_object_set_data(G_OBJECT(button), "factor", (gpointer)&buttons[i].factor);
    g_signal_connect(button, "clicked", G_CALLBACK(on_zoom_button), self);
    gtk_box_append(GTK_BOX(box), button);
  }
  gtk_overlay_add_overlay(GTK_OVERLAY(gtk_widget_get_parent(GTK_WIDGET(self))), box);
}

void
ost_figure_set_func(OstFigure *self, OstFigureFunc draw, gpointer data)
{
  self->draw = draw;
  self->data = data;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

OstFigure *
ost_figure_new(OstFigureFunc draw, gpointer data)
{
  OstFigure *self = g_object_new(OST_TYPE_FIGURE, NULL);

  ost_figure_set_func(self, draw, data);
  return self;
}

static void
ost_figure_class_init(OstFigureClass *class)
{
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "figure");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new("pointed", OST_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("clicked", OST_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("activated", OST_TYPE_FIGURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void
ost_figure_init(OstFigure *self)
{
  self->zoom = self->most_zoom = 1;
  self->x = self->y = NAN;
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw_figure, NULL, NULL);
  ost_connect(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, self);
}
