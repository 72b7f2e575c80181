/* The graph of which members are alike in form, and the spreading of evidence over it. */
#pragma once

#include "methods/method.h"

/* Each member's nearest in form. Takes N x N time, at a few nanoseconds a pair, and N memory. */
GBytes *ost_fit_graph_build(const OstIndex *index, const OstProgress *progress, GError **error);

/* Writes up to `most` of the allowed members nearest to one, and returns how many. */
guint ost_fit_graph_nearest(const OstIndex *index, guint member, const gboolean *allowed,
                            OstMatch *matches, guint most);

/* How much of the `seeds` (one per member) reaches each allowed member, through allowed members.
 * Free with g_free(). */
float *ost_fit_graph_spread(const OstIndex *index, const gboolean *allowed, const float *seeds);

/* The distance in form between two members. */
float ost_fit_form_distance(const OstIndex *index, guint a, guint b);
