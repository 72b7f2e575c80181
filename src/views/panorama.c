/* A panorama holds, for each row's plane and each column's direction, the distance from the axis to
 * the furthest surface. Casting the rays one by one would test each against many triangles, so the
 * loops are turned inside out: a triangle meets a row's plane in a segment, and only the rays
 * between the azimuths of its two ends can hit it. Neighbouring triangles compute the end they
 * share from the same numbers in the same order, so no ray slips between them. */
#include "views/panorama.h"

#include "mesh/neighbours.h"
#include "views/turns.h"

#define BATCH 256
/* A cloud is drawn from at most this many points: as many as a default panorama has pixels. */
#define MOST_FACETS 32768
/* A square that reaches to a point's sixth neighbour leaves next to no gaps in a random cloud. */
#define FACET_NEIGHBOURS 6
#define RADIUS_SAMPLES 512
/* A needle would unroll into an endless strip: past this many rows a column, pixels grow taller. */
#define MOST_ROWS_PER_COLUMN 2

/* Where triangles cross the rows' planes: from (x[0], y[0]) to (x[1], y[1]), in cylinder radii. */
typedef struct {
  float x[2][BATCH], y[2][BATCH];
  guint row[BATCH];
  guint n;
} Segments;

typedef struct {
  float x, y, height; /* the height is in rows, from the top */
  int row;            /* the first at or below it */
} Vertex;

OstVec3
ost_panorama_axis(guint i)
{
  const float golden = (1 + sqrtf(5)) / 2, one = i % 2 ? -1 : 1;
  const OstVec3 axes[] = {{0, one, golden}, {one, golden, 0}, {golden, 0, one}};

  return ost_normalise(axes[i / 2]);
}

OstProjection
ost_panorama_projection(OstSphere sphere, OstVec3 axis, float reach, guint size)
{
  OstPose frame = ost_axis_pose(&(OstAxis){sphere.centre, axis});
  float radius = reach * sphere.radius;

  return (OstProjection){OST_PROJECTION_CYLINDER, frame, 2 * size, size,
                         2 * radius / size,       0,     radius};
}

OstProjection
ost_panorama_unrolling(const OstMesh *mesh, const OstAxis *axis, guint columns, float stretch)
{
  OstProjection projection = {OST_PROJECTION_CYLINDER, ost_axis_pose(axis), columns};
  g_autofree OstSample *samples = ost_mesh_sample(mesh, RADIUS_SAMPLES);
  float bottom = INFINITY, top = -INFINITY, widest = 0, mean = 0;

  for (guint i = 0; i < RADIUS_SAMPLES; i++) {
    OstVec3 p = ost_pose_apply(&projection.frame, samples[i].position);

    mean += hypotf(p.x, p.y) / RADIUS_SAMPLES;
  }
  for (guint i = 0; i < mesh->n_vertices; i++) {
    OstVec3 p = ost_pose_apply(&projection.frame, mesh->positions[i]);

    bottom = MIN(bottom, p.z);
    top = MAX(top, p.z);
    widest = MAX(widest, p.x * p.x + p.y * p.y);
  }
  projection.frame.translation.z -= (bottom + top) / 2;
  projection.high = isnormal(widest) ? sqrtf(widest) : 1;
  projection.pixel =
      MAX(OST_TAU * mean / (columns * stretch), (top - bottom) / (MOST_ROWS_PER_COLUMN * columns));
  if (!isnormal(projection.pixel))
    projection.pixel = 1;
  projection.height = (guint)((top - bottom) / projection.pixel) + 2;
  return projection;
}

/* Each point of a cloud as a small square in its tangent plane. */
static OstMesh *
facets_of(const OstMesh *cloud)
{
  guint n = MIN(cloud->n_vertices, MOST_FACETS);
  g_autofree OstSample *samples = ost_mesh_sample(cloud, n);
  g_autofree OstVec3 *points = g_new(OstVec3, n);
  OstMesh *facets = ost_mesh_new(4 * n, 2 * n);

  for (guint i = 0; i < n; i++)
    points[i] = samples[i].position;
  g_autoptr(OstNeighbours) tree = ost_neighbours_new(points, n);

  for (guint i = 0; i < n; i++) {
    guint near[FACET_NEIGHBOURS + 1], v = 4 * i;
    guint found = ost_neighbours_find(tree, points[i], FACET_NEIGHBOURS + 1, near);
    float reach = ost_distance(points[i], points[near[found - 1]]);
    OstMat3 plane = ost_mat3_frame(samples[i].normal);

    for (guint k = 0; k < 4; k++)
      facets->positions[v + k] =
          ost_add_scaled(points[i], k % 2 ? plane.y : plane.x, k < 2 ? reach : -reach);
    facets->triangles[2 * i] = (OstTriangle){{v, v + 1, v + 2}};
    facets->triangles[2 * i + 1] = (OstTriangle){{v, v + 2, v + 3}};
  }
  return facets;
}

