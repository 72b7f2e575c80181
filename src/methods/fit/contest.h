/* Finds the fragment's best seat on every member: many rough poses, and rounds of ever closer
 * fitting that each keep the best. */
#pragma once

#include "methods/fit/fragment.h"
#include "methods/fit/vessel.h"

typedef struct {
  const OstIndex *index;
  const OstQuery *query;
  const OstFitFragment *fragment;
  float effort; /* scales how many trials each round keeps */
} OstFitContest;

/* How far a member got, and its best trial there. */
typedef struct {
  guint round; /* 0 if it was never tried; OST_FIT_VERIFIED if it was verified */
  OstFitTrial trial;
  float rough_cost; /* its best cost on the outer face, comparable between all members tried */
} OstFitResult;

#define OST_FIT_VERIFIED 100

/* One result per member, or NULL when cancelled. Free with g_free(). */
OstFitResult *ost_fit_contest_run(const OstFitContest *contest, const OstProgress *progress,
                                  GError **error);

/* The task of fitting one reading of the fragment to a member. */
OstFitTask ost_fit_contest_task(const OstFitContest *contest, guint member, OstFitReading reading,
                                guint n_points, gboolean fine);
