/* What a method shows of its work: typed pieces that figures and the window know how to draw. */
#pragma once

#include "methods/ranking.h"

typedef enum {
  OST_EVIDENCE_PROFILE,
  OST_EVIDENCE_SEAT,
} OstEvidenceKind;

/* A surface seen about an axis. In the frame, the axis is z: a point's radius is hypot(x, y), its
 * height z and its azimuth atan2(y, x). When a match is explained, the query's points are seated
 * and given in the vessel's frame, so that the two overlay. */
typedef struct {
  OstPose frame; /* from the positions of the subject's mesh */
  guint n_points;
  OstVec3 *points; /* in the frame */
} OstProfileEvidence;

typedef struct {
  OstEvidenceKind kind;
  gboolean of_query; /* else of the vessel */
  union {
    OstProfileEvidence profile;
    OstSeat seat;
  };
} OstEvidence;

/* An empty array that frees the evidence in it. */
GPtrArray *ost_evidence_list_new(void);

/* Appends zeroed evidence for the caller to fill; the list owns what it then points to. */
OstEvidence *ost_evidence_add(GPtrArray *list, OstEvidenceKind kind, gboolean of_query);

/* The first of that kind and subject, or NULL. */
const OstEvidence *ost_evidence_find(const GPtrArray *list, OstEvidenceKind kind,
                                     gboolean of_query);
