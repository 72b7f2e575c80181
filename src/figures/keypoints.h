/* What is drawn over a depth image: its keypoints and its codewords. `place` is where the image
 * lies, as ost_draw_depth_image() returns it. */
#pragma once

#include "figures/depth.h"
#include "methods/evidence.h"

/* In place of a word: none is singled out. */
#define OST_NO_WORD G_MAXUINT

/* A dot in its word's colour for each keypoint, or only for those of `word`. */
void ost_draw_keypoints(cairo_t *cr, const OstViewEvidence *view, guint word, OstRect place);

/* Tints the surface around each keypoint, or each of `word`, in its word's colour. */
void ost_draw_word_map(cairo_t *cr, const OstViewEvidence *view, guint word, OstRect place);

/* The turned square of cells that a keypoint describes. */
void ost_draw_keypoint_frame(cairo_t *cr, const OstViewEvidence *view, const OstKeypoint *keypoint,
                             OstRect place);

/* The image with all its keypoints, as large as fits in `area`. Returns the place it took. */
OstRect ost_draw_view(cairo_t *cr, const OstViewEvidence *view, OstRect area);

/* The keypoint nearest to a point in image coordinates, or NULL if the view has none. */
const OstKeypoint *ost_keypoint_near(const OstViewEvidence *view, float x, float y);
