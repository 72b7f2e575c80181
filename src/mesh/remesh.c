/* Remeshing as the dual of a Voronoi diagram on the surface.
 *
 * 1. Bisect the triangles until every edge is short.
 * 2. Pick seeds at random, a spacing apart along the edges, and give each vertex to its nearest
 *    seed. Distance runs over the surface, so the two sides of a wall stay apart.
 * 3. Wherever three cells meet in a fine triangle, join their seeds.
 */
#include "mesh/remesh.h"

#include <stdbool.h>

#define NONE G_MAXUINT

/* Measured: seeds a spacing s apart give about this many triangles for each s^2 of area. */
#define TRIANGLES_PER_CELL 1.5F
/* As shares of the spacing: the longest fine edge, and the spacing on borders and creases. */
#define FINE_EDGE 0.7F
#define SHARP_SPACING 0.5F
/* Faces that meet at more than about 37 degrees make a crease. */
#define CREASE_COSINE 0.8F
/* Halving a needle gives three needles, so their number grows as length to the power log2(3). */
#define NEEDLE_POWER 1.585F
#define MOST_NEEDLES 2e6

/* The middle of the edge from a vertex to a later one, in a list for each vertex. */
typedef struct {
  guint other, middle, next;
} Split;

typedef struct {
  OstVec3 position;
  OstVec3 normal;    /* of the first triangle that has it */
  guint first_split; /* or NONE */
  guint border;      /* the exclusive or of its neighbours, which cancel unless it is on a border */
  bool sharp, queued;
  guint first_neighbour, n_neighbours;
  guint seed; /* the number of the nearest */
  float distance;
} Vertex;

typedef struct {
  GArray *vertices, *triangles, *splits;
  guint *neighbours;
  guint n_skin;  /* the triangles before the caps */
  float longest; /* that a fine edge may be */
} Fine;

static Vertex *
vertex_at(const Fine *fine, guint v)
{
  return &g_array_index(fine->vertices, Vertex, v);
}

static guint
add_vertex(Fine *fine, OstVec3 position)
{
  Vertex vertex = {position, .first_split = NONE, .distance = G_MAXFLOAT};

  return g_array_append_val(fine->vertices, vertex)->len - 1;
}

static guint
find_middle(Fine *fine, guint a, guint b)
{
  Split split = {b, .next = vertex_at(fine, a)->first_split};
  const Split *splits = (Split *)fine->splits->data;

  for (guint s = split.next; s != NONE; s = splits[s].next)
    if (splits[s].other == b)
      return splits[s].middle;
  split.middle =
      add_vertex(fine, ost_lerp(vertex_at(fine, a)->position, vertex_at(fine, b)->position, 0.5F));
  vertex_at(fine, a)->first_split = fine->splits->len;
  g_array_append_val(fine->splits, split);
  return split.middle;
}

/* The corner at which the longest edge starts. */
static guint
longest_edge(const Fine *fine, OstTriangle t, float *length)
{
  guint corner = 0;

  *length = 0;
  for (guint k = 0; k < 3; k++) {
    float edge = ost_distance(vertex_at(fine, t.v[k])->position,
                              vertex_at(fine, t.v[(k + 1) % 3])->position);

    if (edge > *length) {
      *length = edge;
      corner = k;
    }
  }
  return corner;
}

/* Whether an edge is split depends on the edge alone, so neighbouring triangles agree. */
static void
bisect(Fine *fine, OstTriangle t)
{
  float length;
  guint k = longest_edge(fine, t, &length);
  guint a = t.v[k], b = t.v[(k + 1) % 3], c = t.v[(k + 2) % 3];

  if (length <= fine->longest) {
    g_array_append_val(fine->triangles, t);
    return;
  }
  guint middle = find_middle(fine, MIN(a, b), MAX(a, b));

  bisect(fine, (OstTriangle){{a, middle, c}});
  bisect(fine, (OstTriangle){{middle, b, c}});
}

