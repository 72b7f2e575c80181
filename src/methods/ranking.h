/* The answer to a query. */
#pragma once

#include "base/vec3.h"

/* Where a fragment sits on a vessel, and how well. */
typedef struct {
  OstPose pose;   /* from the query's positions to the vessel's; its scale is the implied scale */
  float residual; /* root mean square distance of the part that fits, in the vessel's units */
  float share;    /* 0 to 1: how much of the fragment's matched surface fits */
} OstSeat;

typedef struct {
  guint member;   /* a position in the index */
  float distance; /* never falls down a ranking; comparable within one ranking only */
  gboolean seated;
  OstSeat seat;
} OstMatch;

typedef enum {
  OST_VERDICT_NONE,        /* the method gives no verdicts */
  OST_VERDICT_THIS_VESSEL, /* the piece is from the first match */
  OST_VERDICT_THIS_FORM,   /* the first matches have its form */
  OST_VERDICT_AMBIGUOUS,   /* it is so plain that unlike vessels fit it equally */
  OST_VERDICT_NO_MATCH,
} OstVerdict;

typedef struct {
  OstVerdict verdict;
  guint n_matches;
  OstMatch matches[]; /* best first */
} OstRanking;

/* Ranks the allowed members (NULL for all) by rising distance, ties in member order.
 * Free with g_free(). */
OstRanking *ost_ranking_new(const float *distances, const gboolean *allowed, guint n_members);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstRanking, g_free)
