/* A tray: a folder of sherds, with what a search says of each and what the user has decided.
 *
 * The tray itself never changes. The findings on its sherds arrive one by one, and the records are
 * read when asked for; any thread may use it. */
#pragma once

#include "collection/records.h"
#include "collection/searcher.h"

/* How many matches are kept for each sherd. All are seated, if the method seats. */
#define OST_TRAY_MATCHES 9

typedef struct {
  OstCollection *sherds; /* sherd i is ost_collection_vessel(sherds, i) */
  OstSearcher *searcher;
  OstRecords *records; /* NULL if nothing has been recorded */
  GStrv where;         /* as in OstSearch; may be NULL */
  gboolean same_size;
} OstTray;

/* `search` gives `where` and `same_size`; it and `records` may be NULL. Open the sherds and the
 * searcher's collection with the same records. */
OstTray *ost_tray_new(const OstCollection *sherds, const OstSearcher *searcher, OstRecords *records,
                      const OstSearch *search);
OstTray *ost_tray_ref(const OstTray *tray);
void ost_tray_unref(OstTray *tray);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstTray, ost_tray_unref)

/* The first OST_TRAY_MATCHES matches of a sherd, searched for now unless that has been done. They
 * live as long as the tray. Fails when cancelled, or if the sherd's file has gone. */
const OstResults *ost_tray_identify(OstTray *tray, guint sherd, const OstProgress *progress,
                                    GError **error);

/* The same without searching: NULL until the sherd has been identified. */
const OstResults *ost_tray_peek(OstTray *tray, guint sherd);

/* Identifies all the sherds, passing over any that cannot be read. Fails only when cancelled. */
gboolean ost_tray_identify_all(OstTray *tray, const OstProgress *progress, GError **error);

/* The OstRecord of each sherd, as it is now. */
GPtrArray *ost_tray_get_records(OstTray *tray, GError **error);

/* The vessel that a sherd goes with: the one in its record, or while it is undecided its first
 * match so far. NULL if it is unknown, matches nothing, or the recorded vessel is not in the
 * collection. */
OstVessel *ost_tray_get_vessel(OstTray *tray, guint sherd, const OstRecord *record);

/* The same for a sherd that is in no tray. `results` may be NULL. */
OstVessel *ost_record_find_vessel(const OstRecord *record, const OstCollection *collection,
                                  const OstResults *results);

/* What accepting the hit at this position means: the vessel itself if the verdict says so, or else
 * its form. */
OstDecision ost_results_suggest(const OstResults *results, guint rank);

/* Gives the sherd's hit on any vessel of the collection, searching it alone if need be. */
gboolean ost_tray_get_hit(OstTray *tray, guint sherd, const OstVessel *vessel, OstHit *hit,
                          GError **error);

/* The table of sherds, decisions, measurements and first matches: CSV, or JSON if `as_json` is set.
 * docs/tray.md lists the columns. */
char *ost_tray_tabulate(OstTray *tray, gboolean as_json, const OstProgress *progress,
                        GError **error);

/* Writes that table, as JSON if the name ends in ".json". */
gboolean ost_tray_export_table(OstTray *tray, const char *path, const OstProgress *progress,
                               GError **error);

/* Writes a sherd's whole scan as PLY, seated in the file coordinates of a vessel. */
gboolean ost_export_seated(const OstVessel *sherd, const OstHit *hit, const char *path,
                           GError **error);
