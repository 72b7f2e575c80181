#include "collection/mesh-cache.h"

#include "collection/cache.h"

#include <pthread.h>

/* Raise it when the layout changes: a Header, positions, triangles, normals, colours. */
#define LAYOUT "layout 1"

/* More than a gallery of matches shows; at most about 100 MB of working meshes. */
#define N_REMEMBERED 48

typedef struct {
  guint32 n_vertices, n_triangles, n_caps, n_normals, n_colours;
  gboolean assumed;
  double metres, origin[3];
} Header;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static guint64 ticks;
static struct {
  OstKey key;
  OstMesh *mesh;
  guint64 used;
} remembered[N_REMEMBERED];

void
ost_mesh_cache_put(OstKey key, const OstMesh *mesh)
{
  Header header = {mesh->n_vertices,
                   mesh->n_triangles,
                   mesh->n_caps,
                   mesh->normals ? mesh->n_vertices : 0,
                   mesh->colours ? mesh->n_vertices : 0,
                   mesh->unit.assumed,
                   mesh->unit.metres,
                   {mesh->origin[0], mesh->origin[1], mesh->origin[2]}};
  g_autoptr(GByteArray) bytes = g_byte_array_new();

  g_byte_array_append(bytes, (guint8 *)&header, sizeof header);
  g_byte_array_append(bytes, (guint8 *)mesh->positions, header.n_vertices * sizeof(OstVec3));
  g_byte_array_append(bytes, (guint8 *)mesh->triangles, header.n_triangles * sizeof(OstTriangle));
  g_byte_array_append(bytes, (guint8 *)mesh->normals, header.n_normals * sizeof(OstVec3));
  g_byte_array_append(bytes, (guint8 *)mesh->colours, header.n_colours * sizeof(OstColour));
  ost_cache_put("meshes", ost_key_derive(key, LAYOUT), bytes->data, bytes->len);
}

/* A copy of the next `size` bytes; NULL for none. */
static gpointer
take(const char **at, gsize size)
{
  *at += size;
  return g_memdup2(*at - size, size);
}

OstMesh *
ost_mesh_cache_get(OstKey key)
{
  g_autoptr(GBytes) bytes = ost_cache_get("meshes", ost_key_derive(key, LAYOUT));

  if (!bytes)
    return NULL;
  const Header *header = g_bytes_get_data(bytes, NULL);
  const char *at = (const char *)(header + 1);
  OstMesh *mesh = ost_mesh_new(0, 0);

  mesh->n_vertices = header->n_vertices;
  mesh->n_triangles = header->n_triangles;
  mesh->n_caps = header->n_caps;
  mesh->unit = (OstUnit){header->metres, header->assumed};
  memcpy(mesh->origin, header->origin, sizeof mesh->origin);
  mesh->positions = take(&at, header->n_vertices * sizeof(OstVec3));
  mesh->triangles = take(&at, header->n_triangles * sizeof(OstTriangle));
  mesh->normals = take(&at, header->n_normals * sizeof(OstVec3));
  mesh->colours = take(&at, header->n_colours * sizeof(OstColour));
  return mesh;
}

void
ost_mesh_cache_remember(OstKey key, const OstMesh *mesh)
{
  guint oldest = 0;

  pthread_mutex_lock(&lock);
  for (guint i = 1; i < N_REMEMBERED; i++)
    if (remembered[i].used < remembered[oldest].used)
      oldest = i;
  g_clear_pointer(&remembered[oldest].mesh, ost_mesh_unref);
  remembered[oldest].key = key;
  remembered[oldest].mesh = ost_mesh_ref(mesh);
  remembered[oldest].used = ++ticks;
  pthread_mutex_unlock(&lock);
}

OstMesh *
ost_mesh_cache_recall(OstKey key)
{
  OstMesh *mesh = NULL;

  pthread_mutex_lock(&lock);
  for (guint i = 0; i < N_REMEMBERED && !mesh; i++)
    if (remembered[i].mesh && ost_key_equal(remembered[i].key, key)) {
      mesh = ost_mesh_ref(remembered[i].mesh);
      remembered[i].used = ++ticks;
    }
  pthread_mutex_unlock(&lock);
  return mesh;
}
