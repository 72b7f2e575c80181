/* The widget, its layers and its camera. */
#include "app/viewport/viewport-private.h"

#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/deviation.h"

/* Radians: enough to see into a vessel's mouth. */
#define FIRST_ELEVATION 0.3F
/* In radii of what is framed. */
#define FRAME_MARGIN 1.06F
#define EYE_DISTANCE 4
/* How near a click must come to a point of a cloud, in pixels. */
#define PICK_REACH 5
#define LEAST_SIZE 160

G_DEFINE_FINAL_TYPE(OstViewport, ost_viewport, GTK_TYPE_WIDGET)

typedef struct {
  OstStage *stage, *earlier;
} Preparation;

GtkWidget *
ost_viewport_new(void)
{
  return g_object_new(OST_TYPE_VIEWPORT, NULL);
}

static void
announce_eye(OstViewport *self)
{
  ost_viewport_invalidate(self);
  g_signal_emit_by_name(self, "camera-changed");
}

void
ost_viewport_eye_changed(OstViewport *self)
{
  OstViewport *twin = self->twin;

  announce_eye(self);
  if (twin) {
    OstEye own = twin->eye;

    twin->eye = self->eye;
    twin->eye.width = own.width;
    twin->eye.height = own.height;
    twin->eye.perspective = own.perspective;
    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(twin->actions), "raking")),
        g_variant_new_boolean(self->eye.raking));
    announce_eye(twin);
  }
}

void
ost_viewport_link(OstViewport *self, OstViewport *other)
{
  g_set_weak_pointer(&self->twin, other);
  g_set_weak_pointer(&other->twin, self);
  ost_viewport_eye_changed(self);
}

static void
frame_if_due(OstViewport *self)
{
  if (!self->must_frame || !self->stage || ost_worker_get_busy(self->preparer))
    return;
  OstSphere sphere = ost_stage_enclose(self->stage);

  self->must_frame = FALSE;
  self->eye.centre = sphere.centre;
  self->eye.radius = FRAME_MARGIN * sphere.radius;
  self->eye.distance = EYE_DISTANCE * self->stage->sphere.radius;
  ost_viewport_eye_changed(self);
}

void
ost_viewport_frame(OstViewport *self, const OstVec3 *from)
{
  if (from && ost_length(*from) > 0) {
    self->eye.azimuth = atan2f(from->x, -from->y);
    self->eye.elevation = atan2f(from->z, hypotf(from->x, from->y));
  }
  self->must_frame = TRUE;
  frame_if_due(self);
}

static void
show_stage(OstViewport *self, const OstStage *stage)
{
  g_autoptr(OstStage) old = self->stage;

  self->stage = ost_stage_ref(stage);
  self->n_measured = self->must_frame ? 0 : self->n_measured;
  frame_if_due(self);
  ost_viewport_invalidate(self);
}

static void
prepare(gpointer data, const OstProgress *progress, GError **error)
{
  Preparation *job = data;

  ost_stage_prepare(job->stage, job->earlier);
}

static void
show_prepared(gpointer owner, gpointer job, const GError *error)
{
  OstViewport *self = owner;

  /* What is about to be framed anew should not first be seen through the old camera. */
  if (!self->must_frame || !ost_worker_get_busy(self->preparer))
    show_stage(self, ((Preparation *)job)->stage);
}

static void
free_preparation(gpointer data)
{
  Preparation *job = data;

  ost_stage_unref(job->stage);
  g_clear_pointer(&job->earlier, ost_stage_unref);
  g_free(job);
}

static const OstJobType preparation_type = {prepare, show_prepared, free_preparation};

void
ost_viewport_set_layers(OstViewport *self, const OstLayer *layers, guint n_layers)
{
  g_autoptr(OstStage) stage = ost_stage_new(layers, n_layers);
  Preparation *job;

  if (ost_stage_inherit(stage, self->stage)) {
    ost_worker_cancel(self->preparer);
    ost_stage_prepare(stage, NULL);
    show_stage(self, stage);
    return;
  }
  job = g_new(Preparation, 1);
  *job = (Preparation){g_steal_pointer(&stage), self->stage ? ost_stage_ref(self->stage) : NULL};
  ost_worker_follow(self->preparer, job);
}

void
ost_viewport_set_unit(OstViewport *self, OstUnit unit)
{
  self->unit = unit;
  ost_viewport_redraw_overlay(self);
}

static void
clear_mark(gpointer mark)
{
  g_free((gpointer)((OstMark *)mark)->points);
}

void
ost_viewport_set_marks(OstViewport *self, const OstMark *marks, guint n_marks)
{
  g_array_set_size(self->marks, 0);
  for (guint i = 0; i < n_marks; i++) {
    OstMark mark = marks[i];

    mark.points = g_memdup2(mark.points, mark.n_points * sizeof(OstVec3));
    g_array_append_val(self->marks, mark);
  }
  ost_viewport_redraw_overlay(self);
}

