#include "figures/sheet.h"

#include "base/i18n.h"
#include "figures/canvas.h"
#include "formats/export.h"

/* All in millimetres. The room is what an A4 page leaves for a figure. */
#define ROOM_WIDTH 170.0
#define ROOM_HEIGHT 210.0
#define LONGEST_SHEET 1000.0
#define UNSCALED_SIZE 140.0
#define MARGIN 8.0
#define NARROWEST_CAPTION 110.0
#define LONGEST_BAR 55.0
#define BAR_HEIGHT 1.3
#define TITLE_SIZE 3.5
#define TEXT_SIZE 2.6
#define LEADING 1.45
/* Where ost_text() puts the baseline, as a share of the height of its line. */
#define BASELINE 0.8

/* The least ratio at which a subject fits a page: a usual one, unless the sheet would then be a
 * metre long. */
static double
choose_ratio(OstUnit unit, double width, double height)
{
  double mm = 1000 * unit.metres,
         fitting = ceil(mm * MAX(width / ROOM_WIDTH, height / ROOM_HEIGHT));

  if (mm <= 0)
    return MAX(MAX(width, height), G_MINFLOAT) / UNSCALED_SIZE;
  return mm * MAX(width, height) / OST_USUAL_RATIO > LONGEST_SHEET
             ? fitting
             : CLAMP(fitting, 1, OST_USUAL_RATIO);
}

static void
clear_stroke(gpointer data)
{
  OstStroke *stroke = data;

  g_free(stroke->line);
  g_free(stroke->text);
  cairo_surface_destroy(stroke->picture);
}

GArray *
ost_strokes_new(void)
{
  GArray *strokes = g_array_new(FALSE, FALSE, sizeof(OstStroke));

  g_array_set_clear_func(strokes, clear_stroke);
  return strokes;
}

OstSheet *
ost_sheet_new(OstUnit unit, double ratio, double width, double height)
{
  OstSheet *sheet = g_new0(OstSheet, 1);

  sheet->unit = unit;
  if (ratio <= 0)
    ratio = choose_ratio(unit, width, height);
  sheet->ratio = unit.metres > 0 ? ratio : 0;
  sheet->scale = (unit.metres > 0 ? 1000 * unit.metres : 1) / ratio;
  sheet->width = sheet->scale * width;
  sheet->height = sheet->scale * height;
  sheet->strokes = ost_strokes_new();
  return sheet;
}

void
ost_sheet_free(OstSheet *sheet)
{
  if (!sheet)
    return;
  g_array_unref(sheet->strokes);
  g_free(sheet->title);
  g_free(sheet);
}

void
ost_sheet_add(OstSheet *sheet, OstStroke stroke)
{
  g_array_append_val(sheet->strokes, stroke);
}

/* Makes room on all sides, keeping what is there in the middle. */
static void
widen(OstSheet *sheet, double across, double down)
{
  for (guint i = 0; i < sheet->strokes->len; i++) {
    OstStroke *stroke = &g_array_index(sheet->strokes, OstStroke, i);

    stroke->place.x += across;
    stroke->place.y += down;
    for (guint k = 0; stroke->line && k < stroke->line->n_points; k++) {
      stroke->line->points[k].r += across;
      stroke->line->points[k].z += down;
    }
  }
  sheet->width += 2 * across;
  sheet->height += 2 * down;
}

static void
add_text(OstSheet *sheet, const OstPen *pen, double x, char *text, OstText lettering)
{
  ost_sheet_add(sheet, (OstStroke){pen, .text = text, lettering, .place = {x, sheet->height}});
}

void
ost_sheet_add_scale_bar(OstSheet *sheet)
{
  static const OstPen pens[] = {{"scale-bar", 0.18, .fills = TRUE}, {"scale-bar", 0.18}};
  const OstText middle = {TEXT_SIZE, 0.5};
  double per_unit = sheet->ratio > 0 ? 100 * sheet->unit.metres : 1; /* centimetres, if any */
  double longest = LONGEST_BAR / sheet->scale * per_unit, power = exp10(floor(log10(longest)));
  double shown = power * (longest >= 5 * power ? 5 : longest >= 2 * power ? 2 : 1);
  double length = shown / per_unit * sheet->scale, left;
  guint n_blocks = shown == 2 * power ? 4 : 5;

  widen(sheet, MAX(LONGEST_BAR + 2 * MARGIN - sheet->width, 0) / 2, 0);
  left = (sheet->width - length) / 2;
  sheet->bar_length = shown / per_unit;
  sheet->height += MARGIN;
  for (guint i = 0; i < n_blocks; i++) {
    float from = left + length * i / n_blocks, to = from + length / n_blocks, top = sheet->height;
    OstProfile *block = ost_profile_new(
        (OstProfilePoint[]){
            {from, top}, {to, top}, {to, top + BAR_HEIGHT}, {from, top + BAR_HEIGHT}},
        4);

    block->walled = TRUE;
    ost_sheet_add(sheet, (OstStroke){&pens[i % 2], block});
  }
  sheet->height += BAR_HEIGHT + LEADING * TEXT_SIZE;
  add_text(sheet, pens, left, g_strdup("0"), middle);
  add_text(sheet, pens, left + length,
           sheet->ratio > 0 ? g_strdup_printf(_("%g cm"), shown)
                            : g_strdup_printf(_("%g units"), shown),
           middle);
  if (sheet->ratio > 0)
    add_text(sheet, pens, left + length / 2,
             sheet->unit.assumed ? g_strdup_printf(_("1:%g (assumed)"), sheet->ratio)
                                 : g_strdup_printf("1:%g", sheet->ratio),
             middle);
  sheet->height += TEXT_SIZE / 2;
}

