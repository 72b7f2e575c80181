/* Poses from the axis. With both axes known, only scale and height remain: the fragment's profile
 * is slid over a distance field of the vessel's, at every height at once. */
#pragma once

#include "mesh/axis.h"
#include "methods/fit/icp.h"

#define OST_PROFILE_SLOPES 8
#define OST_PROFILE_RADII 32
#define OST_PROFILE_HEIGHTS 64
#define OST_PROFILE_BANDS 2 /* ranges of scale, each of which gives its own pose */

typedef struct {
  /* From 0 to 15. One more row lets the last be read past its end. */
  guint8 distances[OST_PROFILE_SLOPES * OST_PROFILE_RADII + 1][OST_PROFILE_HEIGHTS];
  float radius, height; /* of the vessel, in the unit cube */
} OstFitProfile;

/* From samples of a vessel's outer face, in the unit cube about the z axis. */
void ost_fit_profile_init(OstFitProfile *profile, const OstSample *samples, guint n);

/* A fragment about one axis, one way up, made ready at every scale. */
typedef struct OstFitSlider OstFitSlider;

/* Free with g_free(). */
OstFitSlider *ost_fit_slider_new(const OstFitPoints *points, const OstAxis *axis,
                                 float least_scale);

/* The best of the scales in the range, in each band. */
void ost_fit_slide(const OstFitSlider *slider, const OstFitProfile *profile, float least_scale,
                   float most_scale, OstFitGuess best[OST_PROFILE_BANDS]);

float ost_fit_slide_scale(const OstFitSlider *slider, OstFitGuess slide);

/* The pose of a slide, at an arbitrary azimuth. */
OstPose ost_fit_slide_pose(const OstFitSlider *slider, const OstFitProfile *profile,
                           OstFitGuess slide);
