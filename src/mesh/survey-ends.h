/* What the ends of a survey's profiles say: where the floor is, and which way is up. */
#pragma once

#include "mesh/survey.h"

/* The share of the profiles with a floor in their lower half if `up` is 1, or upper if -1. */
float ost_survey_floor_share(const OstSurvey *survey, float up);

/* 1 if the piece stands the right way up, and else -1. Sets `up_is_guess`. */
float ost_survey_find_up(OstSurvey *survey);

/* A shallow piece suits any axis through it, so that only its broken edge would choose one. */
gboolean ost_survey_is_slab(const OstSurvey *survey);

/* Whether the piece has no depth beyond its thickness. */
gboolean ost_survey_is_flat(const OstSurvey *survey);
