/* A query made ready for fitting: its axes, and points on each of its faces. */
#pragma once

#include "mesh/axis.h"
#include "methods/fit/surface.h"

#define OST_FIT_MAX_AXES 8

/* The readings of a fragment: which of its surface the vessel may be expected to have. */
typedef enum {
  OST_READ_OUTER, /* the outer face; all of a fragment that has no thickness */
  OST_READ_INNER,
  OST_READ_WALL, /* both faces, without the breaks */
  OST_READ_ALL,
  OST_N_READINGS,
} OstFitReading;

typedef struct {
  OstPose frame;   /* from the mesh to where it is centred, with a spread of 1 */
  float thickness; /* 0 if it is a single skin, which has only the first reading */
  guint n_axes;
  OstAxis axes[OST_FIT_MAX_AXES];
  OstFitPoints points[OST_N_READINGS]; /* full, each prefix spread evenly */
} OstFitFragment;

/* Free with g_free(). */
OstFitFragment *ost_fit_fragment_new(const OstMesh *mesh);