static void
subdivide(Fine *fine, const OstMesh *mesh, float spacing)
{
  OstSphere sphere = ost_mesh_sphere(mesh);
  double needles = 0;
  float length;

  for (guint v = 0; v < mesh->n_vertices; v++)
    add_vertex(fine, mesh->positions[v]);
  for (guint t = 0; t < mesh->n_triangles; t++) {
    longest_edge(fine, mesh->triangles[t], &length);
    needles += powf(length, NEEDLE_POWER);
  }
  /* An edge of a few float steps has no middle. */
  float finest = 16 * FLT_EPSILON * (ost_length(sphere.centre) + sphere.radius);

  fine->longest =
      fmaxf(fmaxf(FINE_EDGE * spacing, finest), pow(needles / MOST_NEEDLES, 1 / NEEDLE_POWER));
  for (guint t = 0; t < mesh->n_triangles; t++) {
    bisect(fine, mesh->triangles[t]);
    if (t < mesh->n_triangles - mesh->n_caps)
      fine->n_skin = fine->triangles->len;
  }
}

/* Each is listed once, unless the vertex has more than this many, where looking would be slow. */
#define MOST_COMPARED 16

static void
add_neighbour(Fine *fine, Vertex *vertex, guint neighbour)
{
  guint *list = fine->neighbours + vertex->first_neighbour;

  vertex->border ^= neighbour + 1;
  for (guint j = 0; j < MIN(vertex->n_neighbours, MOST_COMPARED); j++)
    if (list[j] == neighbour)
      return;
  list[vertex->n_neighbours++] = neighbour;
}

/* Lists each vertex's neighbours, and finds the borders and creases. */
static void
connect_vertices(Fine *fine)
{
  const OstTriangle *triangles = (OstTriangle *)fine->triangles->data;
  guint total = 0;

  for (guint t = 0; t < fine->triangles->len; t++)
    for (guint k = 0; k < 3; k++)
      vertex_at(fine, triangles[t].v[k])->first_neighbour += 2;
  for (guint v = 0; v < fine->vertices->len; v++) {
    guint count = vertex_at(fine, v)->first_neighbour;

    vertex_at(fine, v)->first_neighbour = total;
    total += count;
  }
  fine->neighbours = g_new(guint, total);
  for (guint t = 0; t < fine->triangles->len; t++) {
    const guint32 *v = triangles[t].v;
    OstVec3 p = vertex_at(fine, v[0])->position;
    OstVec3 normal = ost_normalise(ost_cross(ost_sub(vertex_at(fine, v[1])->position, p),
                                             ost_sub(vertex_at(fine, v[2])->position, p)));

    for (guint k = 0; k < 3; k++) {
      Vertex *vertex = vertex_at(fine, v[k]);

      if (vertex->n_neighbours == 0)
        vertex->normal = normal;
      vertex->sharp |= ost_dot(normal, vertex->normal) < CREASE_COSINE;
      for (guint j = 1; j < 3; j++)
        add_neighbour(fine, vertex, v[(k + j) % 3]);
    }
  }
  for (guint v = 0; v < fine->vertices->len; v++)
    vertex_at(fine, v)->sharp |= vertex_at(fine, v)->border != 0;
}

/* Gives a new seed the vertices within `spacing` that are nearer to it than to any other. Borders
 * and creases go only to seeds that lie on one, or they would come out ragged. */
static void
grow_cell(Fine *fine, guint start, guint seed, float spacing, GArray *queue)
{
  gboolean sharp = vertex_at(fine, start)->sharp;

  vertex_at(fine, start)->distance = 0;
  vertex_at(fine, start)->seed = seed;
  g_array_append_val(g_array_set_size(queue, 0), start);
  for (guint head = 0; head < queue->len; head++) {
    Vertex *from = vertex_at(fine, g_array_index(queue, guint, head));

    from->queued = FALSE;
    for (guint j = 0; j < from->n_neighbours; j++) {
      guint v = fine->neighbours[from->first_neighbour + j];
      Vertex *to = vertex_at(fine, v);
      float distance = from->distance + ost_distance(from->position, to->position);

      if (distance < to->distance && distance <= spacing && (sharp || !to->sharp)) {
        to->distance = distance;
        to->seed = seed;
        if (!to->queued)
          g_array_append_val(queue, v);
        to->queued = TRUE;
      }
    }
  }
}

