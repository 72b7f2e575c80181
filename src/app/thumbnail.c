/* GTK's lists make ten times as many cells as they show, so pictures are made a few at a time, for
 * the widgets on screen first. Plain thumbnails are kept in memory for all widgets together. */
#include "app/thumbnail.h"

#include "app/vessel-item.h"
#include "app/widgets.h"
#include "app/worker.h"
#include "views/render.h"

/* More would only take the processors from indexing and searching. */
#define MOST_AT_ONCE 2
#define MEMORY_BYTES (96 << 20)
/* Thumbnails are made in these steps of size, so that the disk holds few versions of each. */
#define SIZE_STEP 64

struct _OstThumbnail {
  GtkWidget parent;
  int size;
  OstVessel *vessel;
  OstMesh *piece;
  OstPose seat;
  GdkTexture *texture;
  gboolean failed;
  OstWorker *worker;
};

G_DEFINE_FINAL_TYPE(OstThumbnail, ost_thumbnail, GTK_TYPE_WIDGET)

enum {
  PROP_SIZE = 1
};

typedef struct {
  OstVessel *vessel;
  OstMesh *piece;
  OstPose seat;
  int pixels;
  GdkTexture *texture;
} Picture;

static GQueue waiting;
static guint n_started, dispatch_source;
static GHashTable *memory; /* from a picture's name to its texture */
static GQueue memory_order;
static gsize memory_size;

static char *
name_picture(const OstVessel *vessel, int pixels)
{
  OstKey stance = ost_key_of_data(&vessel->own_stance, vessel->has_own_stance * sizeof(OstPose));

  return g_strdup_printf("%s %s %d", ost_key_text(vessel->content).digits,
                         ost_key_text(stance).digits, pixels);
}

static gsize
texture_size(GdkTexture *texture)
{
  return 4 * (gsize)gdk_texture_get_width(texture) * gdk_texture_get_height(texture);
}

static void
remember(const Picture *picture)
{
  char *name = name_picture(picture->vessel, picture->pixels);

  if (g_hash_table_contains(memory, name)) {
    g_free(name);
    return;
  }
  g_hash_table_insert(memory, name, g_object_ref(picture->texture));
  g_queue_push_tail(&memory_order, name);
  memory_size += texture_size(picture->texture);
  while (memory_size > MEMORY_BYTES) {
    name = g_queue_pop_head(&memory_order);
    memory_size -= texture_size(g_hash_table_lookup(memory, name));
    g_hash_table_remove(memory, name);
  }
}

static GdkTexture *
render_seated(const Picture *job, GError **error)
{
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(job->vessel, error);
  OstPose stance, placed;

  if (!mesh || !ost_vessel_get_stance(job->vessel, &stance, error))
    return NULL;
  placed = ost_pose_mul(&stance, &job->seat);
  return ost_texture_take_surface(ost_render_portrait(
      (OstLayer[]){{mesh, &stance, OST_LOOK_MUTED}, {job->piece, &placed, OST_LOOK_PIECE}}, 2,
      job->pixels, job->pixels));
}

static void
make_picture(gpointer data, const OstProgress *progress, GError **error)
{
  Picture *job = data;
  g_autoptr(GdkPixbuf) pixbuf = NULL;

  if (job->piece)
    job->texture = render_seated(job, error);
  else if ((pixbuf = ost_vessel_get_thumbnail(job->vessel, job->pixels, error)))
    job->texture = gdk_texture_new_for_pixbuf(pixbuf);
}

static void
show_picture(gpointer owner, gpointer data, const GError *error)
{
  OstThumbnail *self = owner;
  Picture *job = data;

  self->failed = !job->texture;
  g_set_object(&self->texture, job->texture);
  gtk_widget_queue_draw(owner);
}

static void schedule(void);

static void
free_picture(gpointer data)
{
  Picture *job = data;

  if (job->texture && !job->piece)
    remember(job);
  ost_vessel_unref(job->vessel);
  g_clear_pointer(&job->piece, ost_mesh_unref);
  g_clear_object(&job->texture);
  g_free(job);
  n_started--;
  schedule();
}

static const OstJobType picture_type = {make_picture, show_picture, free_picture, .yields = TRUE};

static int
count_pixels(OstThumbnail *self)
{
  int pixels = self->size * gtk_widget_get_scale_factor(GTK_WIDGET(self));

  return self->piece ? pixels : (pixels + SIZE_STEP - 1) / SIZE_STEP * SIZE_STEP;
}

static gboolean
is_on_screen(GtkWidget *widget)
{
  GtkWidget *frame = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
  graphene_rect_t bounds;

  return gtk_widget_get_mapped(widget) &&
         (!frame || (gtk_widget_compute_bounds(widget, frame, &bounds) &&
                     bounds.origin.y + bounds.size.height > 0 &&
                     bounds.origin.y < gtk_widget_get_height(frame)));
}

/* The first that is on screen, or else the first plain one that may be scrolled to. */
static GList *
choose_next(void)
{
  GList *spare = NULL;

  for (GList *link = waiting.head; link; link = link->next) {
    OstThumbnail *self = link->data;

    if (is_on_screen(link->data))
      return link;
    if (!spare && !self->piece && gtk_widget_get_mapped(link->data))
      spare = link;
  }
  return spare;
}

