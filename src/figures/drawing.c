#include "figures/drawing.h"

#include "base/error.h"
#include "base/i18n.h"
#include "figures/drawing-lines.h"
#include "mesh/measure-text.h"
#include "views/render.h"
#include "views/shade.h"
#include "views/silhouette.h"

#define PICTURE_SIDE 1600
/* As shares of the drawing's size: the error allowed in leaving out points, and the space between
 * an outline and its cross-section. */
#define TOLERANCE 2.5e-4F
#define SPACING 0.12F

/* Widths are in millimetres on paper, whatever the scale. */
static const OstPen shading_pen = {"shading"},
                    completion_pen = {"completion", 0.22, .dashed = TRUE},
                    attachments_pen = {"attachments", 0.25}, interior_pen = {"interior", 0.13},
                    exterior_pen = {"exterior", 0.13}, outline_pen = {"outline", 0.3},
                    axis_pen = {"centre-line", 0.18}, wall_pen = {"section", 0.1, .fills = TRUE},
                    skin_pen = {"section", 0.5}, cut_pen = {"cross-section", 0.3, .fills = TRUE};

/* Takes the lines. `side` is -1 to mirror them in the centre line. */
static void
add_lines(OstDrawing *drawing, const OstPen *pen, GPtrArray *lines, float side)
{
  for (guint i = 0; i < lines->len; i++) {
    OstStroke stroke = {pen, ost_profile_copy(lines->pdata[i])};

    for (guint k = 0; k < stroke.line->n_points; k++)
      stroke.line->points[k] =
          (OstProfilePoint){side * stroke.line->points[k].r, stroke.line->points[k].z};
    g_array_append_val(drawing->strokes, stroke);
  }
  g_ptr_array_unref(lines);
}

static void
add_rule(OstDrawing *drawing, const OstPen *pen, OstProfilePoint from, OstProfilePoint to)
{
  OstStroke stroke = {pen, ost_profile_new((OstProfilePoint[]){from, to}, 2)};

  g_array_append_val(drawing->strokes, stroke);
}

static void
find_extent(OstDrawing *drawing)
{
  OstProfilePoint least = {0, INFINITY}, most = {0, -INFINITY}, low, high;

  for (guint i = 0; i < drawing->strokes->len; i++) {
    const OstStroke *stroke = &g_array_index(drawing->strokes, OstStroke, i);

    low = (OstProfilePoint){stroke->place.x, stroke->place.y};
    high = (OstProfilePoint){low.r + stroke->place.width, low.z + stroke->place.height};
    if (stroke->line)
      ost_profile_bounds(stroke->line, &low, &high);
    least = (OstProfilePoint){MIN(least.r, low.r), MIN(least.z, low.z)};
    most = (OstProfilePoint){MAX(most.r, high.r), MAX(most.z, high.z)};
  }
  if (drawing->strokes->len > 0)
    drawing->extent = (OstRect){least.r, least.z, most.r - least.r, most.z - least.z};
}

/* A grey picture of what lies on one side of the centre line, or if `side` is 0 of all. */
static void
add_shading(OstDrawing *drawing, const OstMesh *mesh, const OstPose *pose, float side)
{
  OstMesh uncapped = *mesh;
  OstLayer layer = {&uncapped, pose, OST_LOOK_MUTED, {250, 252, 255, 255}};
  OstVec3 low, high;
  OstStroke stroke = {&shading_pen};
  OstScene scene;
  float pixel;

  uncapped.n_triangles -= uncapped.n_caps;
  uncapped.n_caps = 0;
  ost_layer_bounds(&layer, 1, &OST_POSE_IDENTITY, &low, &high);
  low.x = side > 0 ? 0 : low.x;
  high.x = side < 0 ? 0 : high.x;
  pixel = MAX(high.x - low.x, high.z - low.z) / PICTURE_SIDE;
  if (!(high.x - low.x > pixel && high.z - low.z > pixel))
    return;
  scene = (OstScene){{ost_camera_orbit(0, 0), ost_lerp(low, high, 0.5F)},
                     (high.x - low.x) / pixel,
                     (high.z - low.z) / pixel,
                     .light = {side < 0 ? -0.6F : -0.25F, 0.5F, 1}};
  scene.camera.radius = pixel * MIN(scene.width, scene.height) / 2;
  stroke.picture = ost_render(&scene, &layer, 1);
  stroke.place = (OstRect){low.x, low.z, high.x - low.x, high.z - low.z};
  g_array_append_val(drawing->strokes, stroke);
}

