#include "app/viewport/painter.h"

#include "app/viewport/uploads.h"
#include "app/widgets.h"

#define SAMPLES 4
/* As shares of the stage's radius: how far a piece is drawn in front of its true place, to be seen
 * on a surface that it nearly coincides with, and a ghost behind its own. */
#define PIECE_LEAD 0.04F
#define GHOST_LEAD (-0.004F)

/* As in the fragment shader. */
enum {
  PAINT_TINT,
  PAINT_CORNERS,
  PAINT_TEXTURE,
};

/* Something to draw into. */
typedef struct {
  GLuint framebuffer, colour, depth;
  int width, height;
} Target;

struct OstPainter {
  GdkGLContext *context;
  GLuint program, vertex_array;
  Target plain, multisampled;
  OstUploads *uploads;
};

static void
attach_shader(OstPainter *self, GLenum type, const char *name)
{
  g_autofree char *path = g_strconcat(OST_RESOURCES "/resources/shaders/", name, NULL);
  g_autoptr(GBytes) source = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  const char *parts[] = {gdk_gl_context_get_use_es(self->context)
                             ? "#version 300 es\nprecision highp float;\n"
                             : "#version 150\n",
                         g_bytes_get_data(source, NULL)};
  GLuint shader = glCreateShader(type);

  glShaderSource(shader, G_N_ELEMENTS(parts), parts, NULL);
  glCompileShader(shader);
  glAttachShader(self->program, shader);
  glDeleteShader(shader);
}

static gboolean
link_program(OstPainter *self)
{
  GLint linked;

  self->program = glCreateProgram();
  attach_shader(self, GL_VERTEX_SHADER, "clay.vert");
  attach_shader(self, GL_FRAGMENT_SHADER, "clay.frag");
  glBindAttribLocation(self->program, OST_ATTRIBUTE_POSITION, "position");
  glBindAttribLocation(self->program, OST_ATTRIBUTE_NORMAL, "normal");
  glBindAttribLocation(self->program, OST_ATTRIBUTE_UV, "uv");
  glBindAttribLocation(self->program, OST_ATTRIBUTE_COLOUR, "colour");
  glLinkProgram(self->program);
  glGetProgramiv(self->program, GL_LINK_STATUS, &linked);
  return linked;
}

OstPainter *
ost_painter_new(GdkSurface *surface)
{
  g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, NULL);
  OstPainter *self;

  if (!context || !gdk_gl_context_realize(context, NULL))
    return NULL;
  gdk_gl_context_make_current(context);
  if (epoxy_gl_version() < (epoxy_is_desktop_gl() ? 32 : 30)) {
    gdk_gl_context_clear_current();
    return NULL;
  }
  self = g_new0(OstPainter, 1);
  self->context = g_steal_pointer(&context);
  self->uploads = ost_uploads_new();
  glGenVertexArrays(1, &self->vertex_array);
  if (epoxy_is_desktop_gl())
    glEnable(GL_PROGRAM_POINT_SIZE);
  if (!link_program(self))
    g_clear_pointer(&self, ost_painter_free);
  return self;
}

static void
clear_target(Target *target)
{
  glDeleteFramebuffers(1, &target->framebuffer);
  glDeleteRenderbuffers(1, &target->colour);
  glDeleteRenderbuffers(1, &target->depth);
}

void
ost_painter_free(OstPainter *self)
{
  gdk_gl_context_make_current(self->context);
  ost_uploads_free(self->uploads);
  clear_target(&self->plain);
  clear_target(&self->multisampled);
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteProgram(self->program);
  gdk_gl_context_clear_current();
  g_object_unref(self->context);
  g_free(self);
}

static GLuint
attach_buffer(const Target *target, GLenum attachment, GLenum format, int samples)
{
  GLuint buffer;

  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target->width, target->height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  return buffer;
}

