#include "app/match/scene-view.h"

#include "app/dialogs.h"
#include "app/waiting.h"
#include "app/widgets.h"
#include "base/i18n.h"

#define LEGEND_MARGIN 14
/* In a view narrower than this, the legend stands above the scale bar instead of beside it. */
#define NARROW 380
#define SCALE_BAR_HEIGHT 30

struct _OstSceneView {
  AdwBin parent;
  GtkStack *stack;
  GtkWidget *waiting, *views, *beside;
  OstViewport *viewport, *second;

  OstWorkspace *workspace;
  OstCutter *cutter;
  OstCutTool *tool;
  OstWorker *seater;
  OstSeating *seating;
  gboolean awaits_index, showed_sherd;
  OstVec3 cut_view; /* where the eye was before a match was shown */
};

G_DEFINE_FINAL_TYPE(OstSceneView, ost_scene_view, ADW_TYPE_BIN)

static gboolean
is_set(OstSceneView *self, const char *key)
{
  return g_settings_get_boolean(ost_workspace_get_settings(self->workspace), key);
}

static void
show_cut(OstSceneView *self, const OstCutterState *state)
{
  const OstSpecimen *specimen = state->specimen;
  OstLayer layers[4] = {{state->piece, &specimen->stance, OST_LOOK_NATURAL},
                        {specimen->ghost, &specimen->stance, OST_LOOK_GHOST}};
  guint n = state->whole ? 1 : state->piece_cut.kind == OST_CUT_LASSO ? 2 : 4;
  OstPose plane;

  if (n == 4)
    ost_cut_tool_get_layers(self->tool, &plane, &layers[2]);
  ost_viewport_set_layers(self->viewport, layers, n);
  ost_viewport_set_unit(self->viewport, specimen->vessel->unit);
}

static void
show_seating(OstSceneView *self, const OstSeating *seating, gboolean apart)
{
  const OstSpecimen *vessel = seating->vessel;
  OstLayer layers[] = {{vessel->mesh, &vessel->stance, OST_LOOK_NATURAL},
                       {seating->question->search.mesh, &seating->pose, OST_LOOK_NATURAL}};

  if (apart) {
    ost_viewport_set_layers(self->second, layers, 1);
    ost_viewport_set_unit(self->second, vessel->vessel->unit);
  }
  if (seating->heat) {
    /* In colour, because a perfect fit is as pale as a plain ghost. */
    layers[0] = (OstLayer){vessel->ghost, &vessel->stance, OST_LOOK_GHOST, OST_COLOUR_CLAY};
    layers[1].colours = is_set(self, "heat-map") ? seating->heat : NULL;
  }
  ost_viewport_set_layers(self->viewport, layers, seating->heat ? 2 : 1);
  ost_viewport_set_unit(self->viewport, vessel->vessel->unit);
}

static void
update(OstSceneView *self)
{
  const OstCutterState *state = ost_cutter_get_state(self->cutter);
  gboolean apart = self->seating && self->seating->heat && is_set(self, "side-by-side");

  gtk_widget_set_visible(self->beside, apart);
  ost_cut_tool_set_active(self->tool, !self->seating);
  gtk_stack_set_visible_child(self->stack, state->specimen ? self->views : self->waiting);
  if (self->seating) {
    show_seating(self, self->seating, apart);
  } else if (state->specimen) {
    show_cut(self, state);
  } else {
    ost_viewport_set_layers(self->viewport, NULL, 0);
    if (state->failure)
      ost_waiting_show_failure(OST_WAITING(self->waiting), _("The Scan Could Not Be Read"),
                               state->failure);
    else
      ost_waiting_show_work(OST_WAITING(self->waiting), _("Reading the Collection"), NULL);
  }
}

static void
set_seating(OstSceneView *self, OstSeating *seating)
{
  OstVec3 from = self->cut_view;

  if (!self->seating)
    self->cut_view = ost_viewport_get_camera(self->viewport).rotation.z;
  g_clear_pointer(&self->seating, ost_seating_free);
  self->seating = seating;
  if (seating)
    from = seating->heat ? ost_outside_of(seating->question->search.mesh, &seating->pose)
                         : self->cut_view;
  update(self);
  ost_viewport_frame(self->viewport, &from);
  g_signal_emit_by_name(self, "changed");
}

static void
show_specimen(OstSceneView *self)
{
  const OstCutterState *state = ost_cutter_get_state(self->cutter);
  gboolean sherd = ost_length(state->front) > 0;

  update(self);
  /* One vessel after another is seen from the same side. */
  if (state->specimen)
    ost_viewport_frame(self->viewport, sherd                ? &state->front
                                       : self->showed_sherd ? &OST_FRONT
                                                            : NULL);
  self->showed_sherd = sherd;
}

