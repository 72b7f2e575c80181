/* What a method shows of its work: typed pieces that figures and the window know how to draw. */
#pragma once

#include "features/keypoint.h"
#include "methods/ranking.h"
#include "views/depth-image.h"

typedef enum {
  OST_EVIDENCE_PROFILE,
  OST_EVIDENCE_SEAT,
  OST_EVIDENCE_VIEW,       /* one for each image of the subject, in order */
  OST_EVIDENCE_HISTOGRAM,  /* one for each subject: when a match is explained, the pair that won */
  OST_EVIDENCE_COMPARISON, /* of the vessel, when a match is explained */
} OstEvidenceKind;

/* A surface seen about an axis. In the frame, the axis is z: a point's radius is hypot(x, y), its
 * height z and its azimuth atan2(y, x). When a match is explained, the query's points are seated
 * and given in the vessel's frame, so that the two overlay. */
typedef struct {
  OstPose frame; /* from the positions of the subject's mesh */
  guint n_points;
  OstVec3 *points; /* in the frame */
} OstProfileEvidence;

/* A panorama, range image or depth view, with the keypoints that were counted in it. */
typedef struct {
  OstDepthImage *image;
  guint n_keypoints;
  OstKeypoint *keypoints;
} OstViewEvidence;

#define OST_ALL_VIEWS G_MAXUINT

typedef struct {
  guint view; /* which of the subject's views was counted, or OST_ALL_VIEWS */
  guint n_words;
  float *frequencies; /* they sum to 1, or are all 0 when there is no keypoint */
} OstHistogramEvidence;

/* Why two histograms lie as far apart as they do. */
typedef struct {
  float distance;
  guint query_view, vessel_view; /* the winners; where views are pooled, the two most alike */
  guint n_words;
  float *shares; /* each word's share of the distance; they sum to 1, or are all 0 */
} OstComparisonEvidence;

typedef struct {
  OstEvidenceKind kind;
  gboolean of_query; /* else of the vessel */
  union {
    OstProfileEvidence profile;
    OstSeat seat;
    OstViewEvidence view;
    OstHistogramEvidence histogram;
    OstComparisonEvidence comparison;
  };
} OstEvidence;

/* An empty array that frees the evidence in it. */
GPtrArray *ost_evidence_list_new(void);

/* Appends zeroed evidence for the caller to fill; the list owns what it then points to. */
OstEvidence *ost_evidence_add(GPtrArray *list, OstEvidenceKind kind, gboolean of_query);

/* The first of that kind and subject, or NULL. */
const OstEvidence *ost_evidence_find(const GPtrArray *list, OstEvidenceKind kind,
                                     gboolean of_query);

/* The same for number n, counted from 0; and how many there are. */
const OstEvidence *ost_evidence_nth(const GPtrArray *list, OstEvidenceKind kind, gboolean of_query,
                                    guint n);
guint ost_evidence_count(const GPtrArray *list, OstEvidenceKind kind, gboolean of_query);
