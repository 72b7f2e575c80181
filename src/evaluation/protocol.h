/* The queries of an evaluation, each with what it ought to find. */
#pragma once

#include "collection/collection.h"

typedef enum {
  OST_PROTOCOL_SLICES,  /* plane cuts of the collection's own vessels, as in the panorama paper */
  OST_PROTOCOL_WHOLE,   /* each model against the rest, as in the Princeton Shape Benchmark */
  OST_PROTOCOL_QUERIES, /* a folder of files, with a table of their sources or classes */
} OstProtocolKind;

#define OST_MAX_SHARES 16
#define OST_MAX_SLICES 100000

typedef struct {
  OstProtocolKind kind;
  const char *const *ignored; /* classes that stay in the collection unscored; may be NULL */
  gboolean leave_out;         /* a query's source and its copies play no part in the search */

  /* For slices. Each of `count` vessels is cut at every share, across the same direction. */
  guint seed;
  guint count;
  guint least_class; /* smaller classes are not cut; 0 to choose the well-populated ones */
  guint n_shares;
  float shares[OST_MAX_SHARES];
  gboolean cap;
  gboolean hide_caps; /* they are not marked as caps, as after a trip through another program */
  gboolean upright;   /* cut the standing vessel vertically, and look at the piece from the side */
  gboolean as_cut;    /* keep the source's triangles, place and size */

  /* For queries. The table's columns are a file name, and any of `source`, `class` and `kind`. */
  const char *folder;
  const char *table; /* NULL for the one in the folder, or else classes from its subfolders */
} OstProtocol;

/* The paper's slices: capped, at 25, 30, 35 and 40%. */
OstProtocol ost_protocol_default(void);

/* "slices", "whole" or "queries". */
const char *ost_protocol_name(OstProtocolKind kind);

typedef struct {
  char *name;
  guint group;       /* a position in the set's `groups` */
  guint label;       /* a position in the collection's classes, or their number for none */
  gboolean scored;   /* by class: its class is not ignored, and has more than two members */
  OstVessel *source; /* in the collection, or NULL */
  OstVessel *shape;  /* the file that is the query, or that it is cut from */
  float share;       /* of the surface that is kept; 0 for the whole */
  guint64 seed;
} OstTrial;

/* It never changes once it is made. */
typedef struct {
  OstProtocol protocol; /* without its strings */
  OstCollection *collection;
  OstCollection *files; /* the folder of queries, or NULL; see its `skipped` and `notices` */
  guint n_classes;
  GPtrArray *groups; /* the kinds of query, such as "slice-25" or "sherd/absent" */
  guint n_trials;
  OstTrial *trials;
} OstQuerySet;

/* Fails, saying why, if no query could be scored. */
OstQuerySet *ost_query_set_new(const OstCollection *collection, const OstProtocol *protocol,
                               const OstProgress *progress, GError **error);

OstQuerySet *ost_query_set_ref(const OstQuerySet *set);
void ost_query_set_unref(OstQuerySet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstQuerySet, ost_query_set_unref)
