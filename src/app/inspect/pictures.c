#include "app/inspect/pictures.h"

#include "base/i18n.h"
#include "figures/descriptor.h"
#include "figures/histogram.h"
#include "figures/profiles.h"

#define COMMON_WORDS 32

/* Equal tiles in the middle of an area, as large as they can be, each with room for text below. */
typedef struct {
  OstRect first;
  guint columns;
  double step_x, step_y;
} Tiles;

static Tiles
lay_tiles(OstRect area, guint n, double aspect, double gap, double text)
{
  Tiles best = {.columns = 1};

  for (guint columns = 1; columns <= n; columns++) {
    guint rows = (n + columns - 1) / columns;
    double width = floor(fmin((area.width + gap) / columns - gap,
                              ((area.height + gap) / rows - gap - text) * aspect));
    Tiles tiles = {
        {0, 0, width, width / aspect}, columns, width + gap, width / aspect + gap + text};

    tiles.first.x = round(area.x + (area.width + gap - columns * tiles.step_x) / 2);
    tiles.first.y = round(area.y + (area.height + gap - rows * tiles.step_y) / 2);
    if (width > best.first.width)
      best = tiles;
  }
  return best;
}

static OstRect
tile(const Tiles *tiles, guint i)
{
  guint row = i / tiles->columns;

  return (OstRect){tiles->first.x + i % tiles->columns * tiles->step_x,
                   tiles->first.y + row * tiles->step_y, tiles->first.width, tiles->first.height};
}

static void
caption(cairo_t *cr, const OstStyle *style, OstRect place, const char *text)
{
  ost_set_colour(cr, style->faint, 1);
  ost_text(
      cr, place.x + place.width / 2, place.y + place.height + style->text_size / 3, text,
      (OstText){style->text_size, .align_x = 0.5, .width = place.width + style->text_size / 2});
}

/* Names the two colours of a comparison, in the top right corner. */
static void
draw_key(cairo_t *cr, const OstStyle *style, OstRect area, gboolean with_both)
{
  const char *names[] = {_("Both"), _("Vessel"), _("Query")};
  OstRgb colours[] = {style->faint, style->vessel, style->query};
  double size = style->text_size, x = area.x + area.width, y = area.y + 0.65 * size;

  for (guint i = !with_both; i < G_N_ELEMENTS(names); i++) {
    ost_set_colour(cr, style->ink, 1);
    x = ost_text(cr, x, y, names[i], (OstText){size, 1, 0.5}).x - 0.7 * size;
    ost_class_mark(cr, 0, x, y, size / 3);
    ost_set_colour(cr, colours[i], 1);
    cairo_fill(cr);
    x -= 1.3 * size;
  }
}

void
ost_picture_all_views(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstViewEvidence *any = ost_inspection_get_view(inspection);
  const OstFindings *findings = OST_INSPECTION(inspection)->findings;

  if (!any)
    return;

  const OstProjection *p = &any->image->projection;
  guint n = ost_findings_count_views(findings);
  Tiles tiles = lay_tiles(area, n, (double)p->width / p->height, style->text_size / 2, 0);

  for (guint i = 0; i < n; i++)
    ost_draw_depth_image(cr, ost_findings_view(findings, FALSE, i)->image, tile(&tiles, i));
}

void
ost_picture_keypoints(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstViewEvidence *view = ost_inspection_get_view(inspection);
  const OstKeypoint *keypoint = OST_INSPECTION(inspection)->keypoint;

  if (keypoint)
    ost_draw_keypoint_frame(cr, view, keypoint, ost_draw_view(cr, view, area));
  else if (view)
    ost_draw_view(cr, view, area);
}

void
ost_picture_descriptor(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstKeypoint *keypoint = OST_INSPECTION(inspection)->keypoint;

  if (!keypoint)
    return;

  OstPatch patch = ost_patch_cut(ost_inspection_get_view(inspection)->image, keypoint);
  Tiles tiles = lay_tiles(area, keypoint->n_rings > 0 ? 3 : 2, 1, 0.8 * style->text_size,
                          1.8 * style->text_size);

  ost_draw_patch(cr, &patch, tile(&tiles, 0));
  caption(cr, style, tile(&tiles, 0), _("Patch"));
  ost_draw_sift_glyph(cr, style, keypoint, tile(&tiles, 1));
  caption(cr, style, tile(&tiles, 1), _("SIFT"));
  if (keypoint->n_rings > 0) {
    ost_draw_depth_rings(cr, keypoint, tile(&tiles, 2));
    caption(cr, style, tile(&tiles, 2), _("Depth rings"));
  }
}

void
ost_picture_histogram(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstFindings *findings = OST_INSPECTION(inspection)->findings;
  const OstHistogramEvidence *h = findings ? ost_findings_histogram(findings, FALSE) : NULL;

  if (h)
    ost_draw_histogram(cr, style, h->frequencies, h->n_words, OST_NO_WORD, area);
}