static void
run_seating(gpointer job, const OstProgress *progress, GError **error)
{
  ost_seating_find(job, progress, error);
}

static void
finish_seating(gpointer owner, gpointer job, const GError *error)
{
  OstSceneView *self = owner;

  if (error) {
    ost_toast(owner, "%s", error->message);
    ost_workspace_set_hit(self->workspace, NULL);
    return;
  }
  set_seating(self, g_memdup2(job, sizeof(OstSeating)));
  *(OstSeating *)job = (OstSeating){};
}

static const OstJobType seating_type = {run_seating, finish_seating,
                                        (GDestroyNotify)ost_seating_free};

/* A method that gives no seats borrows them from one that does. */
static const OstSearcher *
get_seater(OstSceneView *self)
{
  const OstMethod *const *method = ost_methods();

  while (!(*method)->seats)
    method++;
  return ost_workspace_get_searcher(self->workspace, *method);
}

static void
seat(OstSceneView *self)
{
  const OstHit *hit = ost_workspace_get_hit(self->workspace);
  const OstSearcher *searcher = hit && !hit->match.seated ? get_seater(self) : NULL;

  self->awaits_index = hit && !hit->match.seated && !searcher;
  if (hit) {
    ost_worker_start(self->seater,
                     ost_seating_new(ost_workspace_get_question(self->workspace), hit, searcher));
    return;
  }
  ost_worker_cancel(self->seater);
  if (self->seating)
    set_seating(self, NULL);
}

static void
seat_if_possible(OstSceneView *self)
{
  if (self->awaits_index && get_seater(self))
    seat(self);
}

static void
draw_legend(OstSceneView *self, cairo_t *cr)
{
  GtkWidget *viewport = GTK_WIDGET(self->viewport);
  int lift = gtk_widget_get_width(viewport) < NARROW ? SCALE_BAR_HEIGHT : 0;

  if (self->seating && self->seating->heat && is_set(self, "heat-map"))
    ost_seating_draw_legend(self->seating, cr, gtk_widget_get_width(viewport) - LEGEND_MARGIN,
                            gtk_widget_get_height(viewport) - LEGEND_MARGIN - lift);
}

void
ost_scene_view_follow(OstSceneView *self, OstWorkspace *workspace, OstCutter *cutter)
{
  self->workspace = workspace;
  self->cutter = cutter;
  self->tool = ost_cut_tool_new(cutter, self->viewport);
  ost_connect(cutter, "loaded", show_specimen, self);
  ost_connect(cutter, "piece-changed", update, self);
  ost_connect(workspace, "hit-changed", seat, self);
  ost_connect(workspace, "index-changed", seat_if_possible, self);
  ost_connect(ost_workspace_get_settings(workspace), "changed::heat-map", update, self);
  ost_connect(ost_workspace_get_settings(workspace), "changed::side-by-side", update, self);
  update(self);
}

OstViewport *
ost_scene_view_get_viewport(OstSceneView *self)
{
  return self->viewport;
}

OstCutTool *
ost_scene_view_get_tool(OstSceneView *self)
{
  return self->tool;
}

const OstSeating *
ost_scene_view_get_seating(OstSceneView *self)
{
  return self->seating;
}

OstMat3
ost_scene_view_get_rotation(OstSceneView *self)
{
  return ost_mat3_mul(ost_viewport_get_camera(self->viewport).rotation,
                      ost_cutter_get_state(self->cutter)->specimen->stance.rotation);
}

static void
ost_scene_view_finalize(GObject *object)
{
  OstSceneView *self = OST_SCENE_VIEW(object);

  g_clear_object(&self->tool);
  g_clear_pointer(&self->seating, ost_seating_free);
  G_OBJECT_CLASS(ost_scene_view_parent_class)->finalize(object);
}

static void
ost_scene_view_class_init(OstSceneViewClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_scene_view_finalize;
  ost_add_signals(OST_TYPE_SCENE_VIEW, "changed", NULL);
}

static void
ost_scene_view_init(OstSceneView *self)
{
  self->stack = g_object_new(GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  self->waiting = g_object_new(OST_TYPE_WAITING, NULL);
  self->views = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 1, NULL);
  self->viewport = OST_VIEWPORT(ost_viewport_new());
  self->beside = ost_viewport_new();
  self->second = OST_VIEWPORT(self->beside);
  gtk_widget_add_css_class(self->views, "views");
  gtk_box_append(GTK_BOX(self->views), GTK_WIDGET(self->viewport));
  gtk_box_append(GTK_BOX(self->views), self->beside);
  gtk_stack_add_child(self->stack, self->waiting);
  gtk_stack_add_child(self->stack, self->views);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->stack));
  ost_viewport_link(self->viewport, self->second);
  ost_connect(self->viewport, "draw", draw_legend, self);
  self->seater = ost_worker_new(self, &seating_type);
}
