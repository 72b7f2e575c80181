/* The circle through three points gives the axis. */
#include "base/error.h"
#include "base/i18n.h"
#include "mesh/axis.h"
#include "mesh/measure.h"

gboolean
ost_stance_from_rim(const OstMesh *mesh, const OstVec3 points[3], OstPose *stance, GError **error)
{
  float scale = ost_distance(points[0], points[1]) + ost_distance(points[0], points[2]);
  OstVec3 a = ost_scale(ost_sub(points[1], points[0]), 1 / scale);
  OstVec3 b = ost_scale(ost_sub(points[2], points[0]), 1 / scale), normal = ost_cross(a, b);
  OstVec3 to_centre =
      ost_cross(ost_sub(ost_scale(b, ost_dot(a, a)), ost_scale(a, ost_dot(b, b))), normal);
  OstAxis axis;

  /* Their triangle would be under a thousandth as high as it is long. */
  if (!(ost_length(normal) > 1e-3F))
    return ost_fail(error, OST_ERROR_USAGE,
                    _("The three points lie in a line, so they give no rim"));
  axis.point = ost_add_scaled(points[0], to_centre, scale / (2 * ost_dot(normal, normal)));
  axis.direction = ost_scale(
      normal, copysignf(1 / ost_length(normal),
                        ost_dot(normal, ost_sub(axis.point, ost_mesh_sphere(mesh).centre))));
  *stance = ost_axis_pose(&axis);
  return TRUE;
}
