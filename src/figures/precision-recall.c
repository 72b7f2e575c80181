#include "figures/precision-recall.h"

#include "base/i18n.h"
#include "figures/canvas.h"

#define TICKS 5
#define MOST_CURVES 8
/* Thin lines take this share of the ink's colour, to stand out on any ground. */
#define CONTRAST 0.15
/* In points: a figure across the text of an A4 page. */
#define PAGE_WIDTH 460
#define PAGE_HEIGHT 360
#define PAGE_MARGIN 12

typedef struct {
  char *name;
  double precision[OST_RECALL_LEVELS];
  guint colour, mark;
  gboolean is_chance;
} Curve;

static void
clear_curve(gpointer curve)
{
  g_free(((Curve *)curve)->name);
}

/* Empty if no query has a class. Chance comes last. */
static GArray *
list_curves(const OstEvaluation *evaluation, OstSelection selection)
{
  const GPtrArray *groups = evaluation->queries->groups;
  gboolean apart = selection.group == OST_ALL && groups->len > 1 &&
                   groups->len * evaluation->n_runs <= MOST_CURVES;
  OstSummary all = ost_summarise(evaluation, selection);
  GArray *curves = g_array_new(FALSE, FALSE, sizeof(Curve));

  g_array_set_clear_func(curves, clear_curve);
  if (all.value[OST_MEASURE_NN].n == 0)
    return curves;
  for (selection.run = 0; selection.run < evaluation->n_runs; selection.run++)
    for (guint g = 0; g < (apart ? groups->len : 1); g++) {
      if (apart)
        selection.group = g;
      OstSummary summary = ost_summarise(evaluation, selection);
      Curve curve = {g_strjoin(", ", evaluation->runs[selection.run].name,
                               apart ? groups->pdata[g] : NULL, NULL)};

      /* Methods differ in colour and groups in mark; a method alone leaves both to the groups. */
      curve.colour = evaluation->n_runs > 1 ? selection.run : g;
      curve.mark = OST_N_COLOURS * (apart ? g : selection.run);
      memcpy(curve.precision, summary.precision, sizeof curve.precision);
      g_array_append_val(curves, curve);
    }
  Curve chance = {g_strdup(_("chance")), .is_chance = TRUE};

  memcpy(chance.precision, all.chance_precision, sizeof chance.precision);
  return g_array_append_val(curves, chance);
}

static void
stroke_curve(cairo_t *cr, const OstStyle *style, const Curve *curve)
{
  double unit = style->text_size;
  OstRgb colour = ost_mix(ost_class_colour(curve->colour), style->ink, CONTRAST);

  ost_set_colour(cr, curve->is_chance ? style->faint : colour, 1);
  cairo_set_line_width(cr, unit * (curve->is_chance ? 0.1 : 0.14));
  cairo_set_dash(cr, (double[]){unit / 3, unit / 3}, curve->is_chance ? 2 : 0, 0);
  cairo_stroke(cr);
}

static void
draw_mark(cairo_t *cr, const OstStyle *style, const Curve *curve, double x, double y)
{
  if (curve->is_chance)
    return;
  ost_class_mark(cr, curve->mark, x, y, style->text_size * 0.3);
  cairo_fill(cr);
}

/* Flows the entries into lines from the area's top, and returns their height. */
static double
draw_legend(cairo_t *cr, OstRect area, const OstStyle *style, const GArray *curves, gboolean paint)
{
  double unit = style->text_size, line = 1.6 * unit, x = 0, y = line / 2;
  OstText how = {unit, .align_y = 0.5, .width = MAX(area.width - 2.5 * unit, unit)};

  for (guint i = 0; i < curves->len; i++) {
    const Curve *curve = &g_array_index(curves, Curve, i);
    double width = 2.5 * unit + ost_text_measure(cr, curve->name, how).width;

    if (x > 0 && x + width > area.width) {
      x = 0;
      y += line;
    }
    if (paint) {
      cairo_move_to(cr, area.x + x, area.y + y);
      cairo_rel_line_to(cr, 2 * unit, 0);
      stroke_curve(cr, style, curve);
      draw_mark(cr, style, curve, area.x + x + unit, area.y + y);
      ost_set_colour(cr, style->ink, 1);
      ost_text(cr, area.x + x + 2.5 * unit, area.y + y, curve->name, how);
    }
    x += width + 1.3 * unit;
  }
  return y + line / 2;
}