static void
draw_without_axis(OstDrawing *drawing, const OstMesh *mesh, const OstMeasures *measures,
                  const OstDrawingOptions *options)
{
  g_autoptr(OstProfile) section = ost_profile_copy(measures->profile);
  OstProfilePoint low, high;
  float reach;

  if (options->shaded)
    add_shading(drawing, mesh, &measures->stance, 0);
  add_lines(drawing, &outline_pen, ost_silhouette(mesh, &measures->stance), 1);
  find_extent(drawing);
  reach = options->section_right ? drawing->extent.x + drawing->extent.width : -drawing->extent.x;
  ost_profile_bounds(section, &low, &high);
  for (guint i = 0; i < section->n_points; i++)
    section->points[i].r += reach + SPACING * drawing->extent.width - low.r;
  add_lines(drawing, &cut_pen, ost_lines_of_section(section), options->section_right ? 1 : -1);
}

static OstProfilePoint
end_of(const OstProfile *section, float up)
{
  return section->points[ost_profile_end(section, up)];
}

/* The vessel's section and outline, above and below the sherd's. `side` is the section's. */
static void
add_completion(OstDrawing *drawing, const OstProfile *own, const OstProfile *vessel, float side)
{
  g_autoptr(GPtrArray) section = ost_lines_of_section(vessel);
  g_autoptr(GPtrArray) outline = ost_lines_of_outline(vessel);
  float margin = MAX(own->thickness, (end_of(own, 1).z - end_of(own, -1).z) / 20);

  for (int up = -1; up <= 1; up += 2) {
    OstProfilePoint end = end_of(vessel, up);

    if (up * (end.z - end_of(own, up).z) < margin)
      continue;
    add_lines(drawing, &completion_pen, ost_lines_clip(section, TRUE, end_of(own, up).z, up), side);
    add_lines(drawing, &completion_pen, ost_lines_clip(outline, TRUE, end_of(own, up).z, up),
              -side);
    add_rule(drawing, &completion_pen, (OstProfilePoint){side * end.r, end.z},
             (OstProfilePoint){-side * end.r, end.z});
  }
}

static void
draw_about_axis(OstDrawing *drawing, const OstMesh *mesh, const OstMeasures *measures,
                const OstProfile *completion, const OstDrawingOptions *options)
{
  g_autoptr(OstProfile) section = ost_profile_copy(measures->profile);
  float side = options->section_right ? 1 : -1;
  gboolean whole = measures->is_whole, pictured = options->shaded && whole;
  OstProfilePoint top = end_of(section, 1), bottom = end_of(section, -1), low, high;
  g_autoptr(GPtrArray) attachments =
      ost_lines_of_attachments(mesh, &measures->stance, section, whole);
  /* A sherd is turned from the front into the exterior's half. */
  OstPose shown = ost_pose_mul(
      &(OstPose){
          ost_mat3_rotation((OstVec3){0, 0, 1}, measures->all_round ? 0 : -side * OST_PI / 5), 1},
      &measures->stance);

  ost_profile_bounds(section, &low, &high);
  section->n_points = ost_profile_simplify(section->points, section->n_points,
                                           TOLERANCE * ost_profile_step(low, high));
  if (options->shaded)
    add_shading(drawing, mesh, &shown, -side);
  if (completion) {
    add_completion(drawing, section, completion, side);
    low.z = MIN(low.z, end_of(completion, -1).z);
    high.z = MAX(high.z, end_of(completion, 1).z);
  }
  add_lines(drawing, &attachments_pen,
            pictured ? ost_lines_clip(attachments, FALSE, 0, side) : g_ptr_array_ref(attachments),
            whole ? 1 : -side);
  add_lines(drawing, &interior_pen, ost_lines_of_corners(section, TRUE), side);
  if (pictured) {
    g_autoptr(GPtrArray) silhouette = ost_silhouette(mesh, &shown);

    add_lines(drawing, &outline_pen, ost_lines_clip(silhouette, FALSE, 0, -side), 1);
  } else {
    add_lines(drawing, &exterior_pen, ost_lines_of_corners(section, FALSE), -side);
    add_lines(drawing, &outline_pen, ost_lines_of_outline(section), -side);
  }
  for (int up = -1; up <= 1; up += 2) {
    OstProfilePoint end = up > 0 ? top : bottom;

    if (up > 0 ? !isnan(measures->quantities[OST_RIM_DIAMETER].value) : measures->has_floor)
      add_rule(drawing, &outline_pen, (OstProfilePoint){side * end.r, end.z},
               (OstProfilePoint){pictured ? 0 : -side * end.r, end.z});
  }
  add_rule(drawing, &axis_pen, (OstProfilePoint){0, low.z}, (OstProfilePoint){0, high.z});
  add_lines(drawing, section->walled ? &wall_pen : &skin_pen, ost_lines_of_section(section), side);
}

