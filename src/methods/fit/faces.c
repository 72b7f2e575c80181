#include "methods/fit/faces.h"

#include "base/sort.h"

#define CENTRE_SAMPLES 1024
#define LEVEL_WEIGHT 0.3F    /* of height against radius, in telling outside from inside */
#define PARALLEL_COSINE 0.8F /* the faces of a wall are within 37 degrees of parallel */
#define MIN_THICKNESS 0.003F /* of the whole's size; thinner is noise */
#define MIN_STEEPNESS 0.25F  /* a neighbour on the same face rises less than this */

void
ost_fit_turn_outwards(OstSample *samples, guint n, const OstAxis *axis)
{
  float moment = 0, weight = 1e-9F;

  /* In a meridian plane, a normal misses the point at height h by |n_r (z - h) - n_z r|. */
  for (guint i = 0; i < MIN(n, CENTRE_SAMPLES); i++) {
    OstVec3 offset = ost_sub(samples[i].position, axis->point);
    float height = ost_dot(offset, axis->direction),
          up = ost_dot(samples[i].normal, axis->direction);
    OstVec3 radial = ost_add_scaled(offset, axis->direction, -height);
    float out = ost_dot(samples[i].normal, ost_normalise(radial));

    moment += out * (out * height - up * ost_length(radial));
    weight += out * out;
  }
  OstVec3 centre = ost_add_scaled(axis->point, axis->direction, moment / weight);

  for (guint i = 0; i < n; i++) {
    OstVec3 offset = ost_sub(samples[i].position, centre);
    float height = ost_dot(offset, axis->direction);
    OstVec3 outwards = ost_add_scaled(offset, axis->direction, (LEVEL_WEIGHT - 1) * height);

    if (ost_dot(outwards, samples[i].normal) < 0)
      samples[i].normal = ost_scale(samples[i].normal, -1);
  }
}

/* Measured along the mean of the two normals, on which two points of one curved face are level. */
static float
wall_between(OstSample here, OstSample there, float side)
{
  float cosine = ost_dot(here.normal, there.normal);
  OstVec3 across = ost_add_scaled(here.normal, there.normal, copysignf(1, cosine));
  OstVec3 offset = ost_sub(there.position, here.position);
  float height = side * ost_dot(offset, across) / 2;

  if (fabsf(cosine) < PARALLEL_COSINE || height < MIN_THICKNESS ||
      height * height < MIN_STEEPNESS * MIN_STEEPNESS * ost_dot(offset, offset))
    return 0;
  return height;
}

/* Probes step away from the sample a cell at a time, and ask for the nearest parallel surfel. */
OstFitWall *
ost_fit_find_walls(const OstFitSurface *surface, const OstSample *samples, guint n, float reach)
{
  const float side = copysignf(1, reach), cell = surface->fine.cell;
  OstFitPoints probes = {};
  OstSurfel found[OST_FIT_MAX_POINTS];
  guint owners[OST_FIT_MAX_POINTS];
  OstFitWall *walls = g_new0(OstFitWall, n);
  for (guint step = 0; step == 0 || step * cell < fabsf(reach); step++)
    for (guint next = 0; next < n;) {
      for (probes.n = 0; next < n && probes.n < OST_FIT_MAX_POINTS; next++)
        if (walls[next].thickness == 0) {
          OstSample probe = samples[next];

          probe.position =
              ost_add_scaled(probe.position, probe.normal, side * (step + 0.5F) * cell);
          found[probes.n] = (OstSurfel){};
          owners[probes.n] = next;
          ost_fit_points_append(&probes, probe);
        }
      ost_fit_surface_find_fine(surface, &probes, found);
      for (guint k = 0; k < probes.n; k++)
        if (found[k].plane) {
          OstSample twin = ost_surfel_unpack(found[k]);

          walls[owners[k]] = (OstFitWall){wall_between(samples[owners[k]], twin, side), twin};
        }
    }
  return walls;
}

float
ost_fit_median_wall(const OstFitWall *walls, guint n, guint *n_found)
{
  g_autofree float *thicknesses = g_new(float, n);

  *n_found = 0;
  for (guint i = 0; i < n; i++)
    if (walls[i].thickness > 0)
      thicknesses[(*n_found)++] = walls[i].thickness;
  return *n_found ? ost_quantile(thicknesses, *n_found, 0.5F) : 0;
}
