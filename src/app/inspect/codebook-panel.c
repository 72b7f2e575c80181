#include "app/inspect/codebook-panel.h"

#include "app/inspect/pictures.h"
#include "app/inspect/vessel-button.h"
#include "app/reveal.h"
#include "app/waiting.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "figures/keypoints.h"

#define TILE_SIZE 60
#define STRIPE 4
#define USER_SIZE 64

struct _OstCodebookPanel {
  AdwBin parent;
  OstInspection *inspection;
  const OstVocabulary *listed;
  guint *order; /* the word at each position of the grid */

  GtkStack *stack;
  OstWaiting *waiting;
  GtkWidget *body, *users, *query_side, *classes_side;
  GtkGridView *grid;
  GtkSingleSelection *selection;
  GtkLabel *heading, *title, *frequency, *query_count, *vessel_count;
  OstFigure *patches, *on_query, *on_vessel;
  GtkBox *vessels;
  GtkGrid *classes;
};

G_DEFINE_FINAL_TYPE(OstCodebookPanel, ost_codebook_panel, ADW_TYPE_BIN)

static char *
format_share(float share)
{
  return g_strdup_printf(share < 0.01F ? C_("percentage", "%.2f%%") : C_("percentage", "%.1f%%"),
                         100 * share);
}

/* The word of a bound item of the grid, or OST_NO_WORD. */
static guint
word_of(OstCodebookPanel *self, GtkListItem *item)
{
  guint position = gtk_list_item_get_position(item);

  return self->listed && position < self->listed->n_words ? self->order[position] : OST_NO_WORD;
}

static void
draw_tile(cairo_t *cr, const OstStyle *style, OstRect area, gpointer item)
{
  OstCodebookPanel *self = g_object_get_data(item, "panel");
  guint word = word_of(self, item);

  if (word == OST_NO_WORD)
    return;
  ost_draw_patch(cr, &self->listed->words[word].patches[0], (OstRect){0, 0, TILE_SIZE, TILE_SIZE});
  cairo_rectangle(cr, 0, area.height - STRIPE, TILE_SIZE, STRIPE);
  ost_set_colour(cr, ost_word_colour(word), 1);
  cairo_fill(cr);
}

static void
setup_tile(OstCodebookPanel *self, GtkListItem *item)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *figure = GTK_WIDGET(ost_figure_new(draw_tile, item));

  g_object_set_data(G_OBJECT(item), "panel", self);
  gtk_widget_set_size_request(figure, TILE_SIZE, TILE_SIZE + 2 + STRIPE);
  gtk_widget_set_halign(figure, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(box), figure);
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "css-classes",
                                            (const char *[]){"caption", "numeric", NULL}, NULL));
  gtk_list_item_set_child(item, box);
}

static void
bind_tile(OstCodebookPanel *self, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child(item);
  const char *number = gtk_string_object_get_string(gtk_list_item_get_item(item));

  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), number);
  gtk_accessible_update_property(GTK_ACCESSIBLE(gtk_widget_get_parent(box)),
                                 GTK_ACCESSIBLE_PROPERTY_LABEL, number, -1);
  gtk_widget_queue_draw(gtk_widget_get_first_child(box));
}

static void
on_selected(OstCodebookPanel *self)
{
  guint position = gtk_single_selection_get_selected(self->selection);

  if (self->listed && position < self->listed->n_words &&
      self->order[position] != self->inspection->word)
    ost_inspection_choose_word(self->inspection, self->order[position]);
}

static void
list_users(OstCodebookPanel *self, const OstWord *word)
{
  const OstSearcher *searcher = self->inspection->findings->searcher;
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child(GTK_WIDGET(self->vessels))))
    gtk_box_remove(self->vessels, child);
  while (gtk_grid_get_child_at(self->classes, 0, 0))
    gtk_grid_remove_row(self->classes, 0);
  for (guint i = 0; i < word->members.n; i++) {
    g_autofree char *share = format_share(word->members.users[i].share);

    gtk_box_append(self->vessels,
                   ost_vessel_button_new(self->inspection,
                                         searcher->members[word->members.users[i].which], USER_SIZE,
                                         share));
  }
  for (guint i = 0; i < word->classes.n; i++) {
    OstWordUser user = word->classes.users[i];
    g_autofree char *share = format_share(user.share);
    GtkWidget *cells[] = {
        g_object_new(GTK_TYPE_LABEL, "label", searcher->collection->classes[user.which], "xalign",
                     0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 26, NULL),
        g_object_new(GTK_TYPE_PROGRESS_BAR, "fraction", user.share / word->classes.users[0].share,
                     "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL),
        g_object_new(GTK_TYPE_LABEL, "label", share, "xalign", 1.0, "css-classes",
                     (const char *[]){"dim-label", "numeric", NULL}, NULL),
    };

    for (guint column = 0; column < G_N_ELEMENTS(cells); column++)
      gtk_grid_attach(self->classes, cells[column], column, i, 1, 1);
  }
  gtk_widget_set_visible(self->users, word->members.n > 0);
  gtk_widget_set_visible(self->classes_side, word->classes.n > 0);
}

