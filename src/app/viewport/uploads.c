#include "app/viewport/uploads.h"

struct OstUploads {
  GHashTable *models;   /* to their two buffers: corners and indices */
  GHashTable *textures; /* from GdkPixbuf to GL's name */
  GLuint colours;
};

static void
delete_buffers(gpointer buffers)
{
  glDeleteBuffers(2, buffers);
  g_free(buffers);
}

static void
delete_texture(gpointer name)
{
  glDeleteTextures(1, &(GLuint){GPOINTER_TO_UINT(name)});
}

OstUploads *
ost_uploads_new(void)
{
  OstUploads *self = g_new(OstUploads, 1);

  self->models = g_hash_table_new_full(NULL, NULL, (GDestroyNotify)ost_model_unref, delete_buffers);
  self->textures = g_hash_table_new_full(NULL, NULL, g_object_unref, delete_texture);
  glGenBuffers(1, &self->colours);
  return self;
}

void
ost_uploads_free(OstUploads *self)
{
  g_hash_table_unref(self->models);
  g_hash_table_unref(self->textures);
  glDeleteBuffers(1, &self->colours);
  g_free(self);
}

static void
point_attribute(GLuint attribute, int size, GLenum type, gsize stride, gsize offset)
{
  glEnableVertexAttribArray(attribute);
  glVertexAttribPointer(attribute, size, type, type != GL_FLOAT, stride, (void *)offset);
}

static void
bind_colours(OstUploads *self, const OstModel *model, const OstColour *colours)
{
  g_autofree OstColour *of_corners = g_new(OstColour, model->n_corners);

  for (guint i = 0; i < model->n_corners; i++)
    of_corners[i] = colours[model->vertex_of[i]];
  glBindBuffer(GL_ARRAY_BUFFER, self->colours);
  glBufferData(GL_ARRAY_BUFFER, model->n_corners * sizeof(OstColour), of_corners, GL_STREAM_DRAW);
  point_attribute(OST_ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, 0, 0);
}

void
ost_uploads_bind_model(OstUploads *self, const OstModel *model, const OstColour *colours)
{
  GLuint *buffers = g_hash_table_lookup(self->models, model);
  gboolean is_new = !buffers;
  gsize stride = sizeof(OstCorner);

  if (is_new) {
    buffers = g_new(GLuint, 2);
    glGenBuffers(2, buffers);
    g_hash_table_insert(self->models, ost_model_ref(model), buffers);
  }
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  if (is_new) {
    glBufferData(GL_ARRAY_BUFFER, model->n_corners * stride, model->corners, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, model->mesh->n_triangles * sizeof(OstTriangle),
                 model->indices, GL_STATIC_DRAW);
  }
  point_attribute(OST_ATTRIBUTE_POSITION, 3, GL_FLOAT, stride, offsetof(OstCorner, position));
  point_attribute(OST_ATTRIBUTE_NORMAL, 3, GL_FLOAT, stride, offsetof(OstCorner, normal));
  point_attribute(OST_ATTRIBUTE_UV, 2, GL_FLOAT, stride, offsetof(OstCorner, uv));
  point_attribute(OST_ATTRIBUTE_COLOUR, 4, GL_UNSIGNED_BYTE, stride, offsetof(OstCorner, colour));
  if (colours)
    bind_colours(self, model, colours);
}

void
ost_uploads_bind_texture(OstUploads *self, GdkPixbuf *image)
{
  GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(self->textures, image));
  GLenum format = gdk_pixbuf_get_has_alpha(image) ? GL_RGBA : GL_RGB;

  if (name) {
    glBindTexture(GL_TEXTURE_2D, name);
    return;
  }
  glGenTextures(1, &name);
  g_hash_table_insert(self->textures, g_object_ref(image), GUINT_TO_POINTER(name));
  glBindTexture(GL_TEXTURE_2D, name);
  /* GdkPixbuf aligns its rows to four bytes, as GL expects. */
  glTexImage2D(GL_TEXTURE_2D, 0, format, gdk_pixbuf_get_width(image), gdk_pixbuf_get_height(image),
               0, format, GL_UNSIGNED_BYTE, gdk_pixbuf_read_pixels(image));
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static gboolean
is_unused(gpointer key, gpointer value, gpointer data)
{
  const OstStage *stage = data;

  for (guint i = 0; i < stage->n_layers; i++) {
    const OstModel *model = stage->models[i];

    if (model == key)
      return FALSE;
    for (guint t = 0; t < model->skin->n_textures; t++)
      if (model->skin->textures[t] == key)
        return FALSE;
  }
  return TRUE;
}

void
ost_uploads_keep_only(OstUploads *self, const OstStage *stage)
{
  g_hash_table_foreach_remove(self->models, is_unused, (gpointer)stage);
  g_hash_table_foreach_remove(self->textures, is_unused, (gpointer)stage);
}
