/* The plane is a disc on a stem that runs from the vessel's centre along its normal. Dragging the
 * disc slides it; the stem's tip is a trackball that tilts it and keeps its share. */
#include "app/match/cut-tool.h"

#include "app/widgets.h"

#define SIDES 96
#define RING_SIDES 6
#define RING_THICKNESS 0.005F
/* In radii of the vessel. */
#define STEM_LENGTH 1.04F
#define LEAST_DISC 0.5F
/* In pixels. */
#define HANDLE_REACH 16
#define LASSO_STEP 5
/* A stem that is foreshortened to less than this points at the eye, and gives no direction. */
#define END_ON 0.25F

typedef enum {
  PART_NONE,
  PART_DISC,
  PART_TIP,
  PART_LASSO,
} Part;

struct _OstCutTool {
  GObject parent;
  OstCutter *cutter;
  OstViewport *viewport;
  OstMesh *disc, *ring;
  gboolean active;

  Part hovered, held;
  gboolean moved;
  graphene_point_t from;
  OstPlane start;
  GArray *trail; /* of OstVec3, in the scene */
};

G_DEFINE_FINAL_TYPE(OstCutTool, ost_cut_tool, G_TYPE_OBJECT)

static OstVec3
on_circle(guint i, float radius, float z)
{
  return (OstVec3){radius * cosf(OST_TAU * i / SIDES), radius * sinf(OST_TAU * i / SIDES), z};
}

static OstMesh *
make_disc(void)
{
  OstMesh *mesh = ost_mesh_new(SIDES + 1, SIDES);

  mesh->positions[SIDES] = (OstVec3){};
  for (guint i = 0; i < SIDES; i++) {
    mesh->positions[i] = on_circle(i, 1, 0);
    mesh->triangles[i] = (OstTriangle){{i, (i + 1) % SIDES, SIDES}};
  }
  return mesh;
}

static OstMesh *
make_ring(void)
{
  guint n = SIDES * RING_SIDES;
  OstMesh *mesh = ost_mesh_new(n, 2 * n);

  for (guint i = 0; i < n; i++) {
    float angle = OST_TAU * i / RING_SIDES;
    guint next = i - i % RING_SIDES + (i + 1) % RING_SIDES;

    mesh->positions[i] =
        on_circle(i / RING_SIDES, 1 + RING_THICKNESS * cosf(angle), RING_THICKNESS * sinf(angle));
    mesh->triangles[2 * i] = (OstTriangle){{i, (i + RING_SIDES) % n, next}};
    mesh->triangles[2 * i + 1] =
        (OstTriangle){{next, (i + RING_SIDES) % n, (next + RING_SIDES) % n}};
  }
  return mesh;
}

static const OstCutterState *
get_state(OstCutTool *self)
{
  return ost_cutter_get_state(self->cutter);
}

/* From the unit disc to the scene. */
static OstPose
place_disc(const OstSpecimen *specimen, OstPlane plane)
{
  OstSphere sphere = specimen->sphere;
  float height = plane.offset - ost_dot(plane.normal, sphere.centre);
  OstPose pose = {ost_mat3_transpose(ost_mat3_frame(plane.normal)),
                  MAX(sqrtf(MAX(sphere.radius * sphere.radius - height * height, 0)),
                      LEAST_DISC * sphere.radius),
                  ost_add_scaled(sphere.centre, plane.normal, height)};

  return ost_pose_mul(&specimen->stance, &pose);
}

void
ost_cut_tool_get_layers(OstCutTool *self, OstPose *pose, OstLayer layers[2])
{
  *pose = place_disc(get_state(self)->specimen, get_state(self)->piece_cut.plane);
  layers[0] = (OstLayer){self->disc, pose, OST_LOOK_GHOST, OST_COLOUR_PIECE};
  layers[1] = (OstLayer){self->ring, pose, OST_LOOK_CLAY, OST_COLOUR_PIECE};
}

/* A point on the stem, in the scene. */
static OstVec3
on_stem(const OstSpecimen *specimen, OstVec3 normal, float radii)
{
  return ost_pose_apply(&specimen->stance, ost_add_scaled(specimen->sphere.centre, normal,
                                                          radii * specimen->sphere.radius));
}

graphene_point_t
ost_cut_tool_get_handle(OstCutTool *self, gboolean tilting)
{
  const OstCutterState *state = get_state(self);

  return ost_viewport_project(
      self->viewport, tilting ? on_stem(state->specimen, state->cut.plane.normal, STEM_LENGTH)
                              : place_disc(state->specimen, state->cut.plane).translation);
}

