/* The workspace's insides, for the three files that make it up. */
#pragma once

#include "app/workspace.h"
#include "collection/watch.h"

/* What the workspace keeps for each method. */
typedef struct {
  const OstMethod *method;
  OstParams params;
  OstSearcher *searcher;
  gboolean wanted;
  char *failure;
} OstIndexSlot;

struct _OstWorkspace {
  GObject parent;
  GSettings *settings;
  OstRecords *records;

  char *folder, *catalogue, *failure;
  gboolean stopped;
  OstCollection *collection;
  OstWatch *watch;
  GListStore *vessels;
  OstWorker *opener;
  GAsyncQueue *arrivals; /* vessels from the threads of a first opening */
  GPtrArray *arrived;

  const OstMethod *method;
  GArray *slots;
  OstWorker *indexer;
  const OstMethod *indexing;

  OstVessel *vessel, *fragment;
  OstVessel *source; /* of the fragment, if that is known */
  GStrv filter;
  OstQuestion *question;
  OstResults *results;
  const OstHit *hit;
};

void ost_workspace_init_collection(OstWorkspace *self);
void ost_workspace_clear_collection(OstWorkspace *self);
void ost_workspace_init_indexes(OstWorkspace *self);

/* Drops every searcher, and starts on those of the present collection. */
void ost_workspace_renew_indexes(OstWorkspace *self);

/* Starts on the most urgent searcher that is missing, unless stopped. */
void ost_workspace_index_next(OstWorkspace *self);

/* Looks up the chosen vessel, the fragment and the filter's columns in the present collection. */
void ost_workspace_renew_choices(OstWorkspace *self);
