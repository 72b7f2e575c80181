/* A query made ready for fitting: its axes, and points on each of its faces. */
#pragma once

#include "methods/fit/axes.h"
#include "methods/fit/parts.h"

/* The readings of a fragment: which of its surface the vessel may be expected to have. */
typedef enum {
  OST_READ_OUTER, /* the outer face; all of a fragment that has no thickness */
  OST_READ_INNER,
  OST_READ_EITHER, /* whichever face is nearer, for a vessel that is a single skin */
  OST_READ_WALL,   /* both faces, without the breaks */
  OST_READ_ALL,    /* breaks too, since they may be rims */
  OST_N_READINGS,
} OstFitReading;

typedef struct {
  OstPose frame;   /* from the mesh to where it is centred, with a spread of 1 */
  float thickness; /* 0 if it is a single skin, which has only the first reading */
  float normal_doubt;
  guint n_axes;
  OstAxis axes[OST_FIT_MAX_AXES];
  OstFitPoints points[OST_N_READINGS]; /* full, each prefix spread evenly */
  guint n_probes;
  OstPartProbe probes[OST_PART_MAX_PROBES];
  float shrink; /* from the frame to `surface` */
  OstFitSurface surface;
} OstFitFragment;

/* Free with g_free(). */
OstFitFragment *ost_fit_fragment_new(const OstMesh *mesh);
