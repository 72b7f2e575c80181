/* The Match page's commands and their keys. */
#include "app/match/match-page-private.h"

#include "app/correction.h"
#include "app/dialogs.h"
#include "app/drawing/drawing-dialog.h"
#include "app/match/saving.h"
#include "app/widgets.h"
#include "app/window.h"
#include "base/i18n.h"
#include "formats/formats.h"
#include "mesh/units.h"

#define ONE_MOVEMENT_US (700 * G_TIME_SPAN_MILLISECOND)
#define TILT_STEP (OST_PI / 24)
#define SHARE_STEP 0.025F

static const OstCutterState *
get_state(gpointer self)
{
  return ost_cutter_get_state(OST_MATCH_PAGE(self)->cutter);
}

void
ost_match_page_nudge(OstMatchPage *self, OstVec3 normal, float share)
{
  gint64 now = g_get_monotonic_time();

  ost_cutter_set_plane(self->cutter, normal, share, now - self->last_nudge < ONE_MOVEMENT_US);
  self->last_nudge = now;
}

static void
end_movement(OstMatchPage *self)
{
  self->last_nudge = 0;
}

static void
keep(GSimpleAction *action, GVariant *percent, gpointer self)
{
  ost_cutter_set_plane(OST_MATCH_PAGE(self)->cutter, get_state(self)->cut.plane.normal,
                       g_variant_get_int32(percent) / 100.0F, FALSE);
}

static void
slide(GSimpleAction *action, GVariant *steps, gpointer self)
{
  const OstCut *cut = &get_state(self)->cut;

  ost_match_page_nudge(self, cut->plane.normal,
                       cut->share + SHARE_STEP * g_variant_get_int32(steps));
}

/* Turns the near side of the plane's stem to the right and up, as it is seen. */
static void
tilt(GSimpleAction *action, GVariant *steps, gpointer self)
{
  const OstCut *cut = &get_state(self)->cut;
  OstMat3 camera = ost_scene_view_get_rotation(OST_MATCH_PAGE(self)->scene);
  int right, up;

  g_variant_get(steps, "(ii)", &right, &up);
  ost_match_page_nudge(self,
                       ost_mat3_apply(ost_mat3_mul(ost_mat3_rotation(camera.y, TILT_STEP * right),
                                                   ost_mat3_rotation(camera.x, -TILT_STEP * up)),
                                      cut->plane.normal),
                       cut->share);
}

static void
flip(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OstCut *cut = &get_state(self)->cut;
  OstCut other = {
      OST_CUT_PLANE, {ost_scale(cut->plane.normal, -1), -cut->plane.offset}, 1 - cut->share};

  ost_cutter_set_cut(OST_MATCH_PAGE(self)->cutter, &other, FALSE);
}

static void
cut_at_random(OstMatchPage *self, OstCutKind kind)
{
  OstCut cut = get_state(self)->cut;

  if (kind == OST_CUT_PLANE) {
    ost_cutter_set_plane(self->cutter, ost_random_direction(&self->random), cut.share, FALSE);
    return;
  }
  ost_workspace_set_hit(self->workspace, NULL); /* so that the camera is on the vessel again */
  ost_cut_throw_lasso(&cut, get_state(self)->specimen->mesh,
                      ost_scene_view_get_rotation(self->scene), &self->random);
  ost_cutter_set_cut(self->cutter, &cut, FALSE);
}

static void
cut_again(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  cut_at_random(self, get_state(self)->cut.kind);
}

static void
choose_tool(GSimpleAction *action, GVariant *name, gpointer self)
{
  OstCut cut = get_state(self)->cut;
  gboolean lasso = g_str_equal(g_variant_get_string(name, NULL), "lasso");

  if (lasso && cut.kind != OST_CUT_LASSO) {
    cut_at_random(self, OST_CUT_LASSO);
  } else if (!lasso && cut.kind != OST_CUT_PLANE) {
    cut.kind = OST_CUT_PLANE;
    ost_cutter_set_cut(OST_MATCH_PAGE(self)->cutter, &cut, FALSE);
  }
}

static void
undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_cutter_travel(OST_MATCH_PAGE(self)->cutter, -1);
}

static void
redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_cutter_travel(OST_MATCH_PAGE(self)->cutter, 1);
}

static void
go_back(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_set_hit(OST_MATCH_PAGE(self)->workspace, NULL);
}

