#include "app/inspect/why-panel.h"

#include "app/inspect/pictures.h"
#include "app/inspect/scene.h"
#include "app/match/seating.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/histogram.h"

struct _OstWhyPanel {
  AdwBin parent;
  OstInspection *inspection;

  GtkStack *stack, *evidence;
  GtkLabel *rank, *summary, *winner, *word;
  GtkWidget *best, *better, *worse;
  OstFigure *query, *view, *histograms, *shares, *profiles, *footprint;
  OstViewport *viewport;
};

G_DEFINE_FINAL_TYPE(OstWhyPanel, ost_why_panel, ADW_TYPE_BIN)

static void
go_to_rank(OstWhyPanel *self, guint rank)
{
  ost_inspection_set_vessel(self->inspection,
                            self->inspection->findings->results->hits[rank - 1].vessel);
}

static void
go_to_best(OstWhyPanel *self)
{
  go_to_rank(self, 1);
}

static void
go_to_better(OstWhyPanel *self)
{
  go_to_rank(self, self->inspection->findings->rank - 1);
}

static void
go_to_worse(OstWhyPanel *self)
{
  go_to_rank(self, self->inspection->findings->rank + 1);
}

static const OstComparisonEvidence *
get_comparison(OstWhyPanel *self)
{
  return self->inspection->findings ? ost_findings_comparison(self->inspection->findings) : NULL;
}

static void
on_pointed(OstWhyPanel *self, double x, double y, OstFigure *chart)
{
  const OstComparisonEvidence *c = get_comparison(self);

  if (c && !isnan(x))
    ost_inspection_choose_word(
        self->inspection,
        ost_histogram_peak_at(c->shares, c->n_words, ost_figure_get_area(chart), x));
}

static void
open_word(OstWhyPanel *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "inspect.part", "s", "codebook");
}

static void
describe_word(OstWhyPanel *self)
{
  const OstFindings *findings = self->inspection->findings;
  const OstComparisonEvidence *c = get_comparison(self);
  guint word = self->inspection->word;
  g_autofree char *text = NULL;

  if (c && word < c->n_words)
    text = g_strdup_printf(
        _("Codeword %u is %.2f%% of the query, %.2f%% of the vessel and %.2f%% of the distance."),
        word + 1, 100 * ost_findings_histogram(findings, TRUE)->frequencies[word],
        100 * ost_findings_histogram(findings, FALSE)->frequencies[word], 100 * c->shares[word]);
  gtk_label_set_text(self->word, text);
}

static void
show_words(OstWhyPanel *self, const OstFindings *findings, const OstComparisonEvidence *c)
{
  g_autofree char *summary = g_strdup_printf(_("The histograms of “%s” lie %.3g apart."),
                                             findings->searcher->index.method->name, c->distance);
  g_autofree char *winner =
      g_strdup_printf(ost_findings_histogram(findings, FALSE)->view == OST_ALL_VIEWS
                          ? _("Most Similar View (%u of %u)")
                          : _("Winning View (%u of %u)"),
                      c->vessel_view + 1, ost_findings_count_views(findings));

  gtk_label_set_text(self->summary, summary);
  gtk_label_set_text(self->winner, ost_findings_count_views(findings) > 1 ? winner : _("Vessel"));
  gtk_stack_set_visible_child_name(self->evidence, "words");
}

static void
show_seat(OstWhyPanel *self, const OstFindings *findings)
{
  OstHit hit = {findings->vessel, {.seated = TRUE, .seat = *findings->seat}};
  g_autofree char *fit = ost_hit_describe_fit(&hit, findings->question->search.mesh->unit);
  g_autofree char *residual = ost_hit_describe_residual(&hit);
  g_autofree char *summary = ost_join_facts(fit, residual);

  gtk_label_set_text(self->summary, summary);
  ost_scene_seat(self->viewport, self->inspection);
  gtk_stack_set_visible_child_name(self->evidence, "seat");
}

static void
update(OstWhyPanel *self)
{
  const OstFindings *findings = self->inspection->findings;
  const OstComparisonEvidence *comparison = get_comparison(self);

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  gtk_stack_set_visible_child_name(self->stack, comparison ? "match" : "none");
  if (!comparison)
    return;

  guint rank = findings->rank, n = findings->results->n_hits;
  g_autofree char *title =
      rank ? g_strdup_printf(_("Rank %'u of %'u"), rank, n) : g_strdup(_("Not Ranked"));

  gtk_label_set_text(self->rank, title);
  gtk_widget_set_sensitive(self->best, n > 0 && rank != 1);
  gtk_widget_set_sensitive(self->better, rank > 1);
  gtk_widget_set_sensitive(self->worse, rank < n);
  if (findings->seat) {
    show_seat(self, findings);
  } else if (!findings->results->searcher->index.method->seats) {
    show_words(self, findings, comparison);
  } else {
    gtk_label_set_text(self->summary, NULL);
    gtk_stack_set_visible_child_name(self->evidence, "no-seat");
  }
}

GtkWidget *
ost_why_panel_new(OstInspection *inspection)
{
  OstWhyPanel *self = g_object_new(OST_TYPE_WHY_PANEL, NULL);

  self->inspection = inspection;
  ost_inspection_attach(inspection, self->query, ost_picture_winning_query);
  ost_inspection_attach(inspection, self->view, ost_picture_winning_view);
  ost_inspection_attach(inspection, self->histograms, ost_picture_histograms);
  ost_inspection_attach(inspection, self->shares, ost_picture_shares);
  ost_inspection_attach(inspection, self->profiles, ost_picture_profiles);
  ost_inspection_attach(inspection, self->footprint, ost_picture_footprint);
  ost_connect(inspection, "changed", update, self);
  ost_connect(inspection, "chosen", describe_word, self);
  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
  return GTK_WIDGET(self);
}

static void
ost_why_panel_class_init(OstWhyPanelClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  g_type_ensure(OST_TYPE_FIGURE);
  g_type_ensure(OST_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/why-panel.ui");
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, stack);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, evidence);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, rank);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, summary);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, winner);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, word);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, best);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, better);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, worse);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, query);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, view);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, histograms);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, shares);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, profiles);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, footprint);
  gtk_widget_class_bind_template_child(widget, OstWhyPanel, viewport);
  gtk_widget_class_bind_template_callback(widget, go_to_best);
  gtk_widget_class_bind_template_callback(widget, go_to_better);
  gtk_widget_class_bind_template_callback(widget, go_to_worse);
  gtk_widget_class_bind_template_callback(widget, on_pointed);
  gtk_widget_class_bind_template_callback(widget, open_word);
}

static void
ost_why_panel_init(OstWhyPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ost_figure_make_explorable(self->histograms);
  ost_figure_make_explorable(self->shares);
}
