/* Seats points on a surface: iterated closest points, point to plane, with scale. */
#pragma once

#include "methods/fit/surface.h"

/* A rated first guess at a pose. What the two numbers mean is its source's affair. */
typedef struct {
  float cost; /* infinite where there is none */
  guint16 which, how;
} OstFitGuess;

/* One way that the fragment may sit on one member. The fragment is centred and has a spread of 1,
 * and errors are in those units, so that shrinking it gains nothing. */
typedef struct {
  guint member;
  guint reading; /* which of the fragment's points it is fitted by */
  OstPose pose;  /* from the fragment's frame to the member's */
  float error;   /* the typical distance of a point from the surface */
  float cost;    /* what trials are compared by; lower is better */
} OstFitTrial;

typedef struct {
  const OstFitSurface *surface;
  const OstFitPoints *points;
  guint n_points; /* the first so many, a multiple of OST_LANES */
  gboolean fine;  /* against every face, exactly; else against the outer face, quickly */
  float least_scale, most_scale;
  gboolean either; /* points OST_LANES apart are twins across a wall, of which the nearer counts */
  float normal_doubt; /* 0 where the points' normals are exact, towards 1 where they are guessed */
} OstFitTask;

/* Takes `steps` steps and then measures the trial's error and cost. `distances`, unless NULL,
 * gets each point's distance from the surface. */
void ost_fit_icp(const OstFitTask *task, OstFitTrial *trial, guint steps, float *distances);
