#include "app/inspect/scene.h"

#define CYLINDER_SIDES 48

static const OstColour outline_colour = {53, 132, 228, 200};
static const OstColour marker_colour = {213, 94, 0, 255};

static void
show(OstViewport *viewport, const OstFindings *findings, const OstLayer *layers, guint n_layers,
     const OstVec3 *from)
{
  ost_viewport_set_layers(viewport, layers, n_layers);
  ost_viewport_set_unit(viewport, findings->vessel->unit);
  ost_viewport_set_marks(viewport, NULL, 0);
  ost_viewport_frame(viewport, from);
}

void
ost_scene_vessel(OstViewport *viewport, OstInspection *inspection)
{
  const OstFindings *findings = inspection->findings;

  show(viewport, findings, &(OstLayer){findings->mesh, &findings->stance}, 1, NULL);
}

static OstVec3
place_pixel(OstInspection *inspection, float x, float y, float value)
{
  const OstProjection *projection = &ost_inspection_get_view(inspection)->image->projection;

  return ost_pose_apply(&inspection->findings->stance, ost_unproject(projection, x, y, value));
}

/* The surface that the image lies on, in the scene: the vertices of its top edge, then those of its
 * bottom edge. */
static OstMesh *
screen_new(OstInspection *inspection)
{
  const OstProjection *p = &ost_inspection_get_view(inspection)->image->projection;
  guint sides = p->kind == OST_PROJECTION_CYLINDER ? CYLINDER_SIDES : 1, n = sides + 1;
  OstMesh *screen = ost_mesh_new(2 * n, 2 * sides);

  for (guint i = 0; i < n; i++) {
    float x = (float)p->width * i / sides - 0.5F;

    screen->positions[i] = place_pixel(inspection, x, -0.5F, 1);
    screen->positions[n + i] = place_pixel(inspection, x, p->height - 0.5F, 1);
  }
  for (guint i = 0; i < sides; i++) {
    screen->triangles[2 * i] = (OstTriangle){{i, n + i, i + 1}};
    screen->triangles[2 * i + 1] = (OstTriangle){{i + 1, n + i, n + i + 1}};
  }
  return screen;
}

void
ost_scene_mark_pixel(OstViewport *viewport, OstInspection *inspection, float x, float y)
{
  const OstDepthImage *image = ost_inspection_get_view(inspection)->image;
  g_autoptr(OstMesh) screen = screen_new(inspection);
  const OstVec3 *p = screen->positions;
  guint n = screen->n_vertices / 2;
  float value = isnan(x) ? 0 : ost_depth_image_at(image, x, y);
  OstVec3 ray[] = {place_pixel(inspection, x, y, 1), place_pixel(inspection, x, y, value)};
  OstVec3 axis[] = {place_pixel(inspection, 0, -0.5F, 0),
                    place_pixel(inspection, 0, image->projection.height - 0.5F, 0)};
  gboolean has_axis = image->projection.kind == OST_PROJECTION_CYLINDER;
  OstMark marks[] = {
      {p, n, outline_colour},
      {p + n, n, outline_colour},
      {(OstVec3[]){p[0], p[n]}, 2, outline_colour},
      {has_axis ? axis : (OstVec3[]){p[n - 1], p[2 * n - 1]}, 2, outline_colour,
       .dashed = has_axis},
      {ray, 2, marker_colour},
      {ray + 1, 1, marker_colour},
  };

  ost_viewport_set_marks(viewport, marks, G_N_ELEMENTS(marks) - (isnan(x) ? 2 : value <= 0));
}

void
ost_scene_projection(OstViewport *viewport, OstInspection *inspection)
{
  const OstFindings *findings = inspection->findings;
  const OstViewEvidence *view = ost_inspection_get_view(inspection);

  if (!view) {
    ost_scene_vessel(viewport, inspection);
    return;
  }

  g_autoptr(OstMesh) screen = screen_new(inspection);
  OstLayer layers[] = {{findings->mesh, &findings->stance, OST_LOOK_CLAY},
                       {screen, NULL, OST_LOOK_GHOST}};

  show(viewport, findings, layers, G_N_ELEMENTS(layers), NULL);
  ost_scene_mark_pixel(viewport, inspection, NAN, NAN);
}

/* Looks at the vessel from a little above, on the side where the piece lies. */
static void
show_piece(OstViewport *viewport, const OstFindings *findings, const OstPose *seat, OstLook look)
{
  const OstMesh *piece = findings->question->search.mesh;
  OstPose pose = ost_pose_mul(&findings->stance, seat);
  OstLayer layers[] = {{findings->mesh, &findings->stance, look}, {piece, &pose, OST_LOOK_PIECE}};
  OstVec3 middle = ost_pose_apply(&pose, ost_mesh_sphere(piece).centre);
  float azimuth = atan2f(middle.y, middle.x);
  OstVec3 from = ost_normalise((OstVec3){cosf(azimuth), sinf(azimuth), 0.3F});

  show(viewport, findings, layers, G_N_ELEMENTS(layers), &from);
}

void
ost_scene_query(OstViewport *viewport, OstInspection *inspection)
{
  const OstFindings *findings = inspection->findings;
  const OstQuestion *question = findings->question;

  if (question->is_cut && ost_same_file(question->subject, findings->vessel)) {
    show_piece(viewport, findings, &OST_POSE_IDENTITY, OST_LOOK_GHOST);
  } else {
    show(viewport, findings, &(OstLayer){question->search.mesh, NULL, OST_LOOK_PIECE}, 1, NULL);
    ost_viewport_set_unit(viewport, question->search.mesh->unit);
  }
}

void
ost_scene_seat(OstViewport *viewport, OstInspection *inspection)
{
  const OstFindings *findings = inspection->findings;
  const OstAxis *axis = &findings->axis;
  OstSphere sphere = ost_mesh_sphere(findings->mesh);
  float middle = ost_dot(ost_sub(sphere.centre, axis->point), axis->direction);
  OstVec3 ends[2];

  for (guint i = 0; i < 2; i++)
    ends[i] = ost_pose_apply(
        &findings->stance,
        ost_add_scaled(axis->point, axis->direction, middle + (i ? 1.1F : -1.1F) * sphere.radius));
  show_piece(viewport, findings, &findings->seat->pose, OST_LOOK_MUTED);
  if (findings->profiles[0])
    ost_viewport_set_marks(viewport, &(OstMark){ends, 2, marker_colour, .dashed = TRUE}, 1);
}