OST_KERNEL static void
place_vertices(Vertex *restrict vertices, const OstVec3 *restrict positions, guint n,
               OstProjection projection)
{
  float rows = projection.height, per_radius = 1 / projection.high, per_row = 1 / projection.pixel;

  for (gsize i = 0; i < n; i++) {
    OstVec3 p = ost_pose_apply(&projection.frame, positions[i]);
    float height = (rows - 1) / 2 - p.z * per_row, inside = height > 0 ? height : 0;

    vertices[i] = (Vertex){p.x * per_radius, p.y * per_radius, height,
                           (int)ceilf(inside < rows ? inside : rows)};
  }
}

/* The ray along d meets the line through a and b at the distance (a x b) / (d x (b - a)).
 * `rays` holds the columns' directions for two whole turns, cosines first. */
OST_INLINE void
cast_rays(OstDepthImage *image, const Segments *s, const float *rays)
{
  int width = (int)image->projection.width, first[BATCH], last[BATCH];
  float furthest[BATCH];
  const float *cosines = rays, *sines = rays + 2 * width;

  for (guint i = 0; i < s->n; i++) {
    float ax = s->x[0][i], ay = s->y[0][i], bx = s->x[1][i], by = s->y[1][i];
    float a = ost_turns(ay, ax) * width, b = ost_turns(by, bx) * width;
    float low = MIN(a, b), high = MAX(a, b);
    float reach = sqrtf(MAX(ax * ax + ay * ay, bx * bx + by * by));
    gboolean over_seam = high - low > width / 2.0F;

    first[i] = (int)ceilf(over_seam ? high : low);
    last[i] = (int)floorf(over_seam ? low : high) + (over_seam ? width : 0);
    furthest[i] = MIN(reach, 1);
  }
  for (guint i = 0; i < s->n; i++) {
    float *row = &image->values[s->row[i] * width];
    float dx = s->x[1][i] - s->x[0][i], dy = s->y[1][i] - s->y[0][i];
    float moment = s->x[0][i] * dy - s->y[0][i] * dx;

    for (int u = first[i]; u <= last[i]; u++) {
      float distance = moment / (cosines[u] * dy - sines[u] * dx);
      float *pixel = &row[u < width ? u : u - width];

      distance = distance < furthest[i] ? distance : furthest[i]; /* a segment along the ray */
      *pixel = distance > *pixel ? distance : *pixel;
    }
  }
}

OST_INLINE void
cross_edge(Segments *s, int end, const Vertex *upper, const Vertex *lower, int row)
{
  float t = (row - upper->height) / (lower->height - upper->height);

  s->x[end][s->n] = upper->x + t * (lower->x - upper->x);
  s->y[end][s->n] = upper->y + t * (lower->y - upper->y);
}

OST_KERNEL static void
draw_triangles(OstDepthImage *image, const Vertex *vertices, const OstMesh *mesh, const float *rays)
{
  Segments s = {};

  for (guint start = 0; start < mesh->n_triangles; start += BATCH) {
    guint crossing[BATCH] = {}, n = 0;

    for (guint t = start; t < MIN(start + BATCH, mesh->n_triangles); t++) {
      const guint32 *v = mesh->triangles[t].v;
      int row = vertices[v[0]].row;

      crossing[n] = t;
      n += (row != vertices[v[1]].row) | (row != vertices[v[2]].row);
    }
    for (guint i = 0; i < n; i++) {
      const guint32 *v = mesh->triangles[crossing[i]].v;
      const Vertex *a = &vertices[v[0]], *b = &vertices[v[1]], *c = &vertices[v[2]];
      const Vertex *down[3] = {a, a, a};

      down[(a->row <= b->row) + (b->row > c->row)] = b;
      down[(a->row <= c->row) + (b->row <= c->row)] = c;
      for (int row = down[0]->row; row < down[2]->row; row++) {
        int below = row >= down[1]->row;

        cross_edge(&s, 0, down[0], down[2], row);
        cross_edge(&s, 1, down[below], down[below + 1], row);
        s.row[s.n++] = row;
        if (s.n == BATCH) {
          cast_rays(image, &s, rays);
          s.n = 0;
        }
      }
    }
  }
  cast_rays(image, &s, rays);
}

OstDepthImage *
ost_panorama_render(const OstMesh *mesh, const OstProjection *projection)
{
  g_autoptr(OstMesh) facets = mesh->n_triangles ? NULL : facets_of(mesh);
  const OstMesh *surface = facets ? facets : mesh;
  guint width = projection->width;
  OstDepthImage *image = ost_depth_image_new(projection);
  g_autofree Vertex *vertices = g_new(Vertex, surface->n_vertices);
  g_autofree float *rays = g_new(float, 4 * width);

  for (guint u = 0; u < width; u++) {
    rays[u] = rays[width + u] = (float)cos(2 * G_PI * u / width);
    rays[2 * width + u] = rays[3 * width + u] = (float)sin(2 * G_PI * u / width);
  }
  place_vertices(vertices, surface->positions, surface->n_vertices, *projection);
  draw_triangles(image, vertices, surface, rays);
  return image;
}

OstDepthImage *
ost_panorama_unroll(const OstMesh *mesh, const OstAxis *axis, guint columns, float stretch)
{
  OstMesh open = ost_view_without_caps(mesh);
  OstProjection projection = ost_panorama_unrolling(&open, axis, columns, stretch);

  return ost_panorama_render(&open, &projection);
}
