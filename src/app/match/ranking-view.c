/* The cards stay and are filled anew, so that a ranking can follow a drag without flicker. */
#include "app/match/ranking-view.h"

#include "app/match/card.h"
#include "app/waiting.h"
#include "app/widgets.h"
#include "base/i18n.h"

/* Lighting every card would slow a drag, so all but the first wait for a pause. */
#define PAUSE_MS 160

struct _OstRankingView {
  AdwBin parent;
  GtkStack *stack;
  GtkWidget *waiting, *ranking, *verdict;
  GtkImage *verdict_icon;
  GtkLabel *verdict_title, *verdict_text, *source_rank;
  GtkScrolledWindow *scroller;
  GtkListBox *list;

  OstWorkspace *workspace;
  OstInquiry *inquiry;
  OstQuestion *question;
  OstResults *results; /* those on the cards */
  guint n_cards, pause_source;
  gboolean selecting;
};

G_DEFINE_FINAL_TYPE(OstRankingView, ost_ranking_view, ADW_TYPE_BIN)

static gpointer
search(const OstSearcher *searcher, const OstQuestion *question, const OstProgress *progress,
       GError **error)
{
  return ost_searcher_search(searcher, &question->search, progress, error);
}

static const OstAnswerType results_type = {search, (GDestroyNotify)ost_results_unref};

static OstCard *
get_card(OstRankingView *self, guint i)
{
  return OST_CARD(gtk_list_box_get_row_at_index(self->list, (int)i));
}

static void
light_cards(OstRankingView *self, guint from, guint to)
{
  for (guint i = from; i < MIN(to, self->n_cards); i++)
    ost_card_light(get_card(self, i), self->question, self->results->searcher,
                   &self->results->hits[i]);
}

static void
show_cards(OstRankingView *self, guint from, guint to)
{
  to = MIN(to, self->results->n_hits);
  self->selecting = TRUE;
  while (self->n_cards > to)
    gtk_list_box_remove(self->list, GTK_WIDGET(get_card(self, --self->n_cards)));
  self->selecting = FALSE;
  for (; self->n_cards < to; self->n_cards++)
    gtk_list_box_append(self->list, g_object_new(OST_TYPE_CARD, NULL));
  for (guint i = from; i < to; i++)
    ost_card_show(get_card(self, i), self->question, &self->results->hits[i], i + 1);
}

/* Keeps half a screenful of cards beyond those that can be seen. */
static void
show_more(OstRankingView *self, GtkAdjustment *scroll)
{
  guint n = self->n_cards;

  if (!self->results || !gtk_widget_get_mapped(GTK_WIDGET(self->list)) ||
      gtk_adjustment_get_value(scroll) + 1.5 * gtk_adjustment_get_page_size(scroll) <
          gtk_adjustment_get_upper(scroll))
    return;
  show_cards(self, n, n + OST_CARDS_AT_ONCE);
  light_cards(self, n, G_MAXUINT);
}

static gboolean
end_pause(gpointer data)
{
  OstRankingView *self = data;

  self->pause_source = 0;
  light_cards(self, 1, G_MAXUINT);
  show_more(self, gtk_scrolled_window_get_vadjustment(self->scroller));
  return G_SOURCE_REMOVE;
}

static void
show_verdict(OstRankingView *self)
{
  static const struct {
    const char *icon, *style;
  } looks[] = {
      [OST_VERDICT_THIS_VESSEL] = {"object-select-symbolic", "certain"},
      [OST_VERDICT_THIS_FORM] = {"ost-vessel-symbolic", "likely"},
      [OST_VERDICT_AMBIGUOUS] = {"dialog-question-symbolic", "doubtful"},
      [OST_VERDICT_NO_MATCH] = {"action-unavailable-symbolic", "none"},
  };
  const OstResults *results = self->results;
  const OstVerdict verdict = results->verdict;
  g_autoptr(GString) text = g_string_new(NULL);

  gtk_widget_set_visible(self->verdict, verdict != OST_VERDICT_NONE);
  if (verdict == OST_VERDICT_NONE)
    return;
  if (verdict == OST_VERDICT_THIS_VESSEL)
    g_string_append(text, results->hits[0].vessel->name);
  else if (verdict == OST_VERDICT_AMBIGUOUS)
    g_string_append(text, _("Unlike vessels fit it equally"));
  else if (verdict == OST_VERDICT_NO_MATCH)
    g_string_append(text, _("Nothing here fits it well"));
  else if (results->n_likely == 0)
    g_string_append(text, _("Like the first vessels below"));
  else
    for (guint i = 0; i < results->n_likely; i++)
      g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", results->likely[i].name);
  gtk_widget_set_css_classes(self->verdict,
                             (const char *[]){"verdict", looks[verdict].style, NULL});
  gtk_image_set_from_icon_name(self->verdict_icon, looks[verdict].icon);
  gtk_label_set_label(self->verdict_title, ost_verdict_label(verdict));
  gtk_label_set_label(self->verdict_text, text->str);
}

