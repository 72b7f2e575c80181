/* Clips or halves triangles one by one. A new vertex is computed to the same bits by both triangles
 * at its edge and is looked up by position, so the result is as closed as the input was, and a cut
 * runs unbroken across seams that were never welded. */
#include "mesh/cut.h"

#include <string.h>
#include <xxhash.h>

#define UNUSED G_MAXUINT32

/* A corner of a triangle being built, with the field's value there. */
typedef struct {
  guint32 vertex;
  float value;
  float uv[2];
} Corner;

/* A vertex with its attributes. It is hashed by its position, which comes first. */
typedef struct {
  OstVec3 position;
  OstColour colour;
  guint32 vertex;
} Point;

typedef struct {
  const OstMesh *source;
  OstMesh *mesh;
  guint vertex_room, triangle_room;
  GHashTable *made; /* the set of new Points */
  guint triangle;   /* of the source, being worked on */
} Builder;

static guint
hash_point(gconstpointer point)
{
  return (guint)XXH3_64bits(point, sizeof(OstVec3));
}

static gboolean
equal_points(gconstpointer a, gconstpointer b)
{
  return ost_distance(((const Point *)a)->position, ((const Point *)b)->position) == 0;
}

static void
resize(Builder *builder, guint n_vertices, guint n_triangles)
{
  OstMesh *mesh = builder->mesh;

  builder->vertex_room = n_vertices;
  builder->triangle_room = n_triangles;
  mesh->positions = g_renew(OstVec3, mesh->positions, n_vertices);
  mesh->triangles = g_renew(OstTriangle, mesh->triangles, n_triangles);
  if (builder->source->normals && builder->source->n_triangles == 0)
    mesh->normals = g_renew(OstVec3, mesh->normals, n_vertices);
  if (builder->source->colours)
    mesh->colours = g_renew(OstColour, mesh->colours, n_vertices);
  if (builder->source->texturing)
    mesh->texturing = g_renew(OstTexturing, mesh->texturing, n_triangles);
}

static Builder
begin(const OstMesh *source)
{
  Builder builder = {source, ost_mesh_new(0, 0)};

  memcpy(builder.mesh->origin, source->origin, sizeof source->origin);
  builder.mesh->unit = source->unit;
  builder.mesh->textures = source->textures ? g_ptr_array_ref(source->textures) : NULL;
  builder.made = g_hash_table_new_full(hash_point, equal_points, g_free, NULL);
  resize(&builder, source->n_vertices, source->n_triangles);
  return builder;
}

static OstMesh *
finish(Builder *builder)
{
  g_hash_table_unref(builder->made);
  resize(builder, builder->mesh->n_vertices, builder->mesh->n_triangles);
  return builder->mesh;
}

static inline Point
point_of(const OstMesh *mesh, guint vertex)
{
  return (Point){mesh->positions[vertex], mesh->colours ? mesh->colours[vertex] : (OstColour){}};
}

static inline guint32
add_vertex(Builder *builder, Point point)
{
  OstMesh *mesh = builder->mesh;

  if (mesh->n_vertices == builder->vertex_room)
    resize(builder, 2 * mesh->n_vertices + 1, builder->triangle_room);
  mesh->positions[mesh->n_vertices] = point.position;
  if (mesh->colours)
    mesh->colours[mesh->n_vertices] = point.colour;
  return mesh->n_vertices++;
}

static inline void
add_triangle(Builder *builder, const Corner *a, const Corner *b, const Corner *c)
{
  const OstMesh *source = builder->source;
  OstMesh *mesh = builder->mesh;

  if (a->vertex == b->vertex || b->vertex == c->vertex || c->vertex == a->vertex)
    return;
  if (mesh->n_triangles == builder->triangle_room)
    resize(builder, builder->vertex_room, 2 * mesh->n_triangles + 1);
  if (source->texturing)
    mesh->texturing[mesh->n_triangles] =
        (OstTexturing){{{a->uv[0], a->uv[1]}, {b->uv[0], b->uv[1]}, {c->uv[0], c->uv[1]}},
                       source->texturing[builder->triangle].texture};
  mesh->triangles[mesh->n_triangles++] = (OstTriangle){{a->vertex, b->vertex, c->vertex}};
  mesh->n_caps += builder->triangle >= source->n_triangles - source->n_caps;
}

static inline void
load_corners(const Builder *builder, const float *values, Corner corners[3])
{
  const OstMesh *source = builder->source;

  for (int k = 0; k < 3; k++) {
    guint32 vertex = source->triangles[builder->triangle].v[k];

    corners[k] = (Corner){vertex, values[vertex]};
    if (source->texturing)
      memcpy(corners[k].uv, source->texturing[builder->triangle].uv[k], sizeof corners[k].uv);
  }
}

/* Exact at t = 0, and symmetric at t = 1/2. Adding zero makes -0 hash as 0 does. */
static float
mix(float a, float b, float t)
{
  return a * (1 - t) + b * t + 0.0F;
}

/* The corner a share t of the way from a to b, which are vertices of `from`. */
static Corner
split_edge(Builder *builder, const OstMesh *from, const Corner *a, const Corner *b, float t)
{
  Point p = point_of(from, a->vertex), q = point_of(from, b->vertex);
  Point point = {{mix(p.position.x, q.position.x, t), mix(p.position.y, q.position.y, t),
                  mix(p.position.z, q.position.z, t)},
                 {lrintf(mix(p.colour.r, q.colour.r, t)), lrintf(mix(p.colour.g, q.colour.g, t)),
                  lrintf(mix(p.colour.b, q.colour.b, t)), lrintf(mix(p.colour.a, q.colour.a, t))}};
  const Point *known = g_hash_table_lookup(builder->made, &point);

  point.vertex = known ? known->vertex : add_vertex(builder, point);
  if (!known)
    g_hash_table_add(builder->made, g_memdup2(&point, sizeof point));
  return (Corner){point.vertex, 0, {mix(a->uv[0], b->uv[0], t), mix(a->uv[1], b->uv[1], t)}};
}

