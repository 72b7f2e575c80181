/* The viewport's picture, by GL or else by the engine's renderer, and saving it. Where drawing is
 * slow, things in motion get a draft, and the finished picture follows when they rest. */
#include "app/viewport/viewport-private.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "base/i18n.h"
#include "formats/export.h"

#define REST_MS 150
/* Two frames of a 60 Hz display. */
#define SLOW_US 33000
/* A saved picture has this many pixels to each on screen, so that it can be printed. */
#define SAVED_SCALE 2

typedef struct {
  OstStage *stage;
  OstShot shot;
  cairo_surface_t *image;

  /* For saving. */
  char *path;
  cairo_surface_t *overlay;
  OstRgb paper;
} Rendering;

static OstShot
make_shot(OstViewport *self, float scale, gboolean draft)
{
  return (OstShot){self->eye, scale, draft, g_settings_get_boolean(self->settings, "scan-colours")};
}

static Rendering *
new_rendering(OstViewport *self, OstShot shot)
{
  return g_memdup2(&(Rendering){ost_stage_ref(self->stage), shot}, sizeof(Rendering));
}

static void
render(gpointer data, const OstProgress *progress, GError **error)
{
  Rendering *job = data;
  const OstEye *eye = &job->shot.eye;
  g_autofree OstLayer *layers = g_new(OstLayer, job->stage->n_layers);
  guint n = 0, n_ghosts = 0;
  OstScene scene = {ost_eye_camera(eye), eye->width * job->shot.scale,
                    eye->height * job->shot.scale, .draft = job->shot.draft, .light = eye->light};

  for (guint i = 0; i < job->stage->n_layers; i++) {
    OstLayer layer = job->stage->layers[i];

    if (layer.look == OST_LOOK_NATURAL && !job->shot.natural)
      layer.look = OST_LOOK_CLAY;
    /* To this renderer one ghost hides another, so the first is the only one. */
    if (layer.look != OST_LOOK_GHOST || n_ghosts++ == 0)
      layers[n++] = layer;
  }
  job->image = ost_render(&scene, layers, n);
}

static void
set_picture(OstViewport *self, cairo_surface_t *image)
{
  g_clear_object(&self->picture);
  self->picture = ost_texture_take_surface(image);
}

static void
show_rendering(gpointer owner, gpointer job, const GError *error)
{
  set_picture(owner, g_steal_pointer(&((Rendering *)job)->image));
  gtk_widget_queue_draw(owner);
}

static void
free_rendering(gpointer data)
{
  Rendering *job = data;

  ost_stage_unref(job->stage);
  cairo_surface_destroy(job->image);
  cairo_surface_destroy(job->overlay);
  g_free(job->path);
  g_free(job);
}

static const OstJobType rendering_type = {render, show_rendering, free_rendering};

static gboolean
come_to_rest(gpointer data)
{
  OstViewport *self = data;

  self->rest_source = 0;
  if (self->drafted && self->drag == OST_DRAG_NONE) {
    self->stale = TRUE;
    gtk_widget_queue_draw(data);
  }
  return G_SOURCE_REMOVE;
}

void
ost_viewport_invalidate(OstViewport *self)
{
  g_clear_handle_id(&self->rest_source, g_source_remove);
  self->rest_source = g_timeout_add(REST_MS, come_to_rest, self);
  self->stale = TRUE;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
apply_projection(OstViewport *self)
{
  self->eye.perspective = self->painter && !g_settings_get_boolean(self->settings, "orthographic");
  ost_viewport_invalidate(self);
}

static void
end_gl(OstViewport *self)
{
  g_clear_pointer(&self->painter, ost_painter_free);
  self->eye.perspective = FALSE;
  self->slow = TRUE;
}

static void
begin_gl(OstViewport *self)
{
  gint64 began = g_get_monotonic_time();

  self->painter = ost_painter_new(gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self))));
  self->painting_time += g_get_monotonic_time() - began;
  if (!self->painter)
    g_action_map_remove_action(G_ACTION_MAP(self->actions), "orthographic");
  apply_projection(self);
}

