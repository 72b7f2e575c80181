#include "app/viewport/model.h"

gboolean
ost_meshes_share_textures(const OstMesh *a, const OstMesh *b)
{
  if (!a->textures || !b->textures || a->textures->len != b->textures->len)
    return FALSE;
  for (guint i = 0; i < a->textures->len; i++)
    if (a->textures->pdata[i] != b->textures->pdata[i])
      return FALSE;
  return TRUE;
}

/* Decoding images takes far longer than all the rest, so a dragged cut must not repeat it. */
static OstSkin *
make_skin(const OstMesh *mesh, const OstModel *kin)
{
  gboolean shared = kin && ost_meshes_share_textures(mesh, kin->mesh);
  OstSkin *skin = ost_skin_new(mesh, !shared);

  if (shared) {
    skin->n_textures = kin->skin->n_textures;
    skin->textures = g_renew(GdkPixbuf *, skin->textures, skin->n_textures);
    for (guint i = 0; i < skin->n_textures; i++)
      skin->textures[i] = kin->skin->textures[i] ? g_object_ref(kin->skin->textures[i]) : NULL;
  }
  return skin;
}

static guint
batch_of(const OstModel *self, guint triangle)
{
  const OstMesh *mesh = self->mesh;
  guint texture = mesh->texturing ? (guint)mesh->texturing[triangle].texture : G_MAXUINT;

  if (triangle >= mesh->n_triangles - mesh->n_caps)
    return OST_BATCH_CAPS;
  return texture < self->skin->n_textures && self->skin->textures[texture]
             ? OST_BATCH_TEXTURED + texture
             : OST_BATCH_PLAIN;
}

static guint32
add_corner(OstModel *self, guint32 vertex, OstVec3 normal, const float uv[2])
{
  const OstMesh *mesh = self->mesh;

  self->corners[self->n_corners] =
      (OstCorner){mesh->positions[vertex],
                  normal,
                  {uv[0], uv[1]},
                  mesh->colours ? mesh->colours[vertex] : OST_COLOUR_CLAY};
  self->vertex_of[self->n_corners] = vertex;
  return self->n_corners++;
}

static gboolean
is_alike(const OstCorner *corner, OstVec3 normal, const float uv[2])
{
  return ost_dot(corner->normal, normal) > 0.9999F && corner->uv[0] == uv[0] &&
         corner->uv[1] == uv[1];
}

static void
add_triangles(OstModel *self)
{
  const OstMesh *mesh = self->mesh;
  g_autofree guint32 *latest = g_new0(guint32, mesh->n_vertices); /* its last corner, plus 1 */
  g_autofree guint *next = NULL;

  for (guint t = 0; t < mesh->n_triangles; t++)
    self->batch_starts[batch_of(self, t) + 1]++;
  for (guint b = 0; b < self->n_batches; b++)
    self->batch_starts[b + 1] += self->batch_starts[b];
  next = g_memdup2(self->batch_starts, self->n_batches * sizeof *next);
  for (guint t = 0; t < mesh->n_triangles; t++) {
    guint32 *indices = &self->indices[3 * next[batch_of(self, t)]++];

    for (guint k = 0; k < 3; k++) {
      guint32 vertex = mesh->triangles[t].v[k];
      OstVec3 normal = self->skin->normals[3 * t + k];
      const float *uv = mesh->texturing ? mesh->texturing[t].uv[k] : (const float[]){0, 0};

      if (!latest[vertex] || !is_alike(&self->corners[latest[vertex] - 1], normal, uv))
        latest[vertex] = add_corner(self, vertex, normal, uv) + 1;
      indices[k] = latest[vertex] - 1;
    }
  }
}

OstModel *
ost_model_new(const OstMesh *mesh, const OstModel *kin)
{
  OstModel *self = g_atomic_rc_box_new0(OstModel);
  guint most_corners = mesh->n_triangles > 0 ? 3 * mesh->n_triangles : mesh->n_vertices;

  self->mesh = ost_mesh_ref(mesh);
  self->skin = make_skin(mesh, kin);
  self->sphere = ost_mesh_sphere(mesh);
  self->corners = g_new(OstCorner, most_corners);
  self->vertex_of = g_new(guint32, most_corners);
  self->indices = g_new(guint32, 3 * mesh->n_triangles);
  self->n_batches = OST_BATCH_TEXTURED + self->skin->n_textures;
  self->batch_starts = g_new0(guint, self->n_batches + 1);
  if (mesh->n_triangles > 0)
    add_triangles(self);
  else
    for (guint i = 0; i < mesh->n_vertices; i++)
      add_corner(self, i, self->skin->normals[i], (const float[]){0, 0});
  self->corners = g_renew(OstCorner, self->corners, self->n_corners);
  return self;
}

OstModel *
ost_model_ref(const OstModel *model)
{
  return g_atomic_rc_box_acquire((OstModel *)model);
}

static void
clear(gpointer data)
{
  OstModel *self = data;

  ost_mesh_unref(self->mesh);
  ost_skin_free(self->skin);
  g_free(self->corners);
  g_free(self->vertex_of);
  g_free(self->indices);
  g_free(self->batch_starts);
}

void
ost_model_unref(OstModel *model)
{
  g_atomic_rc_box_release_full(model, clear);
}
