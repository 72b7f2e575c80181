/* From the contest's results to a ranking: true fits first, then the form that the fits point to.
 */
#pragma once

#include "methods/fit/contest.h"

OstRanking *ost_fit_order(const OstFitContest *contest, const OstFitResult *results);
