/* The geometry of one profile. Cutting them from a mesh is in profile-cut.c. */
#include "mesh/profile.h"

#include <string.h>

/* The cosine of 35 degrees: surfaces that differ by more do not face the same way. */
#define SAME_WAY 0.82F

OstProfile *
ost_profile_new(const OstProfilePoint *points, guint n)
{
  OstProfile *profile = g_malloc0(sizeof *profile + n * sizeof *points);

  profile->n_points = n;
  if (n > 0)
    memcpy(profile->points, points, n * sizeof *points);
  return profile;
}

OstProfile *
ost_profile_copy(const OstProfile *profile)
{
  return g_memdup2(profile, sizeof *profile + profile->n_points * sizeof *profile->points);
}

static guint
count_steps(const OstProfile *profile)
{
  return profile->walled ? profile->n_points : MAX(profile->n_points, 1) - 1;
}

static OstProfilePoint
next_point(const OstProfile *profile, guint i)
{
  return profile->points[i + 1 < profile->n_points ? i + 1 : 0];
}

static OstProfilePoint
nearest_on_step(OstProfilePoint a, OstProfilePoint b, OstProfilePoint p)
{
  float dr = b.r - a.r, dz = b.z - a.z;
  float along = ((p.r - a.r) * dr + (p.z - a.z) * dz) / (dr * dr + dz * dz);

  along = along > 0 ? MIN(along, 1) : 0;
  return (OstProfilePoint){a.r + along * dr, a.z + along * dz};
}

guint
ost_profile_simplify(OstProfilePoint *points, guint n, float tolerance)
{
  g_autofree guint *ends = g_new(guint, n);
  guint n_ends = 0, n_kept = MIN(n, 1), from = 0;

  for (guint i = n; i-- > 1;)
    if (i == n - 1 || points[i].flags || points[i - 1].flags)
      ends[n_ends++] = i;
  while (n_ends > 0) {
    guint to = ends[n_ends - 1], worst = to;
    float furthest = tolerance;

    for (guint i = from + 1; i < to; i++) {
      float off = ost_profile_step(points[i], nearest_on_step(points[from], points[to], points[i]));

      if (off > furthest) {
        furthest = off;
        worst = i;
      }
    }
    if (worst != to) {
      ends[n_ends++] = worst;
    } else {
      points[n_kept++] = points[to];
      from = to;
      n_ends--;
    }
  }
  return n_kept;
}

float
ost_profile_length(const OstProfile *profile)
{
  float length = 0;

  for (guint i = 0; i + 1 < profile->n_points; i++)
    length += ost_profile_step(profile->points[i], profile->points[i + 1]);
  return length;
}

void
ost_profile_bounds(const OstProfile *profile, OstProfilePoint *low, OstProfilePoint *high)
{
  *low = *high = profile->n_points > 0 ? profile->points[0] : (OstProfilePoint){};
  for (guint i = 1; i < profile->n_points; i++) {
    OstProfilePoint p = profile->points[i];

    *low = (OstProfilePoint){MIN(low->r, p.r), MIN(low->z, p.z)};
    *high = (OstProfilePoint){MAX(high->r, p.r), MAX(high->z, p.z)};
  }
}

guint
ost_profile_end(const OstProfile *profile, float up)
{
  guint end = 0;

  for (guint i = 1; i < profile->n_points; i++)
    if (up * profile->points[i].z > up * profile->points[end].z)
      end = i;
  return end;
}

float
ost_profile_reach(const OstProfile *profile, float z, float up)
{
  float reach = 0;

  for (guint i = 0; i < count_steps(profile); i++) {
    OstProfilePoint a = profile->points[i], b = next_point(profile, i);
    gboolean a_in = up * (a.z - z) >= 0, b_in = up * (b.z - z) >= 0;

    reach = MAX(reach, MAX(a_in ? a.r : 0, b_in ? b.r : 0));
    if (a_in != b_in)
      reach = MAX(reach, a.r + (b.r - a.r) * (z - a.z) / (b.z - a.z));
  }
  return reach;
}

void
ost_profile_span(const OstProfile *profile, float z, float *inner, float *outer)
{
  *inner = INFINITY;
  *outer = 0;
  for (guint i = 0; i + !profile->walled < profile->n_points; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[(i + 1) % profile->n_points];

    if ((a.z > z) != (b.z > z)) {
      float r = a.r + (b.r - a.r) * (z - a.z) / (b.z - a.z);

      *inner = MIN(*inner, r);
      *outer = MAX(*outer, r);
    }
  }
}

OstProfile *
ost_profile_outer(const OstProfile *profile)
{
  guint from = ost_profile_end(profile, -1), to = ost_profile_end(profile, 1),
        n = profile->n_points;
  OstProfile *outer = ost_profile_new(profile->points, n);

  if (n > 0 && (profile->walled || from < to)) {
    outer->n_points = (to + n - from) % n + 1;
    for (guint i = 0; i < outer->n_points; i++)
      outer->points[i] = profile->points[(from + i) % n];
  }
  return outer;
}

float
ost_profile_turn(const OstProfile *profile, guint i)
{
  guint n = profile->n_points;
  OstProfilePoint a = profile->points[(i + n - 1) % n], b = profile->points[i];
  OstProfilePoint c = next_point(profile, i);

  if (!profile->walled && (i == 0 || i == n - 1))
    return 0;
  return atan2f((b.r - a.r) * (c.z - b.z) - (b.z - a.z) * (c.r - b.r),
                (b.r - a.r) * (c.r - b.r) + (b.z - a.z) * (c.z - b.z));
}

float
ost_profile_distance(const OstProfile *profile, OstProfilePoint from, OstProfilePoint *nearest)
{
  float least = INFINITY;

  for (guint i = 0; i < count_steps(profile); i++) {
    OstProfilePoint p = nearest_on_step(profile->points[i], next_point(profile, i), from);
    float distance = ost_profile_step(p, from);

    if (distance < least && nearest)
      *nearest = p;
    least = MIN(least, distance);
  }
  return least;
}

OstProfileRay
ost_profile_at(const OstProfile *profile, float share)
{
  float left = share * ost_profile_length(profile);

  for (guint i = 0; i + 1 < profile->n_points; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[i + 1];
    float step = ost_profile_step(a, b);

    if (left < step) {
      float dr = (b.r - a.r) / step, dz = (b.z - a.z) / step;

      if (a.flags & OST_PROFILE_GAP)
        break;
      return (OstProfileRay){a.r + left * dr, a.z + left * dz, dz, -dr};
    }
    left -= step;
  }
  return (OstProfileRay){};
}

float
ost_profile_cast(const OstProfile *profile, OstProfileRay ray)
{
  float nearest = INFINITY;

  for (guint i = 0; i + 1 < profile->n_points; i++) {
    OstProfilePoint a = profile->points[i], b = profile->points[i + 1];
    float side_a = (a.z - ray.z) * ray.nr - (a.r - ray.r) * ray.nz;
    float side_b = (b.z - ray.z) * ray.nr - (b.r - ray.r) * ray.nz;

    if (side_a <= 0 && side_b > 0 && !(a.flags & OST_PROFILE_GAP) &&
        side_b - side_a > SAME_WAY * ost_profile_step(a, b)) {
      float along = side_a / (side_a - side_b);
      float distance = (a.r + along * (b.r - a.r) - ray.r) * ray.nr +
                       (a.z + along * (b.z - a.z) - ray.z) * ray.nz;

      if (fabsf(distance) < fabsf(nearest))
        nearest = distance;
    }
  }
  return nearest;
}
