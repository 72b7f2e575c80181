/* First guesses: where on which members the fragment might sit. */
#pragma once

#include "methods/fit/trials.h"

/* Guesses on all allowed members, most promising first. */
typedef struct OstFitGuesses OstFitGuesses;

/* Their azimuth is arbitrary. */
OstFitGuesses *ost_fit_guesses_from_axes(const OstFitContest *contest);
OstFitGuesses *ost_fit_guesses_from_parts(const OstFitContest *contest);
void ost_fit_guesses_free(OstFitGuesses *guesses);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstFitGuesses, ost_fit_guesses_free)

/* Appends the next ones to `trials`. */
void ost_fit_guesses_take(OstFitGuesses *guesses, guint most, GArray *trials);

/* Appends each leader's pose, both ways up, on the members most like its own in form. */
void ost_fit_poses_from_leaders(const OstFitContest *contest, const GArray *leaders,
                                GArray *trials);

/* Appends about n trials: the leaders' at any azimuth, tilted, raised and resized at random. The
 * first leaders get the most. */
void ost_fit_poses_around(const GArray *leaders, guint n, GArray *trials);
