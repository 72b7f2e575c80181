/* The normal at a corner is the sum, by area, of the normals of the triangles about its vertex
 * that lie within the crease angle of its own. Scans are wound inconsistently, so a neighbour is
 * first turned to agree. */
#include "views/skin.h"

#include "mesh/neighbours.h"
#include "mesh/sample.h"

/* The cosine of 40 degrees: a vessel of 10 or more sides is round, and a break is sharp. */
#define CREASE_COSINE 0.766F
/* Of half that angle: triangles this near to one of them have no crease between any two. */
#define CALM_COSINE 0.9397F
/* Of a fan with more triangles than this, only the nearest in the mesh's order are looked at. */
#define MOST_NEIGHBOURS 48
/* About one to a pixel of a large picture. */
#define MOST_SAMPLES 200000

typedef struct {
  OstVec3 normal;
  float area;
} Face;

/* Most fans have no crease, so one sum serves all their corners. Returns whether this is one. */
static gboolean
smooth_calm_fan(const Face *faces, const guint *corners, guint n, guint first_cap, OstVec3 *normals)
{
  OstVec3 sum = {};

  for (guint i = 0; i < n; i++) {
    guint first = corners[0] / 3, other = corners[i] / 3;
    float agreement = ost_dot(faces[first].normal, faces[other].normal);

    if (fabsf(agreement) <= CALM_COSINE || (first < first_cap) != (other < first_cap))
      return FALSE;
    sum = ost_add_scaled(sum, faces[other].normal, copysignf(faces[other].area, agreement));
  }
  sum = ost_normalise(sum);
  for (guint i = 0; i < n; i++)
    normals[corners[i]] = ost_scale(sum, copysignf(1, ost_dot(sum, faces[corners[i] / 3].normal)));
  return TRUE;
}

static void
smooth_fan(const Face *faces, const guint *corners, guint n, guint first_cap, OstVec3 *normals)
{
  if (smooth_calm_fan(faces, corners, n, first_cap, normals))
    return;
  for (guint i = 0; i < n; i++) {
    guint own = corners[i] / 3, from = i > MOST_NEIGHBOURS / 2 ? i - MOST_NEIGHBOURS / 2 : 0;
    OstVec3 sum = {};

    for (guint k = from; k < MIN(from + MOST_NEIGHBOURS, n); k++) {
      guint other = corners[k] / 3;
      float agreement = ost_dot(faces[own].normal, faces[other].normal);
      gboolean smooth =
          (fabsf(agreement) > CREASE_COSINE) & ((own < first_cap) == (other < first_cap));

      sum = ost_add_scaled(sum, faces[other].normal,
                           copysignf(faces[other].area, agreement) * smooth);
    }
    normals[corners[i]] = ost_normalise(sum);
  }
}

static OstVec3 *
corner_normals(const OstMesh *mesh)
{
  guint n_corners = 3 * mesh->n_triangles;
  g_autofree Face *faces = g_new(Face, mesh->n_triangles);
  g_autofree guint *starts = g_new0(guint, mesh->n_vertices + 2);
  g_autofree guint *corners = g_new(guint, n_corners);
  OstVec3 *normals = g_new(OstVec3, n_corners);

  for (guint t = 0; t < mesh->n_triangles; t++) {
    OstVec3 cross = ost_mesh_triangle_cross(mesh, t);

    faces[t] = (Face){ost_normalise(cross), ost_length(cross)};
    for (guint k = 0; k < 3; k++)
      starts[mesh->triangles[t].v[k] + 2]++;
  }
  for (guint v = 0; v < mesh->n_vertices; v++)
    starts[v + 2] += starts[v + 1];
  for (guint c = 0; c < n_corners; c++)
    corners[starts[mesh->triangles[c / 3].v[c % 3] + 1]++] = c;
  for (guint v = 0; v < mesh->n_vertices; v++)
    smooth_fan(faces, corners + starts[v], starts[v + 1] - starts[v],
               mesh->n_triangles - mesh->n_caps, normals);
  return normals;
}

