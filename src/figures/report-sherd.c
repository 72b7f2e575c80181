/* One sherd's page: who it is, how it looks, its drawing and measurements, and what it matches. The
 * top and the bottom are set first, and the drawing takes the room that they leave. */
#include "base/i18n.h"
#include "figures/canvas.h"
#include "figures/report-pages.h"
#include "mesh/measure-text.h"
#include "mesh/units.h"
#include "views/render.h"

/* In millimetres. */
#define TEXT 3.0
#define SMALL 2.5
#define PICTURES_HEIGHT 40.0
#define MEASURES_HEIGHT 22.0
#define MATCHES_HEIGHT 62.0
#define CARD_PICTURE 33.0
#define BAR_ROOM 15.0
#define PIXELS_PER_MM 10
#define N_COLUMNS 4
#define LONGEST_NOTE 1500 /* characters: a third of the page */

static double
write_line(cairo_t *cr, double x, double y, const char *text, OstText how, gboolean faint)
{
  OstStyle style = ost_style(FALSE);

  ost_set_colour(cr, faint ? style.faint : style.ink, 1);
  return text && *text ? y + ost_text(cr, x, y, text, how).height : y;
}

static double
write_paragraph(cairo_t *cr, double y, const char *text, double size, gboolean faint)
{
  return write_line(cr, OST_PAGE_BODY.x, y, text,
                    (OstText){size, .width = OST_PAGE_BODY.width, TRUE}, faint);
}

static double
write_heading(cairo_t *cr, double y, const char *heading, const char *remark)
{
  const OstRect body = OST_PAGE_BODY;

  ost_set_colour(cr, ost_style(FALSE).faint, 1);
  cairo_rectangle(cr, body.x, y, body.width, 0.12);
  cairo_fill(cr);
  write_line(cr, body.x + body.width, y + 1.5, remark,
             (OstText){TEXT, 1, .width = body.width * 0.7}, FALSE);
  return write_line(cr, body.x, y + 1.5, heading, (OstText){TEXT, .bold = TRUE}, FALSE) + 1.5;
}

static double
draw_header(cairo_t *cr, const OstReportEntry *entry)
{
  const OstRect body = OST_PAGE_BODY;
  const OstRecord *record = entry->record;
  g_autofree char *title = g_strdup_printf("%u. %s", entry->number, entry->sherd->name);
  g_autofree char *file = g_filename_display_name(entry->sherd->relative);
  g_autofree char *source = g_strjoin(" · ", file, entry->sherd->inventory, NULL);
  g_autofree char *decision = ost_record_describe(record);
  g_autofree char *day = g_strndup(record->date, strlen("2000-01-01"));
  g_autofree char *signature = g_strjoin(", ", record->author, day, NULL);
  g_autofree char *note = g_utf8_make_valid(record->note ? record->note : "", -1);
  double y = write_line(cr, body.x, body.y, title,
                        (OstText){5.5, .width = body.width, .bold = TRUE}, FALSE);

  y = write_line(cr, body.x, y, source, (OstText){SMALL, .width = body.width}, TRUE) + 2;
  write_line(cr, body.x + body.width, y + 1, signature,
             (OstText){SMALL, 1, .width = body.width * 0.3}, TRUE);
  y = write_line(cr, body.x, y, decision ? decision : _("Not yet reviewed"),
                 (OstText){3.6, .width = body.width * 0.68, .bold = decision != NULL}, !decision);
  if (g_utf8_strlen(note, -1) > LONGEST_NOTE)
    g_utf8_strncpy(g_utf8_offset_to_pointer(note, LONGEST_NOTE - strlen("…")), "…", 1);
  return write_paragraph(cr, y + 1, g_strdelimit(note, "\r\n", ' '), TEXT, FALSE) + 2;
}

/* Three views at one scale. */
static double
draw_pictures(cairo_t *cr, double y, const OstMesh *mesh, const OstMeasures *measures)
{
  const char *const sherd_views[] = {_("Outside"), _("Edge"), _("Inside")};
  const char *const vessel_views[] = {_("Front"), _("Side"), _("Back")};
  OstRect area = {0, y, OST_PAGE_BODY.width / 3, PICTURES_HEIGHT};
  g_autoptr(OstSkin) skin = ost_skin_new(mesh, TRUE);
  OstLayer layer = {mesh, &measures->stance, .skin = skin};
  OstScene scene = {.width = area.width * PIXELS_PER_MM,
                    area.height * PIXELS_PER_MM,
                    .light = {-0.45F, 0.35F, 1}};
  OstCamera cameras[3];
  float radius = 0;

  for (guint i = 0; i < 3; i++) {
    cameras[i] =
        ost_render_frame(ost_camera_orbit(i * OST_PI / 2, 0), &layer, 1, scene.width, scene.height);
    radius = MAX(radius, cameras[i].radius);
  }
  for (guint i = 0; i < 3; i++) {
    g_autoptr(cairo_surface_t) picture = NULL;

    scene.camera = (OstCamera){cameras[i].rotation, cameras[i].centre, radius};
    picture = ost_render(&scene, &layer, 1);
    area.x = OST_PAGE_BODY.x + i * area.width;
    ost_canvas_image(cr, picture, area);
    write_line(cr, area.x + area.width / 2, y + area.height,
               (measures->is_whole ? vessel_views : sherd_views)[i], (OstText){SMALL, 0.5}, TRUE);
  }
  return y + area.height + 2 * SMALL;
}

