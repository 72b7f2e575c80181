/* The user's work: identifications, notes and corrections, in a SQLite project file.
 *
 * Every decision is on the disk when its call returns, and is added to those before it, so nothing
 * is ever overwritten. Any thread, and any number of processes, may use one project. A call can
 * wait for the disk or for another process, so it is no work for a main loop.
 *
 * A corrected class, unit or stance shows in vessels that are opened afterwards with these records.
 */
#pragma once

#include "collection/collection.h"

typedef enum {
  OST_UNDECIDED,
  OST_DECIDED_VESSEL,  /* the sherd is from that vessel */
  OST_DECIDED_FORM,    /* it is from a vessel of that one's form */
  OST_DECIDED_UNKNOWN, /* it was looked at, and could not be identified */
} OstDecision;

/* For files: "vessel", "form", "unknown", or "" while undecided. */
const char *ost_decision_id(OstDecision decision);

/* What has been recorded of a sherd. Text that was never recorded is NULL. */
typedef struct {
  char *id; /* stable for as long as the project lasts */
  OstDecision decision;
  char *vessel_place;               /* where the chosen vessel was last seen */
  char *vessel_name, *vessel_class; /* as they were when it was chosen */
  char *note;
  char *author, *date; /* of the decision, or else of the note; the date is ISO 8601, in UTC */
} OstRecord;

/* For people: "From AM-3", "Amphora, like AM-3", "Unknown", or NULL while undecided. */
char *ost_record_describe(const OstRecord *record);

void ost_record_free(OstRecord *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstRecord, ost_record_free)

/* The usual project file, under $XDG_DATA_HOME/ostrakon. */
char *ost_records_get_default_path(void);

/* Opens a project file, or creates it; NULL is the usual one. A file that is damaged, is no project
 * or is from a newer Ostrakon is refused and left as it is. One that is read-only can be consulted.
 */
OstRecords *ost_records_open(const char *path, GError **error);
OstRecords *ost_records_ref(OstRecords *records);
void ost_records_unref(OstRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstRecords, ost_records_unref)

const char *ost_records_get_path(const OstRecords *records);

/* Corrections. NULL, "" or an unknown unit takes the correction back. `stance` is a rigid pose, as
 * ost_vessel_get_stance() gives; it lapses if the file is exported anew in another position. */
gboolean ost_records_set_class(OstRecords *records, const OstVessel *vessel, const char *name,
                               GError **error);
gboolean ost_records_set_unit(OstRecords *records, const OstVessel *vessel, OstUnit unit,
                              GError **error);
gboolean ost_records_set_stance(OstRecords *records, const OstVessel *vessel, const OstPose *stance,
                                GError **error);

/* The unit of all the files in a collection's folder that have none from the catalogue or from
 * ost_records_set_unit(). */
gboolean ost_records_set_collection_unit(OstRecords *records, const OstCollection *collection,
                                         OstUnit unit, GError **error);
gboolean ost_records_set_catalogue(OstRecords *records, const OstCollection *collection,
                                   const char *path, GError **error);

/* `vessel` is NULL unless the decision is OST_DECIDED_VESSEL or OST_DECIDED_FORM. */
gboolean ost_records_identify(OstRecords *records, const OstVessel *sherd, OstDecision decision,
                              const OstVessel *vessel, GError **error);
gboolean ost_records_set_note(OstRecords *records, const OstVessel *sherd, const char *note,
                              GError **error);

/* The OstRecord of each of n vessels that were opened with these records, empty ones included.
 * `records` may be NULL. */
GPtrArray *ost_records_get(OstRecords *records, OstVessel *const *vessels, guint n, GError **error);

/* What an undo or a redo changed. */
typedef struct {
  char *place;         /* of the file or folder; NULL if there was nothing to undo or redo */
  char *sentence;      /* translated, for either case */
  gboolean correction; /* it was no identification or note, so vessels should be opened again */
} OstChange;

void ost_change_free(OstChange *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstChange, ost_change_free)

/* Takes back this user's last decision, or makes it again, also after a restart. */
OstChange *ost_records_undo(OstRecords *records, GError **error);
OstChange *ost_records_redo(OstRecords *records, GError **error);

/* Writes a copy of the project: a backup, or a project for a colleague. It does not replace a
 * project that holds decisions which this one lacks. */
gboolean ost_records_export(OstRecords *records, const char *path, GError **error);

/* Adds the decisions of another project that this one lacks; of two on the same matter the later
 * holds. Gives their count in `n_added`. */
gboolean ost_records_import(OstRecords *records, const char *path, guint *n_added, GError **error);

/* The last known absolute paths of the files that have records but cannot be found. */
GStrv ost_records_list_lost(OstRecords *records, GError **error);

/* Gives the records of the lost file `place` to `vessel`. */
gboolean ost_records_relink(OstRecords *records, const char *place, const OstVessel *vessel,
                            GError **error);