/* A point part of the way along one of the vertex's edges: along its crease, if it has one. */
static OstVec3
slide(const Fine *fine, const Vertex *vertex, OstRandom *random)
{
  const Vertex *mate = vertex;
  float best = 0;

  for (guint j = 0; j < vertex->n_neighbours; j++) {
    const Vertex *other = vertex_at(fine, fine->neighbours[vertex->first_neighbour + j]);
    float merit = ost_random_range(random, 1, 2) + (float)other->sharp;

    if (merit > best && ost_distance(other->position, vertex->position) > 0) {
      best = merit;
      mate = other;
    }
  }
  return ost_lerp(vertex->position, mate->position, ost_random_range(random, 0.1F, 0.3F));
}

/* The seeds' positions. Those on borders and creases are placed first. */
static GArray *
sow_seeds(Fine *fine, float spacing, OstRandom *random)
{
  GArray *seeds = g_array_new(FALSE, FALSE, sizeof(OstVec3));
  g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(guint));
  guint n = fine->vertices->len;
  g_autofree guint *order = g_new0(guint, n);

  for (guint i = 0; i < n; i++) {
    guint j = ost_random_below(random, i + 1);

    order[i] = order[j];
    order[j] = i;
  }
  for (gboolean sharp = TRUE; sharp >= FALSE; sharp--)
    for (guint i = 0; i < n; i++) {
      const Vertex *vertex = vertex_at(fine, order[i]);

      if (vertex->n_neighbours == 0 || vertex->sharp != sharp ||
          vertex->distance <= (sharp ? SHARP_SPACING * spacing : spacing))
        continue;
      OstVec3 position = slide(fine, vertex, random);

      grow_cell(fine, order[i], seeds->len, spacing, queue);
      g_array_append_val(seeds, position);
    }
  return seeds;
}

/* Keeps only the seeds that some triangle uses. */
static OstMesh *
join_seeds(const Fine *fine, const GArray *seeds)
{
  OstMesh *mesh = ost_mesh_new(seeds->len, fine->triangles->len);
  g_autofree guint *numbers = g_new0(guint, seeds->len); /* from 1 */

  mesh->n_vertices = mesh->n_triangles = 0;
  for (guint t = 0; t < fine->triangles->len; t++) {
    guint cells[3];

    for (guint k = 0; k < 3; k++)
      cells[k] = vertex_at(fine, g_array_index(fine->triangles, OstTriangle, t).v[k])->seed;
    if (cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0])
      continue;
    for (guint k = 0; k < 3; k++) {
      if (numbers[cells[k]] == 0) {
        mesh->positions[mesh->n_vertices++] = g_array_index(seeds, OstVec3, cells[k]);
        numbers[cells[k]] = mesh->n_vertices;
      }
      mesh->triangles[mesh->n_triangles].v[k] = numbers[cells[k]] - 1;
    }
    mesh->n_triangles++;
    mesh->n_caps += t >= fine->n_skin;
  }
  mesh->triangles = g_renew(OstTriangle, mesh->triangles, mesh->n_triangles);
  return mesh;
}

OstMesh *
ost_mesh_remesh(const OstMesh *mesh, guint n_triangles, OstRandom *random)
{
  float spacing = sqrt(TRIANGLES_PER_CELL * ost_mesh_area(mesh) / n_triangles);

  if (!(spacing > 0))
    return ost_mesh_copy(mesh);
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
  g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(OstTriangle));
  g_autoptr(GArray) splits = g_array_new(FALSE, FALSE, sizeof(Split));
  Fine fine = {vertices, triangles, splits};

  subdivide(&fine, mesh, spacing);
  connect_vertices(&fine);
  g_autoptr(GArray) seeds = sow_seeds(&fine, spacing, random);
  g_autoptr(OstMesh) result = join_seeds(&fine, seeds);

  g_free(fine.neighbours);
  if (result->n_triangles == result->n_caps)
    return ost_mesh_copy(mesh);
  memcpy(result->origin, mesh->origin, sizeof mesh->origin);
  result->unit = mesh->unit;
  return g_steal_pointer(&result);
}