void
ost_picture_common_words(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstVocabulary *vocabulary = OST_INSPECTION(inspection)->vocabulary;

  if (!vocabulary)
    return;

  g_autofree guint *order = ost_vocabulary_order(vocabulary);
  guint n = MIN(vocabulary->n_words, COMMON_WORDS);
  double size = style->text_size;
  Tiles tiles = lay_tiles(area, n, 1, size, 2 * size);

  for (guint i = 0; i < n; i++) {
    g_autofree char *number = g_strdup_printf("%u", order[i] + 1);
    OstRect place = tile(&tiles, i);

    ost_draw_patch(cr, &vocabulary->words[order[i]].patches[0], place);
    cairo_rectangle(cr, place.x, place.y + place.height + 0.15 * size, place.width, 0.3 * size);
    ost_set_colour(cr, ost_word_colour(order[i]), 1);
    cairo_fill(cr);
    place.height += 0.3 * size;
    caption(cr, style, place, number);
  }
}

void
ost_picture_typical_patches(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstInspection *self = inspection;
  Tiles tiles = lay_tiles(area, OST_WORD_PATCHES, 1, style->text_size / 2, 0);

  if (self->vocabulary && self->word < self->vocabulary->n_words)
    for (guint i = 0; i < self->vocabulary->words[self->word].n_patches; i++)
      ost_draw_patch(cr, &self->vocabulary->words[self->word].patches[i], tile(&tiles, i));
}

const OstViewEvidence *
ost_view_with_word(const OstFindings *findings, gboolean of_query, guint word, guint *count)
{
  const OstViewEvidence *view, *best = NULL;
  guint most = 0;

  *count = 0;
  for (guint i = 0; findings && (view = ost_findings_view(findings, of_query, i)); i++) {
    guint n = 0;

    for (guint k = 0; k < view->n_keypoints; k++)
      n += view->keypoints[k].word == word;
    if (!best || n > most) {
      best = view;
      most = n;
    }
    *count += n;
  }
  return best;
}

static void
draw_word_on(cairo_t *cr, OstRect area, const OstInspection *self, gboolean of_query)
{
  guint count;
  const OstViewEvidence *view = ost_view_with_word(self->findings, of_query, self->word, &count);

  if (view) {
    OstRect place = ost_draw_depth_image(cr, view->image, area);

    ost_draw_word_map(cr, view, self->word, place);
    ost_draw_keypoints(cr, view, self->word, place);
  }
}

void
ost_picture_word_on_query(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  draw_word_on(cr, area, inspection, TRUE);
}

void
ost_picture_word_on_vessel(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  draw_word_on(cr, area, inspection, FALSE);
}

static const OstComparisonEvidence *
comparison_of(const OstInspection *self)
{
  return self->findings ? ost_findings_comparison(self->findings) : NULL;
}

static void
draw_winner(cairo_t *cr, OstRect area, const OstInspection *self, gboolean of_query)
{
  const OstComparisonEvidence *c = comparison_of(self);
  const OstViewEvidence *view =
      c ? ost_findings_view(self->findings, of_query, of_query ? c->query_view : c->vessel_view)
        : NULL;

  if (!view)
    return;

  OstRect place = ost_draw_depth_image(cr, view->image, area);

  /* The other words recede behind the chosen one. */
  cairo_push_group(cr);
  ost_draw_keypoints(cr, view, OST_NO_WORD, place);
  cairo_pop_group_to_source(cr);
  cairo_paint_with_alpha(cr, 0.6);
  ost_draw_keypoints(cr, view, self->word, place);
}

void
ost_picture_winning_query(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  draw_winner(cr, area, inspection, TRUE);
}

void
ost_picture_winning_view(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  draw_winner(cr, area, inspection, FALSE);
}

void
ost_picture_histograms(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstInspection *self = inspection;
  const OstComparisonEvidence *c = comparison_of(self);

  if (!c)
    return;
  ost_draw_histograms(cr, style, ost_findings_histogram(self->findings, TRUE)->frequencies,
                      ost_findings_histogram(self->findings, FALSE)->frequencies, c->n_words,
                      self->word, area);
  draw_key(cr, style, area, TRUE);
}

void
ost_picture_shares(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstComparisonEvidence *c = comparison_of(inspection);

  if (c)
    ost_draw_histogram(cr, style, c->shares, c->n_words, OST_INSPECTION(inspection)->word, area);
}

void
ost_picture_profiles(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstFindings *findings = OST_INSPECTION(inspection)->findings;
  double key = 1.6 * style->text_size;

  if (!findings || !findings->profiles[0])
    return;
  ost_draw_profiles(cr, style, findings->profiles[0], findings->profiles[1], findings->inverted,
                    (OstRect){area.x, area.y + key, area.width, area.height - key});
  draw_key(cr, style, area, FALSE);
}

void
ost_picture_footprint(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection)
{
  const OstFindings *findings = OST_INSPECTION(inspection)->findings;

  if (findings && findings->footprint.vessel)
    ost_draw_footprint(cr, findings->footprint.fragment, style->query,
                       ost_draw_depth_image(cr, findings->footprint.vessel, area));
}
