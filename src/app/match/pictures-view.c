#include "app/match/pictures-view.h"

#include "app/inspect/figure.h"
#include "app/match/inquiry.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/histogram.h"
#include "views/panorama.h"

#define AXIS_SAMPLES 2000
#define UNROLLED_COLUMNS 384
#define SPACING 18
#define LEAST_WIDTH 400
#define LEAST_HEIGHT 120

struct _OstPicturesView {
  GtkWidget parent;
  OstFigure *image, *histogram;
  GtkLabel *image_title, *histogram_note;

  OstWorkspace *workspace;
  OstInquiry *seeing, *unrolling;
  OstRect place; /* of the image, when it was last drawn */
  gboolean wide; /* it is unrolled */
  guint word;
};

G_DEFINE_FINAL_TYPE(OstPicturesView, ost_pictures_view, GTK_TYPE_WIDGET)

static gpointer
explain(const OstSearcher *searcher, const OstQuestion *question, const OstProgress *progress,
        GError **error)
{
  if (question->search.mesh->n_vertices == 0)
    return ost_evidence_list_new();
  return ost_searcher_explain(searcher, &question->search, NULL, error);
}

static gpointer
unroll(const OstSearcher *searcher, const OstQuestion *question, const OstProgress *progress,
       GError **error)
{
  const OstSearch *search = &question->search;
  GPtrArray *evidence = ost_evidence_list_new();
  g_autofree OstSample *samples = NULL;
  OstAxis axis;

  if (search->mesh->n_vertices == 0)
    return evidence;
  samples = ost_mesh_sample(search->mesh, AXIS_SAMPLES);
  ost_axis_find(samples, AXIS_SAMPLES, &axis, 1);
  if (search->up && ost_dot(axis.direction, *search->up) < 0)
    axis.direction = ost_scale(axis.direction, -1);
  ost_evidence_add(evidence, OST_EVIDENCE_VIEW, TRUE)->view.image =
      ost_panorama_unroll(search->mesh, &axis, UNROLLED_COLUMNS, 1);
  return evidence;
}

static const OstAnswerType seeing_type = {explain, (GDestroyNotify)g_ptr_array_unref};
static const OstAnswerType unrolling_type = {unroll, (GDestroyNotify)g_ptr_array_unref};

static gboolean
is_unrolled(OstPicturesView *self)
{
  g_autofree char *picture =
      g_settings_get_string(ost_workspace_get_settings(self->workspace), "picture");

  return g_str_equal(picture, "unrolled");
}

static const OstEvidence *
find(OstInquiry *inquiry, OstEvidenceKind kind)
{
  const GPtrArray *evidence = ost_inquiry_get_state(inquiry)->answer;

  return evidence ? ost_evidence_find(evidence, kind, TRUE) : NULL;
}

const OstViewEvidence *
ost_pictures_view_get_view(OstPicturesView *self)
{
  const OstEvidence *evidence =
      find(is_unrolled(self) ? self->unrolling : self->seeing, OST_EVIDENCE_VIEW);

  return evidence ? &evidence->view : NULL;
}

static void
draw_blank(cairo_t *cr, const OstStyle *style, OstRect area)
{
  ost_set_colour(cr, style->ink, 0.04);
  cairo_rectangle(cr, area.x, area.y, area.width, area.height);
  cairo_fill(cr);
}

static void
draw_image(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  OstPicturesView *self = data;
  const OstViewEvidence *view = ost_pictures_view_get_view(self);

  if (!view) {
    draw_blank(cr, style, area);
    return;
  }
  self->place = ost_draw_depth_image(cr, view->image, area);
  ost_draw_keypoints(cr, view, self->word, self->place);
}

static void
draw_histogram(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  OstPicturesView *self = data;
  const OstInquiryState *state = ost_inquiry_get_state(self->seeing);
  const OstEvidence *evidence = find(self->seeing, OST_EVIDENCE_HISTOGRAM);
  const char *note = state->failure;

  if (evidence) {
    ost_draw_histogram(cr, style, evidence->histogram.frequencies, evidence->histogram.n_words,
                       self->word, area);
    return;
  }
  draw_blank(cr, style, area);
  if (state->indexing)
    note = ost_workspace_get_index_failure(self->workspace, state->method)
               ?: _("The pictures appear once their words have been indexed.");
  ost_set_colour(cr, style->faint, 1);
  ost_text(cr, area.width / 2, area.height / 2, note ? note : "",
           (OstText){style->text_size, 0.5, 0.5, 0.9 * area.width, TRUE});
}

static void
single_out(OstPicturesView *self, guint word)
{
  self->word = word;
  gtk_widget_queue_draw(GTK_WIDGET(self->image));
  gtk_widget_queue_draw(GTK_WIDGET(self->histogram));
}

static void
point_at_image(OstPicturesView *self, double x, double y)
{
  const OstViewEvidence *view = ost_pictures_view_get_view(self);
  const OstKeypoint *keypoint = NULL;

  if (view && !isnan(x) && self->place.width > 0) {
    double scale = view->image->projection.width / self->place.width;

    keypoint = ost_keypoint_near(view, (x - self->place.x) * scale - 0.5,
                                 (y - self->place.y) * scale - 0.5);
  }
  single_out(self, keypoint ? keypoint->word : OST_NO_WORD);
}