/* Stands the sherd as it sits on its match, and brings the match's section to the sherd's size. */
static OstMeasures *
measure_on_match(const OstMesh *mesh, const OstHit *hit, OstProfile **completion, GError **error)
{
  g_autoptr(OstMesh) vessel = ost_vessel_load_mesh(hit->vessel, error);
  g_autoptr(OstMeasures) whole = vessel ? ost_vessel_measure(hit->vessel, vessel, FALSE) : NULL;
  float shrink = 1 / hit->match.seat.pose.scale;
  OstMeasures *measures;
  OstPose stance;

  if (!vessel)
    return NULL;
  if (!hit->match.seated || !whole->has_axis || whole->profile->n_points == 0) {
    ost_fail(error, OST_ERROR_BAD_INPUT,
             hit->match.seated ? _("“%s” does not fix an axis, so no profile can be taken from it")
                               : _("This method does not seat the piece on “%s”"),
             hit->vessel->name);
    return NULL;
  }
  stance = ost_pose_mul(&whole->stance, &hit->match.seat.pose);
  stance = (OstPose){stance.rotation, 1, ost_scale(stance.translation, shrink)};
  measures = ost_measure(mesh, &stance, FALSE);
  *completion = ost_profile_copy(whole->profile);
  for (guint i = 0; i < whole->profile->n_points; i++) {
    OstProfilePoint *p = &(*completion)->points[i];

    p->r *= shrink;
    p->z = p->z * shrink + measures->stance.translation.z - stance.translation.z;
  }
  return measures;
}

OstDrawing *
ost_drawing_new(const OstMesh *mesh, const OstMeasures *measures, const OstDrawingOptions *options,
                GError **error)
{
  const OstHit *hit = options->completion;
  g_autoptr(OstProfile) completion = NULL;
  g_autoptr(OstMeasures) seated = hit ? measure_on_match(mesh, hit, &completion, error) : NULL;
  OstDrawing *drawing;

  if (hit && !seated)
    return NULL;
  measures = seated ? seated : measures;
  drawing = g_new0(OstDrawing, 1);
  drawing->unit = mesh->unit;
  drawing->strokes = ost_strokes_new();
  drawing->note = hit ? g_strdup_printf(_("The drawing’s stance and its dashed profile are taken "
                                          "from “%s”, at the size that fits."),
                                        hit->vessel->name)
                      : g_strdup("");
  if (measures->has_axis && measures->profile->n_points > 0)
    draw_about_axis(drawing, mesh, measures, completion, options);
  else
    draw_without_axis(drawing, mesh, measures, options);
  find_extent(drawing);
  return drawing;
}

void
ost_drawing_free(OstDrawing *drawing)
{
  if (!drawing)
    return;
  g_array_unref(drawing->strokes);
  g_free(drawing->note);
  g_free(drawing);
}

OstSheet *
ost_drawing_lay_out(const OstDrawing *drawing, double ratio)
{
  OstRect extent = drawing->extent;
  OstSheet *sheet = ost_sheet_new(drawing->unit, ratio, extent.width, extent.height);
  double scale = sheet->scale, top = extent.y + extent.height;

  for (guint i = 0; i < drawing->strokes->len; i++) {
    OstStroke stroke = g_array_index(drawing->strokes, OstStroke, i);
    OstRect place = stroke.place;

    stroke.line = stroke.line ? ost_profile_copy(stroke.line) : NULL;
    for (guint k = 0; stroke.line && k < stroke.line->n_points; k++) {
      OstProfilePoint *p = &stroke.line->points[k];

      *p = (OstProfilePoint){scale * (p->r - extent.x), scale * (top - p->z)};
    }
    stroke.picture = cairo_surface_reference(stroke.picture);
    stroke.place = (OstRect){scale * (place.x - extent.x), scale * (top - place.y - place.height),
                             scale * place.width, scale * place.height};
    ost_sheet_add(sheet, stroke);
  }
  return sheet;
}

OstSheet *
ost_drawing_publish(const OstDrawing *drawing, double ratio, const char *title,
                    const OstMeasures *measures)
{
  OstSheet *sheet = ost_drawing_lay_out(drawing, drawing->unit.metres > 0 ? ratio : 0);
  g_autoptr(GString) figures = g_string_new(NULL);
  g_autofree char *notes = ost_measures_notes(measures);

  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    g_autofree char *value = ost_quantity_format(measures, i);
    g_autoptr(GString) entry = g_string_new(NULL);

    if (!value)
      continue;
    /* Translators: a measurement, such as "Height: 52 ± 3 mm". */
    g_string_printf(entry, _("%s: %s"), ost_quantity_name(i), value);
    g_string_replace(entry, " ", "\u00a0", 0);
    g_string_append_printf(figures, "%s%s", figures->len ? " · " : "", entry->str);
  }
  ost_sheet_add_caption(sheet, title, (const char *[]){figures->str, notes, drawing->note, NULL});
  return sheet;
}
