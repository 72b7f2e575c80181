#include "methods/fit/surface.h"

#include "base/eights.h"

#include <string.h>

/* What a fine search weighs beside the squared distance to a surfel's centre. */
#define PLANE_WEIGHT 8.0F  /* times the squared distance to its plane: picks the right facet */
#define NORMAL_WEIGHT 4.0F /* times the squared sine between the normals, in squared spacings */
#define BLOCK OST_EIGHT
#define BLOCKS_AT_ONCE 512
#define SLOT_MASK 0x3fff

#define SMOOTHING 2.0F /* the radius over which normals are averaged, in spacings */
#define SMOOTH_COSINE 0.6F

static OstSurfel
pack(OstSample s)
{
  const float p[3] = {s.position.x, s.position.y, s.position.z};
  const float n[3] = {s.normal.x, s.normal.y, s.normal.z};
  OstSurfel surfel = {};
  float lift = 0;

  for (guint a = 0; a < 3; a++) {
    surfel.place |= (guint32)(int)(CLAMP(p[a] + 0.5F, 0, 1) / OST_SURFEL_STEP + 0.5F) << 10 * a;
    surfel.plane |= (guint32)(((int)(n[a] * 127 + 128.5F) - 128) & 255) << 8 * a;
    lift += n[a] * (p[a] - OST_SURFEL_PLACE(surfel.place, a));
  }
  surfel.plane |= (guint32)(int)CLAMP(lift / OST_SURFEL_LIFT_STEP, -127, 127) << 24;
  return surfel;
}

/* The finest grid of at most `most` cells around a box, with at least two cells a side. */
static OstFitGrid
fit_grid(OstVec3 low, OstVec3 high, float cell, int most)
{
  OstVec3 size = ost_sub(high, low);

  for (;; cell *= 1.02F) {
    int nx = 2 + (int)(size.x / cell), ny = 2 + (int)(size.y / cell), nz = 2 + (int)(size.z / cell);

    if (nx * ny * nz <= most)
      return (OstFitGrid){
          ost_add_scaled(ost_lerp(low, high, 0.5F), (OstVec3){nx, ny, nz}, -cell / 2), cell, nx, ny,
          nz};
  }
}

OST_INLINE int
cell_along(float offset, int last)
{
  float inside = offset > 0 ? offset : 0;

  return (int)(inside < last ? inside : last);
}

/* The cell of a point, or with `back` 1 the first of the 2x2x2 cells nearest to it. */
OST_INLINE int
cell_at(const OstFitGrid *grid, float x, float y, float z, int back)
{
  float inverse = 1 / grid->cell, shift = back * 0.5F;

  return cell_along((x - grid->low.x) * inverse - shift, grid->nx - 1 - back) +
         grid->nx *
             (cell_along((y - grid->low.y) * inverse - shift, grid->ny - 1 - back) +
              grid->ny * cell_along((z - grid->low.z) * inverse - shift, grid->nz - 1 - back));
}

void
ost_fit_surface_init(OstFitSurface *surface, const OstSample *samples, guint n, float spacing,
                     guint16 *slots)
{
  OstVec3 low = samples[0].position, high = low;

  for (guint i = 0; i < n; i++) {
    OstVec3 p = samples[i].position;

    low = (OstVec3){MIN(low.x, p.x), MIN(low.y, p.y), MIN(low.z, p.z)};
    high = (OstVec3){MAX(high.x, p.x), MAX(high.y, p.y), MAX(high.z, p.z)};
  }
  memset(surface, 0, sizeof *surface);
  surface->n_surfels = n;
  surface->spacing = spacing = CLAMP(spacing, 0.004F, 0.1F);
  surface->fine = fit_grid(low, high, 2 * spacing, OST_FIT_FINE_CELLS);
  surface->coarse = fit_grid(low, high, spacing, OST_FIT_COARSE_CELLS);

  /* A counting sort. Filling each cell moves its entry on to the next cell's start. */
  for (guint i = 0; i < n; i++) {
    OstVec3 p = samples[i].position;

    slots[i] = cell_at(&surface->fine, p.x, p.y, p.z, 0);
    surface->starts[slots[i] + 2]++;
  }
  for (guint c = 2; c < G_N_ELEMENTS(surface->starts); c++)
    surface->starts[c] += surface->starts[c - 1];
  for (guint i = 0; i < n; i++) {
    slots[i] = surface->starts[slots[i] + 1]++;
    surface->surfels[slots[i]] = pack(samples[i]);
  }
  for (guint i = n; i < n + OST_LANES; i++)
    surface->surfels[i] = surface->surfels[n - 1];
}

/* A cell's nearest surfel so far, and the way to it in cells. */
typedef struct {
  float offset[3], square;
  guint16 slot;
} Nearest;

