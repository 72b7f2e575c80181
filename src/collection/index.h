/* Building a method's index. For use within collection/ only; searcher.h is its face. */
#pragma once

#include "collection/collection.h"

/* Caches the description of a vessel whose mesh is at hand, if the method needs no training.
 * `params` is NULL for the defaults. */
void ost_index_describe_early(const OstMethod *method, const OstParams *params,
                              const OstVessel *vessel, const OstMesh *mesh);
