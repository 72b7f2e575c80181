/* Names, classes and fields from the tables in a collection. For use within collection/ only. */
#pragma once

#include "collection/walk.h"

/* Labels the listing's vessels from the .cla file that lists most of them, and then from the
 * catalogue: `chosen`, or if that is NULL one beside the scans. Sets the collection's `cla`,
 * `catalogue` and `columns`, and adds sentences to `notices`. Fails only if `chosen` is unusable.
 */
gboolean ost_labels_apply(OstCollection *collection, const OstListing *listing, const char *chosen,
                          GPtrArray *notices, GError **error);