static gboolean
count_places(OstCodebookPanel *self, gboolean of_query, GtkLabel *label)
{
  guint n;
  const OstViewEvidence *view =
      ost_view_with_word(self->inspection->findings, of_query, self->inspection->word, &n);
  g_autofree char *text =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u keypoint", "%'u keypoints", n), n);

  gtk_label_set_text(label, text);
  return view != NULL;
}

static void
show_word(OstCodebookPanel *self)
{
  guint word = self->inspection->word, position = 0;

  if (!self->listed || self->listed->n_words == 0)
    return;
  if (word >= self->listed->n_words) {
    ost_inspection_choose_word(self->inspection, self->order[0]);
    return;
  }

  g_autofree char *title = g_strdup_printf(_("Codeword %u"), word + 1);
  g_autofree char *share = format_share(self->listed->words[word].share);
  g_autofree char *frequency =
      g_strdup_printf(self->inspection->findings->searcher->index.method->count_words
                          ? _("%s of the collection’s keypoints")
                          : _("%s of this vessel’s keypoints"),
                      share);

  while (self->order[position] != word)
    position++;
  if (position != gtk_single_selection_get_selected(self->selection)) {
    gtk_single_selection_set_selected(self->selection, position);
    ost_grid_reveal_selection(self->grid);
  }
  gtk_label_set_text(self->title, title);
  gtk_label_set_text(self->frequency, frequency);
  gtk_widget_set_visible(self->query_side, count_places(self, TRUE, self->query_count));
  count_places(self, FALSE, self->vessel_count);
  list_users(self, &self->listed->words[word]);
}

static void
list_words(OstCodebookPanel *self, const OstVocabulary *vocabulary)
{
  g_autoptr(GtkStringList) numbers = gtk_string_list_new(NULL);
  guint n = vocabulary ? vocabulary->n_words : 0;
  g_autofree char *heading =
      g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u codeword of “%s”",
                                  "%'u codewords of “%s”, commonest first", n),
                      n, ost_inspection_get_method(self->inspection)->name);

  g_free(self->order);
  self->order = vocabulary ? ost_vocabulary_order(vocabulary) : NULL;
  self->listed = vocabulary;
  for (guint i = 0; i < n; i++)
    gtk_string_list_take(numbers, g_strdup_printf("%u", self->order[i] + 1));
  gtk_single_selection_set_model(self->selection, G_LIST_MODEL(numbers));
  gtk_label_set_text(self->heading, heading);
}

static void
update(OstCodebookPanel *self)
{
  const OstVocabulary *vocabulary = self->inspection->vocabulary;

  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    ost_inspection_ask_for_vocabulary(self->inspection);
  if (vocabulary != self->listed)
    list_words(self, vocabulary);
  gtk_stack_set_visible_child(self->stack, vocabulary ? self->body : GTK_WIDGET(self->waiting));
}

GtkWidget *
ost_codebook_panel_new(OstInspection *inspection)
{
  OstCodebookPanel *self = g_object_new(OST_TYPE_CODEBOOK_PANEL, NULL);

  self->inspection = inspection;
  ost_inspection_attach(inspection, self->patches, ost_picture_typical_patches);
  ost_inspection_attach(inspection, self->on_query, ost_picture_word_on_query);
  ost_inspection_attach(inspection, self->on_vessel, ost_picture_word_on_vessel);
  ost_waiting_show_work(self->waiting, _("Finding Typical Patches"), NULL);
  ost_connect(inspection, "changed", update, self);
  ost_connect(inspection, "chosen", show_word, self);
  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
  g_signal_connect(self->grid, "map", G_CALLBACK(ost_grid_reveal_selection), NULL);
  return GTK_WIDGET(self);
}

static void
ost_codebook_panel_dispose(GObject *object)
{
  OstCodebookPanel *self = OST_CODEBOOK_PANEL(object);

  self->listed = NULL;
  g_clear_pointer(&self->order, g_free);
  G_OBJECT_CLASS(ost_codebook_panel_parent_class)->dispose(object);
}

static void
ost_codebook_panel_class_init(OstCodebookPanelClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = ost_codebook_panel_dispose;
  g_type_ensure(OST_TYPE_FIGURE);
  g_type_ensure(OST_TYPE_WAITING);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/codebook-panel.ui");
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, stack);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, waiting);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, body);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, users);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, query_side);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, classes_side);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, grid);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, selection);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, heading);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, title);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, frequency);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, query_count);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, vessel_count);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, patches);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, on_query);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, on_vessel);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, vessels);
  gtk_widget_class_bind_template_child(widget, OstCodebookPanel, classes);
  gtk_widget_class_bind_template_callback(widget, setup_tile);
  gtk_widget_class_bind_template_callback(widget, bind_tile);
  gtk_widget_class_bind_template_callback(widget, on_selected);
}

static void
ost_codebook_panel_init(OstCodebookPanel *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
