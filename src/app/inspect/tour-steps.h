/* What the guided tour says and shows. */
#pragma once

#include "app/inspect/scene.h"

/* What must be among the findings for a step to be taken. */
typedef enum {
  OST_NEEDS_NOTHING,
  OST_NEEDS_PANORAMAS,
  OST_NEEDS_FLAT_VIEWS,
  OST_NEEDS_RINGS,
  OST_NEEDS_NO_RINGS,
  OST_NEEDS_SHARED_CODEBOOK,
  OST_NEEDS_OWN_CODEBOOK,
  OST_NEEDS_QUERY,
  OST_NEEDS_PROFILES,
} OstStepNeed;

/* With neither a scene nor a picture, it shows the ranking. */
typedef struct {
  OstStepNeed need;
  const char *title, *text; /* marked with N_() */
  OstSceneFunc scene;
  OstFigureFunc picture;
} OstTourStep;

/* The steps that can be taken with these findings, in order: never none. */
GPtrArray *ost_tour_steps(const OstFindings *findings);