static gboolean
is_usable(OstCutTool *self)
{
  return self->active && ost_cutter_can_cut(self->cutter);
}

static gboolean
is_near(OstCutTool *self, gboolean tilting, graphene_point_t at)
{
  graphene_point_t handle = ost_cut_tool_get_handle(self, tilting);

  return graphene_point_distance(&handle, &at, NULL, NULL) < HANDLE_REACH;
}

static Part
find_part(OstCutTool *self, graphene_point_t at)
{
  const OstCutterState *state = get_state(self);
  OstPose disc, back;
  OstVec3 origin, along;

  if (!is_usable(self))
    return PART_NONE;
  if (state->cut.kind == OST_CUT_LASSO)
    return PART_LASSO;
  if (is_near(self, TRUE, at))
    return PART_TIP;
  disc = place_disc(state->specimen, state->cut.plane);
  back = ost_pose_invert(&disc);
  origin = ost_pose_apply(&back, ost_viewport_unproject(self->viewport, at.x, at.y));
  along = ost_mat3_apply(back.rotation, ost_viewport_get_camera(self->viewport).rotation.z);
  return is_near(self, FALSE, at) ||
                 ost_length(ost_add_scaled(origin, along, -origin.z / along.z)) < 1.03F
             ? PART_DISC
             : PART_NONE;
}

static void
hover(OstCutTool *self, double x, double y)
{
  static const char *const cursors[] = {NULL, "grab", "grab", "crosshair"};
  Part part = self->held ? self->held : find_part(self, (graphene_point_t){x, y});

  if (part == self->hovered)
    return;
  self->hovered = part;
  ost_viewport_set_cursor(self->viewport, cursors[part]);
  ost_viewport_redraw_overlay(self->viewport);
}

static gboolean
grab(OstCutTool *self, double x, double y)
{
  self->from = (graphene_point_t){x, y};
  self->held = find_part(self, self->from);
  self->start = get_state(self)->cut.plane;
  self->moved = FALSE;
  return self->held != PART_NONE;
}

static void
slide(OstCutTool *self, OstVec3 motion, OstMat3 camera)
{
  const OstSpecimen *specimen = get_state(self)->specimen;
  OstVec3 normal = ost_mat3_apply(specimen->stance.rotation, self->start.normal);
  OstVec3 seen = ost_add_scaled(normal, camera.z, -ost_dot(normal, camera.z));
  OstCut cut = {OST_CUT_PLANE, self->start};

  cut.plane.offset += ost_length(seen) < END_ON ? ost_dot(motion, camera.y)
                                                : ost_dot(motion, seen) / ost_dot(seen, seen);
  cut.share = ost_slice_share(specimen->mesh, cut.plane);
  if (cut.share < OST_LEAST_SHARE || cut.share > OST_MOST_SHARE)
    ost_cutter_set_plane(self->cutter, cut.plane.normal, cut.share, self->moved);
  else
    ost_cutter_set_cut(self->cutter, &cut, self->moved);
}

/* Pulled past the rim of its sphere, the tip goes on round the other side. */
static void
tilt(OstCutTool *self, OstVec3 motion, OstMat3 camera)
{
  const OstCutterState *state = get_state(self);
  const OstSpecimen *specimen = state->specimen;
  OstVec3 start = ost_mat3_apply(specimen->stance.rotation, self->start.normal);
  OstVec3 tip = ost_mat3_apply(
      camera, ost_add_scaled(start, motion, 1 / (STEM_LENGTH * specimen->sphere.radius)));
  float across = hypotf(tip.x, tip.y),
        angle = across <= 1 ? asinf(across) : OST_PI / 2 + across - 1;
  float shrink = across > 0 ? sinf(angle) / across : 0;

  tip = (OstVec3){shrink * tip.x, shrink * tip.y, copysignf(1, tip.z) * cosf(angle)};
  ost_cutter_set_plane(
      self->cutter,
      ost_specimen_direction(specimen, ost_mat3_apply(ost_mat3_transpose(camera), tip)),
      state->cut.share, self->moved);
}

