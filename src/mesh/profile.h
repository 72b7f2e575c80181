/* Profiles: the sections of a standing piece by half-planes through the z axis. */
#pragma once

#include "mesh/mesh.h"

typedef enum {
  OST_PROFILE_GAP = 1, /* nothing was scanned between this point and the next */
  OST_PROFILE_CUT = 2, /* the point lies on a cut that Ostrakon made */
} OstProfileFlags;

typedef struct {
  float r, z;
  guint flags;
} OstProfilePoint;

/* One line, which runs up the outer face and, if there is one, down the inner. */
typedef struct {
  float azimuth;
  float thickness; /* the median, wherever two faces lie opposite; 0 if they nowhere do */
  gboolean walled; /* they do for most of its length, and the line closes on its first point */
  guint n_points;  /* 0 where the half-plane misses the piece, and else at least 2 */
  OstProfilePoint points[];
} OstProfile;

#define OST_MAX_PROFILES 64

/* Sections at n <= OST_MAX_PROFILES azimuths, in the middles of equal steps from `start` to
 * `start + span`. Each is the longest line in its half-plane, with small holes bridged; caps and
 * loose handles are left out. The mesh must be welded. Returns an array of OstProfile. */
GPtrArray *ost_profiles_cut(const OstMesh *mesh, const OstPose *stance, float start, float span,
                            guint n);

OstProfile *ost_profile_new(const OstProfilePoint *points, guint n);
OstProfile *ost_profile_copy(const OstProfile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstProfile, g_free)

/* Drops the points that lie within `tolerance` of the line through the others (Douglas and
 * Peucker), but none with flags. Returns how many are left. */
guint ost_profile_simplify(OstProfilePoint *points, guint n, float tolerance);

static inline float
ost_profile_step(OstProfilePoint a, OstProfilePoint b)
{
  return sqrtf((a.r - b.r) * (a.r - b.r) + (a.z - b.z) * (a.z - b.z));
}

float ost_profile_length(const OstProfile *profile);

/* The least and the greatest of r and of z. */
void ost_profile_bounds(const OstProfile *profile, OstProfilePoint *low, OstProfilePoint *high);

/* The position of the highest point if `up` is 1, or of the lowest if it is -1. */
guint ost_profile_end(const OstProfile *profile, float up);

/* The greatest radius at or above height z if `up` is 1, or at or below it if -1; 0 if none. */
float ost_profile_reach(const OstProfile *profile, float z, float up);

/* The least and the greatest radius at which the line passes height z: INFINITY and 0 if none. */
void ost_profile_span(const OstProfile *profile, float z, float *inner, float *outer);

/* The outer face: the open line from the lowest point to the highest. */
OstProfile *ost_profile_outer(const OstProfile *profile);

/* The angle in radians by which the line turns left at point i. */
float ost_profile_turn(const OstProfile *profile, guint i);

/* The distance to the nearest point of the line, which goes to `nearest` unless that is NULL. */
float ost_profile_distance(const OstProfile *profile, OstProfilePoint from,
                           OstProfilePoint *nearest);

/* A point of a profile with the unit normal that points out of the clay. */
typedef struct {
  float r, z, nr, nz;
} OstProfileRay;

/* The point a share (0 to 1) of the way along. In a gap it has no normal, and meets nothing. */
OstProfileRay ost_profile_at(const OstProfile *profile, float share);

/* How far along the ray, forwards or backwards, lies the nearest part of the profile that faces
 * about the same way; INFINITY if none does. */
float ost_profile_cast(const OstProfile *profile, OstProfileRay ray);
