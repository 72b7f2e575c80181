/* How well a fan of profiles agrees about the z axis, and which axis would suit it better. */
#pragma once

#include "mesh/axis.h"
#include "mesh/rim.h"

typedef struct {
  OstAxis axis;    /* the better one, in the profiles' frame */
  float scatter;   /* how far the surface departs from true circles about it: a robust deviation */
  float agreement; /* 0 to 1: the share of the rings' length that was found, and near its place */
  /* Of the axis's x and y at z = 0 and its slopes towards them, were all of the scatter one smooth
   * error. Errors of a hand-made wall are, so more points do not make it smaller. */
  double covariance[4][4];
} OstRings;

/* `rim` is the profiles' upper edge, or NULL; `size` is the piece's root mean square radius. */
OstRings ost_rings_fit(const GPtrArray *profiles, const OstRim *rim, float size);

/* The deviation of the mean radius at height z over the profiles whose bits are set. */
double ost_rings_radius_error(const OstRings *rings, const GPtrArray *profiles, guint64 members,
                              float z);
