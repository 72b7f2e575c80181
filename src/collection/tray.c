#include "collection/tray.h"

#include "base/error.h"
#include "base/i18n.h"
#include "base/parallel.h"
#include "formats/export.h"

#include <stdatomic.h>

typedef struct {
  OstTray tray;
  OstResults *_Atomic results[]; /* for each sherd; set once */
} Private;

OstTray *
ost_tray_new(const OstCollection *sherds, const OstSearcher *searcher, OstRecords *records,
             const OstSearch *search)
{
  OstTray *tray = g_atomic_rc_box_alloc0(sizeof(Private) + sherds->vessels->len * sizeof(gpointer));

  *tray = (OstTray){ost_collection_ref(sherds), ost_searcher_ref(searcher),
                    records ? ost_records_ref(records) : NULL,
                    search ? g_strdupv((GStrv)search->where) : NULL, search && search->same_size};
  return tray;
}

OstTray *
ost_tray_ref(const OstTray *tray)
{
  return g_atomic_rc_box_acquire((OstTray *)tray);
}

static void
clear_tray(gpointer data)
{
  OstTray *tray = data;

  for (guint i = 0; i < tray->sherds->vessels->len; i++)
    if (ost_tray_peek(tray, i))
      ost_results_unref(((Private *)tray)->results[i]);
  ost_collection_unref(tray->sherds);
  ost_searcher_unref(tray->searcher);
  g_clear_pointer(&tray->records, ost_records_unref);
  g_strfreev(tray->where);
}

void
ost_tray_unref(OstTray *tray)
{
  g_atomic_rc_box_release_full(tray, clear_tray);
}

const OstResults *
ost_tray_peek(OstTray *tray, guint sherd)
{
  return ((Private *)tray)->results[sherd];
}

const OstResults *
ost_tray_identify(OstTray *tray, guint sherd, const OstProgress *progress, GError **error)
{
  const OstVessel *vessel = ost_collection_vessel(tray->sherds, sherd);

  if (ost_tray_peek(tray, sherd))
    return ost_tray_peek(tray, sherd);
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, error);
  const OstSearch search = {.mesh = mesh,
                            .leave_out = vessel, /* the tray may lie within the collection */
                            .where = (const char *const *)tray->where,
                            .same_size = tray->same_size,
                            .n_seated = OST_TRAY_MATCHES,
                            .most = OST_TRAY_MATCHES};
  OstResults *results = mesh ? ost_searcher_search(tray->searcher, &search, progress, error) : NULL;
  OstResults *none = NULL;

  if (!results)
    return NULL;
  if (!atomic_compare_exchange_strong(&((Private *)tray)->results[sherd], &none, results))
    ost_results_unref(results); /* another thread found the same sooner */
  return ost_tray_peek(tray, sherd);
}

static void
identify_one(guint sherd, gpointer tray)
{
  ost_tray_identify(tray, sherd, NULL, NULL);
}

gboolean
ost_tray_identify_all(OstTray *tray, const OstProgress *progress, GError **error)
{
  return ost_parallel_for_progress(tray->sherds->vessels->len, identify_one, tray,
                                   _("Identifying sherds"), progress, error);
}

GPtrArray *
ost_tray_get_records(OstTray *tray, GError **error)
{
  const GPtrArray *sherds = tray->sherds->vessels;

  return ost_records_get(tray->records, (OstVessel **)sherds->pdata, sherds->len, error);
}

OstVessel *
ost_record_find_vessel(const OstRecord *record, const OstCollection *collection,
                       const OstResults *results)
{
  if (record->decision != OST_UNDECIDED)
    return ost_collection_find_place(collection, record->vessel_place);
  if (!results || results->n_hits == 0 || results->verdict == OST_VERDICT_NO_MATCH)
    return NULL;
  return results->hits[0].vessel;
}

OstVessel *
ost_tray_get_vessel(OstTray *tray, guint sherd, const OstRecord *record)
{
  return ost_record_find_vessel(record, tray->searcher->collection, ost_tray_peek(tray, sherd));
}

gboolean
ost_tray_get_hit(OstTray *tray, guint sherd, const OstVessel *vessel, OstHit *hit, GError **error)
{
  const OstResults *results = ost_tray_peek(tray, sherd);

  for (guint i = 0; results && i < results->n_hits; i++)
    if (g_str_equal(results->hits[i].vessel->place, vessel->place)) {
      *hit = results->hits[i];
      return TRUE;
    }
  return ost_searcher_seat(tray->searcher, ost_collection_vessel(tray->sherds, sherd), vessel,
                           tray->same_size, hit, error);
}

OstDecision
ost_results_suggest(const OstResults *results, guint rank)
{
  return rank == 0 && results->verdict == OST_VERDICT_THIS_VESSEL ? OST_DECIDED_VESSEL
                                                                  : OST_DECIDED_FORM;
}

gboolean
ost_export_seated(const OstVessel *sherd, const OstHit *hit, const char *path, GError **error)
{
  if (!hit->match.seated)
    return ost_fail(error, OST_ERROR_BAD_INPUT, _("This method does not seat “%s” on “%s”"),
                    sherd->name, hit->vessel->name);
  g_autoptr(OstMesh) scan = ost_vessel_load_scan(sherd, error);

  if (!scan)
    return FALSE;
  ost_hit_seat_mesh(hit, scan);

  /* It is made from two files, and must replace neither. */
  g_autofree char *target = realpath(path, NULL);
  g_autofree char *vessel = realpath(hit->vessel->path, NULL);

  return ost_mesh_write_ply(scan, path, g_strcmp0(target, vessel) == 0 ? vessel : sherd->path,
                            error);
}
