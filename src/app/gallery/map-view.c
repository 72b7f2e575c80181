#include "app/gallery/map-view.h"

#include "app/gallery/legend.h"
#include "app/inspect/figure.h"
#include "app/waiting.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "collection/map.h"

#define PICTURE_SIZE 128
#define PICTURES_FROM 26 /* pixels between vessels, below which they are marks */
#define MARKS_FROM 6     /* and below which they are squares, which are quick to draw */
#define PICTURES_AT_ONCE 24
#define MOST_PICTURES 1500 /* about 100 MB; beyond it those out of sight are dropped */
#define PICK_REACH 12      /* pixels */
#define NONE G_MAXUINT

typedef struct {
  guint class_number; /* NONE for no class */
  gboolean shown;
  cairo_surface_t *picture;
} Spot;

struct _OstMapView {
  AdwBin parent;
  OstWorkspace *workspace;
  GListModel *shown;
  OstWorker *mapper, *painter;
  OstSearcher *searcher; /* whose members the map and the spots are of */
  OstMap *map;
  Spot *spots;
  guint n_pictures, pointed;
  OstVessel *chosen;

  GtkStack *stack;
  GtkBox *body;
  OstWaiting *waiting;
  OstFigure *figure;
};

G_DEFINE_FINAL_TYPE(OstMapView, ost_map_view, ADW_TYPE_BIN)

typedef struct {
  OstSearcher *searcher;
  OstMap *map;
  guint n_members, members[PICTURES_AT_ONCE];
  GdkPixbuf *pictures[PICTURES_AT_ONCE];
} Job;

static Job *
job_new(OstMapView *self)
{
  Job *job = g_new0(Job, 1);

  job->searcher = ost_searcher_ref(self->searcher);
  return job;
}

static void
free_job(gpointer data)
{
  Job *job = data;

  for (guint i = 0; i < job->n_members; i++)
    g_clear_object(&job->pictures[i]);
  ost_searcher_unref(job->searcher);
  g_free(job->map);
  g_free(job);
}

static void
paint_pictures(gpointer data, const OstProgress *progress, GError **error)
{
  Job *job = data;

  for (guint i = 0; i < job->n_members && !ost_progress_cancelled(progress, error); i++)
    job->pictures[i] =
        ost_vessel_get_thumbnail(job->searcher->members[job->members[i]], PICTURE_SIZE, NULL);
}

/* A vessel whose file has gone gets an empty picture, so that it is not asked for again. */
static void
take_pictures(gpointer owner, gpointer data, const GError *error)
{
  OstMapView *self = owner;
  Job *job = data;

  for (guint i = 0; i < job->n_members; i++) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, PICTURE_SIZE, PICTURE_SIZE);
    g_autoptr(cairo_t) cr = cairo_create(surface);

    if (job->pictures[i]) {
      gdk_cairo_set_source_pixbuf(cr, job->pictures[i], 0, 0);
      cairo_paint(cr);
    }
    self->spots[job->members[i]].picture = surface;
    self->n_pictures++;
  }
  gtk_widget_queue_draw(GTK_WIDGET(self->figure));
}

/* Where the map's origin lies in the widget; the width and height are those of one unit. */
static OstRect
placement(OstMapView *self)
{
  const double margin = 1;
  OstRect place = ost_rect_fit(ost_figure_get_area(self->figure), self->map->width + 2 * margin,
                               self->map->height + 2 * margin);
  double unit = place.width / (self->map->width + 2 * margin);

  return (OstRect){place.x + margin * unit, place.y + margin * unit, unit, unit};
}

static graphene_point_t
locate(OstMapView *self, OstRect origin, guint member)
{
  OstMapPlace p = self->map->places[member];

  return GRAPHENE_POINT_INIT(origin.x + p.x * origin.width, origin.y + p.y * origin.height);
}

static void
draw_spot(cairo_t *cr, const OstStyle *style, const Spot *spot, graphene_point_t at, double unit)
{
  gboolean pictured = spot->picture && unit >= PICTURES_FROM, classed = spot->class_number != NONE;
  double alpha = spot->shown ? 1 : 0.13;

  ost_set_colour(cr, classed ? ost_class_colour(spot->class_number) : style->faint, alpha);
  if (pictured) {
    cairo_save(cr);
    cairo_translate(cr, at.x - unit * 0.45, at.y - unit * 0.45);
    cairo_scale(cr, 0.9 * unit / PICTURE_SIZE, 0.9 * unit / PICTURE_SIZE);
    cairo_set_source_surface(cr, spot->picture, 0, 0);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);
    at = GRAPHENE_POINT_INIT(at.x + unit * 0.3, at.y + unit * 0.3);
  }
  if (unit < MARKS_FROM)
    cairo_rectangle(cr, round(at.x - unit / 2), round(at.y - unit / 2), ceil(0.7 * unit),
                    ceil(0.7 * unit));
  else
    ost_class_mark(cr, classed ? spot->class_number : 0, at.x, at.y,
                   pictured ? fmin(6, unit / 9) : fmin(9, unit * 0.36));
  cairo_fill(cr);
}

