/* Learning a codebook by k-means. */
#pragma once

#include "base/progress.h"
#include "features/codebook.h"

/* With fewer distinct features than words, the words left over are never the nearest. Fails only
 * when cancelled. Free with g_free(). */
OstCodebook *ost_kmeans(const OstFeatures *features, guint n_words, const OstProgress *progress,
                        GError **error);
