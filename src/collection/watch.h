/* Notices changes to a collection's folders. */
#pragma once

#include "collection/collection.h"

typedef struct OstWatch OstWatch;

/* Calls `changed` in the default main context once models, tables or folders have been added,
 * changed or removed and then left alone for a moment. Open the collection again then, and watch
 * the new one. */
OstWatch *ost_watch_new(const OstCollection *collection, void (*changed)(gpointer data),
                        gpointer data);
void ost_watch_free(OstWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstWatch, ost_watch_free)