static void
renew_picture(OstViewport *self)
{
  OstShot shot = make_shot(self, gtk_widget_get_scale_factor(GTK_WIDGET(self)),
                           self->slow && self->rest_source);
  gint64 began = g_get_monotonic_time();
  cairo_surface_t *image =
      self->painter ? ost_painter_paint(self->painter, self->stage, &shot) : NULL;

  self->stale = FALSE;
  self->drafted = shot.draft;
  if (image) {
    set_picture(self, image);
    self->slow = shot.draft || g_get_monotonic_time() - began > SLOW_US;
    self->painting_time += g_get_monotonic_time() - began;
  } else {
    end_gl(self);
    ost_worker_follow(self->renderer, new_rendering(self, shot));
  }
}

void
ost_viewport_snapshot_picture(OstViewport *self, GtkSnapshot *snapshot)
{
  float scale = gtk_widget_get_scale_factor(GTK_WIDGET(self)), width, height;

  if (self->stale)
    renew_picture(self);
  if (!self->picture)
    return;
  width = gdk_texture_get_width(self->picture) / scale;
  height = gdk_texture_get_height(self->picture) / scale;
  gtk_snapshot_append_texture(snapshot, self->picture,
                              &GRAPHENE_RECT_INIT((self->eye.width - width) / 2,
                                                  (self->eye.height - height) / 2, width, height));
}

gboolean
ost_viewport_is_settled(OstViewport *self)
{
  gboolean empty = !self->stage || self->stage->n_layers == 0;

  return !ost_worker_get_busy(self->preparer) && !ost_worker_get_busy(self->renderer) &&
         (empty || (!self->stale && !self->drafted));
}

static void
save(gpointer data, const OstProgress *progress, GError **error)
{
  Rendering *job = data;
  g_autoptr(cairo_t) cr = cairo_create(job->overlay);
  g_autoptr(GBytes) png = NULL;

  if (!job->image)
    render(job, progress, error);
  cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_surface(cr, job->image, 0, 0);
  cairo_paint(cr);
  ost_set_colour(cr, job->paper, 1);
  cairo_paint(cr);
  png = ost_picture_to_png(job->overlay);
  ost_export(job->path, NULL, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

static void
report_saving(gpointer owner, gpointer job, const GError *error)
{
  ost_report_saving(owner, ((Rendering *)job)->path, error);
}

static const OstJobType saving_type = {save, report_saving, free_rendering};

void
ost_viewport_save_picture(GtkWidget *widget, const char *path)
{
  OstViewport *self = OST_VIEWPORT(widget);
  Rendering *job = new_rendering(self, make_shot(self, SAVED_SCALE, FALSE));
  cairo_t *cr;

  job->path = g_strdup(path);
  job->paper = ost_window_style().paper;
  job->image = self->painter ? ost_painter_paint(self->painter, self->stage, &job->shot) : NULL;
  job->overlay = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SAVED_SCALE * self->eye.width,
                                            SAVED_SCALE * self->eye.height);
  cr = cairo_create(job->overlay);
  cairo_scale(cr, SAVED_SCALE, SAVED_SCALE);
  ost_viewport_draw_overlay(self, cr, FALSE);
  cairo_destroy(cr);
  ost_worker_follow(self->saver, job);
}

void
ost_viewport_init_picture(OstViewport *self)
{
  self->slow = TRUE;
  self->renderer = ost_worker_new(self, &rendering_type);
  self->saver = ost_worker_new(self, &saving_type);
  g_signal_connect_after(self, "realize", G_CALLBACK(begin_gl), NULL);
  g_signal_connect(self, "unrealize", G_CALLBACK(end_gl), NULL);
  g_signal_connect(self, "notify::scale-factor", G_CALLBACK(ost_viewport_invalidate), NULL);
  ost_connect(self->settings, "changed::orthographic", apply_projection, self);
  ost_connect(self->settings, "changed::scan-colours", ost_viewport_invalidate, self);
  ost_connect(adw_style_manager_get_default(), "notify::dark", ost_viewport_redraw_overlay, self);
}
