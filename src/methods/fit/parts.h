/* Poses without an axis. A member is cut in advance into many parts, each with its principal frame
 * and a short description in that frame. A fragment that resembles a part is laid on it, frame to
 * frame, which gives position, turn and scale at once. */
#pragma once

#include "methods/fit/icp.h"

#define OST_PART_FEATURES 48
#define OST_PART_BLOCK 64 /* parts compared at once */
#define OST_PART_BLOCKS 18
#define OST_PART_SAMPLES 2048
#define OST_PART_MAX_PROBES 24

typedef struct {
  gint8 centre[3];
  guint8 spread;
  gint8 axes[2][3];
} OstPartFrame;

typedef struct {
  guint8 features[OST_PART_FEATURES][OST_PART_BLOCK];
  OstPartFrame frames[OST_PART_BLOCK];
} OstPartBlock;

typedef struct {
  OstPartBlock blocks[OST_PART_BLOCKS];
  guint n_parts;
} OstFitParts;

/* From samples in the unit cube: the whole, pieces of the `attached` ones (handles, feet, spouts),
 * and as many plane cuts as a shape this far from round (0 to 1) needs. */
void ost_fit_parts_init(OstFitParts *parts, const OstSample *samples, guint n,
                        const OstSample *attached, guint n_attached, float irregularity);

/* The fragment in one of the frames that its principal axes allow. */
typedef struct {
  OstPose frame;
  guint8 features[OST_PART_FEATURES];
} OstPartProbe;

/* Returns how many probes. */
guint ost_fit_part_probes(const OstSample *samples, guint n,
                          OstPartProbe probes[OST_PART_MAX_PROBES]);

/* The most alike part and probe in each block. */
void ost_fit_parts_match(const OstFitParts *parts, const OstPartProbe *probes, guint n_probes,
                         OstFitGuess matches[OST_PART_BLOCKS]);

OstPose ost_fit_part_pose(const OstFitParts *parts, const OstPartProbe *probes, OstFitGuess match);
