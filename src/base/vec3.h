/* Small value types for geometry: vectors, rotations and poses. */
#pragma once

#include <glib.h>
#include <math.h>

#define OST_PI ((float)G_PI)
#define OST_TAU (2 * OST_PI)

typedef struct {
  float x, y, z;
} OstVec3;

/* A 3x3 matrix, by rows. As a rotation, its rows are the new axes in the old coordinates. */
typedef struct {
  OstVec3 x, y, z;
} OstMat3;

/* The similarity p' = scale * rotation p + translation. */
typedef struct {
  OstMat3 rotation;
  float scale;
  OstVec3 translation;
} OstPose;

#define OST_MAT3_IDENTITY ((OstMat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
#define OST_POSE_IDENTITY ((OstPose){OST_MAT3_IDENTITY, 1, {0, 0, 0}})

static inline OstVec3
ost_add(OstVec3 a, OstVec3 b)
{
  return (OstVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline OstVec3
ost_sub(OstVec3 a, OstVec3 b)
{
  return (OstVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline OstVec3
ost_scale(OstVec3 a, float s)
{
  return (OstVec3){a.x * s, a.y * s, a.z * s};
}

/* a + s b */
static inline OstVec3
ost_add_scaled(OstVec3 a, OstVec3 b, float s)
{
  return ost_add(a, ost_scale(b, s));
}

static inline OstVec3
ost_lerp(OstVec3 a, OstVec3 b, float t)
{
  return ost_add_scaled(a, ost_sub(b, a), t);
}

static inline float
ost_dot(OstVec3 a, OstVec3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline OstVec3
ost_cross(OstVec3 a, OstVec3 b)
{
  return (OstVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float
ost_length(OstVec3 a)
{
  return sqrtf(ost_dot(a, a));
}

static inline float
ost_distance(OstVec3 a, OstVec3 b)
{
  return ost_length(ost_sub(a, b));
}

/* The unit vector along a; zero stays zero. */
static inline OstVec3
ost_normalise(OstVec3 a)
{
  float length = ost_length(a);

  return length > 0 ? ost_scale(a, 1 / length) : a;
}

static inline OstVec3
ost_mat3_apply(OstMat3 m, OstVec3 a)
{
  return (OstVec3){ost_dot(m.x, a), ost_dot(m.y, a), ost_dot(m.z, a)};
}

static inline OstMat3
ost_mat3_transpose(OstMat3 m)
{
  return (OstMat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

/* The product a b: first b, then a. */
static inline OstMat3
ost_mat3_mul(OstMat3 a, OstMat3 b)
{
  OstMat3 t = ost_mat3_transpose(b);

  return (OstMat3){ost_mat3_apply(t, a.x), ost_mat3_apply(t, a.y), ost_mat3_apply(t, a.z)};
}

static inline OstVec3
ost_pose_apply(const OstPose *pose, OstVec3 a)
{
  return ost_add_scaled(pose->translation, ost_mat3_apply(pose->rotation, a), pose->scale);
}

/* The right-handed turn by `angle` radians about a unit axis. */
OstMat3 ost_mat3_rotation(OstVec3 axis, float angle);

/* A rotation that takes the unit vector `z` to (0, 0, 1). */
OstMat3 ost_mat3_frame(OstVec3 z);

/* First b, then a. */
OstPose ost_pose_mul(const OstPose *a, const OstPose *b);
OstPose ost_pose_invert(const OstPose *pose);

/* The i-th of n directions spread evenly over the sphere, from z = 1 down to z = -1. */
OstVec3 ost_spiral_direction(guint i, guint n);
