#include "figures/histogram.h"

#include "base/i18n.h"

typedef struct {
  OstRect box; /* of the bars */
  guint n;
  float top; /* the share that fills it */
} Chart;

static float
greatest(const float *shares, guint n)
{
  float top = 0;

  for (guint i = 0; i < n; i++)
    top = MAX(top, shares[i]);
  return top;
}

static void
add_bar(cairo_t *cr, const Chart *chart, guint word, float from, float to)
{
  double step = chart->box.width / chart->n, scale = chart->box.height / chart->top;
  double left = round(chart->box.x + word * step), right = round(chart->box.x + (word + 1) * step);

  cairo_rectangle(cr, left, chart->box.y + chart->box.height - to * scale,
                  fmax(1, right - left - (step >= 4)), (to - from) * scale);
}

static void
draw_labels(cairo_t *cr, const OstStyle *style, const Chart *chart)
{
  OstRect box = chart->box;
  double bottom = box.y + box.height + 2;
  g_autofree char *top = g_strdup_printf(C_("percentage", "%.2g%%"), MIN(99, 100.0 * chart->top));
  g_autofree char *last = g_strdup_printf("%u", chart->n);
  OstText how = {.size = style->text_size * 0.9};

  ost_set_colour(cr, style->faint, 1);
  ost_text(cr, box.x, bottom, "1", how);
  ost_text(cr, box.x, box.y - 1, top, (OstText){.size = how.size, .align_y = 1});
  how.align_x = 0.5;
  ost_text(cr, box.x + box.width / 2, bottom, _("codeword"), how);
  how.align_x = 1;
  ost_text(cr, box.x + box.width, bottom, last, how);
}

/* Draws all that lies behind the bars. */
static Chart
begin_chart(cairo_t *cr, const OstStyle *style, guint n, float top, guint word, OstRect area)
{
  double line = area.height >= 6 * style->text_size ? round(1.4 * style->text_size) : 0;
  Chart chart = {{area.x, area.y + line, area.width, area.height - 2 * line - 1}, n, 1};

  if (top > 0)
    chart.top = top;
  if (line > 0 && top > 0)
    draw_labels(cr, style, &chart);
  ost_set_colour(cr, style->grid, 1);
  cairo_rectangle(cr, area.x, round(chart.box.y), area.width, 1);
  cairo_fill(cr);
  ost_set_colour(cr, style->faint, 1);
  cairo_rectangle(cr, area.x, round(chart.box.y + chart.box.height), area.width, 1);
  cairo_fill(cr);
  if (word < n) {
    double x = floor(area.x + (word + 0.5) * area.width / n) + 0.5;

    cairo_save(cr);
    ost_set_colour(cr, style->ink, 0.7);
    cairo_set_line_width(cr, 1);
    cairo_set_dash(cr, (double[]){2, 3}, 2, 0);
    cairo_move_to(cr, x, chart.box.y);
    cairo_rel_line_to(cr, 0, chart.box.height);
    cairo_stroke(cr);
    cairo_restore(cr);
  }
  return chart;
}

void
ost_draw_histogram(cairo_t *cr, const OstStyle *style, const float *shares, guint n, guint word,
                   OstRect area)
{
  Chart chart = begin_chart(cr, style, n, greatest(shares, n), word, area);

  for (guint i = 0; i < n; i++) {
    ost_set_colour(cr, ost_word_colour(i), 1);
    add_bar(cr, &chart, i, 0, shares[i]);
    cairo_fill(cr);
  }
}

void
ost_draw_histograms(cairo_t *cr, const OstStyle *style, const float *query, const float *vessel,
                    guint n, guint word, OstRect area)
{
  Chart chart =
      begin_chart(cr, style, n, fmaxf(greatest(query, n), greatest(vessel, n)), word, area);

  for (guint i = 0; i < n; i++) {
    ost_set_colour(cr, query[i] > vessel[i] ? style->query : style->vessel, 1);
    add_bar(cr, &chart, i, MIN(query[i], vessel[i]), MAX(query[i], vessel[i]));
    cairo_fill(cr);
  }
  for (guint i = 0; i < n; i++)
    add_bar(cr, &chart, i, 0, MIN(query[i], vessel[i]));
  ost_set_colour(cr, style->faint, 1);
  cairo_fill(cr);
}

guint
ost_histogram_word_at(guint n, OstRect area, double x)
{
  return fmin(n - 1, fmax(0, (x - area.x) / area.width * n));
}

guint
ost_histogram_peak_at(const float *shares, guint n, OstRect area, double x)
{
  const double pixels = 3; /* to either side */
  int reach = pixels * n / fmax(area.width, 1);
  int word = ost_histogram_word_at(n, area, x), best = word;

  for (int i = MAX(word - reach, 0); i <= MIN(word + reach, (int)n - 1); i++)
    if (shares[i] > shares[best])
      best = i;
  return best;
}