static void
draw_measures(cairo_t *cr, double y, const OstMeasures *measures)
{
  double width = OST_PAGE_BODY.width / N_COLUMNS;

  y = write_heading(cr, y, _("Measurements"), NULL);
  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    g_autofree char *value = ost_quantity_format(measures, i);
    guint row = i / N_COLUMNS;
    double x = OST_PAGE_BODY.x + i % N_COLUMNS * width;
    double below = write_line(cr, x, y + row * 8.2, ost_quantity_name(i),
                              (OstText){SMALL, .width = width - 2}, TRUE);

    write_line(cr, x, below, value ? value : "–", (OstText){TEXT, .width = width - 2}, !value);
  }
}

static gboolean
draw_match(cairo_t *cr, OstRect area, guint rank, const OstHit *hit, const OstMesh *sherd,
           GError **error)
{
  const OstSeat *seat = &hit->match.seat;
  const OstText small = {SMALL, .width = area.width};
  g_autoptr(OstMesh) vessel = ost_vessel_load_mesh(hit->vessel, error);
  g_autofree char *name = g_strdup_printf("%u. %s", rank + 1, hit->vessel->name);
  g_autoptr(cairo_surface_t) picture = NULL;
  g_autofree char *evidence = NULL;
  OstPose stance, seated;
  double y = area.y + CARD_PICTURE;

  if (!vessel || !ost_vessel_get_stance(hit->vessel, &stance, error))
    return FALSE;
  seated = ost_pose_mul(&stance, &seat->pose);
  picture = ost_render_portrait(
      (OstLayer[]){{vessel, &stance, OST_LOOK_MUTED}, {sherd, &seated, OST_LOOK_PIECE}},
      hit->match.seated ? 2 : 1, area.width * PIXELS_PER_MM, CARD_PICTURE * PIXELS_PER_MM);
  ost_canvas_image(cr, picture, (OstRect){area.x, area.y, area.width, CARD_PICTURE});
  if (hit->match.seated) {
    g_autofree char *residual = ost_unit_format_length(hit->vessel->unit, seat->residual);
    double ratio = ost_hit_get_size_ratio(hit, sherd->unit);

    evidence = g_strdup_printf(_("%.0f%% fits, at %.2f × its size\nResidual %s"), 100 * seat->share,
                               isnan(ratio) ? seat->pose.scale : ratio, residual);
  } else {
    evidence = g_strdup_printf(_("Distance %.3g"), hit->match.distance);
  }
  y = write_line(cr, area.x, y, name, (OstText){SMALL, .width = area.width, .bold = TRUE}, FALSE);
  y = write_line(cr, area.x, y, hit->vessel->class_name, small, FALSE);
  write_line(cr, area.x, y, evidence, (OstText){SMALL, .width = area.width, TRUE}, TRUE);
  return TRUE;
}

static gboolean
draw_matches(cairo_t *cr, double y, const OstResults *results, const OstMesh *sherd, GError **error)
{
  g_autofree char *verdict = ost_results_describe(results);
  double width = OST_PAGE_BODY.width / N_COLUMNS;

  y = write_heading(cr, y, _("Closest matches"), verdict);
  for (guint i = 0; i < MIN(results->n_hits, N_COLUMNS); i++)
    if (!draw_match(cr, (OstRect){OST_PAGE_BODY.x + i * width, y, width - 2}, i, &results->hits[i],
                    sherd, error))
      return FALSE;
  return TRUE;
}

OstSheet *
ost_report_fit_drawing(const OstReportEntry *entry, double ratio, double width, double height)
{
  const OstDrawing *drawing = entry->drawing;
  double needed = MAX(drawing->extent.width / width, drawing->extent.height / height);
  double mm = 1000 * drawing->unit.metres;

  return ost_drawing_lay_out(drawing, mm > 0 ? MAX(ratio, ceil(mm * needed)) : needed);
}

void
ost_report_place(cairo_t *cr, const OstSheet *sheet, double x, double y)
{
  cairo_save(cr);
  cairo_translate(cr, x, y);
  ost_sheet_paint(sheet, cr);
  cairo_restore(cr);
}

gboolean
ost_report_draw_sherd(cairo_t *cr, const OstReportEntry *entry, GError **error)
{
  const OstRect body = OST_PAGE_BODY;
  double top = draw_header(cr, entry), matches = body.y + body.height - MATCHES_HEIGHT, bottom;

  if (entry->failure) {
    write_paragraph(cr, top, entry->failure->message, TEXT, FALSE);
    return TRUE;
  }
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(entry->sherd, error);
  g_autoptr(OstMesh) scan = mesh ? ost_vessel_load_scan(entry->sherd, error) : NULL;
  g_autofree char *notes = ost_measures_notes(entry->measures);
  g_autofree char *remarks = g_strstrip(g_strjoin(" ", notes, entry->drawing->note, NULL));
  g_autoptr(OstSheet) sheet = NULL;

  if (!scan)
    return FALSE;
  top = draw_pictures(cr, top, scan->texturing ? scan : mesh, entry->measures) + 4;
  bottom = matches - 4;
  if (*remarks)
    bottom -= ost_text_measure(cr, remarks, (OstText){SMALL, .width = body.width, TRUE}).height;
  write_paragraph(cr, bottom + 1.5, remarks, SMALL, TRUE);
  bottom -= MEASURES_HEIGHT + 1;
  draw_measures(cr, bottom, entry->measures);
  sheet = ost_report_fit_drawing(entry, 1, body.width, MAX(bottom - top - BAR_ROOM - 3, BAR_ROOM));
  ost_sheet_add_scale_bar(sheet);
  ost_report_place(cr, sheet, body.x + (body.width - sheet->width) / 2,
                   (top + bottom - 3 - sheet->height) / 2);
  return draw_matches(cr, matches, entry->results, mesh, error);
}
