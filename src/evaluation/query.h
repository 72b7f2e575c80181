/* Makes the meshes of a query set. A slice depends only on its source and its seed. */
#pragma once

#include "collection/searcher.h"
#include "evaluation/protocol.h"

/* The mesh of trial number i. */
OstMesh *ost_query_make(const OstQuerySet *set, guint i, GError **error);

/* The search for that mesh: how it is seen, and what is left out. */
OstSearch ost_query_get_search(const OstQuerySet *set, guint i, const OstMesh *mesh);

/* A slice as it was cut, in its place on the source. */
OstMesh *ost_query_cut(const OstQuerySet *set, guint i, GError **error);

/* Writes one query as PLY. */
gboolean ost_query_save(const OstQuerySet *set, guint i, const char *path, GError **error);

/* Writes each slice as KIND/NAME.ply in `folder`, and truth.csv with the columns query, kind and
 * source. The folder must be new or empty, and outside the collection. */
gboolean ost_query_set_save(const OstQuerySet *set, const char *folder, const OstProgress *progress,
                            GError **error);