/* A weak method may put it far below the cards. */
static void
show_source_rank(OstRankingView *self)
{
  guint n = self->results->n_hits, rank = 0;
  g_autofree char *text = NULL;

  while (rank < n && !ost_key_equal(self->results->hits[rank].vessel->content,
                                    self->question->subject->content))
    rank++;
  text = g_strdup_printf(_("The source is number %u of %u"), rank + 1, n);
  gtk_label_set_label(self->source_rank, text);
  gtk_widget_set_visible(GTK_WIDGET(self->source_rank), rank < n && self->question->is_cut);
}

static void
show_absence(OstRankingView *self, const OstInquiryState *state)
{
  OstWaiting *waiting = OST_WAITING(self->waiting);

  if (state->indexing)
    ost_waiting_show_index(waiting, self->workspace, state->method);
  else if (state->failure)
    ost_waiting_show_failure(waiting, _("The Search Failed"), state->failure);
  else if (state->answer && state->question->search.mesh->n_vertices == 0)
    ost_waiting_show_failure(waiting, _("Nothing Was Cut"), _("Draw the lasso over the vessel."));
  else if (state->answer)
    ost_waiting_show_failure(waiting, _("No Vessels to Search"),
                             _("The filter, or leaving out the source, excludes them all."));
  else if (state->busy)
    ost_waiting_show_work(waiting, _("Searching"), NULL);
  else
    ost_waiting_show_failure(waiting, _("Nothing to Search For"), NULL);
}

static void
forget_results(OstRankingView *self)
{
  g_clear_handle_id(&self->pause_source, g_source_remove);
  g_clear_pointer(&self->question, ost_question_unref);
  g_clear_pointer(&self->results, ost_results_unref);
}

static void
update(OstRankingView *self)
{
  const OstInquiryState *state = ost_inquiry_get_state(self->inquiry);
  const OstResults *results = state->answer;
  gboolean any = results && results->n_hits > 0;

  gtk_stack_set_visible_child(self->stack, any ? self->ranking : self->waiting);
  ost_widget_set_class(self->ranking, "outdated", state->outdated);
  if (!any) {
    forget_results(self);
    show_absence(self, state);
  } else if (results != self->results) {
    forget_results(self);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    self->question = ost_question_ref(state->question);
    self->results = ost_results_ref(results);
    show_verdict(self);
    show_source_rank(self);
    show_cards(self, 0, OST_CARDS_AT_ONCE);
    light_cards(self, 0, 1);
  }
  g_clear_handle_id(&self->pause_source, g_source_remove);
  if (any && !state->busy && !state->outdated)
    self->pause_source = g_timeout_add(PAUSE_MS, end_pause, self);
}

static const OstHit *
find_hit(const OstResults *results, const OstHit *like)
{
  for (guint i = 0; results && like && i < results->n_hits; i++)
    if (ost_same_file(results->hits[i].vessel, like->vessel))
      return &results->hits[i];
  return NULL;
}

static void
choose_card(OstRankingView *self, GtkListBoxRow *row)
{
  if (self->selecting || !self->results)
    return;
  ost_workspace_set_hit(
      self->workspace,
      find_hit(ost_workspace_get_results(self->workspace),
               row ? &self->results->hits[gtk_list_box_row_get_index(row)] : NULL));
}

static void
show_hit(OstRankingView *self)
{
  const OstHit *hit = find_hit(self->results, ost_workspace_get_hit(self->workspace));
  OstCard *card = hit ? get_card(self, hit - self->results->hits) : NULL;
  graphene_rect_t bounds;

  self->selecting = TRUE;
  gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(card));
  self->selecting = FALSE;
  if (card && gtk_widget_compute_bounds(GTK_WIDGET(card), GTK_WIDGET(self->list), &bounds))
    gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
}

OstInquiry *
ost_ranking_view_follow(OstRankingView *self, OstWorkspace *workspace)
{
  self->workspace = workspace;
  self->inquiry = ost_inquiry_new(workspace, &results_type);
  ost_connect(self->inquiry, "changed", update, self);
  ost_connect(workspace, "hit-changed", show_hit, self);
  ost_connect(workspace, "results-changed", show_hit, self);
  return self->inquiry;
}

static void
ost_ranking_view_dispose(GObject *object)
{
  OstRankingView *self = OST_RANKING_VIEW(object);

  forget_results(self);
  g_clear_object(&self->inquiry);
  G_OBJECT_CLASS(ost_ranking_view_parent_class)->dispose(object);
}

static void
ost_ranking_view_class_init(OstRankingViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_ranking_view_dispose;
  g_type_ensure(OST_TYPE_WAITING);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/match-ranking.ui");
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, stack);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, waiting);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, ranking);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, verdict);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, verdict_icon);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, verdict_title);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, verdict_text);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, scroller);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, source_rank);
  gtk_widget_class_bind_template_child(widget_class, OstRankingView, list);
}

static void
ost_ranking_view_init(OstRankingView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  ost_connect(self->list, "row-selected", choose_card, self);
  ost_connect(self->list, "row-activated", choose_card, self);
  ost_connect(gtk_scrolled_window_get_vadjustment(self->scroller), "value-changed", show_more,
              self);
}
