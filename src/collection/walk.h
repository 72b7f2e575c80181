/* Listing the model files in a folder and below it. */
#pragma once

#include "collection/collection.h"

#define OST_MAX_FILES 200000

typedef struct {
  GPtrArray *vessels; /* of OstVessel, by path, with no content or facts yet */
  GPtrArray *cla;     /* the paths of .cla files, sorted */
  GPtrArray *folders; /* the paths of the folders that were searched */
  GPtrArray *skipped; /* of OstSkipped */
  char *place;        /* the folder's absolute path */
} OstListing;

/* Hidden files and folders are passed over. Links are followed, but no folder is searched twice,
 * nor one that holds `folder`. Fails past OST_MAX_FILES models. */
OstListing *ost_listing_new(const char *folder, const OstProgress *progress, GError **error);
void ost_listing_free(OstListing *listing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstListing, ost_listing_free)

/* An empty array that frees the OstSkipped in it. */
GPtrArray *ost_skipped_list_new(void);

/* Inserts an entry, keeping the list in order of path. */
void ost_skipped_add(GPtrArray *list, const char *path, const char *reason);
