/* How likely a member is to have the fragment's form, where it is not the very vessel. */
#pragma once

#include "methods/fit/trials.h"

/* The logarithm of that likelihood, up to a constant, from a rough trial. */
float ost_fit_likeness(const OstFitContest *contest, OstFitTrial trial);
