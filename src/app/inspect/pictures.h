/* The pictures of an inspection, which its parts and the tour share. Each is an OstFigureFunc whose
 * data is the OstInspection, and draws nothing while what it shows is missing. */
#pragma once

#include "app/inspect/inspection.h"

typedef void OstPicture(cairo_t *cr, const OstStyle *style, OstRect area, gpointer inspection);

/* The vessel. */
OstPicture ost_picture_all_views;
OstPicture ost_picture_keypoints;  /* of the chosen view, the chosen one framed */
OstPicture ost_picture_descriptor; /* of the chosen keypoint: patch, glyph and rings */
OstPicture ost_picture_histogram;

/* The codebook. */
OstPicture ost_picture_common_words;
OstPicture ost_picture_typical_patches; /* of the chosen word */
OstPicture ost_picture_word_on_query;   /* in the view that has most of it */
OstPicture ost_picture_word_on_vessel;

/* The comparison of words. */
OstPicture ost_picture_winning_query;
OstPicture ost_picture_winning_view;
OstPicture ost_picture_histograms;
OstPicture ost_picture_shares;

/* The seat. */
OstPicture ost_picture_profiles;
OstPicture ost_picture_footprint;

/* The subject's view that has most of a word, or NULL; `count` is its number in all views. */
const OstViewEvidence *ost_view_with_word(const OstFindings *findings, gboolean of_query,
                                          guint word, guint *count);
