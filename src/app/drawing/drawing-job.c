#include "app/drawing/drawing-job.h"

#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/drawing.h"
#include "figures/rollout.h"

OstDrawingRequest
ost_drawing_request_copy(const OstDrawingRequest *request)
{
  OstDrawingRequest copy = *request;

  copy.subject = ost_vessel_ref(copy.subject);
  copy.mesh = copy.mesh ? ost_mesh_ref(copy.mesh) : NULL;
  copy.records = copy.records ? ost_records_ref(copy.records) : NULL;
  copy.hit.vessel = copy.hit.vessel ? ost_vessel_ref(copy.hit.vessel) : NULL;
  return copy;
}

void
ost_drawing_request_clear(OstDrawingRequest *request)
{
  g_clear_pointer(&request->subject, ost_vessel_unref);
  g_clear_pointer(&request->mesh, ost_mesh_unref);
  g_clear_pointer(&request->records, ost_records_unref);
  g_clear_pointer(&request->hit.vessel, ost_vessel_unref);
}

/* The subject may have been opened before its stance was last corrected. */
static gboolean
complete_request(OstDrawingRequest *request, GError **error)
{
  if (request->records) {
    g_autoptr(OstVessel) now = ost_vessel_open(request->subject->path, request->records, error);

    if (!now)
      return FALSE;
    request->has_stance = now->has_own_stance;
    request->stance = now->own_stance;
    g_clear_pointer(&request->records, ost_records_unref);
  }
  if (!request->mesh)
    request->mesh = ost_vessel_load_mesh(request->subject, error);
  return request->mesh != NULL;
}

static OstSheet *
make_sheet(const OstDrawingRequest *request, const OstMeasures *measures, GError **error)
{
  const char *name = request->subject->name;
  g_autofree char *title =
      request->is_piece ? g_strdup_printf(_("Piece of %s"), name) : g_strdup(name);
  OstDrawingOptions options = {request->section_right, request->shaded,
                               request->complete ? &request->hit : NULL};

  if (request->kind != OST_FIGURE_PROFILE) {
    g_autoptr(OstMesh) scan = request->is_piece ? ost_mesh_ref(request->mesh)
                                                : ost_vessel_load_scan(request->subject, error);

    return scan ? ost_rollout(scan, measures, request->kind == OST_FIGURE_COLOUR, request->ratio,
                              title, error)
                : NULL;
  }
  g_autoptr(OstDrawing) drawing = ost_drawing_new(request->mesh, measures, &options, error);

  return drawing ? ost_drawing_publish(drawing, request->ratio, title, measures) : NULL;
}

static GdkTexture *
paint_preview(const OstSheet *sheet, int width, int height)
{
  OstRect page = ost_rect_fit((OstRect){0, 0, width, height}, sheet->width, sheet->height);
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, (int)fmax(page.width + 0.5, 1), (int)fmax(page.height + 0.5, 1));
  cairo_t *cr = cairo_create(image);

  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_paint(cr);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.15);
  cairo_rectangle(cr, 0, 0, cairo_image_surface_get_width(image),
                  cairo_image_surface_get_height(image));
  cairo_stroke(cr);
  cairo_scale(cr, page.width / sheet->width, page.width / sheet->width);
  ost_sheet_paint(sheet, cr);
  cairo_destroy(cr);
  return ost_texture_take_surface(image);
}

void
ost_drawing_job_run(gpointer data, const OstProgress *progress, GError **error)
{
  OstDrawingJob *job = data;
  OstDrawingRequest *request = &job->request;
  g_autoptr(OstSheet) sheet = NULL;

  if (!complete_request(request, error))
    return;
  job->measures =
      ost_measure(request->mesh, request->has_stance ? &request->stance : NULL, request->flip);
  /* An export goes on even if its dialog has been closed. */
  if (!job->path && ost_progress_cancelled(progress, error))
    return;
  sheet = make_sheet(request, job->measures, error);
  if (sheet && job->path)
    ost_sheet_write(sheet, job->path, request->subject->path, error);
  else if (sheet)
    job->preview = paint_preview(sheet, job->width, job->height);
}

void
ost_drawing_job_free(gpointer data)
{
  OstDrawingJob *job = data;

  ost_drawing_request_clear(&job->request);
  ost_measures_free(job->measures);
  g_clear_object(&job->preview);
  g_free(job->path);
  g_free(job);
}
