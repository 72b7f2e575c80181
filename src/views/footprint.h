/* Where a seated fragment lies on its vessel's panorama. */
#pragma once

#include "views/panorama.h"

/* Two panoramas of the same projection, turned so that the fragment is in the middle. */
typedef struct {
  OstDepthImage *vessel, *fragment;
} OstFootprint;

/* `seat` leads from the fragment's positions to the vessel's. Free both images with g_free(). */
OstFootprint ost_footprint_render(const OstMesh *vessel, const OstAxis *axis,
                                  const OstMesh *fragment, const OstPose *seat);