static inline void
offer(Nearest *cell, Nearest other, guint axis, float step)
{
  other.square += step * (2 * other.offset[axis] + step);
  other.offset[axis] += step;
  if (other.square < cell->square)
    *cell = other;
}

/* Cells that hold surfels take the most central; sweeps along each axis then hand them on. */
void
ost_fit_surface_set_outer(OstFitSurface *surface, const guint16 *slots, guint n)
{
  const OstFitGrid *grid = &surface->coarse;
  const int strides[] = {1, grid->nx, grid->nx * grid->ny, grid->nx * grid->ny * grid->nz};
  g_autofree Nearest *cells = g_new0(Nearest, strides[3]);

  for (int c = 0; c < strides[3]; c++)
    cells[c] = (Nearest){.square = INFINITY};
  for (guint i = 0; i < n; i++) {
    OstVec3 p = ost_surfel_unpack(surface->surfels[slots[i]]).position;
    OstVec3 at = ost_scale(ost_sub(p, grid->low), 1 / grid->cell);
    OstVec3 d = {at.x - (int)at.x - 0.5F, at.y - (int)at.y - 0.5F, at.z - (int)at.z - 0.5F};

    offer(&cells[cell_at(grid, p.x, p.y, p.z, 0)],
          (Nearest){{d.x, d.y, d.z}, ost_dot(d, d), slots[i]}, 0, 0);
  }
#pragma GCC unroll 3
  for (guint axis = 0; axis < 3; axis++)
    for (int block = 0, stride = strides[axis]; block < strides[3]; block += strides[axis + 1]) {
      int end = block + strides[axis + 1];

      for (int c = block + stride; c < end; c++)
        offer(&cells[c], cells[c - stride], axis, -1);
      for (int c = end - stride - 1; c >= block; c--)
        offer(&cells[c], cells[c + stride], axis, 1);
    }
  for (int c = 0; c < strides[3]; c++)
    surface->nearest[c] = cells[c].slot;
}

OST_INLINE void
locate(OstFitGrid grid, const OstFitPoints *points, int back, int *restrict cells)
{
  for (gsize base = 0; base < points->n; base += OST_LANES)
    for (gsize i = base; i < base + OST_LANES; i++)
      cells[i] = cell_at(&grid, points->x[i], points->y[i], points->z[i], back);
}

OST_KERNEL void
ost_fit_surface_find_coarse(const OstFitSurface *surface, const OstFitPoints *points,
                            OstSurfel *found)
{
  int cells[OST_FIT_MAX_POINTS];

  locate(surface->coarse, points, 0, cells);
  for (gsize i = 0, n = points->n; i < n; i++)
    found[i] = surface->surfels[surface->nearest[cells[i]]];
}

/* BLOCK surfels in a row that a point is to be compared with. */
typedef struct {
  guint16 point, first;
} Block;

/* A key is a cost's upper bits over a slot, so that the least key names the best surfel. */
typedef gint32 Keys[BLOCK];

/* Lowers each point's keys by those of its blocks. Lengths are in a surfel's steps, and normals in
 * its bytes, which spares their conversion. */
OST_INLINE void
rate_blocks(const OstFitSurface *surface, const OstFitPoints *points, const Block *blocks, guint n,
            Keys *restrict keys)
{
  const float spacing = surface->spacing / OST_SURFEL_STEP, per_byte = 1 / (127.0F * 127.0F);
  const float turn_weight = NORMAL_WEIGHT * spacing * spacing;

  for (const Block *block = blocks; block < blocks + n; block++) {
    const guint i = block->point;
    const OstInts *pairs = (const OstInts *)(surface->surfels + block->first);
    const OstInts lanes = {0, 1, 4, 5, 2, 3, 6, 7};
    OstInts place = OST_EVENS(pairs[0], pairs[1]);
    OstBits plane = (OstBits)OST_ODDS(pairs[0], pairs[1]);
#define FLOATS(ints) __builtin_convertvector((OstInts)(ints), OstFloats)
    OstFloats dx = points->x[i] - FLOATS(place & 1023), nx = FLOATS((OstInts)(plane << 24) >> 24);
    OstFloats dy = points->y[i] - FLOATS(place >> 10 & 1023),
              ny = FLOATS((OstInts)(plane << 16) >> 24);
    OstFloats dz = points->z[i] - FLOATS(place >> 20), nz = FLOATS((OstInts)(plane << 8) >> 24);
#undef FLOATS
    OstFloats height = dx * nx + dy * ny + dz * nz;
    OstFloats cosine = points->nx[i] * nx + points->ny[i] * ny + points->nz[i] * nz;
    OstFloats cost = (dx * dx + dy * dy + dz * dz + PLANE_WEIGHT * per_byte * height * height) +
                     (1.1F * turn_weight - turn_weight * per_byte * cosine * cosine);
    OstInts key = ((OstInts)cost & ~SLOT_MASK) | (lanes + block->first);

#pragma omp simd
    for (int lane = 0; lane < BLOCK; lane++)
      keys[i][lane] = MIN(keys[i][lane], key[lane]);
  }
}

