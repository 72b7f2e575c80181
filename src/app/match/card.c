#include "app/match/card.h"

#include "app/match/seating.h"
#include "app/thumbnail.h"
#include "app/vessel-item.h"
#include "app/widgets.h"
#include "app/worker.h"
#include "base/i18n.h"

/* Characters that a card has room for. A label that wraps by itself would be measured so often as
 * to slow a drag. */
#define LINE_LENGTH 22

struct _OstCard {
  GtkListBoxRow parent;
  OstThumbnail *picture;
  GtkLabel *rank, *name, *kind, *fit, *residual;
  GtkWidget *source;
  OstVessel *vessel;
  OstWorker *seater;
};

G_DEFINE_FINAL_TYPE(OstCard, ost_card, GTK_TYPE_LIST_BOX_ROW)

static void
show_fit(OstCard *self, const OstQuestion *question, const OstHit *hit)
{
  g_autofree char *fit = ost_hit_describe_fit(hit, question->search.mesh->unit);
  g_autofree char *residual = ost_hit_describe_residual(hit);
  g_autoptr(GString) lines = g_string_new(fit);

  if (g_utf8_strlen(fit, -1) > LINE_LENGTH)
    g_string_replace(lines, " · ", "\n", 1);
  gtk_label_set_label(self->fit, lines->str);
  gtk_label_set_label(self->residual, residual);
  gtk_widget_set_visible(GTK_WIDGET(self->residual), residual != NULL);
}

void
ost_card_show(OstCard *self, const OstQuestion *question, const OstHit *hit, guint rank)
{
  const OstVessel *vessel = hit->vessel;
  g_autoptr(OstVessel) old = self->vessel;
  g_autofree char *number = g_strdup_printf("%u", rank);

  ost_worker_cancel(self->seater);
  self->vessel = ost_vessel_ref(vessel);
  if (!ost_same_shape(old, vessel) || !hit->match.seated)
    ost_thumbnail_set_vessel(self->picture, vessel);
  gtk_label_set_label(self->rank, number);
  gtk_label_set_label(self->name, vessel->name);
  gtk_label_set_label(self->kind, vessel->class_name);
  gtk_widget_set_visible(GTK_WIDGET(self->kind), vessel->class_name != NULL);
  show_fit(self, question, hit);
  gtk_widget_set_visible(self->source, ost_key_equal(vessel->content, question->subject->content));
}

static void
show_picture(OstCard *self, const OstQuestion *question, const OstHit *hit)
{
  /* A whole vessel would only paint over the one that it is compared with. */
  if (hit->match.seated && !question->search.whole)
    ost_thumbnail_set_seated(self->picture, hit->vessel, question->search.mesh,
                             &hit->match.seat.pose);
  else
    ost_thumbnail_set_vessel(self->picture, hit->vessel);
}

static void
find_seat(gpointer data, const OstProgress *progress, GError **error)
{
  OstSeating *job = data;

  ost_question_seat(job->question, job->searcher, &job->hit, progress, error);
}

static void
show_seat(gpointer self, gpointer data, const GError *error)
{
  const OstSeating *job = data;

  show_fit(self, job->question, &job->hit);
  show_picture(self, job->question, &job->hit);
}

void
ost_card_light(OstCard *self, const OstQuestion *question, const OstSearcher *searcher,
               const OstHit *hit)
{
  if (!hit->match.seated && searcher->index.method->seats)
    ost_worker_start(self->seater, ost_seating_new(question, hit, searcher));
  else
    show_picture(self, question, hit);
}

/* In a narrow column the labels are cut short. */
static gboolean
ost_card_query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  OstCard *self = OST_CARD(widget);
  g_autofree char *subject = ost_join_facts(self->vessel->name, self->vessel->class_name);
  g_autofree char *text = g_strjoin("\n", subject, gtk_label_get_text(self->fit),
                                    gtk_label_get_text(self->residual), NULL);

  gtk_tooltip_set_text(tooltip, g_strchomp(text));
  return TRUE;
}

static void
ost_card_finalize(GObject *object)
{
  g_clear_pointer(&OST_CARD(object)->vessel, ost_vessel_unref);
  G_OBJECT_CLASS(ost_card_parent_class)->finalize(object);
}

static void
ost_card_class_init(OstCardClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_card_finalize;
  widget_class->query_tooltip = ost_card_query_tooltip;
  g_type_ensure(OST_TYPE_THUMBNAIL);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/match-card.ui");
  gtk_widget_class_bind_template_child(widget_class, OstCard, picture);
  gtk_widget_class_bind_template_child(widget_class, OstCard, rank);
  gtk_widget_class_bind_template_child(widget_class, OstCard, name);
  gtk_widget_class_bind_template_child(widget_class, OstCard, kind);
  gtk_widget_class_bind_template_child(widget_class, OstCard, fit);
  gtk_widget_class_bind_template_child(widget_class, OstCard, residual);
  gtk_widget_class_bind_template_child(widget_class, OstCard, source);
}

static void
ost_card_init(OstCard *self)
{
  static const OstJobType seating = {find_seat, show_seat, (GDestroyNotify)ost_seating_free};

  gtk_widget_init_template(GTK_WIDGET(self));
  self->seater = ost_worker_new(self, &seating);
}
