/* Finds the fragment's best seats: many rough poses, then rounds of ever closer fitting that each
 * keep the best. */
#pragma once

#include "methods/fit/trials.h"

/* A member's best trials. A cost is infinite where it did not get so far. */
typedef struct {
  OstFitTrial rough;    /* on the outer face, quickly */
  OstFitTrial verified; /* on every face, exactly, in the reading that suits it best */
} OstFitResult;

/* One result per member, or NULL when cancelled. Free with g_free(). */
OstFitResult *ost_fit_contest_run(const OstFitContest *contest, const OstProgress *progress,
                                  GError **error);

/* The member with the least verified cost, or G_MAXUINT if there is none. */
guint ost_fit_winner(const OstFitContest *contest, const OstFitResult *results);

/* Whether a verified trial is as close as two scans of one surface are. */
gboolean ost_fit_is_exact(const OstFitTrial *trial);
