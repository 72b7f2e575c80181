#include "views/footprint.h"

#define COLUMNS 512

OstFootprint
ost_footprint_render(const OstMesh *vessel, const OstAxis *axis, const OstMesh *fragment,
                     const OstPose *seat)
{
  g_autoptr(OstMesh) seated = ost_mesh_copy(fragment);
  OstProjection projection = ost_panorama_unrolling(vessel, axis, COLUMNS, 1);

  seated->n_triangles -= seated->n_caps;
  seated->n_caps = 0;
  ost_mesh_transform(seated, seat);

  OstVec3 middle = ost_pose_apply(&projection.frame, ost_mesh_sphere(seated).centre);
  OstPose turn = {ost_mat3_rotation((OstVec3){0, 0, 1}, OST_PI - atan2f(middle.y, middle.x)), 1};

  projection.frame = ost_pose_mul(&turn, &projection.frame);
  return (OstFootprint){ost_panorama_render(vessel, &projection),
                        ost_panorama_render(seated, &projection)};
}
