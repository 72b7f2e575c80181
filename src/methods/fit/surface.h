/* A surface as small oriented discs (surfels), with two ways to find the one under a point. */
#pragma once

#include "base/simd.h"
#include "mesh/sample.h"

#define OST_FIT_SURFELS 11008
#define OST_FIT_FINE_CELLS 12000
#define OST_FIT_COARSE_CELLS 24000
#define OST_FIT_MAX_POINTS 512

/* `place` is three 10-bit coordinates across the unit cube about the origin. `plane` is the normal
 * in three signed bytes, then how far along it the true surface lies from that rounded place. */
typedef struct {
  guint32 place, plane;
} OstSurfel;

#define OST_SURFEL_STEP (1 / 1023.0F)
#define OST_SURFEL_LIFT_STEP (OST_SURFEL_STEP / 127)

/* Macros, since the compiler vectorises no loop that passes structs about. */
#define OST_SURFEL_PLACE(place, axis)                                                              \
  ((int)((place) >> 10 * (axis) & 1023) * OST_SURFEL_STEP - 0.5F)
#define OST_SURFEL_BYTE(plane, byte) ((gint32)((plane) << (24 - 8 * (byte))) >> 24)
#define OST_SURFEL_NORMAL(plane, axis) (OST_SURFEL_BYTE(plane, axis) * (1 / 127.0F))
#define OST_SURFEL_LIFT(plane) (OST_SURFEL_BYTE(plane, 3) * OST_SURFEL_LIFT_STEP)

/* Cubic cells over a box; x runs fastest. */
typedef struct {
  OstVec3 low;
  float cell;
  int nx, ny, nz;
} OstFitGrid;

typedef struct {
  OstFitGrid fine, coarse;
  float spacing; /* the mean distance between surfels */
  guint n_surfels;
  guint16 starts[OST_FIT_FINE_CELLS + 2];         /* each fine cell's first surfel */
  guint16 nearest[OST_FIT_COARSE_CELLS];          /* the outer surfel nearest to each coarse cell */
  OstSurfel surfels[OST_FIT_SURFELS + OST_LANES]; /* by fine cell; the tail repeats the last */
} OstFitSurface;

/* Points with normals, by coordinate. Kernels read whole vectors of OST_LANES. */
typedef struct {
  guint n;
  float x[OST_FIT_MAX_POINTS], y[OST_FIT_MAX_POINTS], z[OST_FIT_MAX_POINTS];
  float nx[OST_FIT_MAX_POINTS], ny[OST_FIT_MAX_POINTS], nz[OST_FIT_MAX_POINTS];
} OstFitPoints;

static inline OstSample
ost_fit_points_get(const OstFitPoints *points, guint i)
{
  return (OstSample){{points->x[i], points->y[i], points->z[i]},
                     {points->nx[i], points->ny[i], points->nz[i]}};
}

static inline void
ost_fit_points_append(OstFitPoints *points, OstSample s)
{
  guint i = points->n++;

  points->x[i] = s.position.x, points->y[i] = s.position.y, points->z[i] = s.position.z;
  points->nx[i] = s.normal.x, points->ny[i] = s.normal.y, points->nz[i] = s.normal.z;
}

/* Writes the first n points, moved by a pose. */
OST_INLINE void
ost_fit_points_place(const OstFitPoints *from, guint n, OstPose pose, OstFitPoints *restrict placed)
{
  const OstMat3 r = pose.rotation;

  placed->n = n;
  for (gsize base = 0; base < n; base += OST_LANES)
    for (gsize i = base; i < base + OST_LANES; i++) {
#define TURN(row, a, b, c) (r.row.x * from->a[i] + r.row.y * from->b[i] + r.row.z * from->c[i])
      placed->x[i] = TURN(x, x, y, z) * pose.scale + pose.translation.x;
      placed->y[i] = TURN(y, x, y, z) * pose.scale + pose.translation.y;
      placed->z[i] = TURN(z, x, y, z) * pose.scale + pose.translation.z;
      placed->nx[i] = TURN(x, nx, ny, nz);
      placed->ny[i] = TURN(y, nx, ny, nz);
      placed->nz[i] = TURN(z, nx, ny, nz);
#undef TURN
    }
}

static inline OstSample
ost_surfel_unpack(OstSurfel surfel)
{
  guint32 place = surfel.place, plane = surfel.plane;
  OstVec3 p = {OST_SURFEL_PLACE(place, 0), OST_SURFEL_PLACE(place, 1), OST_SURFEL_PLACE(place, 2)};
  OstVec3 n = {OST_SURFEL_NORMAL(plane, 0), OST_SURFEL_NORMAL(plane, 1),
               OST_SURFEL_NORMAL(plane, 2)};

  return (OstSample){ost_add_scaled(p, n, OST_SURFEL_LIFT(plane)), n};
}

/* Stores 1 to OST_FIT_SURFELS samples from within the unit cube, and writes where each went to
 * `slots`. The coarse grid is left to ost_fit_surface_set_outer(). */
void ost_fit_surface_init(OstFitSurface *surface, const OstSample *samples, guint n, float spacing,
                          guint16 *slots);

/* Points each coarse cell at the nearest of these n > 0 surfels. */
void ost_fit_surface_set_outer(OstFitSurface *surface, const guint16 *slots, guint n);

/* For each point, an outer surfel about a coarse cell from its foot: two reads a point. */
void ost_fit_surface_find_coarse(const OstFitSurface *surface, const OstFitPoints *points,
                                 OstSurfel *found);

/* The mean normal of the surfels around a sample that face about as it does. */
OstVec3 ost_fit_surface_smooth_normal(const OstFitSurface *surface, OstSample sample);

/* For each point, the surfel of any face that best explains its position and normal. Where none
 * lies within about a fine cell, `found` keeps what it had. */
void ost_fit_surface_find_fine(const OstFitSurface *surface, const OstFitPoints *points,
                               OstSurfel *found);
