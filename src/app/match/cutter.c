#include "app/match/cutter.h"

#include "app/widgets.h"
#include "views/range-image.h"

#define FIRST_SHARE 0.35F
/* In the scene: the piece faces the first camera, and the plane is seen aslant. */
#define FIRST_NORMAL ((OstVec3){-0.86F, -0.42F, 0.28F})
#define MOST_STEPS 200

struct _OstCutter {
  GObject parent;
  OstWorkspace *workspace;
  OstCutterState state;
  OstWorker *loader, *texturer, *slicer;
  GArray *history; /* of OstCut */
  guint step;      /* the present cut's place in it */
};

G_DEFINE_FINAL_TYPE(OstCutter, ost_cutter, G_TYPE_OBJECT)

typedef struct {
  OstVessel *vessel; /* to be loaded first, or NULL */
  gboolean textures, whole, is_sherd, cap;
  OstSpecimen *specimen;
  OstVec3 normal; /* in the scene, for the first cut of what is loaded */
  OstVec3 front;
  OstCut cut;
  OstMesh *piece;
} Cutting;

static void
run_cutting(gpointer data, const OstProgress *progress, GError **error)
{
  Cutting *job = data;

  if (job->vessel && !(job->specimen = ost_specimen_load(job->vessel, job->textures, error)))
    return;
  if (job->textures)
    return;
  if (job->vessel && !job->whole)
    job->cut.plane = ost_slice_plane(
        job->specimen->mesh, ost_specimen_direction(job->specimen, job->normal), job->cut.share);
  if (job->is_sherd)
    job->front = ost_mat3_apply(job->specimen->stance.rotation,
                                ost_range_image_viewpoint(job->specimen->mesh));
  job->piece = job->whole ? ost_mesh_ref(job->specimen->mesh)
                          : ost_cut_apply(&job->cut, job->specimen->mesh, job->cap);
}

static void
free_cutting(gpointer data)
{
  Cutting *job = data;

  g_clear_pointer(&job->vessel, ost_vessel_unref);
  g_clear_pointer(&job->specimen, ost_specimen_unref);
  g_clear_pointer(&job->piece, ost_mesh_unref);
  g_free(job);
}

static Cutting *
new_cutting(OstCutter *self)
{
  Cutting *job = g_new0(Cutting, 1);

  job->cap = g_settings_get_boolean(ost_workspace_get_settings(self->workspace), "cap");
  job->whole = self->state.whole;
  job->cut = self->state.cut;
  return job;
}

static void
take_piece(OstCutterState *state, Cutting *job)
{
  g_clear_pointer(&state->piece, ost_mesh_unref);
  state->piece = g_steal_pointer(&job->piece);
  state->piece_cut = job->cut;
}

static void
finish_slicing(gpointer self, gpointer job, const GError *error)
{
  take_piece(&OST_CUTTER(self)->state, job);
  g_signal_emit_by_name(self, "piece-changed");
}

static void
slice(OstCutter *self)
{
  Cutting *job;

  if (!self->state.specimen || ost_cutter_is_loading(self))
    return;
  job = new_cutting(self);
  job->specimen = ost_specimen_ref(self->state.specimen);
  ost_worker_follow(self->slicer, job);
}

/* The same shape, so the cut and its history stay. */
static void
finish_texturing(gpointer owner, gpointer data, const GError *error)
{
  OstCutter *self = owner;
  Cutting *job = data;

  if (error)
    return;
  ost_specimen_unref(self->state.specimen);
  self->state.specimen = g_steal_pointer(&job->specimen);
  slice(self);
}

static void
finish_loading(gpointer owner, gpointer data, const GError *error)
{
  OstCutter *self = owner;
  OstCutterState *state = &self->state;
  Cutting *job = data;

  g_clear_pointer(&state->specimen, ost_specimen_unref);
  g_free(state->failure);
  state->failure = error ? g_utf8_make_valid(error->message, -1) : NULL;
  state->specimen = g_steal_pointer(&job->specimen);
  state->whole = job->whole;
  state->front = job->front;
  state->cut = job->cut;
  take_piece(state, job);
  g_array_set_size(self->history, 0);
  g_array_append_val(self->history, state->cut);
  self->step = 0;
  if (state->specimen && job->vessel->facts.textured) {
    Cutting *next = new_cutting(self);

    next->vessel = ost_vessel_ref(job->vessel);
    next->textures = TRUE;
    ost_worker_start(self->texturer, next);
  }
  g_signal_emit_by_name(self, "loaded");
  g_signal_emit_by_name(self, "cut-changed");
  g_signal_emit_by_name(self, "piece-changed");
}

