/* The outline, drawn out along the view, is a prism. The mesh is cut along the zeros of the
 * distance to it, which leaves a part of every wall that the prism passes through. A grid of rays
 * then finds the part that is seen most, and the parts that lie within a wall's thickness behind
 * it.
 *
 * An outline that passes beyond the silhouette leaves the near and far walls joined. The prism is
 * then ended halfway between them, and the cut made again. */
#include "mesh/lasso.h"

#include "base/sort.h"
#include "mesh/cap.h"
#include "mesh/outline.h"
#include "mesh/sets.h"

#define GRID 32 /* rays along each side of the outline's box */

/* As shares of the mesh's radius: the thickest wall, and the finest that a cut need be. */
#define THICKEST_WALL 0.14F
#define FINEST_EDGE 0.004F

/* The cut follows the outline in steps of this share of its diagonal. */
#define EDGE_SHARE 0.02F

/* A ray through a slanting wall is longer than the wall is thick; by at most this factor. */
#define MOST_SLANT 2

/* A near hit outweighs this many far ones, so that a part that wraps round counts as near. */
#define NEAR_VOTES 2

/* The piece holds the far wall too if this share of the rays meet it again. A handle hides less. */
#define WRAPPED_SHARE 0.5F

typedef struct {
  OstMat3 frame; /* z runs along the view */
  OstVec3 *outline;
  guint n;
  OstVec3 low, high; /* the outline's box */
  float step;        /* of the cut */
  float thickness;   /* of the thickest wall */
  float end;         /* the greatest depth */
} Prism;

typedef struct {
  guint ray, part;
  float depth;
  float facing; /* the cosine between the ray and the normal */
} Hit;

/* Positive inside. Well outside the outline's box, the distance to the box is near enough. */
static float
signed_distance(OstVec3 position, gconstpointer data)
{
  const Prism *prism = data;
  OstVec3 p = ost_mat3_apply(prism->frame, position);
  OstVec3 below = ost_sub(prism->low, p), above = ost_sub(p, prism->high);
  float outside = fmaxf(MAX(below.x, above.x), MAX(below.y, above.y)), least = INFINITY;
  float room = prism->end - p.z;

  if (outside > 2 * prism->step)
    return MIN(room, -outside);
  p.z = 0;
  for (guint i = 0, j = prism->n - 1; i < prism->n; j = i++) {
    OstVec3 side = ost_sub(prism->outline[j], prism->outline[i]);
    OstVec3 offset = ost_sub(p, prism->outline[i]);
    float along = ost_dot(offset, side) / MAX(ost_dot(side, side), FLT_MIN);

    offset = ost_add_scaled(offset, side, -CLAMP(along, 0, 1));
    least = MIN(least, ost_dot(offset, offset));
  }
  return fminf(room, sqrtf(least) * (ost_outline_contains(prism->outline, prism->n, p) ? 1 : -1));
}

/* For each vertex, a vertex that stands for its connected part. */
static guint *
label_parts(const OstMesh *mesh)
{
  guint *parts = g_new(guint, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++)
    parts[i] = i;
  for (guint t = 0; t < mesh->n_triangles; t++)
    for (int k = 1; k < 3; k++)
      ost_sets_unite(parts, mesh->triangles[t].v[0], mesh->triangles[t].v[k]);
  for (guint i = 0; i < mesh->n_vertices; i++)
    parts[i] = ost_sets_find(parts, i);
  return parts;
}

/* x and y count rays, each at the centre of its cell; z is the depth. */
static OstVec3
to_grid(const Prism *prism, OstVec3 position)
{
  OstVec3 p = ost_sub(ost_mat3_apply(prism->frame, position), prism->low);
  OstVec3 size = ost_sub(prism->high, prism->low);

  return (OstVec3){CLAMP(p.x / size.x, 0, 1) * GRID - 0.5F, CLAMP(p.y / size.y, 0, 1) * GRID - 0.5F,
                   p.z};
}

