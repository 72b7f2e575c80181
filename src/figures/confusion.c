#include "figures/confusion.h"

#include "base/i18n.h"
#include "figures/canvas.h"

/* Lengths are in units of the text's size. */
#define NAME_ROOM 13.0 /* for a class's name */
#define TITLE_ROOM 2.0 /* for an axis's title */
#define TAIL_ROOM 1.0  /* right of the last column */
#define LEAST_CELL 1.35
#define MOST_CELL 3.0
#define PAGE_CELL 1.7
#define COLUMN_SLANT (G_PI / 3)
/* In points. */
#define PAGE_TEXT 9
#define PAGE_MARGIN 12

typedef struct {
  double unit, cell;
  OstRect cells;
  double height;
} Layout;

static Layout
lay_out(const OstConfusion *confusion, const OstStyle *style, double width)
{
  guint n = MAX(confusion->n_columns, 1);
  double margins = TITLE_ROOM + NAME_ROOM + TAIL_ROOM;
  double unit = MIN(style->text_size, width / (margins + n * LEAST_CELL));
  double cell = MIN(MOST_CELL * unit, (width - margins * unit) / n);
  double spare = width - margins * unit - n * cell;
  OstRect cells = {spare / 2 + (TITLE_ROOM + NAME_ROOM) * unit, 0, n * cell,
                   confusion->n_rows * cell};

  return (Layout){unit, cell, cells,
                  cells.height + (NAME_ROOM * sin(COLUMN_SLANT) + TITLE_ROOM + 0.5) * unit};
}

double
ost_confusion_get_height(const OstConfusion *confusion, const OstStyle *style, double width)
{
  return lay_out(confusion, style, width).height;
}

const char *
ost_confusion_get_name(const OstConfusion *confusion, char *const *classes, guint i)
{
  const char *name = classes[confusion->labels[i]];

  return name ? name : _("No class");
}

/* A cell is as dark as its share of the row. Right answers and wrong ones differ in hue. */
static void
draw_row(cairo_t *cr, const Layout *layout, const OstStyle *style, const OstConfusion *confusion,
         guint row)
{
  const guint *counts = confusion->counts + (gsize)row * confusion->n_columns;
  double cell = layout->cell, gap = cell / 24, y = layout->cells.y + row * cell, total = 0;

  for (guint column = 0; column < confusion->n_columns; column++)
    total += counts[column];
  for (guint column = 0; column < confusion->n_columns; column++) {
    double x = layout->cells.x + column * cell, share = counts[column] / total;
    OstRgb hue = column == row ? style->query : style->vessel;
    g_autofree char *text = g_strdup_printf("%u", counts[column]);

    ost_set_colour(cr, share > 0 ? hue : style->grid, share > 0 ? 0.2 + 0.8 * share : 0.35);
    cairo_rectangle(cr, x + gap, y + gap, cell - 2 * gap, cell - 2 * gap);
    cairo_fill(cr);
    ost_set_colour(cr, share > 0.6 ? style->paper : style->ink, 1);
    if (share > 0)
      ost_text(cr, x + cell / 2, y + cell / 2, text,
               (OstText){MIN(0.9 * layout->unit, 1.3 * cell / strlen(text)), 0.5, 0.5});
  }
}

static OstRect
draw_turned(cairo_t *cr, double x, double y, double angle, const char *text, OstText how)
{
  cairo_save(cr);
  cairo_translate(cr, x, y);
  cairo_rotate(cr, -angle);
  OstRect taken = ost_text(cr, 0, 0, text, how);

  cairo_restore(cr);
  return taken;
}

OstRect
ost_draw_confusion(cairo_t *cr, double width, const OstStyle *style, const OstConfusion *confusion,
                   char *const *classes)
{
  Layout layout = lay_out(confusion, style, width);
  OstRect cells = layout.cells;
  double unit = layout.unit, bottom = cells.y + cells.height, left = 0, below = 0;
  OstText name_text = {unit, 1, 0.5, (NAME_ROOM - 0.5) * unit};

  ost_set_colour(cr, style->faint, 1);
  if (confusion->n_rows == 0) {
    ost_text(cr, width / 2, layout.height / 2, _("None of these queries has a class"),
             (OstText){unit, 0.5, 0.5});
    return cells;
  }
  for (guint i = 0; i < confusion->n_columns; i++) {
    const char *name = ost_confusion_get_name(confusion, classes, i);
    double along = (i + 0.5) * layout.cell;

    ost_set_colour(cr, style->ink, 1);
    below = fmax(
        below,
        draw_turned(cr, cells.x + along, bottom + unit / 2, COLUMN_SLANT, name, name_text).width);
    if (i < confusion->n_rows) {
      left = fmax(left, ost_text(cr, cells.x - unit / 2, cells.y + along, name, name_text).width);
      draw_row(cr, &layout, style, confusion, i);
    }
  }
  ost_set_colour(cr, style->faint, 1);
  draw_turned(cr, cells.x - left - unit, cells.y + MAX(cells.height / 2, 3 * unit), G_PI_2,
              _("Query"), (OstText){unit, 0.5, 1});
  ost_text(cr, cells.x + cells.width / 2, bottom + below * sin(COLUMN_SLANT) + 1.1 * unit,
           _("First match"), (OstText){unit, 0.5, 0});
  return cells;
}

typedef struct {
  const OstEvaluation *evaluation;
  OstStyle style;
  OstConfusion *confusions;
  double width; /* of each */
} Page;

static gboolean
draw_page(cairo_t *cr, guint number, gpointer data, GError **error)
{
  const Page *page = data;

  cairo_translate(cr, PAGE_MARGIN, PAGE_MARGIN + TITLE_ROOM * PAGE_TEXT);
  for (guint r = 0; r < page->evaluation->n_runs; r++) {
    OstRect cells = ost_draw_confusion(cr, page->width, &page->style, &page->confusions[r],
                                       page->evaluation->queries->collection->classes);

    ost_set_colour(cr, page->style.ink, 1);
    ost_text(cr, cells.x + cells.width / 2, -PAGE_TEXT / 2.0, page->evaluation->runs[r].name,
             (OstText){PAGE_TEXT, 0.5, 1, .bold = TRUE});
    cairo_translate(cr, page->width, 0);
  }
  return TRUE;
}

gboolean
ost_write_confusion(const OstEvaluation *evaluation, OstSelection selection, const char *path,
                    GError **error)
{
  g_autofree OstConfusion *confusions = g_new(OstConfusion, evaluation->n_runs);
  Page page = {evaluation, ost_style(FALSE), confusions};
  double height = 0;

  page.style.text_size = PAGE_TEXT;
  for (selection.run = 0; selection.run < evaluation->n_runs; selection.run++) {
    confusions[selection.run] = ost_confusion_count(evaluation, selection);
    guint n = MAX(confusions[selection.run].n_columns, 8);

    page.width = fmax(page.width, (TITLE_ROOM + NAME_ROOM + TAIL_ROOM + n * PAGE_CELL) * PAGE_TEXT);
  }
  for (guint r = 0; r < evaluation->n_runs; r++)
    height = fmax(height, ost_confusion_get_height(&confusions[r], &page.style, page.width));
  gboolean written =
      ost_canvas_write(&(OstFigure){evaluation->n_runs * page.width + 2 * PAGE_MARGIN,
                                    height + TITLE_ROOM * PAGE_TEXT + 2 * PAGE_MARGIN, draw_page,
                                    &page, .title = _("Confusion Matrix")},
                       path, error);

  for (guint r = 0; r < evaluation->n_runs; r++)
    ost_confusion_clear(&confusions[r]);
  return written;
}
