/* What may honestly be said of a query's results. */
#pragma once

#include "methods/fit/contest.h"

typedef struct {
  guint winner;     /* the member with the best verified fit, or G_MAXUINT */
  float cost, next; /* its cost, and the least of any member that is not a copy of it */
} OstFitLead;

OstFitLead ost_fit_lead(const OstFitContest *contest, const OstFitResult *results);

/* `likelihoods` is each member's probability of having the fragment's form. */
OstVerdict ost_fit_verdict(const OstFitContest *contest, const OstFitResult *results,
                           const float *likelihoods);