static void
draw_axes(cairo_t *cr, OstRect plot, const OstStyle *style)
{
  double unit = style->text_size, bottom = plot.y + plot.height;

  cairo_set_line_width(cr, unit / 16);
  for (guint i = 0; i <= TICKS; i++) {
    double share = (double)i / TICKS, x = plot.x + share * plot.width;
    double y = bottom - share * plot.height;
    g_autofree char *label = g_strdup_printf("%.1f", share);

    cairo_move_to(cr, x, plot.y);
    cairo_line_to(cr, x, bottom);
    cairo_move_to(cr, plot.x, y);
    cairo_line_to(cr, plot.x + plot.width, y);
    ost_set_colour(cr, i ? style->grid : style->faint, 1);
    cairo_stroke(cr);
    ost_set_colour(cr, style->faint, 1);
    ost_text(cr, x, bottom + unit / 3, label, (OstText){0.9 * unit, 0.5, 0});
    ost_text(cr, plot.x - unit / 2, y, label, (OstText){0.9 * unit, 1, 0.5});
  }
  ost_set_colour(cr, style->ink, 1);
  ost_text(cr, plot.x + plot.width / 2, bottom + 1.6 * unit, _("Recall"), (OstText){unit, 0.5, 0});
  cairo_save(cr);
  cairo_translate(cr, plot.x - 2.4 * unit, plot.y + plot.height / 2);
  cairo_rotate(cr, -G_PI_2);
  ost_text(cr, 0, 0, _("Precision"), (OstText){unit, 0.5, 1});
  cairo_restore(cr);
}

static void
draw_curve(cairo_t *cr, OstRect plot, const OstStyle *style, const Curve *curve)
{
  double x[OST_RECALL_LEVELS], y[OST_RECALL_LEVELS];
  guint n = 0;

  cairo_new_path(cr);
  for (guint level = 0; level < OST_RECALL_LEVELS; level++)
    if (!isnan(curve->precision[level])) {
      x[n] = plot.x + plot.width * (level + 1) / OST_RECALL_LEVELS;
      y[n] = plot.y + plot.height * (1 - curve->precision[level]);
      cairo_line_to(cr, x[n], y[n]);
      n++;
    }
  stroke_curve(cr, style, curve);
  for (int k = (int)n - 1; k >= 0; k -= 2)
    draw_mark(cr, style, curve, x[k], y[k]);
}

void
ost_draw_precision_recall(cairo_t *cr, OstRect area, const OstStyle *style,
                          const OstEvaluation *evaluation, OstSelection selection)
{
  g_autoptr(GArray) curves = list_curves(evaluation, selection);
  double unit = style->text_size;
  OstRect plot = {area.x + 3.8 * unit, area.y + 0.7 * unit, area.width - 4.8 * unit};

  cairo_save(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  plot.height = MAX(area.height - 4.1 * unit - draw_legend(cr, plot, style, curves, FALSE), unit);
  draw_axes(cr, plot, style);
  for (guint i = curves->len; i-- > 0;)
    draw_curve(cr, plot, style, &g_array_index(curves, Curve, i));
  if (curves->len == 0)
    ost_text(cr, plot.x + plot.width / 2, plot.y + plot.height / 2,
             _("None of these queries has a class"), (OstText){unit, 0.5, 0.5});
  plot.y += plot.height + 3.4 * unit;
  draw_legend(cr, plot, style, curves, TRUE);
  cairo_restore(cr);
}

typedef struct {
  const OstEvaluation *evaluation;
  OstSelection selection;
} Page;

static gboolean
draw_page(cairo_t *cr, guint number, gpointer data, GError **error)
{
  const Page *page = data;
  OstStyle style = ost_style(FALSE);
  OstRect area = {PAGE_MARGIN, PAGE_MARGIN, PAGE_WIDTH - 2 * PAGE_MARGIN,
                  PAGE_HEIGHT - 2 * PAGE_MARGIN};

  style.text_size = 10;
  ost_draw_precision_recall(cr, area, &style, page->evaluation, page->selection);
  return TRUE;
}

gboolean
ost_write_precision_recall(const OstEvaluation *evaluation, OstSelection selection,
                           const char *path, GError **error)
{
  Page page = {evaluation, selection};

  return ost_canvas_write(
      &(OstFigure){PAGE_WIDTH, PAGE_HEIGHT, draw_page, &page, .title = _("Precision and Recall")},
      path, error);
}
