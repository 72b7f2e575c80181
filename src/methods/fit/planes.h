/* The planes that a fragment can rest on: rims, bases and flat cuts. */
#pragma once

#include "mesh/sample.h"

#define OST_FIT_MAX_PLANES 8

typedef struct {
  OstVec3 normal; /* away from the fragment */
  float height;   /* of the plane along it */
} OstFitPlane;

/* Writes clearly different planes, the broadest first, and returns how many. The samples are
 * centred, with a spread of 1. */
guint ost_fit_find_planes(const OstSample *samples, guint n,
                          OstFitPlane planes[OST_FIT_MAX_PLANES]);
