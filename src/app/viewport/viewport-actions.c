/* The viewport's commands, and the keys that give them while it has the focus. */
#include "app/viewport/viewport-private.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "base/i18n.h"

/* What one press of a key does. */
#define ORBIT_STEP (OST_PI / 24)
#define PAN_STEP 12
#define ZOOM_STEP 1.2F
#define LIGHT_STEP 0.12F

static void
fit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_viewport_frame(self, NULL);
}

/* The parameter is the azimuth and the elevation, in quarter turns. */
static void
look_from(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstViewport *self = data;
  int around, up;

  g_variant_get(parameter, "(ii)", &around, &up);
  self->eye.azimuth = around * OST_PI / 2;
  self->eye.elevation = up * OST_PI / 2;
  ost_viewport_eye_changed(self);
}

static void
set_raking(GSimpleAction *action, GVariant *state, gpointer data)
{
  OstViewport *self = data;

  g_simple_action_set_state(action, state);
  self->eye.raking = g_variant_get_boolean(state);
  if (self->eye.raking)
    ost_eye_place_light(&self->eye, -0.86F, 0.4F);
  else
    ost_eye_place_light(&self->eye, -0.45F, 0.55F);
  ost_viewport_eye_changed(self);
}

static void
set_measuring(GSimpleAction *action, GVariant *state, gpointer data)
{
  OstViewport *self = data;

  g_simple_action_set_state(action, state);
  self->measuring = g_variant_get_boolean(state);
  self->n_measured = 0;
  ost_viewport_set_cursor(self, NULL);
  ost_viewport_redraw_overlay(self);
}

static void
save(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (OST_VIEWPORT(self)->stage)
    ost_choose_file(self, OST_CHOOSE_SAVE, _("Save the View"), _("view.png"), "png",
                    ost_viewport_save_picture);
}

static void
press_arrow(OstViewport *self, int right, int up, GdkModifierType held)
{
  OstEye *eye = &self->eye;

  if (held & GDK_SHIFT_MASK)
    ost_eye_pan(eye, PAN_STEP * right, -PAN_STEP * up);
  else if (held & GDK_CONTROL_MASK)
    ost_eye_place_light(eye, eye->light.x + LIGHT_STEP * right, eye->light.y + LIGHT_STEP * up);
  else
    ost_eye_orbit(eye, -ORBIT_STEP * right, -ORBIT_STEP * up);
}

static gboolean
press_key(GtkEventControllerKey *keys, guint key, guint code, GdkModifierType held,
          OstViewport *self)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int up = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
  int closer = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);
  double x = self->eye.width / 2, y = self->eye.height / 2;

  if (!gtk_widget_is_focus(GTK_WIDGET(self)) || (held & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (right || up)
    press_arrow(self, right, up, held);
  else if (closer)
    ost_eye_zoom(&self->eye, powf(ZOOM_STEP, closer), x, y);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    ost_viewport_choose(self, x, y);
  else if (key == GDK_KEY_Escape && self->measuring)
    g_action_group_activate_action(G_ACTION_GROUP(self->actions), "measure", NULL);
  else
    return GDK_EVENT_PROPAGATE;
  self->keyed = TRUE;
  ost_viewport_eye_changed(self);
  return GDK_EVENT_STOP;
}

void
ost_viewport_init_actions(OstViewport *self)
{
  static const GActionEntry actions[] = {
      {"fit", fit},
      {"from", look_from, "(ii)"},
      {"raking", NULL, NULL, "false", set_raking},
      {"measure", NULL, NULL, "false", set_measuring},
      {"save", save},
  };
  static const char *const shortcuts[][2] = {
      {"0|Home", "view.fit"},      {"1", "view.from((0, 0))"}, {"2", "view.from((2, 0))"},
      {"3", "view.from((-1, 0))"}, {"4", "view.from((1, 0))"}, {"5", "view.from((0, 1))"},
      {"6", "view.from((0, -1))"}, {"g", "view.raking"},       {"m", "view.measure"},
      {"o", "view.orthographic"},  {"c", "view.scan-colours"}, {"<Control>p", "view.save"},
  };
  GtkEventController *keys = gtk_event_controller_key_new();

  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  ost_add_setting_actions(self->actions, self->settings, "orthographic", "scan-colours", NULL);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "view", G_ACTION_GROUP(self->actions));
  g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "raking",
                                     g_variant_new_boolean(FALSE));
  ost_widget_add_shortcuts(self, GTK_SHORTCUT_SCOPE_LOCAL, shortcuts, G_N_ELEMENTS(shortcuts));
  g_signal_connect(keys, "key-pressed", G_CALLBACK(press_key), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
