/* Search over a collection by one method. A searcher never changes once it is made, and any number
 * of threads may search with it at once. */
#pragma once

#include "collection/collection.h"

typedef struct {
  OstCollection *collection;
  OstIndex index;
  OstVessel **members; /* the vessel of each member of the index */
  OstUnit *units;      /* the unit of each member */
  GPtrArray *skipped;  /* of OstSkipped: vessels that went or changed before they were described */
} OstSearcher;

/* Maps the method's index from the cache, and builds what is missing, stale or damaged. What was
 * done before a cancel is kept for the next time. `params` is NULL for the defaults. */
OstSearcher *ost_searcher_new(const OstCollection *collection, const OstMethod *method,
                              const OstParams *params, const OstProgress *progress, GError **error);

OstSearcher *ost_searcher_ref(const OstSearcher *searcher);
void ost_searcher_unref(OstSearcher *searcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstSearcher, ost_searcher_unref)

/* The vessel's position in the index, or -1. */
int ost_searcher_find_member(const OstSearcher *searcher, const OstVessel *vessel);

/* Everything but the mesh may be left zero. */
typedef struct {
  const OstMesh *mesh;        /* a working mesh, with its unit */
  const OstVec3 *viewpoint;   /* as in OstQuery */
  const OstVessel *leave_out; /* this vessel and its identical copies play no part */
  const char *const *where;   /* COLUMN=VALUE, as for ost_collection_filter() */
  gboolean same_size;
  guint n_seated;         /* how many of the first matches must carry a seat, if the method seats */
  guint most;             /* how many hits to keep; 0 for all */
  const OstVessel *only;  /* no other vessel plays a part */
  const OstVec3 *up;      /* as in OstQuery */
  const OstVessel *whole; /* `mesh` is this vessel's own, which is quicker if it is a member */
} OstSearch;

typedef struct {
  OstVessel *vessel;
  OstMatch match;
} OstHit;

/* The vessel's true size over that of the vessel that the query, with this unit, would be part of:
 * 1 when they agree. NaN if the hit has no seat or a unit is unknown. */
double ost_hit_get_size_ratio(const OstHit *hit, OstUnit query_unit);

/* Puts a copy of the query, not yet shared, into the file coordinates and unit of a seated hit. */
void ost_hit_seat_mesh(const OstHit *hit, OstMesh *mesh);

#define OST_MAX_LIKELY 3

typedef struct {
  const char *name;
  float weight; /* 0 to 1: the class's share of the vote among the first hits */
} OstLikelyClass;

typedef struct {
  OstSearcher *searcher; /* a reference, which keeps the vessels and class names alive */
  OstVerdict verdict;
  guint n_likely; /* 0 when the first hits have no classes, or nothing matches */
  OstLikelyClass likely[OST_MAX_LIKELY];
  guint n_hits;
  OstHit hits[]; /* best first */
} OstResults;

/* An OST_ERROR_USAGE for a condition on no column, or `same_size` with a method that does not seat.
 */
gboolean ost_search_check(const OstSearch *search, const OstCollection *collection,
                          const OstMethod *method, GError **error);

/* Ranks every vessel that the search allows. Fails when cancelled, or as ost_search_check() does.
 */
OstResults *ost_searcher_search(const OstSearcher *searcher, const OstSearch *search,
                                const OstProgress *progress, GError **error);

/* The hit of a sherd on one vessel of the collection, seated if the method seats. */
gboolean ost_searcher_seat(const OstSearcher *searcher, const OstVessel *sherd,
                           const OstVessel *vessel, gboolean same_size, OstHit *hit,
                           GError **error);

OstResults *ost_results_ref(const OstResults *results);
void ost_results_unref(OstResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstResults, ost_results_unref)

/* The verdict in a line, such as "This form: Amphora or Hydria"; NULL if the method gives none. */
char *ost_results_describe(const OstResults *results);

/* What the method sees, as an array of OstEvidence: in a query (`hit` NULL), or in a query and one
 * of its hits, with the seat if the method seats. */
GPtrArray *ost_searcher_explain(const OstSearcher *searcher, const OstSearch *search,
                                const OstHit *hit, GError **error);

/* What the method sees in a vessel of the collection. */
GPtrArray *ost_searcher_explain_vessel(const OstSearcher *searcher, const OstVessel *vessel,
                                       GError **error);

/* For files: "this-vessel", "this-form", "ambiguous", "no-match", or NULL for none. */
const char *ost_verdict_id(OstVerdict verdict);

/* For people: "This vessel" and so on, translated, or NULL for none. */
const char *ost_verdict_label(OstVerdict verdict);