static void
explain(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  gtk_widget_activate_action(self, "win.page", "s", "inspect");
  gtk_widget_activate_action(ost_window_get_page(OST_WINDOW(gtk_widget_get_root(self)), "inspect"),
                             "inspect.part", "s", "why");
}

static void
put_away(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_set_fragment(OST_MATCH_PAGE(self)->workspace, NULL);
}

static void
search_whole(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ost_workspace_set_fragment(OST_MATCH_PAGE(self)->workspace, get_state(self)->specimen->vessel);
}

/* Steps through the matches, starting at the first. */
static void
step(GSimpleAction *action, GVariant *steps, gpointer self)
{
  OstWorkspace *workspace = OST_MATCH_PAGE(self)->workspace;
  const OstResults *results = ost_workspace_get_results(workspace);
  const OstHit *hit = ost_workspace_get_hit(workspace);
  guint next = hit ? hit - results->hits + g_variant_get_int32(steps) : 0;

  if (results && next < results->n_hits)
    ost_workspace_set_hit(workspace, &results->hits[next]);
}

static void
find_vessel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstMatchPage *self = data;

  g_settings_set_boolean(self->settings, "vessel-list", TRUE);
  ost_vessel_list_start_search(self->vessels);
}

/* A small window has room for the side bar or for a second ranking. Most settings backends announce
 * even a value that is written again, so these two would call each other for ever if both did so.
 */
static void
make_room_for_list(OstMatchPage *self)
{
  if (g_settings_get_boolean(self->settings, "vessel-list") &&
      g_settings_get_boolean(self->settings, "compare"))
    g_settings_set_boolean(self->settings, "compare", FALSE);
}

static void
make_room_for_rival(OstMatchPage *self)
{
  g_settings_set_boolean(self->settings, "vessel-list",
                         !g_settings_get_boolean(self->settings, "compare"));
}

static void
set_unit(GSimpleAction *action, GVariant *symbol, gpointer self)
{
  OstCorrection correction = {OST_CORRECT_UNIT, get_state(self)->specimen->vessel};

  ost_unit_parse(g_variant_get_string(symbol, NULL), &correction.unit, NULL);
  ost_correct(self, OST_MATCH_PAGE(self)->workspace, &correction);
}

static void
draw(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  OstMatchPage *self = data;
  const OstCutterState *state = get_state(self);
  const OstSeating *seating = ost_scene_view_get_seating(self->scene);

  ost_drawing_dialog_present(data, self->workspace, state->specimen->vessel,
                             state->whole ? NULL : state->piece, seating ? &seating->hit : NULL);
}

static void
save(OstMatchPage *self, const char *path, const OstHit *hit)
{
  const OstCutterState *state = get_state(self);

  if (state->specimen)
    ost_saver_save(self->saver, path, state->specimen->vessel,
                   state->whole ? NULL : &state->piece_cut,
                   g_settings_get_boolean(self->settings, "cap"), hit);
}

static void
save_piece_to(GtkWidget *widget, const char *path)
{
  save(OST_MATCH_PAGE(widget), path, NULL);
}

static void
save_seated_to(GtkWidget *widget, const char *path)
{
  const OstSeating *seating = ost_scene_view_get_seating(OST_MATCH_PAGE(widget)->scene);

  if (seating && seating->heat)
    save(OST_MATCH_PAGE(widget), path, &seating->hit);
  else
    ost_toast(widget, _("Nothing was saved, because the matches changed meanwhile"));
}

static void
save_piece(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *name =
      g_strdup_printf(_("Piece of %s.ply"), get_state(self)->specimen->vessel->name);

  ost_choose_file(self, OST_CHOOSE_SAVE, _("Save the Piece"), name, "ply", save_piece_to);
}

static void
save_seated(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const OstSeating *seating = ost_scene_view_get_seating(OST_MATCH_PAGE(self)->scene);
  /* Translators: a file name, from those of a fragment and of the vessel that it is seated on. */
  g_autofree char *name = g_strdup_printf(_("%s on %s.ply"), seating->question->subject->name,
                                          seating->hit.vessel->name);

  ost_choose_file(self, OST_CHOOSE_SAVE, _("Save the Seated Piece"), name, "ply", save_seated_to);
}

