/* First guesses: where on which members the fragment might sit. */
#pragma once

#include "methods/fit/contest.h"

/* Each appends up to `most` OstFitTrial, most promising first. */
void ost_fit_poses_from_axes(const OstFitContest *contest, guint most, GArray *trials);
void ost_fit_poses_from_parts(const OstFitContest *contest, guint most, GArray *trials);