static void
drag(OstCutTool *self, double x, double y)
{
  OstMat3 camera = ost_viewport_get_camera(self->viewport).rotation;
  OstVec3 point = ost_viewport_unproject(self->viewport, x, y);
  OstVec3 motion =
      ost_sub(point, ost_viewport_unproject(self->viewport, self->from.x, self->from.y));

  if (!is_usable(self) || (!self->moved && ost_length(motion) == 0))
    return;
  if (self->held == PART_DISC) {
    slide(self, motion, camera);
  } else if (self->held == PART_TIP) {
    tilt(self, motion, camera);
  } else if (hypot(x - self->from.x, y - self->from.y) >= LASSO_STEP) {
    if (self->trail->len == 0)
      g_array_append_vals(self->trail, (OstVec3[]){ost_sub(point, motion)}, 1);
    g_array_append_val(self->trail, point);
    self->from = (graphene_point_t){x, y};
    ost_viewport_redraw_overlay(self->viewport);
  }
  self->moved = TRUE;
}

static void
release(OstCutTool *self)
{
  const OstCutterState *state = get_state(self);

  if (self->trail->len >= 3 && is_usable(self)) {
    OstPose back = ost_pose_invert(&state->specimen->stance);
    OstCut cut = state->cut;

    cut.direction = ost_mat3_apply(
        back.rotation, ost_scale(ost_viewport_get_camera(self->viewport).rotation.z, -1));
    cut.n_points = MIN(self->trail->len, OST_MOST_LASSO_POINTS);
    for (guint i = 0; i < cut.n_points; i++)
      cut.outline[i] = ost_pose_apply(
          &back, g_array_index(self->trail, OstVec3, i * self->trail->len / cut.n_points));
    ost_cutter_set_cut(self->cutter, &cut, FALSE);
  }
  g_array_set_size(self->trail, 0);
  self->held = PART_NONE;
  ost_viewport_redraw_overlay(self->viewport);
}

static void
draw(OstCutTool *self, cairo_t *cr, gboolean on_screen)
{
  const OstCutterState *state = get_state(self);
  const OstColour blue = OST_COLOUR_PIECE;

  if (!on_screen || !self->active || !state->specimen || state->whole)
    return;
  if (state->cut.kind == OST_CUT_LASSO) {
    ost_viewport_draw_mark(self->viewport, cr,
                           &(OstMark){(OstVec3 *)self->trail->data, self->trail->len, blue, TRUE});
    return;
  }
  OstVec3 stem[] = {place_disc(state->specimen, state->cut.plane).translation,
                    on_stem(state->specimen, state->cut.plane.normal, STEM_LENGTH)};

  ost_viewport_draw_mark(self->viewport, cr, &(OstMark){stem, 2, blue});
  ost_draw_handle(cr, ost_cut_tool_get_handle(self, FALSE), self->hovered == PART_DISC ? 9 : 7,
                  blue);
  ost_draw_handle(cr, ost_cut_tool_get_handle(self, TRUE), self->hovered == PART_TIP ? 7 : 5, blue);
}

void
ost_cut_tool_set_active(OstCutTool *self, gboolean active)
{
  self->active = active;
}

OstCutTool *
ost_cut_tool_new(OstCutter *cutter, OstViewport *viewport)
{
  OstCutTool *self = g_object_new(OST_TYPE_CUT_TOOL, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new();

  self->cutter = cutter;
  self->viewport = viewport;
  ost_connect(motion, "motion", hover, self);
  gtk_widget_add_controller(GTK_WIDGET(viewport), motion);
  ost_connect(viewport, "grab", grab, self);
  ost_connect(viewport, "drag", drag, self);
  ost_connect(viewport, "release", release, self);
  ost_connect(viewport, "draw", draw, self);
  ost_connect(cutter, "cut-changed", ost_viewport_redraw_overlay, viewport);
  return self;
}

static void
ost_cut_tool_finalize(GObject *object)
{
  OstCutTool *self = OST_CUT_TOOL(object);

  ost_mesh_unref(self->disc);
  ost_mesh_unref(self->ring);
  g_array_unref(self->trail);
  G_OBJECT_CLASS(ost_cut_tool_parent_class)->finalize(object);
}

static void
ost_cut_tool_class_init(OstCutToolClass *class)
{
  G_OBJECT_CLASS(class)->finalize = ost_cut_tool_finalize;
}

static void
ost_cut_tool_init(OstCutTool *self)
{
  self->disc = make_disc();
  self->ring = make_ring();
  self->trail = g_array_new(FALSE, FALSE, sizeof(OstVec3));
}