static gboolean
bind_target(Target *target, int width, int height, int samples)
{
  if (target->width != width || target->height != height) {
    clear_target(target);
    *target = (Target){.width = width, .height = height};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->colour = attach_buffer(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    target->depth = attach_buffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static GLint
uniform(const OstPainter *self, const char *name)
{
  return glGetUniformLocation(self->program, name);
}

static void
set_paint(const OstPainter *self, int paint, OstColour tint, float shade)
{
  glUniform1i(uniform(self, "paint"), paint);
  glUniform3f(uniform(self, "tint"), shade * tint.r / 255, shade * tint.g / 255,
              shade * tint.b / 255);
}

/* Lengths in the shaders are in radii of the stage, whatever the scan's unit. */
static void
place_layer(const OstPainter *self, const OstStage *stage, guint i, const OstShot *shot)
{
  const OstLayer *layer = &stage->layers[i];
  const OstModel *model = stage->models[i];
  OstCamera camera = ost_eye_camera(&shot->eye);
  float unit = 1 / stage->sphere.radius;
  OstPose view = {camera.rotation, unit,
                  ost_scale(ost_mat3_apply(camera.rotation, camera.centre), -unit)};
  OstPose pose = ost_pose_mul(&view, layer->pose);
  /* The mean spacing of this many points on the model's sphere, and some overlap. */
  float spacing = 4.5F * model->sphere.radius * layer->pose->scale / sqrtf(model->n_corners);

  glUniformMatrix3fv(uniform(self, "rotation"), 1, GL_TRUE, (const float *)&pose.rotation);
  glUniform4f(uniform(self, "placing"), pose.translation.x, pose.translation.y, pose.translation.z,
              pose.scale);
  glUniform1f(uniform(self, "point_size"),
              CLAMP(spacing * ost_eye_magnification(&shot->eye), 1.5F, 12) * shot->scale);
  glUniform1f(uniform(self, "lead"), layer->look == OST_LOOK_PIECE   ? PIECE_LEAD
                                     : layer->look == OST_LOOK_GHOST ? GHOST_LEAD
                                                                     : 0);
  /* A ghost that was given a colour is meant to be noticed. */
  glUniform1f(uniform(self, "veil"), layer->look != OST_LOOK_GHOST ? 1
                                     : layer->tint.a               ? 0.16F
                                                                   : 0.09F);
}

static void
draw_layer(const OstPainter *self, const OstStage *stage, guint i, const OstShot *shot)
{
  const OstLayer *layer = &stage->layers[i];
  const OstModel *model = stage->models[i];
  gboolean natural = shot->natural && layer->look == OST_LOOK_NATURAL && !layer->colours;
  int paint = layer->colours || (natural && layer->mesh->colours) ? PAINT_CORNERS : PAINT_TINT;
  OstColour tint = layer->tint.a                   ? layer->tint
                   : layer->look <= OST_LOOK_CLAY  ? OST_COLOUR_CLAY
                   : layer->look == OST_LOOK_PIECE ? OST_COLOUR_PIECE
                                                   : OST_COLOUR_MUTED;

  place_layer(self, stage, i, shot);
  ost_uploads_bind_model(self->uploads, model, layer->colours);
  set_paint(self, paint, tint, 1);
  if (layer->mesh->n_triangles == 0)
    glDrawArrays(GL_POINTS, 0, model->n_corners);
  for (guint b = 0; b < model->n_batches; b++) {
    guint start = model->batch_starts[b], n = model->batch_starts[b + 1] - start;

    if (n == 0)
      continue;
    if (b == OST_BATCH_CAPS && layer->look <= OST_LOOK_CLAY) {
      set_paint(self, PAINT_TINT, OST_COLOUR_CAP, 1);
    } else if (b == OST_BATCH_CAPS) {
      set_paint(self, PAINT_TINT, layer->colours ? OST_COLOUR_MUTED : tint, 0.75F);
    } else if (b >= OST_BATCH_TEXTURED && natural) {
      ost_uploads_bind_texture(self->uploads, model->skin->textures[b - OST_BATCH_TEXTURED]);
      set_paint(self, PAINT_TEXTURE, tint, 1);
    } else {
      set_paint(self, paint, tint, 1);
    }
    glDrawElements(GL_TRIANGLES, 3 * n, GL_UNSIGNED_INT, (void *)(3 * sizeof(guint32) * start));
  }
}

static void
draw_stage(const OstPainter *self, const OstStage *stage, const OstShot *shot)
{
  const OstEye *eye = &shot->eye;
  float radius = stage->sphere.radius, magnification = 2 * radius * ost_eye_magnification(eye);
  float reach = 1 + ost_distance(stage->sphere.centre, eye->centre) / radius;

  glClearColor(0, 0, 0, 0);
  glDepthMask(GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glUseProgram(self->program);
  glBindVertexArray(self->vertex_array);
  glUniform4f(uniform(self, "lens"), magnification / eye->width, magnification / eye->height,
              1 / (3 * reach), radius * ost_eye_convergence(eye));
  glUniform3f(uniform(self, "light"), eye->light.x, eye->light.y, eye->light.z);
  glUniform1f(uniform(self, "softness"), eye->raking ? 0.12F : 1);
  glDisable(GL_BLEND);
  for (guint i = 0; i < stage->n_layers; i++)
    if (stage->layers[i].look != OST_LOOK_GHOST)
      draw_layer(self, stage, i, shot);
  glEnable(GL_BLEND);
  glDepthMask(GL_FALSE);
  for (guint i = 0; i < stage->n_layers; i++)
    if (stage->layers[i].look == OST_LOOK_GHOST)
      draw_layer(self, stage, i, shot);
}

cairo_surface_t *
ost_painter_paint(OstPainter *self, const OstStage *stage, const OstShot *shot)
{
  int width = (int)ceilf(shot->eye.width * shot->scale);
  int height = (int)ceilf(shot->eye.height * shot->scale);
  cairo_surface_t *image;
  gboolean smooth;

  gdk_gl_context_make_current(self->context);
  smooth = !shot->draft && bind_target(&self->multisampled, width, height, SAMPLES);
  if (!bind_target(&self->plain, width, height, 0))
    return NULL;
  if (smooth)
    glBindFramebuffer(GL_FRAMEBUFFER, self->multisampled.framebuffer);
  glViewport(0, 0, width, height);
  draw_stage(self, stage, shot);
  ost_uploads_keep_only(self->uploads, stage);
  if (smooth) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->plain.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, self->plain.framebuffer);
  }
  /* The shaders have already put rows and channels in cairo's order. */
  image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, cairo_image_surface_get_data(image));
  cairo_surface_mark_dirty(image);
  return image;
}