static const OstJobType loading_type = {run_cutting, finish_loading, free_cutting};
static const OstJobType texturing_type = {run_cutting, finish_texturing, free_cutting};
static const OstJobType slicing_type = {run_cutting, finish_slicing, free_cutting};

/* The next vessel is cut as the last one was, so that vessels can be compared. */
static void
load(OstCutter *self)
{
  const OstCutterState *state = &self->state;
  OstVessel *fragment = ost_workspace_get_fragment(self->workspace);
  OstVessel *subject = fragment ? fragment : ost_workspace_get_vessel(self->workspace);
  Cutting *job = new_cutting(self);

  ost_worker_cancel(self->slicer);
  ost_worker_cancel(self->texturer);
  job->whole = fragment != NULL;
  job->is_sherd = fragment && !ost_workspace_look_up(self->workspace, fragment);
  job->cut.kind = OST_CUT_PLANE;
  job->normal = state->specimen && !state->whole
                    ? ost_mat3_apply(state->specimen->stance.rotation, state->cut.plane.normal)
                    : FIRST_NORMAL;
  if (subject) {
    job->vessel = ost_vessel_ref(subject);
    ost_worker_start(self->loader, job);
  } else {
    ost_worker_cancel(self->loader);
    finish_loading(self, job, NULL);
    free_cutting(job);
  }
}

OstCutter *
ost_cutter_new(OstWorkspace *workspace)
{
  OstCutter *self = g_object_new(OST_TYPE_CUTTER, NULL);

  self->workspace = workspace;
  ost_connect(workspace, "subject-changed", load, self);
  ost_connect(ost_workspace_get_settings(workspace), "changed::cap", slice, self);
  return self;
}

const OstCutterState *
ost_cutter_get_state(OstCutter *self)
{
  return &self->state;
}

gboolean
ost_cutter_is_loading(OstCutter *self)
{
  return ost_worker_get_busy(self->loader);
}

gboolean
ost_cutter_can_cut(OstCutter *self)
{
  return self->state.specimen && !self->state.whole && !ost_cutter_is_loading(self);
}

static void
go_to(OstCutter *self, guint step)
{
  self->step = step;
  self->state.cut = g_array_index(self->history, OstCut, step);
  slice(self);
  g_signal_emit_by_name(self, "cut-changed");
}

void
ost_cutter_set_cut(OstCutter *self, const OstCut *cut, gboolean amend)
{
  if (!ost_cutter_can_cut(self))
    return;
  g_array_set_size(self->history, self->step + !amend);
  g_array_append_vals(self->history, cut, 1);
  if (self->history->len > MOST_STEPS)
    g_array_remove_index(self->history, 0);
  go_to(self, self->history->len - 1);
}

void
ost_cutter_set_plane(OstCutter *self, OstVec3 normal, float share, gboolean amend)
{
  OstCut cut = {OST_CUT_PLANE, .share = CLAMP(share, OST_LEAST_SHARE, OST_MOST_SHARE)};

  if (!ost_cutter_can_cut(self))
    return;
  cut.plane = ost_slice_plane(self->state.specimen->mesh, normal, cut.share);
  ost_cutter_set_cut(self, &cut, amend);
}

gboolean
ost_cutter_can_travel(OstCutter *self, int steps)
{
  return ost_cutter_can_cut(self) && self->step + steps < self->history->len;
}

void
ost_cutter_travel(OstCutter *self, int steps)
{
  if (ost_cutter_can_travel(self, steps))
    go_to(self, self->step + steps);
}

static void
ost_cutter_finalize(GObject *object)
{
  OstCutter *self = OST_CUTTER(object);

  g_clear_pointer(&self->state.specimen, ost_specimen_unref);
  g_clear_pointer(&self->state.piece, ost_mesh_unref);
  g_free(self->state.failure);
  g_array_unref(self->history);
  G_OBJECT_CLASS(ost_cutter_parent_class)->finalize(object);
}

static void
ost_cutter_class_init(OstCutterClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_cutter_finalize;
  ost_add_signals(OST_TYPE_CUTTER, "loaded", "cut-changed", "piece-changed", NULL);
}

static void
ost_cutter_init(OstCutter *self)
{
  self->state.cut.share = FIRST_SHARE;
  self->history = g_array_new(FALSE, FALSE, sizeof(OstCut));
  self->loader = ost_worker_new(self, &loading_type);
  self->texturer = ost_worker_new(self, &texturing_type);
  self->slicer = ost_worker_new(self, &slicing_type);
}
