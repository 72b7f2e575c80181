#include "app/match/seating.h"

#include "app/widgets.h"
#include "base/i18n.h"
#include "mesh/deviation.h"
#include "mesh/simplify.h"
#include "mesh/units.h"
#include "views/skin.h"

/* The heat map spans this many residuals, so that nearly all of a fit lies within it, but no less
 * than this share of the vessel's radius, or a perfect fit would look hot. */
#define RESIDUALS 3
#define LEAST_RANGE 0.01F
/* Sizes that differ by less count as the same. */
#define SAME_SIZE 0.02

#define LEGEND_WIDTH 150
#define LEGEND_HEIGHT 8

OstSeating *
ost_seating_new(const OstQuestion *question, const OstHit *hit, const OstSearcher *searcher)
{
  OstSeating *self = g_new(OstSeating, 1);

  *self = (OstSeating){ost_question_ref(question),
                       {ost_vessel_ref(hit->vessel), hit->match},
                       searcher ? ost_searcher_ref(searcher) : NULL};
  return self;
}

void
ost_seating_free(OstSeating *self)
{
  g_clear_pointer(&self->question, ost_question_unref);
  g_clear_pointer(&self->hit.vessel, ost_vessel_unref);
  g_clear_pointer(&self->searcher, ost_searcher_unref);
  g_clear_pointer(&self->vessel, ost_specimen_unref);
  g_free(self->heat);
  g_free(self);
}

gboolean
ost_seating_find(OstSeating *self, const OstProgress *progress, GError **error)
{
  const OstSearch *asked = &self->question->search;
  const OstSeat *seat = &self->hit.match.seat;
  g_autofree float *deviations = NULL;

  /* The textures of a large scan are not worth the wait. */
  self->vessel = ost_specimen_load(self->hit.vessel,
                                   self->hit.vessel->facts.n_triangles <= OST_WORKING_SIZE, error);
  if (!self->vessel)
    return FALSE;
  if (!self->hit.match.seated && self->searcher &&
      !ost_question_seat(self->question, self->searcher, &self->hit, progress, error))
    return FALSE;
  if (!self->hit.match.seated)
    return TRUE;
  self->pose = ost_pose_mul(&self->vessel->stance, &seat->pose);
  self->range = MAX(RESIDUALS * seat->residual, LEAST_RANGE * self->vessel->sphere.radius);
  deviations = ost_mesh_deviation(asked->mesh, &seat->pose, self->vessel->mesh);
  self->heat = ost_heat_colours(deviations, asked->mesh->n_vertices, self->range);
  return TRUE;
}

void
ost_seating_draw_legend(const OstSeating *self, cairo_t *cr, double x, double y)
{
  OstStyle style = ost_window_style();
  g_autofree char *range = ost_unit_format_length(self->hit.vessel->unit, self->range);
  g_autofree char *title = g_strdup_printf(_("Deviation, up to %s"), range);
  double left = x - LEGEND_WIDTH, top = y - LEGEND_HEIGHT - style.text_size - 4;

  for (int i = 0; i < LEGEND_WIDTH; i++) {
    OstColour colour = ost_heat_colour(2.0F * i / (LEGEND_WIDTH - 1) - 1);

    cairo_set_source_rgb(cr, colour.r / 255.0, colour.g / 255.0, colour.b / 255.0);
    cairo_rectangle(cr, left + i, top, 1, LEGEND_HEIGHT);
    cairo_fill(cr);
  }
  ost_set_colour(cr, style.faint, 1);
  ost_text(cr, x, top - 3, title, (OstText){style.text_size, 1, 1});
  ost_text(cr, left, top + LEGEND_HEIGHT + 2, C_("deviation", "inside"),
           (OstText){style.text_size});
  ost_text(cr, x, top + LEGEND_HEIGHT + 2, C_("deviation", "outside"),
           (OstText){style.text_size, 1});
}

/* How the vessel's size compares, or without units the implied scale. */
static char *
describe_size(const OstHit *hit, OstUnit query_unit)
{
  double ratio = ost_hit_get_size_ratio(hit, query_unit);

  if (isnan(ratio))
    return g_strdup_printf(_("scale %.3g"), hit->match.seat.pose.scale);
  return fabs(ratio - 1) < SAME_SIZE ? g_strdup(_("same size"))
                                     : g_strdup_printf(_("size ×%.2f"), ratio);
}

char *
ost_hit_describe_fit(const OstHit *hit, OstUnit query_unit)
{
  if (!hit->match.seated)
    return g_strdup_printf(_("Distance %#.3g"), hit->match.distance);
  g_autofree char *share = g_strdup_printf(_("%.0f%% fits"), 100 * hit->match.seat.share);
  g_autofree char *size = describe_size(hit, query_unit);

  return ost_join_facts(share, size);
}

char *
ost_hit_describe_residual(const OstHit *hit)
{
  g_autofree char *length = ost_unit_format_length(hit->vessel->unit, hit->match.seat.residual);

  return hit->match.seated ? g_strconcat("±", length, NULL) : NULL;
}
