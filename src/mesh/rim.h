/* Telling a rim from a break, at one end of a fan of profiles. */
#pragma once

#include "mesh/profile.h"

typedef struct {
  guint64 members; /* bit k: profile k ends on this edge */
  guint n_members;
  guint n_hidden; /* profiles that end above it, as a handle does */
  float z;        /* its mean height */
  float lip;      /* 1 if it is rounded, as made; less if it is square or open, as a break is */
  gboolean level; /* it is long and even enough to be a rim */
} OstRim;

/* The most level stretch of the upper edge if `up` is 1, or of the lower if it is -1. The profiles
 * are `step` radians apart. */
OstRim ost_rim_find(const GPtrArray *profiles, float step, float up);

/* The height of a profile's end, and the radius of the outer edge of its lip. */
OstProfilePoint ost_rim_edge(const OstProfile *profile, float up);

/* The lip of an edge without two faces, which may be a rim as well as a break; and the least of one
 * that is mostly rounded. */
#define OST_LIP_OPEN 0.3F
#define OST_LIP_ROUNDED 0.8F
