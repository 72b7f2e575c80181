/* A member's best trial as the seat that users see. */
#pragma once

#include "methods/fit/contest.h"

/* Seats the fragment on one member, from its result or, if that is NULL or was never tried, by a
 * contest on that member alone. FALSE if the fragment cannot lie on it at the size asked for. */
gboolean ost_fit_seat(const OstFitContest *contest, guint member, const OstFitResult *result,
                      OstSeat *seat);
