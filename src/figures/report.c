/* All sherds are measured and drawn first, since the plates' length is known only then. Pictures
 * are made page by page. */
#include "figures/report.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "figures/canvas.h"
#include "figures/report-pages.h"

/* In millimetres. */
#define TITLE_ROOM 16.0
#define BAR_ROOM 16.0
#define LABEL_ROOM 8.0
#define SPACING 7.0
#define NARROWEST_FIGURE 36.0
#define SMALL 2.5

/* A drawing on a plate. */
typedef struct {
  const OstReportEntry *entry;
  OstSheet *sheet;
  guint plate;
  OstRect cell;
} Figure;

typedef struct {
  OstTray *tray;
  gboolean section_right;
  const OstProgress *progress;
  guint n_entries, n_plates;
  OstReportEntry *entries;
  GArray *figures;
  double ratio; /* of the plates */
  char *title;
} Report;

static void
prepare_entry(guint i, gpointer data)
{
  Report *report = data;
  OstReportEntry *entry = &report->entries[i];
  OstDrawingOptions options = {report->section_right};
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(entry->sherd, &entry->failure);
  const OstVessel *chosen;
  OstHit hit;

  entry->results = mesh ? ost_tray_identify(report->tray, i, NULL, &entry->failure) : NULL;
  if (!entry->results)
    return;
  entry->measures = ost_vessel_measure(entry->sherd, mesh, FALSE);
  chosen = entry->record->decision != OST_UNDECIDED
               ? ost_tray_get_vessel(report->tray, i, entry->record)
               : NULL;
  /* A vessel that has no profile to give leaves the drawing as the sherd alone makes it. */
  if (chosen && ost_tray_get_hit(report->tray, i, chosen, &hit, NULL))
    entry->drawing =
        ost_drawing_new(mesh, entry->measures,
                        &(OstDrawingOptions){report->section_right, .completion = &hit}, NULL);
  if (!entry->drawing)
    entry->drawing = ost_drawing_new(mesh, entry->measures, &options, NULL);
}

/* Spreads the figures from `first` on, which fill `used` of a row, evenly across the page. */
static void
spread_row(GArray *figures, guint first, double used)
{
  double extra = (OST_PAGE_BODY.width - used) / (figures->len - first + 1);

  for (guint i = first; i < figures->len; i++)
    g_array_index(figures, Figure, i).cell.x += extra * (i - first + 1);
}

/* Sets the drawings in rows, in their order, at one scale: the largest at which most would stand
 * two abreast. One that cannot keep to it gets a scale bar of its own. */
static void
lay_out_plates(Report *report)
{
  const OstRect body = OST_PAGE_BODY;
  double x = 0, y = TITLE_ROOM, row_height = 0;
  guint first = 0, needs[OST_USUAL_RATIO + 1] = {}, n_drawn = 0;

  for (guint i = 0; i < report->n_entries; i++) {
    const OstDrawing *drawing = report->entries[i].drawing;
    double ratio =
        drawing ? 1000 * drawing->unit.metres * drawing->extent.width / ((body.width - SPACING) / 2)
                : 0;

    n_drawn += drawing != NULL;
    needs[(guint)fmin(ceil(ratio), OST_USUAL_RATIO)] += drawing != NULL;
  }
  for (guint ratio = 1, n = needs[0]; report->ratio == 0; ratio++)
    if (3 * (n += needs[ratio]) >= 2 * n_drawn)
      report->ratio = ratio;

  for (guint i = 0; i < report->n_entries; i++) {
    Figure figure = {&report->entries[i]};
    double width, height;

    if (!figure.entry->drawing)
      continue;
    figure.sheet =
        ost_report_fit_drawing(figure.entry, report->ratio, body.width, body.height * 0.7);
    if (figure.sheet->ratio != report->ratio)
      ost_sheet_add_scale_bar(figure.sheet);
    width = MAX(figure.sheet->width, NARROWEST_FIGURE);
    height = figure.sheet->height + LABEL_ROOM;
    if (x > 0 && (x + width > body.width || y + height > body.height - BAR_ROOM)) {
      spread_row(report->figures, first, x - SPACING);
      first = report->figures->len;
      y += row_height + SPACING;
      x = row_height = 0;
    }
    if (report->n_plates == 0 || y + height > body.height - BAR_ROOM) {
      report->n_plates++;
      y = TITLE_ROOM;
    }
    figure.plate = report->n_plates;
    figure.cell = (OstRect){body.x + x, body.y + y, width, figure.sheet->height};
    g_array_append_val(report->figures, figure);
    x += width + SPACING;
    row_height = MAX(row_height, height);
  }
  spread_row(report->figures, first, x - SPACING);
}