static void
point_at_histogram(OstPicturesView *self, double x, double y)
{
  const OstEvidence *evidence = find(self->seeing, OST_EVIDENCE_HISTOGRAM);

  single_out(self, evidence && evidence->histogram.n_words > 0 && !isnan(x)
                       ? ost_histogram_word_at(evidence->histogram.n_words,
                                               ost_figure_get_area(self->histogram), x)
                       : OST_NO_WORD);
}

static void
update(OstPicturesView *self)
{
  const OstInquiryState *state = ost_inquiry_get_state(self->seeing);
  const GPtrArray *evidence = state->answer;
  guint n_views = evidence ? ost_evidence_count(evidence, OST_EVIDENCE_VIEW, TRUE) : 0, n = 0;
  const OstViewEvidence *view = ost_pictures_view_get_view(self);
  gboolean wide = view && view->image->projection.kind == OST_PROJECTION_CYLINDER;
  g_autofree char *count = NULL, *note = NULL;

  for (guint i = 0; i < n_views; i++)
    n += ost_evidence_nth(evidence, OST_EVIDENCE_VIEW, TRUE, i)->view.n_keypoints;
  if (evidence)
    count = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u keypoint", "%u keypoints", n), n);
  note = ost_join_facts(state->method ? state->method->name : NULL, count);
  gtk_label_set_label(self->histogram_note, note);
  gtk_label_set_label(self->image_title, wide          ? _("Unrolled")
                                         : n_views > 1 ? _("First Depth View")
                                                       : _("Range Image"));
  if (wide != self->wide)
    gtk_widget_queue_allocate(GTK_WIDGET(self));
  self->wide = wide;
  ost_widget_set_class(self, "outdated", state->outdated && evidence);
  single_out(self, OST_NO_WORD);
}

void
ost_pictures_view_ask(OstPicturesView *self, const OstQuestion *question, gboolean follows)
{
  const OstMethod *method = ost_workspace_get_method(self->workspace);

  ost_inquiry_ask(self->seeing, ost_method_for_pictures(method), question, follows);
  if (is_unrolled(self))
    ost_inquiry_ask(self->unrolling, method, question, follows);
  else
    ost_inquiry_clear(self->unrolling);
}

void
ost_pictures_view_clear(OstPicturesView *self)
{
  ost_inquiry_clear(self->seeing);
  ost_inquiry_clear(self->unrolling);
}

void
ost_pictures_view_follow(OstPicturesView *self, OstWorkspace *workspace)
{
  self->workspace = workspace;
  self->seeing = ost_inquiry_new(workspace, &seeing_type);
  self->unrolling = ost_inquiry_new(workspace, &unrolling_type);
  ost_connect(self->seeing, "changed", update, self);
  ost_connect(self->unrolling, "changed", update, self);
}

static void
ost_pictures_view_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH : LEAST_HEIGHT;
}

/* The image is as wide as the height allows, and the histogram has the rest. */
static void
ost_pictures_view_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *left = gtk_widget_get_first_child(widget), *right = gtk_widget_get_last_child(widget);
  int least, title_height, side;

  gtk_widget_measure(right, GTK_ORIENTATION_VERTICAL, -1, &title_height, NULL, NULL, NULL);
  gtk_widget_measure(left, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
  side = (OST_PICTURES_VIEW(widget)->wide ? 3 : 1) * (height - title_height);
  side = CLAMP(side, least, width / 2);
  gtk_widget_size_allocate(left, &(GtkAllocation){0, 0, side, height}, -1);
  gtk_widget_size_allocate(right,
                           &(GtkAllocation){side + SPACING, 0, width - side - SPACING, height}, -1);
}

static void
ost_pictures_view_dispose(GObject *object)
{
  OstPicturesView *self = OST_PICTURES_VIEW(object);

  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self)));)
    gtk_widget_unparent(child);
  g_clear_object(&self->seeing);
  g_clear_object(&self->unrolling);
  G_OBJECT_CLASS(ost_pictures_view_parent_class)->dispose(object);
}

static void
ost_pictures_view_class_init(OstPicturesViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_pictures_view_dispose;
  widget_class->measure = ost_pictures_view_measure;
  widget_class->size_allocate = ost_pictures_view_size_allocate;
  g_type_ensure(OST_TYPE_FIGURE);
  gtk_widget_class_set_template_from_resource(widget_class, OST_RESOURCES "/ui/match-pictures.ui");
  gtk_widget_class_bind_template_child(widget_class, OstPicturesView, image);
  gtk_widget_class_bind_template_child(widget_class, OstPicturesView, histogram);
  gtk_widget_class_bind_template_child(widget_class, OstPicturesView, image_title);
  gtk_widget_class_bind_template_child(widget_class, OstPicturesView, histogram_note);
}

static void
ost_pictures_view_init(OstPicturesView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->word = OST_NO_WORD;
  ost_figure_set_func(self->image, draw_image, self);
  ost_figure_set_func(self->histogram, draw_histogram, self);
  ost_figure_make_explorable(self->image);
  ost_figure_make_explorable(self->histogram);
  ost_connect(self->image, "pointed", point_at_image, self);
  ost_connect(self->histogram, "pointed", point_at_histogram, self);
}
