#include "methods/fit/strays.h"

#define MIN_HEIGHT 0.02F /* above the fragment, in its spreads */
#define MAX_COSINE 0.75F /* what is more parallel is another face of the wall */
#define STRIDE 2         /* only every second surfel of the vessel is looked at */

typedef struct {
  guint common, stray;
} Tally;

/* Counts some of the vessel's surfels, which `back` takes to the fragment's stored surface. */
OST_KERNEL static void
tally_batch(const OstFitFragment *fragment, const OstSurfel *surfels, guint n, OstPose back,
            Tally *tally)
{
  const float disc = fragment->surface.spacing, least = MIN_HEIGHT * fragment->shrink;
  OstFitPoints unpacked, points;
  OstSurfel found[OST_FIT_MAX_POINTS] = {};
  guint common = 0, stray = 0;

  for (gsize i = 0; i < OST_FIT_MAX_POINTS; i++) {
    guint32 place = surfels[i].place, plane = surfels[i].plane;

    unpacked.x[i] = OST_SURFEL_PLACE(place, 0), unpacked.nx[i] = OST_SURFEL_NORMAL(plane, 0);
    unpacked.y[i] = OST_SURFEL_PLACE(place, 1), unpacked.ny[i] = OST_SURFEL_NORMAL(plane, 1);
    unpacked.z[i] = OST_SURFEL_PLACE(place, 2), unpacked.nz[i] = OST_SURFEL_NORMAL(plane, 2);
  }
  ost_fit_points_place(&unpacked, n, back, &points);
  ost_fit_surface_find_fine(&fragment->surface, &points, found);
#pragma omp simd reduction(+ : common, stray)
  for (gsize i = 0; i < n; i++) {
    guint32 place = found[i].place, plane = found[i].plane;
    float dx = points.x[i] - OST_SURFEL_PLACE(place, 0), nx = OST_SURFEL_NORMAL(plane, 0);
    float dy = points.y[i] - OST_SURFEL_PLACE(place, 1), ny = OST_SURFEL_NORMAL(plane, 1);
    float dz = points.z[i] - OST_SURFEL_PLACE(place, 2), nz = OST_SURFEL_NORMAL(plane, 2);
    float height = fabsf(dx * nx + dy * ny + dz * nz);
    float cosine = fabsf(points.nx[i] * nx + points.ny[i] * ny + points.nz[i] * nz);
    guint above = (plane != 0) & (dx * dx + dy * dy + dz * dz - height * height <= disc * disc);

    common += above & (height < least);
    stray += above & (height >= least) & (cosine < MAX_COSINE);
  }
  tally->common += common;
  tally->stray += stray;
}

float
ost_fit_stray_share(const OstFitFragment *fragment, const OstFitSurface *vessel,
                    const OstPose *pose)
{
  const float reach = 0.5F * pose->scale / fragment->shrink;
  OstPose back = ost_pose_invert(pose);
  OstSurfel near[OST_FIT_MAX_POINTS] = {};
  Tally tally = {1};

  back = ost_pose_mul(&(OstPose){OST_MAT3_IDENTITY, fragment->shrink}, &back);
  for (guint i = 0, n = 0; i < vessel->n_surfels; i += STRIDE) {
    guint32 place = (near[n] = vessel->surfels[i]).place;
    OstVec3 offset = ost_sub((OstVec3){OST_SURFEL_PLACE(place, 0), OST_SURFEL_PLACE(place, 1),
                                       OST_SURFEL_PLACE(place, 2)},
                             pose->translation);

    n += ost_dot(offset, offset) < reach * reach;
    if (n == OST_FIT_MAX_POINTS || i + STRIDE >= vessel->n_surfels) {
      tally_batch(fragment, near, n, back, &tally);
      n = 0;
    }
  }
  return (float)tally.stray / tally.common;
}