static GArray *
cast_rays(const Prism *prism, const OstMesh *mesh, const guint *parts)
{
  GArray *hits = g_array_new(FALSE, FALSE, sizeof(Hit));

  for (guint t = 0; t < mesh->n_triangles - mesh->n_caps; t++) {
    const guint32 *v = mesh->triangles[t].v;
    OstVec3 p[3];

    for (int k = 0; k < 3; k++)
      p[k] = to_grid(prism, mesh->positions[v[k]]);
    float depth,
        facing = fabsf(ost_dot(ost_normalise(ost_mesh_triangle_cross(mesh, t)), prism->frame.z));
    int right = floorf(fmaxf(p[0].x, MAX(p[1].x, p[2].x)));
    int top = floorf(fmaxf(p[0].y, MAX(p[1].y, p[2].y)));

    for (int y = ceilf(fminf(p[0].y, MIN(p[1].y, p[2].y))); y <= top; y++)
      for (int x = ceilf(fminf(p[0].x, MIN(p[1].x, p[2].x))); x <= right; x++)
        if (ost_triangle_height(p, x, y, &depth))
          g_array_append_vals(hits, &(Hit){y * GRID + x, parts[v[0]], depth, facing}, 1);
  }
  return hits;
}

/* For each ray, its first hit on one part, or on any if `part` is NULL. */
static void
find_first_hits(const GArray *hits, const guint *part, const Hit *first[GRID * GRID])
{
  for (guint ray = 0; ray < GRID * GRID; ray++)
    first[ray] = NULL;
  for (guint i = 0; i < hits->len; i++) {
    const Hit *hit = &g_array_index(hits, Hit, i);

    if ((!part || hit->part == *part) && (!first[hit->ray] || hit->depth < first[hit->ray]->depth))
      first[hit->ray] = hit;
  }
}

/* How far behind the face a hit lies, in walls; NaN where the face is not in front. */
static float
walls_behind(const Prism *prism, const Hit *hit, const Hit *front)
{
  return front ? (hit->depth - front->depth) * MAX(front->facing, 1.0F / MOST_SLANT) /
                     prism->thickness
               : NAN;
}

/* A value for each vertex, positive on the parts that make up the near wall. If one of them wraps
 * round, `halfway` receives the depth at which to part it. */
static float *
mark_near_parts(const Prism *prism, const OstMesh *mesh, float *halfway)
{
  g_autofree guint *parts = label_parts(mesh);
  g_autoptr(GArray) hits = cast_rays(prism, mesh, parts);
  g_autofree guint *seen = g_new0(guint, mesh->n_vertices);
  float *votes = g_new0(float, mesh->n_vertices), middles[GRID * GRID];
  const Hit *first[GRID * GRID];
  guint face = parts[0], n_wrapped = 0;

  find_first_hits(hits, NULL, first);
  for (guint ray = 0; ray < GRID * GRID; ray++)
    if (first[ray] && ++seen[first[ray]->part] > seen[face])
      face = first[ray]->part;
  find_first_hits(hits, &face, first);
  for (guint i = 0; i < hits->len; i++) {
    const Hit *hit = &g_array_index(hits, Hit, i);
    float behind = walls_behind(prism, hit, first[hit->ray]);

    votes[hit->part] += NEAR_VOTES * (behind < 1) - (behind >= 1);
  }
  votes[face] = 1;
  for (guint i = 0; i < hits->len; i++) {
    const Hit *hit = &g_array_index(hits, Hit, i);

    if (votes[hit->part] > 0 && walls_behind(prism, hit, first[hit->ray]) >= 1) {
      middles[n_wrapped++] = (hit->depth + first[hit->ray]->depth) / 2;
      first[hit->ray] = NULL; /* a ray counts once */
    }
  }
  if (n_wrapped > WRAPPED_SHARE * seen[face])
    *halfway = ost_quantile(middles, n_wrapped, 0.5F);
  for (guint i = 0; i < mesh->n_vertices; i++)
    votes[i] = votes[parts[i]];
  return votes;
}

/* The same for a point cloud, whose parts are its points. A cell that the near wall leaves empty
 * would show the far one, so each point is compared with the cells around it too. */
