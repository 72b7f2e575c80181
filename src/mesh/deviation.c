/* The nearest point of a surface is found in a tree of boxes: triangles are ordered along a
 * space-filling curve, and each box holds a run of them, or two smaller boxes. */
#include "mesh/deviation.h"

#include "base/parallel.h"

#include <meshoptimizer.h>

#define LEAF_SIZE 8
#define VERTICES_PER_TASK 2048

typedef struct {
  OstVec3 low, high;
} Box;

typedef struct {
  const OstMesh *fragment, *vessel;
  const OstPose *seat;
  OstVec3 centre;
  OstTriangle *triangles; /* a cloud's points are triangles without extent */
  guint n_triangles, n_leaves;
  Box *boxes; /* box i holds 2i and 2i + 1; the leaves start at n_leaves */
  float *deviations;
} Search;

typedef struct {
  OstVec3 point;
  float squared;
  guint triangle;
} Nearest;

static Box
box_join(Box a, Box b)
{
  return (Box){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y), MIN(a.low.z, b.low.z)},
               {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y), MAX(a.high.z, b.high.z)}};
}

static float
box_distance(const Box *box, OstVec3 p)
{
  Box with = box_join(*box, (Box){p, p});
  OstVec3 gap = ost_add(ost_sub(box->low, with.low), ost_sub(with.high, box->high));

  return ost_dot(gap, gap);
}

