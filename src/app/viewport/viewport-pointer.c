/* Dragging orbits, or with Shift or another button pans; scrolling and pinching zoom. */
#include "app/viewport/viewport-private.h"

#define RADIANS_PER_PIXEL 0.009F
#define ZOOM_PER_CLICK 1.15F
/* A touchpad reports pixels where a wheel reports clicks. */
#define PIXELS_PER_CLICK 15
#define HANDLE_REACH 18
/* A press that moves no further than this is a click. */
#define CLICK_SLOP 3

static OstDragKind
choose_drag(OstViewport *self, GtkGestureDrag *gesture)
{
  GdkModifierType held =
      gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
  graphene_point_t sun = ost_viewport_light_handle(self);
  gboolean grabbed = FALSE;

  if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(gesture)) > GDK_BUTTON_PRIMARY ||
      (held & GDK_SHIFT_MASK))
    return OST_DRAG_PAN;
  if (self->eye.raking && graphene_point_distance(&sun, &self->pointer, NULL, NULL) < HANDLE_REACH)
    return OST_DRAG_LIGHT;
  if (!self->measuring && !(held & GDK_CONTROL_MASK))
    g_signal_emit_by_name(self, "grab", (double)self->pointer.x, (double)self->pointer.y, &grabbed);
  return grabbed ? OST_DRAG_TOOL : OST_DRAG_ORBIT;
}

static void
begin_drag(GtkGestureDrag *gesture, double x, double y, OstViewport *self)
{
  if (gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self))
    return;
  gtk_widget_grab_focus(GTK_WIDGET(self));
  self->keyed = FALSE;
  self->pointer = (graphene_point_t){x, y};
  self->drag = choose_drag(self, gesture);
  ost_viewport_redraw_overlay(self);
}

static void
update_drag(GtkGestureDrag *gesture, double offset_x, double offset_y, OstViewport *self)
{
  OstEye *eye = &self->eye;
  double x, y, dx, dy;

  gtk_gesture_drag_get_start_point(gesture, &x, &y);
  x += offset_x;
  y += offset_y;
  dx = x - self->pointer.x;
  dy = y - self->pointer.y;
  self->pointer = (graphene_point_t){x, y};
  switch (self->drag) {
  case OST_DRAG_ORBIT:
    ost_eye_orbit(eye, -dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL);
    break;
  case OST_DRAG_PAN:
    ost_eye_pan(eye, dx, dy);
    break;
  case OST_DRAG_LIGHT:
    ost_eye_place_light(eye, (x - eye->width / 2) / ost_viewport_light_reach(self),
                        (eye->height / 2 - y) / ost_viewport_light_reach(self));
    break;
  case OST_DRAG_TOOL:
    g_signal_emit_by_name(self, "drag", x, y);
    return;
  case OST_DRAG_NONE:
    return;
  }
  ost_viewport_eye_changed(self);
}

static void
end_drag(GtkGestureDrag *gesture, double offset_x, double offset_y, OstViewport *self)
{
  OstDragKind drag = self->drag;

  self->drag = OST_DRAG_NONE;
  if (drag == OST_DRAG_TOOL)
    g_signal_emit_by_name(self, "release");
  else if (drag == OST_DRAG_ORBIT && hypot(offset_x, offset_y) <= CLICK_SLOP)
    ost_viewport_choose(self, self->pointer.x, self->pointer.y);
  if (self->drafted)
    ost_viewport_invalidate(self);
}

static void
follow_pointer(GtkEventControllerMotion *motion, double x, double y, OstViewport *self)
{
  if (self->drag == OST_DRAG_NONE)
    self->pointer = (graphene_point_t){x, y};
}

static gboolean
scroll(GtkEventControllerScroll *controller, double dx, double dy, OstViewport *self)
{
  if (gtk_event_controller_scroll_get_unit(controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_PER_CLICK;
  ost_eye_zoom(&self->eye, powf(ZOOM_PER_CLICK, -dy), self->pointer.x, self->pointer.y);
  ost_viewport_eye_changed(self);
  return GDK_EVENT_STOP;
}

static void
begin_pinch(OstViewport *self)
{
  self->pinch = 1;
}

static void
update_pinch(GtkGesture *gesture, double scale, OstViewport *self)
{
  double x, y;

  gtk_gesture_get_bounding_box_center(gesture, &x, &y);
  ost_eye_zoom(&self->eye, scale / self->pinch, x, y);
  self->pinch = scale;
  ost_viewport_eye_changed(self);
}

void
ost_viewport_init_pointer(OstViewport *self)
{
  GtkGesture *drag = gtk_gesture_drag_new(), *pinch = gtk_gesture_zoom_new();
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *wheel = gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
  g_signal_connect(drag, "drag-begin", G_CALLBACK(begin_drag), self);
  g_signal_connect(drag, "drag-update", G_CALLBACK(update_drag), self);
  g_signal_connect(drag, "drag-end", G_CALLBACK(end_drag), self);
  g_signal_connect_swapped(pinch, "begin", G_CALLBACK(begin_pinch), self);
  g_signal_connect(pinch, "scale-changed", G_CALLBACK(update_pinch), self);
  g_signal_connect(motion, "motion", G_CALLBACK(follow_pointer), self);
  g_signal_connect(wheel, "scroll", G_CALLBACK(scroll), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(pinch));
  gtk_widget_add_controller(GTK_WIDGET(self), motion);
  gtk_widget_add_controller(GTK_WIDGET(self), wheel);
}