void
ost_viewport_redraw_overlay(OstViewport *self)
{
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
ost_viewport_set_cursor(OstViewport *self, const char *name)
{
  gtk_widget_set_cursor_from_name(GTK_WIDGET(self), self->measuring ? "crosshair" : name);
}

static gboolean
pick_among(OstViewport *self, gboolean ghosts, double x, double y, OstPick *pick)
{
  const OstStage *stage = self->stage;
  float outside = stage->sphere.radius + ost_distance(stage->sphere.centre, self->eye.centre);
  OstVec3 origin = ost_eye_unproject(&self->eye, x, y, outside);
  OstVec3 direction = ost_normalise(ost_sub(ost_eye_unproject(&self->eye, x, y, 0), origin));
  float nearest = INFINITY;

  for (guint i = 0; i < stage->n_layers; i++) {
    const OstLayer *layer = &stage->layers[i];
    OstPose back = ost_pose_invert(layer->pose);
    OstVec3 local, point;

    if ((layer->look == OST_LOOK_GHOST) != ghosts ||
        !ost_mesh_pick(layer->mesh, ost_pose_apply(&back, origin),
                       ost_mat3_apply(back.rotation, direction),
                       back.scale * PICK_REACH / ost_eye_magnification(&self->eye), &local))
      continue;
    point = ost_pose_apply(layer->pose, local);
    if (ost_distance(origin, point) < nearest) {
      nearest = ost_distance(origin, point);
      *pick = (OstPick){stage->numbers[i], point, local};
    }
  }
  return nearest < INFINITY;
}

gboolean
ost_viewport_pick(OstViewport *self, double x, double y, OstPick *pick)
{
  return self->stage && (pick_among(self, FALSE, x, y, pick) || pick_among(self, TRUE, x, y, pick));
}

void
ost_viewport_choose(OstViewport *self, double x, double y)
{
  OstPick pick;

  if (!ost_viewport_pick(self, x, y, &pick))
    return;
  if (self->measuring) {
    self->n_measured %= G_N_ELEMENTS(self->measured);
    self->measured[self->n_measured++] = pick.scene;
    ost_viewport_redraw_overlay(self);
  } else {
    g_signal_emit_by_name(self, "picked", &pick);
  }
}

float
ost_viewport_get_measurement(OstViewport *self)
{
  return self->n_measured == 2 ? ost_distance(self->measured[0], self->measured[1]) : NAN;
}

graphene_point_t
ost_viewport_project(OstViewport *self, OstVec3 point)
{
  return ost_eye_project(&self->eye, point);
}

OstVec3
ost_viewport_unproject(OstViewport *self, double x, double y)
{
  return ost_eye_unproject(&self->eye, x, y, 0);
}

OstCamera
ost_viewport_get_camera(OstViewport *self)
{
  return ost_eye_camera(&self->eye);
}

static void
ost_viewport_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  OstViewport *self = OST_VIEWPORT(widget);
  g_autoptr(cairo_t) cr = NULL;

  if (!self->stage || self->stage->n_layers == 0 || self->eye.width < 1 || self->eye.height < 1)
    return;
  ost_viewport_snapshot_picture(self, snapshot);
  cr = gtk_snapshot_append_cairo(snapshot,
                                 &GRAPHENE_RECT_INIT(0, 0, self->eye.width, self->eye.height));
  ost_viewport_draw_overlay(self, cr, TRUE);
  gtk_widget_snapshot_child(widget, self->controls, snapshot);
}

static void
ost_viewport_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure(OST_VIEWPORT(widget)->controls, orientation, -1, minimum, NULL, NULL, NULL);
  *minimum = *natural = MAX(*minimum, LEAST_SIZE);
}

static void
ost_viewport_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  OstViewport *self = OST_VIEWPORT(widget);

  gtk_widget_allocate(self->controls, width, height, baseline, NULL);
  if (self->eye.width != width || self->eye.height != height) {
    self->eye.width = width;
    self->eye.height = height;
    ost_viewport_invalidate(self);
  }
}

static void
ost_viewport_dispose(GObject *object)
{
  OstViewport *self = OST_VIEWPORT(object);

  gtk_widget_dispose_template(GTK_WIDGET(self), OST_TYPE_VIEWPORT);
  g_clear_handle_id(&self->rest_source, g_source_remove);
  g_clear_weak_pointer(&self->twin);
  G_OBJECT_CLASS(ost_viewport_parent_class)->dispose(object);
}

static void
ost_viewport_finalize(GObject *object)
{
  OstViewport *self = OST_VIEWPORT(object);

  g_clear_pointer(&self->stage, ost_stage_unref);
  g_clear_object(&self->picture);
  g_array_unref(self->marks);
  g_object_unref(self->actions);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(ost_viewport_parent_class)->finalize(object);
}

static void
ost_viewport_class_init(OstViewportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  GType type = OST_TYPE_VIEWPORT;

  G_OBJECT_CLASS(class)->dispose = ost_viewport_dispose;
  G_OBJECT_CLASS(class)->finalize = ost_viewport_finalize;
  widget_class->snapshot = ost_viewport_snapshot;
  widget_class->measure = ost_viewport_measure;
  widget_class->size_allocate = ost_viewport_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "modelview");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/viewport.ui");
  gtk_widget_class_bind_template_child(widget_class, OstViewport, controls);

  g_signal_new("picked", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
  g_signal_new("draw", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER,
               G_TYPE_BOOLEAN);
  g_signal_new("grab", type, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled, NULL, NULL,
               G_TYPE_BOOLEAN, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
  g_signal_new("drag", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE,
               G_TYPE_DOUBLE);
  ost_add_signals(type, "camera-changed", "release", NULL);
}

static void
ost_viewport_init(OstViewport *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ost_widget_name_by_tooltips(self->controls);
  self->settings = g_settings_new(OST_APP_ID);
  self->eye = (OstEye){.elevation = FIRST_ELEVATION, .radius = 1, .distance = EYE_DISTANCE};
  self->must_frame = TRUE;
  self->marks = g_array_new(FALSE, FALSE, sizeof(OstMark));
  g_array_set_clear_func(self->marks, clear_mark);
  self->preparer = ost_worker_new(self, &preparation_type);
  ost_viewport_init_picture(self);
  ost_viewport_init_pointer(self);
  ost_viewport_init_actions(self);
}