static void
build_tree(Search *search)
{
  const OstMesh *mesh = search->vessel;
  guint n_faces = mesh->n_triangles - mesh->n_caps, n = n_faces ? n_faces : mesh->n_vertices;
  g_autofree OstVec3 *centres = g_new(OstVec3, n);
  g_autofree guint *places = g_new(guint, n);

  for (guint t = 0; t < n; t++)
    centres[t] = n_faces ? ost_mesh_triangle_centre(mesh, t) : mesh->positions[t];
  meshopt_spatialSortRemap(places, &centres->x, n, sizeof *centres);
  search->n_triangles = n;
  search->triangles = g_new(OstTriangle, n);
  search->n_leaves = 1U << g_bit_storage(n / LEAF_SIZE);
  search->boxes = g_new(Box, 2 * (gsize)search->n_leaves);
  for (guint i = 0; i < 2 * search->n_leaves; i++)
    search->boxes[i] = (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (guint t = 0; t < n; t++) {
    Box *leaf = &search->boxes[search->n_leaves + places[t] / LEAF_SIZE];

    search->triangles[places[t]] = n_faces ? mesh->triangles[t] : (OstTriangle){{t, t, t}};
    for (guint k = 0; k < 3; k++) {
      OstVec3 p = mesh->positions[search->triangles[places[t]].v[k]];

      *leaf = box_join(*leaf, (Box){p, p});
    }
  }
  for (gsize i = search->n_leaves - 1; i > 0; i--)
    search->boxes[i] = box_join(search->boxes[2 * i], search->boxes[2 * i + 1]);
}

static void
consider(Nearest *nearest, OstVec3 p, OstVec3 candidate, guint triangle)
{
  float squared = ost_dot(ost_sub(candidate, p), ost_sub(candidate, p));

  if (squared < nearest->squared)
    *nearest = (Nearest){candidate, squared, triangle};
}

/* The nearest point is the foot of the perpendicular, or else lies on an edge. */
static void
visit_triangle(const Search *search, guint t, OstVec3 p, Nearest *nearest)
{
  const guint32 *v = search->triangles[t].v;
  const OstVec3 *at = search->vessel->positions;
  OstVec3 normal =
      ost_normalise(ost_cross(ost_sub(at[v[1]], at[v[0]]), ost_sub(at[v[2]], at[v[0]])));
  float height = ost_dot(normal, ost_sub(p, at[v[0]]));
  gboolean inside = TRUE;

  if (height * height >= nearest->squared)
    return;
  for (guint k = 0; k < 3; k++) {
    OstVec3 edge = ost_sub(at[v[(k + 1) % 3]], at[v[k]]), to_p = ost_sub(p, at[v[k]]);

    if (ost_dot(ost_cross(edge, to_p), normal) <= 0) {
      float along = fminf(fmaxf(ost_dot(edge, to_p) / ost_dot(edge, edge), 0), 1);

      consider(nearest, p, ost_add_scaled(at[v[k]], edge, along), t);
      inside = FALSE;
    }
  }
  if (inside)
    consider(nearest, p, ost_add_scaled(p, normal, -height), t);
}

static void
visit_box(const Search *search, gsize box, OstVec3 p, Nearest *nearest)
{
  if (box >= search->n_leaves) {
    guint first = (box - search->n_leaves) * LEAF_SIZE;

    for (guint t = first; t < MIN(first + LEAF_SIZE, search->n_triangles); t++)
      visit_triangle(search, t, p, nearest);
  } else {
    const float gaps[2] = {box_distance(&search->boxes[2 * box], p),
                           box_distance(&search->boxes[2 * box + 1], p)};

    for (guint i = 0, side = gaps[1] < gaps[0]; i < 2; i++, side = !side)
      if (gaps[side] < nearest->squared)
        visit_box(search, 2 * box + side, p, nearest);
  }
}

static void
measure_vertices(guint task, gpointer data)
{
  const Search *search = data;
  guint end = MIN((task + 1) * VERTICES_PER_TASK, search->fragment->n_vertices);
  Nearest nearest = {};

  for (guint i = task * VERTICES_PER_TASK; i < end; i++) {
    OstVec3 p = ost_pose_apply(search->seat, search->fragment->positions[i]);

    /* The last vertex's triangle is likely near, and then rules out most of the tree. */
    nearest.squared = INFINITY;
    visit_triangle(search, nearest.triangle, p, &nearest);
    visit_box(search, 1, p, &nearest);
    search->deviations[i] = copysignf(
        sqrtf(nearest.squared), ost_dot(ost_sub(p, nearest.point), ost_sub(p, search->centre)));
  }
}

float *
ost_mesh_deviation(const OstMesh *fragment, const OstPose *seat, const OstMesh *vessel)
{
  Search search = {fragment, vessel, seat, ost_mesh_sphere(vessel).centre};

  build_tree(&search);
  search.deviations = g_new(float, fragment->n_vertices);
  ost_parallel_for((fragment->n_vertices + VERTICES_PER_TASK - 1) / VERTICES_PER_TASK,
                   measure_vertices, &search);
  g_free(search.triangles);
  g_free(search.boxes);
  return search.deviations;
}

/* With the ray as the z axis, a triangle is hit if it holds the origin of x and y. The corners'
 * weights need no tolerance, so this works at any scale. */
gboolean
ost_mesh_pick(const OstMesh *mesh, OstVec3 origin, OstVec3 direction, float reach, OstVec3 *hit)
{
  OstMat3 frame = ost_mat3_frame(direction);
  g_autofree OstVec3 *seen = g_new(OstVec3, mesh->n_vertices);
  float first = INFINITY;

  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 p = seen[i] = ost_mat3_apply(frame, ost_sub(mesh->positions[i], origin));

    if (mesh->n_triangles == 0 && p.z >= 0 && p.z < first && hypotf(p.x, p.y) <= reach) {
      first = p.z;
      *hit = mesh->positions[i];
    }
  }
  for (guint t = 0; t < mesh->n_triangles; t++) {
    const guint32 *v = mesh->triangles[t].v;
    OstVec3 a = seen[v[0]], b = seen[v[1]], c = seen[v[2]];
    OstVec3 w = ost_cross((OstVec3){a.x, b.x, c.x}, (OstVec3){a.y, b.y, c.y});

    if (MIN(w.x, MIN(w.y, w.z)) >= 0 || MAX(w.x, MAX(w.y, w.z)) <= 0) {
      float distance = ost_dot(w, (OstVec3){a.z, b.z, c.z}) / (w.x + w.y + w.z);

      if (distance >= 0 && distance < first) {
        first = distance;
        *hit = ost_add_scaled(origin, direction, distance);
      }
    }
  }
  return first < INFINITY;
}