/* The eight cells about a point are four runs of surfels. A run is read in whole blocks: what
 * follows it is only more surfels. The blocks are listed first and rated after, since the lengths
 * of runs cannot be foreseen, and a branch on each would cost more than the arithmetic. */
OST_KERNEL void
ost_fit_surface_find_fine(const OstFitSurface *surface, const OstFitPoints *points,
                          OstSurfel *found)
{
  const OstFitGrid *grid = &surface->fine;
  int cells[OST_FIT_MAX_POINTS];
  alignas(sizeof(Keys)) Keys keys[OST_FIT_MAX_POINTS];
  Block blocks[BLOCKS_AT_ONCE + OST_FIT_SURFELS / BLOCK + 4 * 3]; /* one point may add them all */
  OstFitPoints stepped;

  static_assert(OST_FIT_SURFELS + OST_LANES <= SLOT_MASK);
  locate(*grid, points, 1, cells);
  for (gsize base = 0; base < points->n; base += OST_LANES)
    for (gsize i = base; i < base + OST_LANES; i++) {
      stepped.x[i] = (points->x[i] + 0.5F) * (1 / OST_SURFEL_STEP), stepped.nx[i] = points->nx[i];
      stepped.y[i] = (points->y[i] + 0.5F) * (1 / OST_SURFEL_STEP), stepped.ny[i] = points->ny[i];
      stepped.z[i] = (points->z[i] + 0.5F) * (1 / OST_SURFEL_STEP), stepped.nz[i] = points->nz[i];
    }
  for (guint i = 0, n = 0; i < points->n; i++) {
    *(OstInts *)keys[i] = (OstInts){} + G_MAXINT32;
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
      const guint16 *run = surface->starts + cells[i] + grid->nx * (row % 2 + row / 2 * grid->ny);
      const guint first = run[0], end = run[2];

      blocks[n] = (Block){i, first}, n += first < end;
      blocks[n] = (Block){i, first + BLOCK}, n += first + BLOCK < end;
      blocks[n] = (Block){i, first + 2 * BLOCK}, n += first + 2 * BLOCK < end;
      for (guint next = first + 3 * BLOCK; next < end; next += BLOCK)
        blocks[n++] = (Block){i, next};
    }
    if (n >= BLOCKS_AT_ONCE || i + 1 == points->n) {
      rate_blocks(surface, &stepped, blocks, n, keys);
      n = 0;
    }
  }
  for (gsize i = 0; i < points->n; i++) {
    gint32 best = G_MAXINT32;

#pragma omp simd reduction(min : best)
    for (int lane = 0; lane < BLOCK; lane++)
      best = MIN(best, keys[i][lane]);
    if (best != G_MAXINT32)
      found[i] = surface->surfels[best & SLOT_MASK];
  }
}

OST_KERNEL OstVec3
ost_fit_surface_smooth_normal(const OstFitSurface *surface, OstSample sample)
{
  const OstFitGrid *grid = &surface->fine;
  const OstVec3 p = sample.position, q = sample.normal;
  const float reach = SMOOTHING * surface->spacing;
  const int cell = cell_at(grid, p.x, p.y, p.z, 1);
  float sums[3][OST_LANES] = {};

  for (int row = 0; row < 4; row++) {
    const guint16 *run = surface->starts + cell + grid->nx * (row % 2 + row / 2 * grid->ny);

    for (int first = run[0], end = run[2]; first < end; first += OST_LANES) {
      const OstSurfel *surfels = surface->surfels + first;

#pragma omp simd
      for (int lane = 0; lane < OST_LANES; lane++) {
        guint32 place = surfels[lane].place, plane = surfels[lane].plane;
        float dx = p.x - OST_SURFEL_PLACE(place, 0), nx = OST_SURFEL_NORMAL(plane, 0);
        float dy = p.y - OST_SURFEL_PLACE(place, 1), ny = OST_SURFEL_NORMAL(plane, 1);
        float dz = p.z - OST_SURFEL_PLACE(place, 2), nz = OST_SURFEL_NORMAL(plane, 2);
        float cosine = q.x * nx + q.y * ny + q.z * nz;
        float nearness = reach * reach - (dx * dx + dy * dy + dz * dz);
        float weight = (nearness > 0) & (first + lane < end) & (fabsf(cosine) > SMOOTH_COSINE)
                           ? copysignf(nearness, cosine)
                           : 0;

        sums[0][lane] += weight * nx, sums[1][lane] += weight * ny, sums[2][lane] += weight * nz;
      }
    }
  }
  OstVec3 sum = {ost_lanes_sum(sums[0]), ost_lanes_sum(sums[1]), ost_lanes_sum(sums[2])};

  return ost_normalise(ost_add_scaled(sum, q, 1e-3F * reach * reach));
}
