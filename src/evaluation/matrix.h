/* The Princeton Shape Benchmark's .matrix file: N x N little-endian float32 distances, by rows,
 * with no header. Models are in the order of the collection's .cla file, those that are missing
 * included, or else in the order of their paths. Only one row at a time is held in memory. */
#pragma once

#include "collection/searcher.h"

typedef struct OstMatrix OstMatrix;

/* A file that leaves out the .cla file's missing models is taken too. */
OstMatrix *ost_matrix_open(const char *path, const OstCollection *collection, GError **error);

/* An array of OstHit: all but the query and its copies. Ties go by content, since the file's own
 * order is by class. Empty for a vessel that the file has no row for. */
GArray *ost_matrix_rank(const OstMatrix *matrix, const OstVessel *query);

char *ost_matrix_get_name(const OstMatrix *matrix);

/* Starts a file, whose name must end in .matrix. It appears only when it is finished. */
OstMatrix *ost_matrix_create(const char *path, const OstCollection *collection, GError **error);

/* Writes a query's row; any thread may. Tied distances are set one float apart, so that the row
 * holds the very ranking. A missing model is at the greatest float from all others. */
void ost_matrix_put(OstMatrix *matrix, const OstVessel *query, const OstResults *results);

gboolean ost_matrix_finish(OstMatrix *matrix, GError **error);

void ost_matrix_free(OstMatrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstMatrix, ost_matrix_free)
