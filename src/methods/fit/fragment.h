/* A query made ready for fitting: points on each of its faces, its axes and its probes. */
#pragma once

#include "mesh/axis.h"
#include "methods/fit/parts.h"

#define OST_FIT_MAX_AXES 8

/* The readings of a fragment: which of its surface the vessel may be expected to have. */
typedef enum {
  OST_READ_OUTER,  /* the outer face, or a single skin, without breaks and flat cuts */
  OST_READ_INNER,  /* the inner face */
  OST_READ_EITHER, /* whichever face is nearer, for a vessel that is a single skin */
  OST_READ_WALL,   /* both faces */
  OST_READ_ALL,    /* breaks and flat cuts too, since they may be rims and bases */
  OST_N_READINGS,
} OstFitReading;

typedef struct {
  OstPose frame;      /* from the mesh to where it is centred, with a spread of 1 */
  float thickness;    /* 0 for a single skin */
  gboolean flat;      /* it lies in one plane, and so has no shape to go by */
  float normal_doubt; /* see OstFitTask */
  /* Each is full, with every prefix spread evenly, or is empty where it does not apply. */
  OstFitPoints points[OST_N_READINGS];
  guint n_axes, n_probes;
  OstAxis axes[OST_FIT_MAX_AXES];
  OstPartProbe probes[2 * OST_PART_MAX_PROBES];
  float shrink; /* from the frame to `surface` */
  OstFitSurface surface;
} OstFitFragment;

/* Free with g_free(). */
OstFitFragment *ost_fit_fragment_new(const OstMesh *mesh);
