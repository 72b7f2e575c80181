#include "base/vec3.h"

/* Rodrigues: R = c I + s [a]x + (1 - c) a a^T */
OstMat3
ost_mat3_rotation(OstVec3 axis, float angle)
{
  float c = cosf(angle);
  OstVec3 s = ost_scale(axis, sinf(angle)), t = ost_scale(axis, 1 - c);

  return (OstMat3){ost_add_scaled((OstVec3){c, -s.z, s.y}, t, axis.x),
                   ost_add_scaled((OstVec3){s.z, c, -s.x}, t, axis.y),
                   ost_add_scaled((OstVec3){-s.y, s.x, c}, t, axis.z)};
}

OstMat3
ost_mat3_frame(OstVec3 z)
{
  OstVec3 hint = fabsf(z.x) < 0.8F ? (OstVec3){1, 0, 0} : (OstVec3){0, 1, 0};
  OstVec3 y = ost_normalise(ost_cross(z, hint));

  return (OstMat3){ost_cross(y, z), y, z};
}

OstPose
ost_pose_mul(const OstPose *a, const OstPose *b)
{
  return (OstPose){ost_mat3_mul(a->rotation, b->rotation), a->scale * b->scale,
                   ost_pose_apply(a, b->translation)};
}

OstPose
ost_pose_invert(const OstPose *pose)
{
  OstMat3 back = ost_mat3_transpose(pose->rotation);

  return (OstPose){back, 1 / pose->scale,
                   ost_scale(ost_mat3_apply(back, pose->translation), -1 / pose->scale)};
}

OstVec3
ost_spiral_direction(guint i, guint n)
{
  double angle = i * G_PI * (3 - sqrt(5));
  float z = 1 - (2 * i + 1.0F) / n, r = sqrtf(1 - z * z);

  return (OstVec3){r * (float)cos(angle), r * (float)sin(angle), z};
}
