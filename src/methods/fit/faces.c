#include "methods/fit/faces.h"

#define LEVEL_WEIGHT 0.3F    /* of height against radius, in telling outside from inside */
#define PARALLEL_COSINE 0.8F /* the faces of a wall are within 37 degrees of parallel */
#define MIN_THICKNESS 0.003F /* of the whole's size; thinner is noise */
#define MIN_STEEPNESS 0.25F  /* a neighbour on the same face rises less than this */

void
ost_fit_turn_outwards(OstSample *samples, guint n, const OstAxis *axis)
{
  for (guint i = 0; i < n; i++) {
    OstVec3 offset = ost_sub(samples[i].position, axis->point);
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
void
ost_fit_find_other_face(const OstFitSurface *surface, const OstSample *samples, guint n,
                        float reach, float *thickness)
{
  const float side = copysignf(1, reach), cell = surface->fine.cell;
  OstFitPoints probes = {0};
  OstSurfel found[OST_FIT_MAX_POINTS];
  guint owners[OST_FIT_MAX_POINTS];

  for (guint i = 0; i < n; i++)
    thickness[i] = 0;
  for (guint step = 0; step == 0 || step * cell < fabsf(reach); step++)
    for (guint next = 0; next < n;) {
      for (probes.n = 0; next < n && probes.n < OST_FIT_MAX_POINTS; next++)
        if (thickness[next] == 0) {
          OstSample probe = samples[next];

          probe.position =
              ost_add_scaled(probe.position, probe.normal, side * (step + 0.5F) * cell);
          found[probes.n] = (OstSurfel){0};
          owners[probes.n] = next;
          ost_fit_points_append(&probes, probe);
        }
      ost_fit_surface_find_fine(surface, &probes, found);
      for (guint k = 0; k < probes.n; k++)
        if (found[k].plane)
          thickness[owners[k]] =
              wall_between(samples[owners[k]], ost_surfel_unpack(found[k]), side);
    }
}
