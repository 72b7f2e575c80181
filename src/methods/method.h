/* The interface behind which every retrieval method stands, and the table of them.
 *
 * A method sees shapes only: never a name, a class or a path. What it stores is plain bytes with
 * no pointers inside, which the collection caches and maps back aligned to 64 bytes. Every function
 * may be called from several threads at once, and gives the same result for the same input.
 */
#pragma once

#include "base/params.h"
#include "base/progress.h"
#include "mesh/mesh.h"
#include "methods/evidence.h"
#include "methods/ranking.h"

typedef struct OstMethod OstMethod;
typedef struct OstRecipe OstRecipe;

/* The members that a method may learn from. They are ordered by content and then interleaved by
 * class, so that any prefix holds the classes in proportion. */
typedef struct {
  guint n_members;
  OstMesh *(*load)(guint i, gpointer data); /* a new reference; NULL if it cannot be read */
  gpointer data;
} OstTrainingSet;

/* One method's view of one collection. Members are ordered by content. */
typedef struct {
  const OstMethod *method;
  OstParams params;
  GBytes *codebook; /* from train(), or NULL */
  guint n_members;
  GBytes **descriptions; /* from describe() */
  GBytes *graph;         /* from relate(), or NULL */
} OstIndex;

typedef struct {
  const OstMesh *mesh;         /* a fragment or a whole vessel, with its unit */
  const OstVec3 *viewpoint;    /* towards the eye of a range image; NULL to have it chosen */
  const gboolean *allowed;     /* per member, or NULL for all; the others play no part at all */
  const OstUnit *member_units; /* per member, or NULL when none is known */
  gboolean same_size;          /* only fits at true size count; for methods that seat */
  guint n_seated;              /* how many of the first matches must carry a seat */
  const OstVec3 *up;           /* what should point up in a range image; NULL if not known */
} OstQuery;

struct OstMethod {
  const char *name;    /* as typed after --method */
  const char *summary; /* one sentence, marked with N_() */
  guint version;       /* part of the cache key: raise it when stored bytes change */
  const OstParamSpec *params;
  gboolean has_words;
  gboolean seats; /* its matches carry a pose, and its rankings a verdict */

  /* Optional: learns what describe() needs from a sample of the collection. */
  GBytes *(*train)(const OstParams *params, const OstTrainingSet *set, const OstProgress *progress,
                   GError **error);

  /* Describes one member. Any mesh with a vertex has a description. */
  GBytes *(*describe)(const OstParams *params, GBytes *codebook, const OstMesh *mesh);

  /* Optional: learns how the described members relate; `index->graph` is not yet set. */
  GBytes *(*relate)(const OstIndex *index, const OstProgress *progress, GError **error);

  /* Ranks every allowed member. Fails only when cancelled. */
  OstRanking *(*rank)(const OstIndex *index, const OstQuery *query, const OstProgress *progress,
                      GError **error);

  /* What the method sees in a query (`match` and `vessel` NULL), in a member (`query` and `match`
   * NULL), or in both and why they match. `vessel` is the mesh of member number `member`. Returns
   * an array of OstEvidence. A method that seats fills in a seat that `match` lacks. */
  GPtrArray *(*explain)(const OstIndex *index, const OstQuery *query, const OstMatch *match,
                        guint member, const OstMesh *vessel);

  /* Optional: writes up to `most` of the members most like this one as a whole, nearest first,
   * from the graph alone, and returns how many. */
  guint (*neighbours)(const OstIndex *index, guint member, OstMatch *matches, guint most);

  /* Optional: what rank() gives for a member's own mesh, from its description alone. */
  OstRanking *(*rank_member)(const OstIndex *index, guint member, const gboolean *allowed,
                             const OstProgress *progress, GError **error);

  /* Optional, where all members share one codebook: how often each word occurs in a member, over
   * all its views. Free with g_free(). */
  float *(*count_words)(const OstIndex *index, guint member, guint *n_words);

  /* For a method that is built on methods/bag.h: its own steps. */
  OstRecipe (*recipe)(const OstParams *params);
};

/* All methods, ended by NULL. The first is the default. */
const OstMethod *const *ost_methods(void);

/* OST_ERROR_USAGE lists the names that exist. */
const OstMethod *ost_method_find(const char *name, GError **error);

/* The method whose range image, keypoints and histogram are shown while `method` ranks: itself, or
 * for one without words the first in the table that has them. */
const OstMethod *ost_method_for_pictures(const OstMethod *method);
