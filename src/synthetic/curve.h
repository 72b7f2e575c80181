/* Curves, as GArrays of two or more OstKnots. */
#pragma once

#include "base/vec3.h"

typedef struct {
  OstVec3 position;
  float value; /* anything that varies along the curve */
  float u;     /* 0 to 1, set by ost_curve_measure() */
} OstKnot;

GArray *ost_curve_new(void);
void ost_curve_add(GArray *curve, OstVec3 position, float value);

static inline OstKnot *
ost_curve_knot(const GArray *curve, guint i)
{
  return &g_array_index(curve, OstKnot, i);
}

/* Makes a control polygon into its quadratic B-spline, with the same ends. */
void ost_curve_round(GArray *curve);

/* Sets u by length, where each radian of turning counts as `bend` times the whole length, so that
 * even steps in u crowd into the corners. */
void ost_curve_measure(GArray *curve, float bend);

OstKnot ost_curve_at(const GArray *curve, float u);

/* The unit tangent. */
OstVec3 ost_curve_direction(const GArray *curve, guint i);