static GSimpleAction *
get_action(OstMatchPage *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

void
ost_match_page_update_actions(OstMatchPage *self)
{
  const OstCutterState *state = get_state(self);
  const OstSeating *seating = ost_scene_view_get_seating(self->scene);
  const OstVessel *subject = state->specimen ? state->specimen->vessel : NULL;
  const char *unit = subject && !subject->unit.assumed ? ost_unit_symbol(subject->unit) : NULL;
  gboolean cutting = subject && !state->whole, plane = cutting && state->cut.kind == OST_CUT_PLANE;
  const struct {
    const char *name;
    gboolean enabled;
  } actions[] = {
      {"tool", cutting},
      {"random", cutting},
      {"whole", cutting},
      {"keep", plane},
      {"slide", plane},
      {"tilt", plane},
      {"flip", plane},
      {"undo", ost_cutter_can_travel(self->cutter, -1)},
      {"redo", ost_cutter_can_travel(self->cutter, 1)},
      {"save-piece", cutting},
      {"save-seated", seating && seating->heat},
      {"back", seating != NULL},
      {"explain", seating != NULL},
      {"draw", subject != NULL},
      {"unit", cutting || (subject && ost_file_is_model(subject->path))},
  };

  for (guint i = 0; i < G_N_ELEMENTS(actions); i++)
    g_simple_action_set_enabled(get_action(self, actions[i].name), actions[i].enabled);
  g_simple_action_set_state(
      get_action(self, "tool"),
      g_variant_new_string(state->cut.kind == OST_CUT_LASSO ? "lasso" : "plane"));
  g_simple_action_set_state(get_action(self, "unit"), g_variant_new_string(unit ? unit : ""));
}

void
ost_match_page_init_actions(OstMatchPage *self)
{
  static const GActionEntry actions[] = {
      {"tool", choose_tool, "s", "'plane'"},
      {"keep", keep, "i"},
      {"slide", slide, "i"},
      {"tilt", tilt, "(ii)"},
      {"flip", flip},
      {"random", cut_again},
      {"undo", undo},
      {"redo", redo},
      {"back", go_back},
      {"explain", explain},
      {"step", step, "i"},
      {"find", find_vessel},
      {"put-away", put_away},
      {"whole", search_whole},
      {"unit", set_unit, "s", "''"},
      {"draw", draw},
      {"save-piece", save_piece},
      {"save-seated", save_seated},
  };
  static const char *const shortcuts[][2] = {
      {"p", "match.tool::plane"},
      {"l", "match.tool::lasso"},
      {"w", "match.tilt((0, 1))"},
      {"s", "match.tilt((0, -1))"},
      {"a", "match.tilt((-1, 0))"},
      {"d", "match.tilt((1, 0))"},
      {"q", "match.slide(-1)"},
      {"e", "match.slide(1)"},
      {"f", "match.flip"},
      {"r", "match.random"},
      {"j", "match.step(1)"},
      {"k", "match.step(-1)"},
      {"h", "match.heat-map"},
      {"b", "match.side-by-side"},
      {"Escape", "match.back"},
      {"F9", "match.vessel-list"},
      {"<Control>f", "match.find"},
      {"<Control>z", "match.undo"},
      {"<Control><Shift>z|<Control>y", "match.redo"},
      {"<Control>d", "match.draw"},
      {"<Control>s", "match.save-piece"},
      {"<Control><Shift>s", "match.save-seated"},
  };

  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  ost_add_setting_actions(self->actions, self->settings, "cap", "same-size", "leave-out", "picture",
                          "heat-map", "side-by-side", "compare", "vessel-list", NULL);
  for (const OstUnitName *unit = ost_unit_names; unit->symbol; unit++) {
    g_autofree char *action = g_strconcat("match.unit::", unit->symbol, NULL);

    g_menu_append(self->unit_menu, _(unit->name), action);
  }
  gtk_widget_insert_action_group(GTK_WIDGET(self), "match", G_ACTION_GROUP(self->actions));
  ost_widget_add_shortcuts(self, GTK_SHORTCUT_SCOPE_MANAGED, shortcuts, G_N_ELEMENTS(shortcuts));
  ost_connect(self->cutter, "cut-changed", end_movement, self);
  ost_connect(self->settings, "changed::vessel-list", make_room_for_list, self);
  ost_connect(self->settings, "changed::compare", make_room_for_rival, self);
  self->saver = ost_saver_new(GTK_WIDGET(self));
}
