#include "methods/fit/fit.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "methods/fit/graph.h"
#include "methods/fit/order.h"
#include "methods/fit/seat.h"

#define PROFILE_POINTS 3000

enum {
  EFFORT
};

static const OstParamSpec specs[] = {
    [EFFORT] = {"effort", N_("How many poses are tried, against the usual number"), 0.1, 50, 1},
    {NULL},
};

static GBytes *
describe(const OstParams *params, GBytes *codebook, const OstMesh *mesh)
{
  return g_bytes_new_take(ost_fit_vessel_new(mesh), sizeof(OstFitVessel));
}

typedef struct {
  const OstFitContest *contest;
  const OstFitResult *results;
  OstMatch *matches;
} Seating;

static void
seat_match(guint i, gpointer data)
{
  const Seating *seating = data;
  OstMatch *match = &seating->matches[i];

  match->seated =
      ost_fit_seat(seating->contest, match->member, &seating->results[match->member], &match->seat);
}

static OstRanking *
rank(const OstIndex *index, const OstQuery *query, const OstProgress *progress, GError **error)
{
  g_autofree OstFitFragment *fragment = ost_fit_fragment_new(query->mesh);
  OstFitContest contest = {index, query, fragment, index->params.values[EFFORT]};
  g_autofree OstFitResult *results = ost_fit_contest_run(&contest, progress, error);

  if (!results)
    return NULL;
  g_autoptr(OstRanking) ranking = ost_fit_order(&contest, results);

  if (!ost_parallel_for_progress(MIN(query->n_seated, ranking->n_matches), seat_match,
                                 &(Seating){&contest, results, ranking->matches}, NULL, progress,
                                 error))
    return NULL;
  return g_steal_pointer(&ranking);
}

static void
add_profile(GPtrArray *evidence, gboolean of_query, const OstMesh *mesh, OstPose frame)
{
  OstProfileEvidence *profile =
      &ost_evidence_add(evidence, OST_EVIDENCE_PROFILE, of_query)->profile;
  g_autofree OstSample *samples = ost_mesh_sample(mesh, PROFILE_POINTS);

  *profile = (OstProfileEvidence){frame, PROFILE_POINTS, g_new(OstVec3, PROFILE_POINTS)};
  for (guint i = 0; i < PROFILE_POINTS; i++)
    profile->points[i] = ost_pose_apply(&frame, samples[i].position);
}

static GPtrArray *
explain(const OstIndex *index, const OstQuery *query, const OstMatch *match, guint member,
        const OstMesh *vessel)
{
  GPtrArray *evidence = ost_evidence_list_new();
  OstPose frame = OST_POSE_IDENTITY;

  if (vessel) {
    /* The member's own frame, back in its own units. */
    frame = ost_fit_vessel_at(index, member)->frame;
    frame = (OstPose){frame.rotation, 1, ost_scale(frame.translation, 1 / frame.scale)};
    add_profile(evidence, FALSE, vessel, frame);
  }
  if (!query)
    return evidence;
  g_autofree OstFitFragment *fragment = ost_fit_fragment_new(query->mesh);
  OstSeat seat = match ? match->seat : (OstSeat){};

  if (match && (match->seated ||
                ost_fit_seat(&(OstFitContest){index, query, fragment}, member, NULL, &seat))) {
    ost_evidence_add(evidence, OST_EVIDENCE_SEAT, TRUE)->seat = seat;
    frame = ost_pose_mul(&frame, &seat.pose);
  } else {
    OstPose back = ost_pose_invert(&fragment->frame);
    OstAxis axis = fragment->axes[0];

    axis.point = ost_pose_apply(&back, axis.point);
    frame = ost_axis_pose(&axis);
  }
  add_profile(evidence, TRUE, query->mesh, frame);
  return evidence;
}

static guint
neighbours(const OstIndex *index, guint member, OstMatch *matches, guint most)
{
  return ost_fit_graph_nearest(index, member, NULL, matches, most);
}

const OstMethod ost_fit_method = {
    .name = "fit",
    .summary = N_("Seats the fragment on each vessel, and ranks by how closely it sits"),
    .version = 7,
    .params = specs,
    .seats = TRUE,
    .describe = describe,
    .relate = ost_fit_graph_build,
    .rank = rank,
    .neighbours = neighbours,
    .explain = explain,
};