/* An SVG has no paragraphs, so each line becomes a text of its own. */
static void
add_paragraph(OstSheet *sheet, const char *text, OstText lettering)
{
  static const OstPen pen = {"caption"};
  /* Pango lays out in coarse units; and a reader's font may be wider than ours. */
  const double zoom = 20, slack = 0.92;
  g_autoptr(GObject) context =
      G_OBJECT(pango_font_map_create_context(pango_cairo_font_map_get_default()));
  g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans");
  g_autoptr(PangoLayout) layout = pango_layout_new(PANGO_CONTEXT(context));

  pango_font_description_set_absolute_size(font, zoom * lettering.size * PANGO_SCALE);
  pango_font_description_set_weight(font, lettering.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_width(layout,
                         pango_units_from_double(zoom * slack * MIN(sheet->width, ROOM_WIDTH)));
  pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_text(layout, text, -1);
  for (GSList *l = pango_layout_get_lines_readonly(layout); l && *text; l = l->next) {
    const PangoLayoutLine *line = l->data;

    sheet->height += LEADING * lettering.size;
    add_text(sheet, &pen, sheet->width / 2,
             g_strstrip(g_strndup(text + line->start_index, line->length)), lettering);
  }
}

void
ost_sheet_add_caption(OstSheet *sheet, const char *title, const char *const *paragraphs)
{
  sheet->title = g_utf8_make_valid(title, -1);
  widen(sheet, MAX(NARROWEST_CAPTION - sheet->width, 0) / 2, 0);
  ost_sheet_add_scale_bar(sheet);
  sheet->height += TEXT_SIZE;
  add_paragraph(sheet, sheet->title, (OstText){TITLE_SIZE, 0.5, .bold = TRUE});
  for (; *paragraphs; paragraphs++) {
    sheet->height += **paragraphs ? TEXT_SIZE / 3 : 0;
    add_paragraph(sheet, *paragraphs, (OstText){TEXT_SIZE, 0.5});
  }
  widen(sheet, MARGIN, MARGIN);
}

void
ost_sheet_paint(const OstSheet *sheet, cairo_t *cr)
{
  cairo_save(cr);
  cairo_set_source_rgb(cr, 0, 0, 0);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  for (guint i = 0; i < sheet->strokes->len; i++) {
    const OstStroke *stroke = &g_array_index(sheet->strokes, OstStroke, i);
    OstText lettering = stroke->lettering;

    lettering.align_y = BASELINE;
    if (stroke->text)
      ost_text(cr, stroke->place.x, stroke->place.y, stroke->text, lettering);
    if (stroke->picture)
      ost_canvas_image(cr, stroke->picture, stroke->place);
    if (!stroke->line)
      continue;
    for (guint k = 0; k < stroke->line->n_points; k++)
      cairo_line_to(cr, stroke->line->points[k].r, stroke->line->points[k].z);
    if (stroke->line->walled)
      cairo_close_path(cr);
    if (stroke->line->walled && stroke->pen->fills)
      cairo_fill_preserve(cr);
    cairo_set_line_width(cr, stroke->pen->width);
    cairo_set_dash(cr, (double[]){OST_DASH, OST_DASH_GAP}, stroke->pen->dashed ? 2 : 0, 0);
    cairo_stroke(cr);
  }
  cairo_restore(cr);
}

static gboolean
paint_page(cairo_t *cr, guint page, gpointer sheet, GError **error)
{
  cairo_scale(cr, OST_POINTS_PER_MM, OST_POINTS_PER_MM);
  ost_sheet_paint(sheet, cr);
  return TRUE;
}

gboolean
ost_sheet_write(const OstSheet *sheet, const char *path, const char *source, GError **error)
{
  g_autofree char *lower = g_ascii_strdown(path, -1);
  g_autoptr(GString) svg = g_str_has_suffix(lower, ".svg") ? ost_sheet_to_svg(sheet) : NULL;
  OstFigure figure = {sheet->width * OST_POINTS_PER_MM,
                      sheet->height * OST_POINTS_PER_MM,
                      paint_page,
                      (gpointer)sheet,
                      .title = sheet->title,
                      .source = source};

  return svg ? ost_export(path, source, svg->str, svg->len, error)
             : ost_canvas_write(&figure, path, error);
}
