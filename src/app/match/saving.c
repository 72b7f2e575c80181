#include "app/match/saving.h"

#include "app/dialogs.h"
#include "formats/export.h"
#include "mesh/weld.h"

typedef struct {
  char *path;
  OstVessel *subject;
  OstCut *cut;
  gboolean cap;
  OstHit hit; /* without a vessel if the piece stays where it is */
} Saving;

static void
save(gpointer data, const OstProgress *progress, GError **error)
{
  Saving *job = data;
  g_autoptr(OstMesh) piece = ost_vessel_load_scan(job->subject, error);

  if (!piece)
    return;
  if (job->cut) {
    g_autoptr(OstMesh) scan = g_steal_pointer(&piece);
    g_autoptr(OstMesh) welded = ost_mesh_weld(scan);

    piece = ost_cut_apply(job->cut, welded, job->cap);
  }
  if (job->hit.vessel)
    ost_hit_seat_mesh(&job->hit, piece);
  ost_mesh_write_ply(piece, job->path, job->subject->path, error);
}

static void
report(gpointer widget, gpointer job, const GError *error)
{
  ost_report_saving(widget, ((Saving *)job)->path, error);
}

static void
free_saving(gpointer data)
{
  Saving *job = data;

  g_free(job->path);
  g_free(job->cut);
  ost_vessel_unref(job->subject);
  g_clear_pointer(&job->hit.vessel, ost_vessel_unref);
  g_free(job);
}

static const OstJobType saving_type = {save, report, free_saving};

OstWorker *
ost_saver_new(GtkWidget *widget)
{
  return ost_worker_new(widget, &saving_type);
}

void
ost_saver_save(OstWorker *saver, const char *path, const OstVessel *subject, const OstCut *cut,
               gboolean cap, const OstHit *hit)
{
  Saving *job = g_new(Saving, 1);

  *job = (Saving){g_strdup(path), ost_vessel_ref(subject), g_memdup2(cut, sizeof *cut), cap};
  if (hit)
    job->hit = (OstHit){ost_vessel_ref(hit->vessel), hit->match};
  ost_worker_follow(saver, job);
}
