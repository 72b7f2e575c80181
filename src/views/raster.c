/* Scan conversion. Row j of a triangle covers the pixels whose centres lie between two of its
 * edges, left included and right not. An edge is always followed from its upper end, so both of
 * its triangles compute the very same crossing, and no pixel between them is lost. Depth is linear
 * along a row, and is tested a block of pixels at a time. */
#include "views/raster.h"

#include "base/eights.h"
#include "base/simd.h"

#define BLOCK OST_EIGHT
/* A disc this many mean spacings in radius leaves under 0.1% of a random cloud's outline open. */
#define SPLAT_SPACINGS 1.5F
/* The grid that measures a cloud's outline has this many points to a cell, so few are empty. */
#define POINTS_PER_CELL 8
/* Discs are tilted by their normals no further than this slope, lest they stick out as spikes. */
#define STEEPEST_SPLAT 2.0F

/* A projected vertex, shifted so that pixel centres are whole numbers. */
typedef struct {
  float x, y, z;
  guint32 pixel; /* the first row at or below it << 16 | the first column at or right of it */
} Vertex;

typedef struct {
  OstRaster raster;
  gsize n_padded; /* pixels, rounded up to whole blocks with one to spare */
  Vertex *vertices;
  guint capacity;
} Private;

/* Depth over the picture: origin.z + dx (x - origin.x) + dy (y - origin.y), at least `nearest`. */
typedef struct {
  Vertex origin;
  float dx, dy, nearest;
  guint32 id;
} Facet;

OstRaster *
ost_raster_new(guint width, guint height, gboolean with_ids)
{
  Private *self;

  g_return_val_if_fail(width <= G_MAXINT16 && height <= G_MAXINT16, NULL);

  self = g_new0(Private, 1);
  self->n_padded = ((gsize)width * height / BLOCK + 1) * BLOCK;
  self->raster = (OstRaster){width, height};
  self->raster.depth = g_aligned_alloc(self->n_padded, sizeof(float), sizeof(OstFloats));
  if (with_ids)
    self->raster.ids = g_aligned_alloc0(self->n_padded, sizeof(guint32), sizeof(OstInts));
  ost_raster_clear(&self->raster);
  return &self->raster;
}

void
ost_raster_free(OstRaster *raster)
{
  if (!raster)
    return;
  g_aligned_free(raster->depth);
  g_aligned_free(raster->ids);
  g_free(((Private *)raster)->vertices);
  g_free(raster);
}

OST_KERNEL static void
fill(float *values, gsize n, float value)
{
  for (gsize i = 0; i < n; i++)
    values[i] = value;
}

void
ost_raster_clear(OstRaster *raster)
{
  fill(raster->depth, ((Private *)raster)->n_padded, OST_RASTER_EMPTY);
}

/* The first pixel at or after `at`, from 0 to `size`; 0 for NaN. */
OST_INLINE int
first_pixel(float at, float size)
{
  at = at > 0 ? at : 0;
  return (int)ceilf(at < size ? at : size);
}

OST_KERNEL static void
project(Vertex *restrict vertices, const OstVec3 *restrict positions, guint n, OstPose pose,
        float width, float height)
{
  for (gsize i = 0; i < n; i++) {
    OstVec3 p = ost_pose_apply(&pose, positions[i]);
    float x = p.x - 0.5F, y = p.y - 0.5F;

    vertices[i] = (Vertex){x, y, p.z, first_pixel(y, height) << 16 | first_pixel(x, width)};
  }
}

/* Blocks are aligned in memory, not in the row, so that a load finds the last store whole. */
OST_INLINE void
draw_span(const OstRaster *raster, const Facet *facet, int row, float left, float right)
{
  const OstFloats lanes = {0, 1, 2, 3, 4, 5, 6, 7};
  int start = row * (int)raster->width;
  int at = (start + first_pixel(left - 1, raster->width - 1)) & -BLOCK;
  float row_depth = facet->origin.z + facet->dy * ((float)row - facet->origin.y);
  float end = right < (float)raster->width ? right : (float)raster->width;
  float begin = left > 0 ? left : 0;
  OstFloats nearest = (OstFloats){} + facet->nearest;
  float column = (float)(at - start);

  do {
    OstFloats x = lanes + column, *depth = (OstFloats *)&raster->depth[at];
    OstFloats z = row_depth + facet->dx * (x - facet->origin.x);
    OstInts sound = z > nearest, wins;

    z = (OstFloats)(((OstInts)z & sound) | ((OstInts)nearest & ~sound));
    wins = (x >= begin) & (x < end) & (z < *depth);
    *depth = (OstFloats)(((OstInts)z & wins) | ((OstInts)*depth & ~wins));
    if (raster->ids) {
      OstInts *ids = (OstInts *)&raster->ids[at];

      *ids = ((gint32)facet->id & wins) | (*ids & ~wins);
    }
    at += BLOCK;
    column += BLOCK;
  } while (column < end);
}

OST_INLINE void
draw_triangle(const OstRaster *raster, const Vertex *const corners[3], guint32 id)
{
  /* Each corner's place from the top, found without a branch to mispredict. */
  int ab = corners[0]->y > corners[1]->y, ac = corners[0]->y > corners[2]->y;
  int bc = corners[1]->y > corners[2]->y;
  const Vertex *sorted[3] = {corners[0], corners[0], corners[0]};

  sorted[!ab + bc] = corners[1];
  sorted[!ac + !bc] = corners[2];

  Vertex a = *sorted[0], b = *sorted[1], c = *sorted[2];
  OstVec3 u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z};
  OstVec3 normal = ost_cross(u, v);
  float inverse = -1 / normal.z, long_slope = v.x / v.y;
  Facet facet = {a, normal.x * inverse, normal.y * inverse, MIN(a.z, MIN(b.z, c.z)), id};
  const float short_slopes[2] = {u.x / u.y, (c.x - b.x) / (c.y - b.y)};
  int middle = (int)(b.pixel >> 16), end = (int)(c.pixel >> 16);

  for (int row = (int)(a.pixel >> 16); row < end; row++) {
    int lower = row >= middle;
    float p = a.x + long_slope * ((float)row - a.y);
    float q = sorted[lower]->x + short_slopes[lower] * ((float)row - sorted[lower]->y);

    draw_span(raster, &facet, row, p < q ? p : q, p > q ? p : q);
  }
}

