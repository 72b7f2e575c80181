/* The state that the pages share. It is used on the main thread only; what its getters return is
 * borrowed, so take a reference before handing it to a worker. It outlives the pages, which
 * therefore connect with g_signal_connect_object().
 *
 * Its signals have no arguments:
 *   "collection-changed"  one began to open, opened, failed to, or changed on disk
 *   "records-changed"     another project file is in use
 *   "method-changed"      the method, or the parameters of any
 *   "index-changed"       a searcher is ready or gone, or indexing failed, stopped or resumed
 *   "activity-changed"    opening or indexing began, went on or ended
 *   "subject-changed"     the chosen vessel or the fragment
 *   "filter-changed"      the conditions on the catalogue's columns
 *   "results-changed"     the question and its results; often, while the plane is dragged
 *   "hit-changed"         the chosen match
 * but for "notice" (const char *text), which the window shows as a toast.
 */
#pragma once

#include "app/question.h"
#include "app/vessel-item.h"
#include "app/worker.h"
#include "collection/records.h"

#define OST_TYPE_WORKSPACE (ost_workspace_get_type())
G_DECLARE_FINAL_TYPE(OstWorkspace, ost_workspace, OST, WORKSPACE, GObject)

OstWorkspace *ost_workspace_new(void);

/* The application's preferences. */
GSettings *ost_workspace_get_settings(OstWorkspace *self);

/* The collection. Opening one forgets everything about the one before. */

void ost_workspace_open(OstWorkspace *self, const char *folder);
void ost_workspace_open_samples(OstWorkspace *self);
gboolean ost_workspace_has_samples(OstWorkspace *self);

/* The folders that were opened lately, newest first; the setting "recent". */
GStrv ost_workspace_list_recent(OstWorkspace *self);

/* Reads the folder and the fragment again, keeping what is chosen. Call it after a correction. */
void ost_workspace_reload(OstWorkspace *self);

/* Uses this table for the open collection, and records that. */
void ost_workspace_set_catalogue(OstWorkspace *self, const char *path);

/* The folder that is open or opening, or NULL. */
const char *ost_workspace_get_folder(OstWorkspace *self);

/* NULL until the folder has been read, and if that failed or was stopped. */
OstCollection *ost_workspace_get_collection(OstWorkspace *self);

/* Why there is no collection, or NULL while there may yet be one. */
const char *ost_workspace_get_failure(OstWorkspace *self);

/* The OstVesselItems of the collection, by path. It fills as the files are read. */
GListModel *ost_workspace_get_vessels(OstWorkspace *self);

/* The collection's own version of the same file, or NULL. */
OstVessel *ost_workspace_look_up(OstWorkspace *self, const OstVessel *vessel);

/* NULL until a collection has been read, and if the project file cannot be opened. Records that are
 * set are used again at the next start. */
OstRecords *ost_workspace_get_records(OstWorkspace *self);
void ost_workspace_set_records(OstWorkspace *self, OstRecords *records);

/* Methods and their indexes. */

const OstMethod *ost_workspace_get_method(OstWorkspace *self);
void ost_workspace_set_method(OstWorkspace *self, const OstMethod *method);

const OstParams *ost_workspace_get_params(OstWorkspace *self, const OstMethod *method);

/* Drops the method's searcher, and indexes again in the background. */
void ost_workspace_set_params(OstWorkspace *self, const OstMethod *method, const OstParams *params);

/* The method's searcher. If it is not ready the result is NULL, it is built in the background, and
 * "index-changed" follows. Those of the method and of its pictures are built unasked. */
OstSearcher *ost_workspace_get_searcher(OstWorkspace *self, const OstMethod *method);

/* Why the searcher is not on its way, or NULL. */
const char *ost_workspace_get_index_failure(OstWorkspace *self, const OstMethod *method);

/* Stops opening and indexing, and takes them up again. The window shows their progress. */
void ost_workspace_stop(OstWorkspace *self);
void ost_workspace_resume(OstWorkspace *self);
gboolean ost_workspace_is_stopped(OstWorkspace *self);

/* The worker that is opening or indexing, or NULL. */
OstWorker *ost_workspace_get_activity(OstWorkspace *self);

/* What is searched for: the fragment if there is one, or else a piece of the chosen vessel. */

OstVessel *ost_workspace_get_vessel(OstWorkspace *self);
OstVessel *ost_workspace_get_fragment(OstWorkspace *self);

/* Also puts the fragment away. */
void ost_workspace_set_vessel(OstWorkspace *self, const OstVessel *vessel);

/* A sherd, or for "more like this" a vessel of the collection; it is searched for whole. */
void ost_workspace_set_fragment(OstWorkspace *self, const OstVessel *fragment);

/* The same for a fragment that is known to come from `source`, which may be NULL. */
void ost_workspace_set_query(OstWorkspace *self, const OstVessel *fragment,
                             const OstVessel *source);

/* The vessel of the collection that the subject is, or is known to come from, or NULL. */
OstVessel *ost_workspace_get_source(OstWorkspace *self);

/* As OstSearch's `where`. Never NULL. */
const char *const *ost_workspace_get_filter(OstWorkspace *self);
void ost_workspace_set_filter(OstWorkspace *self, const char *const *where);

/* What was found. The Match page searches, also while it is not shown. All three may be NULL. */

OstQuestion *ost_workspace_get_question(OstWorkspace *self);
OstResults *ost_workspace_get_results(OstWorkspace *self);

/* The match that the user chose among the results. New results clear it. */
const OstHit *ost_workspace_get_hit(OstWorkspace *self);

void ost_workspace_set_results(OstWorkspace *self, const OstQuestion *question,
                               const OstResults *results);
void ost_workspace_set_hit(OstWorkspace *self, const OstHit *hit);