/* Keeps the one or two corners of a triangle that are above zero. */
static void
clip(Builder *builder, const Corner corners[3], const guint32 *renumbered, GArray *edges)
{
  Corner kept[4];
  guint n = 0;
  OstEdge edge = {};

  for (int k = 0; k < 3; k++) {
    const Corner *a = &corners[k], *b = &corners[(k + 1) % 3];
    gboolean leaving = a->value > 0;

    if (leaving) {
      kept[n] = *a;
      kept[n++].vertex = renumbered[a->vertex];
    }
    if (leaving != (b->value > 0)) {
      const Corner *in = leaving ? a : b, *out = leaving ? b : a;

      kept[n] =
          split_edge(builder, builder->source, out, in, out->value / (out->value - in->value));
      *(leaving ? &edge.to : &edge.from) = kept[n++].vertex;
    }
  }
  for (guint k = 2; k < n; k++)
    add_triangle(builder, &kept[0], &kept[k - 1], &kept[k]);
  if (edges && edge.from != edge.to)
    g_array_append_val(edges, edge);
}

OstMesh *
ost_mesh_cut(const OstMesh *mesh, const float *values, GArray *edges)
{
  Builder builder = begin(mesh);
  g_autofree guint32 *renumbered = g_new(guint32, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    renumbered[i] = values[i] > 0 ? add_vertex(&builder, point_of(mesh, i)) : UNUSED;
    if (values[i] > 0 && builder.mesh->normals)
      builder.mesh->normals[renumbered[i]] = mesh->normals[i];
  }
  for (; builder.triangle < mesh->n_triangles; builder.triangle++) {
    const guint32 *v = mesh->triangles[builder.triangle].v;
    int n_kept = (values[v[0]] > 0) + (values[v[1]] > 0) + (values[v[2]] > 0);
    Corner corners[3];

    if (n_kept == 0)
      continue;
    load_corners(&builder, values, corners);
    if (n_kept < 3) {
      clip(&builder, corners, renumbered, edges);
      continue;
    }
    for (int k = 0; k < 3; k++)
      corners[k].vertex = renumbered[v[k]];
    add_triangle(&builder, &corners[0], &corners[1], &corners[2]);
  }
  return finish(&builder);
}

typedef struct {
  OstDistanceFunc distance;
  gconstpointer data;
  float longest;
} Refinement;

/* Whether an edge is halved depends on that edge alone, so its two triangles agree. */
static void
bisect(Builder *builder, const Refinement *how, const Corner corners[3])
{
  float longest = how->longest;
  int chosen = -1;

  for (int k = 0; k < 3; k++) {
    const Corner *a = &corners[k], *b = &corners[(k + 1) % 3];
    float length =
        ost_distance(builder->mesh->positions[a->vertex], builder->mesh->positions[b->vertex]);

    if (length > longest && MIN(fabsf(a->value), fabsf(b->value)) < length) {
      longest = length;
      chosen = k;
    }
  }
  if (chosen < 0) {
    add_triangle(builder, &corners[0], &corners[1], &corners[2]);
    return;
  }
  Corner a = corners[chosen], b = corners[(chosen + 1) % 3], c = corners[(chosen + 2) % 3];
  Corner middle = split_edge(builder, builder->mesh, &a, &b, 0.5F);
  OstVec3 position = builder->mesh->positions[middle.vertex];

  /* Far from the origin, floats may hold nothing between the ends. */
  if (ost_distance(position, builder->mesh->positions[a.vertex]) == 0 ||
      ost_distance(position, builder->mesh->positions[b.vertex]) == 0) {
    add_triangle(builder, &a, &b, &c);
    return;
  }
  middle.value = how->distance(position, how->data);
  bisect(builder, how, (Corner[]){a, middle, c});
  bisect(builder, how, (Corner[]){middle, b, c});
}

OstMesh *
ost_mesh_refine(const OstMesh *mesh, OstDistanceFunc distance, gconstpointer data, float longest)
{
  if (mesh->n_triangles == 0)
    return ost_mesh_ref(mesh);
  Builder builder = begin(mesh);
  g_autofree float *values = g_new(float, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++)
    values[add_vertex(&builder, point_of(mesh, i))] = distance(mesh->positions[i], data);
  for (; builder.triangle < mesh->n_triangles; builder.triangle++) {
    Corner corners[3];

    load_corners(&builder, values, corners);
    bisect(&builder, &(Refinement){distance, data, longest}, corners);
  }
  return finish(&builder);
}

void
ost_mesh_add_caps(OstMesh *mesh, const GArray *caps)
{
  guint n = mesh->n_triangles + caps->len;

  mesh->triangles = g_renew(OstTriangle, mesh->triangles, n);
  if (mesh->texturing)
    mesh->texturing = g_renew(OstTexturing, mesh->texturing, n);
  for (guint i = 0; i < caps->len; i++, mesh->n_triangles++, mesh->n_caps++) {
    mesh->triangles[mesh->n_triangles] = g_array_index(caps, OstTriangle, i);
    if (mesh->texturing)
      mesh->texturing[mesh->n_triangles] = (OstTexturing){.texture = -1};
  }
}