/* A cloud without normals takes those of the nearest of its samples. */
static OstVec3 *
cloud_normals(const OstMesh *cloud)
{
  guint n = MIN(cloud->n_vertices, MOST_SAMPLES);

  if (cloud->normals || n == 0)
    return g_memdup2(cloud->normals, cloud->n_vertices * sizeof(OstVec3));

  g_autofree OstSample *samples = ost_mesh_sample(cloud, n);
  OstVec3 *normals = g_new(OstVec3, cloud->n_vertices);
  g_autofree OstVec3 *places = g_new(OstVec3, n);
  g_autoptr(OstNeighbours) tree = NULL;

  for (guint i = 0; i < n; i++)
    places[i] = samples[i].position;
  tree = ost_neighbours_new(places, n);
  for (guint i = 0; i < cloud->n_vertices; i++) {
    guint nearest = 0;

    ost_neighbours_find(tree, cloud->positions[i], 1, &nearest);
    normals[i] = samples[nearest].normal;
  }
  return normals;
}

static void
limit_size(GdkPixbufLoader *loader, int width, int height, gpointer data)
{
  gdk_pixbuf_loader_set_size(loader, MIN(width, OST_SKIN_LARGEST_TEXTURE),
                             MIN(height, OST_SKIN_LARGEST_TEXTURE));
}

static GdkPixbuf *
decode(GBytes *bytes)
{
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  gboolean written;

  g_signal_connect(loader, "size-prepared", G_CALLBACK(limit_size), NULL);
  written = bytes && gdk_pixbuf_loader_write_bytes(loader, bytes, NULL);
  if (!gdk_pixbuf_loader_close(loader, NULL) || !written || !gdk_pixbuf_loader_get_pixbuf(loader))
    return NULL;
  return g_object_ref(gdk_pixbuf_loader_get_pixbuf(loader));
}

OstSkin *
ost_skin_new(const OstMesh *mesh, gboolean with_textures)
{
  OstSkin *skin = g_new0(OstSkin, 1);

  skin->normals = mesh->n_triangles > 0 ? corner_normals(mesh) : cloud_normals(mesh);
  if (with_textures && mesh->texturing && mesh->textures) {
    skin->n_textures = mesh->textures->len;
    skin->textures = g_new(GdkPixbuf *, skin->n_textures);
    for (guint i = 0; i < skin->n_textures; i++)
      skin->textures[i] = decode(mesh->textures->pdata[i]);
  }
  return skin;
}

void
ost_skin_free(OstSkin *skin)
{
  if (!skin)
    return;
  for (guint i = 0; i < skin->n_textures; i++)
    g_clear_object(&skin->textures[i]);
  g_free(skin->textures);
  g_free(skin->normals);
  g_free(skin);
}

OstColour
ost_heat_colour(float value)
{
  /* Cynthia Brewer's diverging red and blue. */
  static const OstVec3 stops[] = {
      {33, 102, 172}, {103, 169, 207}, {240, 240, 236}, {239, 138, 98}, {178, 24, 43}};
  const guint last = G_N_ELEMENTS(stops) - 1;
  float place = (fminf(fmaxf(value, -1), 1) + 1) / 2 * last;
  guint i = MIN((guint)place, last - 1);
  OstVec3 mixed = ost_lerp(stops[i], stops[i + 1], place - i);

  return isnan(value) ? (OstColour){150, 150, 150, 255}
                      : (OstColour){mixed.x, mixed.y, mixed.z, 255};
}

OstColour *
ost_heat_colours(const float *deviations, guint n, float range)
{
  OstColour *colours = g_new(OstColour, n);

  for (guint i = 0; i < n; i++)
    colours[i] = ost_heat_colour(deviations[i] / range);
  return colours;
}
