/* Closed outlines in the xy plane: n points, whose z is passed over. */
#pragma once

#include "base/vec3.h"

/* Whether p is inside, by the even-odd rule. */
static inline gboolean
ost_outline_contains(const OstVec3 *outline, guint n, OstVec3 p)
{
  gboolean inside = FALSE;

  for (guint i = 0, j = n - 1; i < n; j = i++) {
    OstVec3 a = outline[i], b = outline[j];

    if ((a.y > p.y) != (b.y > p.y))
      inside ^= p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y);
  }
  return inside;
}

/* Whether the upright line through (x, y) meets a triangle, and if so at what z. */
static inline gboolean
ost_triangle_height(const OstVec3 corners[3], float x, float y, float *z)
{
  if (!ost_outline_contains(corners, 3, (OstVec3){x, y}))
    return FALSE;
  OstVec3 normal = ost_cross(ost_sub(corners[1], corners[0]), ost_sub(corners[2], corners[0]));

  *z = ost_dot(normal, ost_sub(corners[0], (OstVec3){x, y})) / normal.z;
  return isfinite(*z);
}
