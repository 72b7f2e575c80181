#include "methods/fit/strays.h"

#define MIN_HEIGHT 0.02F /* above the fragment, in its spreads */
#define MAX_COSINE 0.75F /* what is more parallel is another face of the wall */

typedef struct {
  guint common, stray;
} Tally;

static void
tally_batch(const OstFitFragment *fragment, const OstFitPoints *points, Tally *tally)
{
  const float disc = fragment->surface.spacing, least = MIN_HEIGHT * fragment->shrink;
  OstSurfel found[OST_FIT_MAX_POINTS] = {0};

  ost_fit_surface_find_fine(&fragment->surface, points, found);
  for (guint i = 0; i < points->n; i++) {
    if (!found[i].plane)
      continue;
    OstSample here = ost_fit_points_get(points, i), below = ost_surfel_unpack(found[i]);
    OstVec3 offset = ost_sub(here.position, below.position);
    float height = fabsf(ost_dot(offset, below.normal));

    if (ost_dot(offset, offset) - height * height > disc * disc)
      continue;
    if (height < least)
      tally->common++;
    else if (fabsf(ost_dot(here.normal, below.normal)) < MAX_COSINE)
      tally->stray++;
  }
}

float
ost_fit_stray_share(const OstFitFragment *fragment, const OstFitSurface *vessel,
                    const OstPose *pose, guint stride)
{
  OstPose back = ost_pose_invert(pose);
  OstFitPoints points = {0};
  Tally tally = {1};

  back = ost_pose_mul(&(OstPose){OST_MAT3_IDENTITY, fragment->shrink}, &back);
  for (guint i = 0; i < vessel->n_surfels; i += stride) {
    OstSample s = ost_surfel_unpack(vessel->surfels[i]);

    s = (OstSample){ost_pose_apply(&back, s.position), ost_mat3_apply(back.rotation, s.normal)};
    if (ost_dot(s.position, s.position) < 0.25F)
      ost_fit_points_append(&points, s);
    if (points.n == OST_FIT_MAX_POINTS || i + stride >= vessel->n_surfels) {
      tally_batch(fragment, &points, &tally);
      points.n = 0;
    }
  }
  return (float)tally.stray / tally.common;
}