static float *
mark_near_points(const Prism *prism, const OstMesh *cloud)
{
  float *values = g_new(float, cloud->n_vertices), nearest[GRID + 4][GRID + 4];

  for (int y = 0; y < GRID + 4; y++)
    for (int x = 0; x < GRID + 4; x++)
      nearest[y][x] = INFINITY;
  for (guint i = 0; i < cloud->n_vertices; i++) {
    OstVec3 p = to_grid(prism, cloud->positions[i]);

    for (int k = 0; k < 4 * 4; k++) {
      float *depth = &nearest[(int)(p.y + 1) + k / 4][(int)(p.x + 1) + k % 4];

      *depth = MIN(*depth, p.z);
    }
  }
  for (guint i = 0; i < cloud->n_vertices; i++) {
    OstVec3 p = to_grid(prism, cloud->positions[i]);

    values[i] = nearest[(int)(p.y + 2.5F)][(int)(p.x + 2.5F)] + MOST_SLANT * prism->thickness - p.z;
  }
  return values;
}

/* Drops the edges of the parts that were not kept, and numbers the others as the piece does. */
static void
follow_kept(GArray *edges, const float *near, guint n_vertices)
{
  g_autofree guint32 *numbers = g_new(guint32, n_vertices);

  for (guint i = 0, n_kept = 0; i < n_vertices; n_kept += near[i++] > 0)
    numbers[i] = n_kept;
  for (guint i = edges->len; i-- > 0;) {
    OstEdge *edge = &g_array_index(edges, OstEdge, i);

    if (near[edge->from] > 0 && near[edge->to] > 0)
      *edge = (OstEdge){numbers[edge->from], numbers[edge->to]};
    else
      g_array_remove_index_fast(edges, i);
  }
}

static OstMesh *
break_out(const OstMesh *mesh, const Prism *prism, gboolean cap, float *halfway)
{
  g_autoptr(OstMesh) fine = ost_mesh_refine(mesh, signed_distance, prism, prism->step);
  g_autofree float *distances = g_new(float, fine->n_vertices);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(OstEdge));

  for (guint i = 0; i < fine->n_vertices; i++)
    distances[i] = signed_distance(fine->positions[i], prism);
  g_autoptr(OstMesh) inside = ost_mesh_cut(fine, distances, edges);

  if (inside->n_vertices == 0)
    return g_steal_pointer(&inside);
  g_autofree float *near =
      mesh->n_triangles ? mark_near_parts(prism, inside, halfway) : mark_near_points(prism, inside);

  OstMesh *piece = ost_mesh_cut(inside, near, NULL);

  if (cap) {
    follow_kept(edges, near, inside->n_vertices);
    ost_cap_break(piece, edges, prism->frame.z);
  }
  return piece;
}

OstMesh *
ost_mesh_lasso(const OstMesh *mesh, const OstVec3 *outline, guint n, OstVec3 direction,
               gboolean cap)
{
  g_autoptr(OstMesh) flat = ost_mesh_new(n, 0);
  Prism prism = {ost_mat3_frame(direction), flat->positions, n, .end = INFINITY};
  float radius = ost_mesh_sphere(mesh).radius, halfway = INFINITY;

  for (guint i = 0; i < n; i++)
    prism.outline[i] =
        (OstVec3){ost_dot(prism.frame.x, outline[i]), ost_dot(prism.frame.y, outline[i])};
  ost_mesh_bounds(flat, &prism.low, &prism.high);
  if (!(prism.low.x < prism.high.x && prism.low.y < prism.high.y))
    return ost_mesh_new(0, 0);
  prism.step = MAX(EDGE_SHARE * ost_distance(prism.low, prism.high), FINEST_EDGE * radius);
  prism.thickness = THICKEST_WALL * radius;
  g_autoptr(OstMesh) piece = break_out(mesh, &prism, cap, &halfway);

  prism.end = halfway;
  return isinf(halfway) ? g_steal_pointer(&piece) : break_out(mesh, &prism, cap, &halfway);
}