OST_KERNEL static void
draw_triangles(OstRaster raster, const Vertex *vertices, const OstTriangle *triangles, guint n)
{
  enum {
    BATCH = 256
  };

  /* Most small triangles lie between two rows or two columns; they are sifted out first. */
  for (guint first = 0; first < n; first += BATCH) {
    guint kept[BATCH] = {}, n_kept = 0;

    for (guint t = first; t < MIN(first + BATCH, n); t++) {
      const guint32 *v = triangles[t].v;
      guint32 a = vertices[v[0]].pixel;
      guint32 differ = (a ^ vertices[v[1]].pixel) | (a ^ vertices[v[2]].pixel);

      kept[n_kept] = t;
      n_kept += (differ >> 16 != 0) & ((differ & 0xffff) != 0);
    }
    for (guint k = 0; k < n_kept; k++) {
      const guint32 *v = triangles[kept[k]].v;
      const Vertex *corners[3] = {&vertices[v[0]], &vertices[v[1]], &vertices[v[2]]};

      draw_triangle(&raster, corners, raster.first_id + kept[k]);
    }
  }
}

/* The mean spacing of the projected points, from the area of the grid cells that they occupy. */
static float
point_spacing(const Vertex *vertices, guint n)
{
  float left = INFINITY, right = -INFINITY, top = INFINITY, bottom = -INFINITY, cell;
  int side = (int)ceilf(sqrtf((float)n / POINTS_PER_CELL));
  g_autofree guint8 *occupied = g_new0(guint8, (gsize)(side + 1) * (side + 1));
  guint n_occupied = 0;

  for (guint i = 0; i < n; i++) {
    left = MIN(left, vertices[i].x);
    right = MAX(right, vertices[i].x);
    top = MIN(top, vertices[i].y);
    bottom = MAX(bottom, vertices[i].y);
  }
  cell = MAX(right - left, bottom - top) / side;
  for (guint i = 0; i < n; i++) {
    guint8 *seen = &occupied[first_pixel((vertices[i].y - top) / cell, side) * (side + 1) +
                             first_pixel((vertices[i].x - left) / cell, side)];

    n_occupied += !*seen;
    *seen = TRUE;
  }
  return cell * sqrtf((float)n_occupied / n);
}

OST_KERNEL static void
draw_points(OstRaster raster, const Vertex *vertices, const OstMesh *mesh, OstMat3 rotation)
{
  float radius = fmaxf(SPLAT_SPACINGS * point_spacing(vertices, mesh->n_vertices), G_SQRT2 / 2);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    Vertex v = vertices[i];
    Facet facet = {v, 0, 0, -G_MAXFLOAT, raster.first_id + i};
    int end = first_pixel(v.y + radius, raster.height);

    if (mesh->normals) {
      OstVec3 n = ost_mat3_apply(rotation, mesh->normals[i]);
      float run = fmaxf(fabsf(n.z), sqrtf(n.x * n.x + n.y * n.y) / STEEPEST_SPLAT);

      if (run > 0) {
        facet.dx = -n.x / copysignf(run, n.z);
        facet.dy = -n.y / copysignf(run, n.z);
      }
    }
    for (int row = first_pixel(v.y - radius, raster.height); row < end; row++) {
      float half = sqrtf(MAX(radius * radius - (row - v.y) * (row - v.y), 0));

      draw_span(&raster, &facet, row, v.x - half, v.x + half);
    }
  }
}

void
ost_raster_draw(OstRaster *raster, const OstMesh *mesh, const OstPose *pose)
{
  Private *self = (Private *)raster;

  if (mesh->n_vertices == 0 || raster->width == 0)
    return;
  if (self->capacity < mesh->n_vertices) {
    self->capacity = mesh->n_vertices;
    g_free(self->vertices);
    self->vertices = g_new(Vertex, self->capacity);
  }
  project(self->vertices, mesh->positions, mesh->n_vertices, *pose, raster->width, raster->height);
  if (mesh->n_triangles > 0)
    draw_triangles(*raster, self->vertices, mesh->triangles, mesh->n_triangles);
  else
    draw_points(*raster, self->vertices, mesh, pose->rotation);
}

OstPose
ost_camera_pose(const OstCamera *camera, guint width, guint height)
{
  const OstMat3 *r = &camera->rotation;
  OstPose pose = {{r->x, ost_scale(r->y, -1), ost_scale(r->z, -1)}, 1};

  if (camera->radius > 0)
    pose.scale = MIN(width, height) / (2 * camera->radius);
  pose.translation =
      ost_sub((OstVec3){width / 2.0F, height / 2.0F, 0}, ost_pose_apply(&pose, camera->centre));
  return pose;
}

OstMat3
ost_camera_orbit(float azimuth, float elevation)
{
  OstVec3 right = {cosf(azimuth), sinf(azimuth), 0};
  OstVec3 eye = {right.y * cosf(elevation), -right.x * cosf(elevation), sinf(elevation)};

  return (OstMat3){right, ost_cross(eye, right), eye};
}