static void
draw_ring(OstMapView *self, cairo_t *cr, guint member, OstRgb colour)
{
  OstRect origin = placement(self);
  graphene_point_t at = locate(self, origin, member);

  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, origin.width * 0.5 + 3, 0, 2 * G_PI);
  ost_set_colour(cr, colour, 1);
  cairo_set_line_width(cr, 2);
  cairo_stroke(cr);
}

static void
draw_map(cairo_t *cr, const OstStyle *style, OstRect area, gpointer data)
{
  OstMapView *self = data;
  Job *job = NULL;

  if (!self->map)
    return;

  OstRect origin = placement(self);
  graphene_rect_t sight = GRAPHENE_RECT_INIT(0, 0, gtk_widget_get_width(GTK_WIDGET(self->figure)),
                                             gtk_widget_get_height(GTK_WIDGET(self->figure)));
  gboolean may_paint = origin.width >= PICTURES_FROM && !ost_worker_get_busy(self->painter);

  graphene_rect_inset(&sight, -origin.width, -origin.width);
  for (guint i = 0; i < self->map->n_places; i++) {
    graphene_point_t at = locate(self, origin, i);
    Spot *spot = &self->spots[i];

    if (graphene_rect_contains_point(&sight, &at)) {
      draw_spot(cr, style, spot, at, origin.width);
      if (may_paint && !spot->picture && (!job || job->n_members < PICTURES_AT_ONCE)) {
        job = job ? job : job_new(self);
        job->members[job->n_members++] = i;
      }
    } else if (spot->picture && self->n_pictures > MOST_PICTURES) {
      g_clear_pointer(&spot->picture, cairo_surface_destroy);
      self->n_pictures--;
    }
  }
  if (job)
    ost_worker_start(self->painter, job);
  for (guint i = 0; i < self->map->n_places; i++)
    if (i == self->pointed || ost_same_file(self->searcher->members[i], self->chosen))
      draw_ring(self, cr, i, i == self->pointed ? style->faint : style->ink);
}

static guint
member_at(OstMapView *self, double x, double y)
{
  OstRect origin = self->map ? placement(self) : (OstRect){};
  double least = fmax(PICK_REACH, origin.width / 2);
  guint best = NONE;

  for (guint i = 0; self->map && i < self->map->n_places; i++) {
    graphene_point_t at = locate(self, origin, i);

    if (self->spots[i].shown && hypot(at.x - x, at.y - y) < least) {
      least = hypot(at.x - x, at.y - y);
      best = i;
    }
  }
  return best;
}

static void
on_pointed(OstMapView *self, double x, double y)
{
  guint member = member_at(self, x, y);
  const OstVessel *vessel = member == NONE ? NULL : self->searcher->members[member];
  g_autofree char *text = vessel ? g_strjoin("\n", vessel->name, vessel->class_name, NULL) : NULL;

  if (member == self->pointed)
    return;
  self->pointed = member;
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->figure), text);
  gtk_widget_queue_draw(GTK_WIDGET(self->figure));
}

static void
on_clicked(OstMapView *self, double x, double y)
{
  guint member = member_at(self, x, y);

  if (member != NONE)
    g_signal_emit_by_name(self, "chosen", self->searcher->members[member]);
}

static void
on_activated(OstMapView *self)
{
  if (self->pointed != NONE)
    g_signal_emit_by_name(self, "activated");
}

static void
mark_shown(OstMapView *self)
{
  g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);

  if (!self->map)
    return;
  for (guint i = 0; i < g_list_model_get_n_items(self->shown); i++) {
    g_autoptr(OstVesselItem) item = g_list_model_get_item(self->shown, i);

    g_hash_table_add(paths, ost_vessel_item_get_vessel(item)->path);
  }
  for (guint i = 0; i < self->map->n_places; i++)
    self->spots[i].shown = g_hash_table_contains(paths, self->searcher->members[i]->path);
  gtk_widget_queue_draw(GTK_WIDGET(self->figure));
}

static void
lay_out(gpointer data, const OstProgress *progress, GError **error)
{
  Job *job = data;

  job->map = ost_map_new(&job->searcher->index, progress, error);
}