static gboolean
dispatch(gpointer data)
{
  GList *link;

  dispatch_source = 0;
  while (n_started < MOST_AT_ONCE && (link = choose_next())) {
    OstThumbnail *self = link->data;
    Picture *job = g_new(Picture, 1);

    *job = (Picture){ost_vessel_ref(self->vessel), self->piece ? ost_mesh_ref(self->piece) : NULL,
                     self->seat, count_pixels(self)};
    g_queue_delete_link(&waiting, link);
    n_started++;
    if (!self->worker)
      self->worker = ost_worker_new(self, &picture_type);
    ost_worker_follow(self->worker, job);
  }
  return G_SOURCE_REMOVE;
}

static void
schedule(void)
{
  if (!dispatch_source && waiting.length > 0)
    dispatch_source = g_idle_add(dispatch, NULL);
}

static void
request(OstThumbnail *self)
{
  g_autofree char *name = self->vessel ? name_picture(self->vessel, count_pixels(self)) : NULL;
  GdkTexture *known = name && !self->piece ? g_hash_table_lookup(memory, name) : NULL;

  g_queue_remove(&waiting, self);
  if (known)
    g_set_object(&self->texture, known);
  else if (self->vessel)
    g_queue_push_tail(&waiting, self);
  if (self->worker && (known || !self->vessel))
    ost_worker_cancel(self->worker);
  schedule();
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
ost_thumbnail_set_seated(OstThumbnail *self, const OstVessel *vessel, const OstMesh *piece,
                         const OstPose *seat)
{
  g_autoptr(OstVessel) old_vessel = self->vessel;
  g_autoptr(OstMesh) old_piece = self->piece;
  gboolean same_seat = !piece || ost_distance(seat->translation, self->seat.translation) == 0;

  self->vessel = vessel ? ost_vessel_ref(vessel) : NULL;
  self->piece = piece ? ost_mesh_ref(piece) : NULL;
  self->seat = piece ? *seat : OST_POSE_IDENTITY;
  if (!ost_same_shape(old_vessel, vessel)) {
    g_clear_object(&self->texture);
    self->failed = FALSE;
    if (self->worker)
      ost_worker_cancel(self->worker);
  } else if (piece == old_piece && same_seat) {
    return;
  }
  request(self);
}

void
ost_thumbnail_set_vessel(OstThumbnail *self, const OstVessel *vessel)
{
  ost_thumbnail_set_seated(self, vessel, NULL, NULL);
}

GdkTexture *
ost_thumbnail_get_texture(OstThumbnail *self)
{
  return self->texture;
}

GtkWidget *
ost_thumbnail_new(int size)
{
  return g_object_new(OST_TYPE_THUMBNAIL, "size", size, NULL);
}

static void
ost_thumbnail_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  OstThumbnail *self = OST_THUMBNAIL(widget);
  float width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  float side = MIN(width, height);
  graphene_rect_t square =
      GRAPHENE_RECT_INIT(floorf((width - side) / 2), floorf((height - side) / 2), side, side);
  GdkRGBA colour;

  if (self->texture) {
    gtk_snapshot_append_texture(snapshot, self->texture, &square);
  } else if (self->vessel) {
    GskRoundedRect shape;

    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    colour.alpha = self->failed ? 0.15F : 0.04F;
    graphene_rect_inset(&square, side / 8, side / 8);
    gtk_snapshot_push_rounded_clip(snapshot,
                                   gsk_rounded_rect_init_from_rect(&shape, &square, side / 8));
    gtk_snapshot_append_color(snapshot, &colour, &square);
    gtk_snapshot_pop(snapshot);
  }
}

static void
ost_thumbnail_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = OST_THUMBNAIL(widget)->size;
}

static void
ost_thumbnail_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  OST_THUMBNAIL(object)->size = g_value_get_int(value);
  gtk_widget_queue_resize(GTK_WIDGET(object));
  request(OST_THUMBNAIL(object));
}

static void
ost_thumbnail_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_int(value, OST_THUMBNAIL(object)->size);
}

static void
ost_thumbnail_dispose(GObject *object)
{
  OstThumbnail *self = OST_THUMBNAIL(object);

  g_queue_remove(&waiting, self);
  self->worker = NULL;
  g_clear_pointer(&self->vessel, ost_vessel_unref);
  g_clear_pointer(&self->piece, ost_mesh_unref);
  g_clear_object(&self->texture);
  G_OBJECT_CLASS(ost_thumbnail_parent_class)->dispose(object);
}

static void
ost_thumbnail_class_init(OstThumbnailClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  object_class->set_property = ost_thumbnail_set_property;
  object_class->get_property = ost_thumbnail_get_property;
  object_class->dispose = ost_thumbnail_dispose;
  widget_class->snapshot = ost_thumbnail_snapshot;
  widget_class->measure = ost_thumbnail_measure;
  g_object_class_install_property(
      object_class, PROP_SIZE,
      g_param_spec_int("size", NULL, NULL, 1, 1024, SIZE_STEP, G_PARAM_READWRITE));
  gtk_widget_class_set_css_name(widget_class, "thumbnail");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_PRESENTATION);
  memory = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

/* Any frame may bring it on screen. A scroll's own signal comes too soon, before the layout. */
static void
watch_frames(GtkWidget *self)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock(self);

  if (!g_signal_handler_find(clock, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, schedule, NULL))
    g_signal_connect(clock, "after-paint", schedule, NULL);
}

static void
ost_thumbnail_init(OstThumbnail *self)
{
  self->size = SIZE_STEP;
  g_signal_connect(self, "map", G_CALLBACK(watch_frames), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(request), NULL);
}
