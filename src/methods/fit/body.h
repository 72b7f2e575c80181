/* A vessel's body and its handles, row by row along its axis. */
#pragma once

#include "methods/fit/surface.h"

#define OST_BODY_ROWS 32
#define OST_BODY_SECTORS 16

/* A handle is rated by the root of how far it stands out, in the body's greatest radius. */
typedef struct {
  float height, widest;
  float outline[OST_BODY_ROWS]; /* the radius without handles, over `widest` */
  float handles[OST_BODY_ROWS];
  float around[OST_BODY_SECTORS]; /* the handles again, by azimuth */
} OstFitBody;

/* From samples in the unit cube about the z axis. */
void ost_fit_body_init(OstFitBody *body, const OstSample *samples, guint n);

/* Means over the rows that a piece reaches. */
typedef struct {
  float shared; /* the handle that both have */
  float alien;  /* the piece's, beyond what the vessel has in that row */
} OstFitHandles;

/* Compares handles at any azimuth, for the points of a piece that is seated on the body. */
OstFitHandles ost_fit_body_compare_handles(const OstFitBody *body, const OstFitPoints *seated);
