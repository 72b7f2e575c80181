/* The last word on one trial. */
#pragma once

#include "methods/fit/trials.h"

/* Fits each reading of the fragment closely, with all its points, and keeps the best. */
void ost_fit_verify(const OstFitContest *contest, OstFitTrial *trial);