static void
draw_plate(cairo_t *cr, const Report *report, guint plate)
{
  const OstRect body = OST_PAGE_BODY;
  g_autofree char *title = g_strdup_printf(_("Plate %u: Profiles"), plate);
  g_autoptr(OstSheet) bar = ost_sheet_new((OstUnit){0.001}, report->ratio, 0, 0);

  ost_text(cr, body.x, body.y, title, (OstText){5.5, .bold = TRUE});
  for (guint i = 0; i < report->figures->len; i++) {
    const Figure *figure = &g_array_index(report->figures, Figure, i);
    OstRect cell = figure->cell, label;
    double middle = cell.x + cell.width / 2;
    g_autofree char *name = NULL;

    if (figure->plate != plate)
      continue;
    name = g_strdup_printf("%u. %s", figure->entry->number, figure->entry->sherd->name);
    ost_report_place(cr, figure->sheet, cell.x + (cell.width - figure->sheet->width) / 2, cell.y);
    label = ost_text(cr, middle, cell.y + cell.height + 2, name,
                     (OstText){SMALL, 0.5, .width = cell.width});
    if (figure->sheet->unit.assumed)
      label = ost_text(cr, middle, label.y + label.height, _("(unit assumed)"), (OstText){2, 0.5});
    if (figure->entry->measures->up_is_guess && !*figure->entry->drawing->note)
      ost_text(cr, middle, label.y + label.height, _("(which way is up is a guess)"),
               (OstText){2, 0.5});
  }
  ost_sheet_add_scale_bar(bar);
  ost_report_place(cr, bar, body.x + (body.width - bar->width) / 2,
                   body.y + body.height - bar->height);
}

static char *
name_folder(const char *folder)
{
  g_autofree char *path = g_canonicalize_filename(folder, NULL);

  return g_filename_display_basename(path);
}

static gboolean
draw_page(cairo_t *cr, guint page, gpointer data, GError **error)
{
  const Report *report = data;
  const OstRect body = OST_PAGE_BODY;
  guint n_pages = report->n_entries + report->n_plates;
  g_autofree char *number = g_strdup_printf(_("Page %u of %u"), page + 1, n_pages);

  if (ost_progress_cancelled(report->progress, error))
    return FALSE;
  cairo_scale(cr, OST_POINTS_PER_MM, OST_POINTS_PER_MM);
  if (page >= report->n_entries)
    draw_plate(cr, report, page - report->n_entries + 1);
  else if (!ost_report_draw_sherd(cr, &report->entries[page], error))
    return FALSE;
  ost_set_colour(cr, ost_style(FALSE).faint, 1);
  ost_text(cr, body.x, body.y + body.height + 4, report->title,
           (OstText){SMALL, .width = body.width * 0.8});
  ost_text(cr, body.x + body.width, body.y + body.height + 4, number, (OstText){SMALL, 1});
  ost_progress_report(report->progress, _("Writing the report"), page + 1, n_pages);
  return TRUE;
}

gboolean
ost_report_write(OstTray *tray, const char *path, gboolean section_right,
                 const OstProgress *progress, GError **error)
{
  guint n = tray->sherds->vessels->len;
  g_autoptr(GPtrArray) records = ost_tray_get_records(tray, error);
  g_autofree OstReportEntry *entries = g_new0(OstReportEntry, n);
  g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(Figure));
  g_autofree char *sherds = name_folder(tray->sherds->folder);
  g_autofree char *vessels = name_folder(tray->searcher->collection->folder);
  g_autofree char *title =
      g_strdup_printf(_("“%s” compared with “%s” by Ostrakon %s, method %s"), sherds, vessels,
                      OST_VERSION, tray->searcher->index.method->name);
  Report report = {tray, section_right, progress, n, .entries = entries, figures, .title = title};
  gboolean ok;

  if (!records)
    return FALSE;
  if (n == 0)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” holds no sherds to report on"), sherds);
  for (guint i = 0; i < n; i++)
    entries[i] = (OstReportEntry){i + 1, ost_collection_vessel(tray->sherds, i), records->pdata[i]};
  ok = ost_parallel_for_progress(n, prepare_entry, &report, _("Drawing the sherds"), progress,
                                 error);
  if (ok) {
    lay_out_plates(&report);
    ok = ost_canvas_write(&(OstFigure){OST_PAGE_WIDTH * OST_POINTS_PER_MM,
                                       OST_PAGE_HEIGHT * OST_POINTS_PER_MM, draw_page, &report,
                                       n + report.n_plates, title},
                          path, error);
  }
  for (guint i = 0; i < figures->len; i++)
    ost_sheet_free(g_array_index(figures, Figure, i).sheet);
  for (guint i = 0; i < n; i++) {
    ost_measures_free(entries[i].measures);
    ost_drawing_free(entries[i].drawing);
    g_clear_error(&entries[i].failure);
  }
  return ok;
}
