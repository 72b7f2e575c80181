/* Dense SIFT: descriptors at many random places and scales, with no detector. */
#pragma once

#include "features/sift.h"

typedef struct {
  guint count;
  float smallest, largest; /* scales, in pixels; each octave between them gets as many keypoints */
  gboolean on_surface;     /* never on the background */
  gboolean upright;        /* else turned to the dominant orientation */
  gboolean root;           /* as in ost_sift_describe() */
} OstDenseSampling;

/* An array of OstKeypoint with their descriptors; fewer than asked for if they must lie on a
 * surface that covers under 1% of the image. The candidate places are the same in every image of
 * one size, so keypoints stay put while a fragment changes. */
GArray *ost_dense_keypoints(const OstDepthImage *image, const OstDenseSampling *sampling);