static void
take_map(gpointer owner, gpointer data, const GError *error)
{
  OstMapView *self = owner;
  GStrv classes = self->searcher->collection->classes;

  self->map = g_steal_pointer(&((Job *)data)->map);
  self->spots = g_new0(Spot, self->map->n_places);
  for (guint i = 0; i < self->map->n_places; i++) {
    self->spots[i].class_number = NONE;
    for (guint c = 0; classes[c]; c++)
      if (g_strcmp0(classes[c], self->searcher->members[i]->class_name) == 0)
        self->spots[i].class_number = c;
  }
  ost_figure_set_most_zoom(self->figure, fmax(2, self->map->width / 4));
  mark_shown(self);
  gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->body));
}

static void
forget_map(OstMapView *self)
{
  for (guint i = 0; self->map && i < self->map->n_places; i++)
    cairo_surface_destroy(self->spots[i].picture);
  g_clear_pointer(&self->spots, g_free);
  g_clear_pointer(&self->map, g_free);
  g_clear_pointer(&self->searcher, ost_searcher_unref);
  self->n_pictures = 0;
  self->pointed = NONE;
}

/* The chosen method if it relates whole vessels, or else the default one. */
static const OstMethod *
mapping_method(OstMapView *self)
{
  const OstMethod *method = ost_workspace_get_method(self->workspace);

  return method->neighbours ? method : ost_methods()[0];
}

static void
update(OstMapView *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;

  OstSearcher *searcher = ost_workspace_get_searcher(self->workspace, mapping_method(self));

  if (searcher && searcher == self->searcher)
    return;
  forget_map(self);
  ost_worker_cancel(self->painter);
  ost_worker_cancel(self->mapper);
  gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->waiting));
  if (!mapping_method(self)->neighbours) {
    ost_waiting_show_failure(self->waiting, _("No Map"),
                             _("This method does not relate whole vessels."));
  } else if (searcher) {
    self->searcher = ost_searcher_ref(searcher);
    ost_waiting_show_work(self->waiting, _("Laying Out the Map"), NULL);
    ost_worker_start(self->mapper, job_new(self));
  } else {
    ost_waiting_show_index(self->waiting, self->workspace, mapping_method(self));
  }
}

OstMapView *
ost_map_view_new(OstWorkspace *workspace, GListModel *shown)
{
  OstMapView *self = g_object_new(OST_TYPE_MAP_VIEW, NULL);

  self->workspace = workspace;
  self->shown = shown;
  gtk_box_prepend(self->body, ost_legend_new(workspace));
  ost_connect(workspace, "index-changed", update, self);
  ost_connect(shown, "items-changed", mark_shown, self);
  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
  return self;
}

void
ost_map_view_set_chosen(OstMapView *self, const OstVessel *vessel)
{
  g_autoptr(OstVessel) before = self->chosen;

  self->chosen = vessel ? ost_vessel_ref(vessel) : NULL;
  gtk_widget_queue_draw(GTK_WIDGET(self->figure));
}

static void
ost_map_view_finalize(GObject *object)
{
  OstMapView *self = OST_MAP_VIEW(object);

  forget_map(self);
  g_clear_pointer(&self->chosen, ost_vessel_unref);
  G_OBJECT_CLASS(ost_map_view_parent_class)->finalize(object);
}

static void
ost_map_view_class_init(OstMapViewClass *class)
{
  GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = ost_map_view_finalize;
  g_type_ensure(OST_TYPE_FIGURE);
  g_type_ensure(OST_TYPE_WAITING);
  gtk_widget_class_set_template_from_resource(widget, OST_RESOURCES "/ui/map-view.ui");
  gtk_widget_class_bind_template_child(widget, OstMapView, stack);
  gtk_widget_class_bind_template_child(widget, OstMapView, body);
  gtk_widget_class_bind_template_child(widget, OstMapView, waiting);
  gtk_widget_class_bind_template_child(widget, OstMapView, figure);
  gtk_widget_class_bind_template_callback(widget, on_pointed);
  gtk_widget_class_bind_template_callback(widget, on_clicked);
  gtk_widget_class_bind_template_callback(widget, on_activated);
  g_signal_new("chosen", OST_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
  g_signal_new("activated", OST_TYPE_MAP_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void
ost_map_view_init(OstMapView *self)
{
  static const OstJobType mapping = {lay_out, take_map, free_job, .yields = TRUE};
  static const OstJobType painting = {paint_pictures, take_pictures, free_job, .yields = TRUE};

  gtk_widget_init_template(GTK_WIDGET(self));
  self->mapper = ost_worker_new(self, &mapping);
  self->painter = ost_worker_new(self, &painting);
  ost_figure_set_func(self->figure, draw_map, self);
  ost_figure_make_explorable(self->figure);
  ost_figure_add_zoom_buttons(self->figure);
}
