/* A search is a method's ranking, narrowed beforehand and put in terms of vessels afterwards. */
#include "base/error.h"
#include "base/i18n.h"
#include "collection/searcher.h"

/* The hits that vote on the class, the r-th with weight 1 / r. */
#define N_VOTERS 10

/* A class with less of the vote is not worth naming. */
#define LEAST_LIKELY 0.1F

static const struct {
  const char *id, *label;
} verdicts[] = {
    [OST_VERDICT_THIS_VESSEL] = {"this-vessel", N_("This vessel")},
    [OST_VERDICT_THIS_FORM] = {"this-form", N_("This form")},
    [OST_VERDICT_AMBIGUOUS] = {"ambiguous", N_("Ambiguous")},
    [OST_VERDICT_NO_MATCH] = {"no-match", N_("No close match")},
};

const char *
ost_verdict_id(OstVerdict verdict)
{
  return verdicts[verdict].id;
}

const char *
ost_verdict_label(OstVerdict verdict)
{
  return verdicts[verdict].label ? _(verdicts[verdict].label) : NULL;
}

double
ost_hit_get_size_ratio(const OstHit *hit, OstUnit query_unit)
{
  double metres = hit->vessel->unit.metres;

  if (!hit->match.seated || metres <= 0 || query_unit.metres <= 0)
    return NAN;
  return hit->match.seat.pose.scale * metres / query_unit.metres;
}

void
ost_hit_seat_mesh(const OstHit *hit, OstMesh *mesh)
{
  ost_mesh_transform(mesh, &hit->match.seat.pose);
  memcpy(mesh->origin, hit->vessel->facts.origin, sizeof mesh->origin);
  mesh->unit = hit->vessel->unit;
}

static OstQuery
make_query(const OstSearcher *searcher, const OstSearch *search, const gboolean *allowed)
{
  return (OstQuery){.mesh = search->mesh,
                    .viewpoint = search->viewpoint,
                    .up = search->up,
                    .allowed = allowed,
                    .member_units = searcher->units,
                    .same_size = search->same_size,
                    .n_seated = MIN(search->n_seated, searcher->index.n_members)};
}

static void
vote_on_class(OstResults *results, const OstRanking *ranking)
{
  OstLikelyClass votes[N_VOTERS] = {};
  guint n_voters = MIN(ranking->n_matches, N_VOTERS);
  float total = 0;

  for (guint r = 0; r < n_voters; r++) {
    const char *name = results->searcher->members[ranking->matches[r].member]->class_name;
    guint k = 0;

    total += 1.0F / (float)(r + 1);
    if (!name)
      continue;
    while (votes[k].name && !g_str_equal(votes[k].name, name))
      k++;
    votes[k] = (OstLikelyClass){name, votes[k].weight + 1.0F / (float)(r + 1)};
  }
  while (results->n_likely < OST_MAX_LIKELY) {
    OstLikelyClass *best = votes;

    for (guint k = 1; k < n_voters; k++)
      if (votes[k].weight > best->weight)
        best = &votes[k];
    if (best->weight <= LEAST_LIKELY * total)
      return;
    results->likely[results->n_likely++] = (OstLikelyClass){best->name, best->weight / total};
    best->weight = 0;
  }
}

static OstResults *
make_results(const OstSearcher *searcher, const OstRanking *ranking, guint most)
{
  guint n = MIN(ranking->n_matches, most ?: G_MAXUINT);
  OstResults *results = g_atomic_rc_box_alloc0(sizeof(OstResults) + n * sizeof(OstHit));

  results->searcher = ost_searcher_ref(searcher);
  results->verdict = ranking->verdict;
  results->n_hits = n;
  for (guint i = 0; i < n; i++)
    results->hits[i] = (OstHit){searcher->members[ranking->matches[i].member], ranking->matches[i]};
  if (results->verdict != OST_VERDICT_NO_MATCH)
    vote_on_class(results, ranking);
  return results;
}

static gboolean
admits(const OstSearch *search, const OstVessel *vessel)
{
  if (search->only)
    return g_str_equal(search->only->place, vessel->place);
  return !search->leave_out || !ost_key_equal(search->leave_out->content, vessel->content);
}

gboolean
ost_search_check(const OstSearch *search, const OstCollection *collection, const OstMethod *method,
                 GError **error)
{
  if (search->same_size && !method->seats)
    return ost_fail(error, OST_ERROR_USAGE, _("The method “%s” cannot compare true sizes"),
                    method->name);
  return ost_collection_filter(collection, search->where, NULL, 0, NULL, error);
}

OstResults *
ost_searcher_search(const OstSearcher *searcher, const OstSearch *search,
                    const OstProgress *progress, GError **error)
{
  const OstIndex *index = &searcher->index;
  g_autofree gboolean *allowed = g_new(gboolean, index->n_members);
  guint n_allowed = 0;

  if (!ost_search_check(search, searcher->collection, index->method, error))
    return NULL;
  for (guint i = 0; i < index->n_members; i++)
    allowed[i] = admits(search, searcher->members[i]);
  if (!ost_collection_filter(searcher->collection, search->where, searcher->members,
                             index->n_members, allowed, error))
    return NULL;
  for (guint i = 0; i < index->n_members; i++)
    n_allowed += allowed[i];
  if (n_allowed == 0 || search->mesh->n_vertices == 0)
    return make_results(
        searcher, &(OstRanking){index->method->seats ? OST_VERDICT_NO_MATCH : OST_VERDICT_NONE}, 0);

  const OstQuery query =
      make_query(searcher, search, n_allowed < index->n_members ? allowed : NULL);
  /* A description knows nothing of a viewpoint or a size that is asked for, and gives no seats. */
  gboolean plain = !search->viewpoint && !search->up && !search->same_size &&
                   (!index->method->seats || search->n_seated == 0);
  int member = search->whole && plain && index->method->rank_member
                   ? ost_searcher_find_member(searcher, search->whole)
                   : -1;
  g_autoptr(OstRanking) ranking =
      member >= 0 ? index->method->rank_member(index, member, query.allowed, progress, error)
                  : index->method->rank(index, &query, progress, error);

  return ranking ? make_results(searcher, ranking, search->most) : NULL;
}

static gboolean
refuse_stranger(const OstVessel *vessel, GError **error)
{
  return ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” is not in the index"), vessel->name);
}

gboolean
ost_searcher_seat(const OstSearcher *searcher, const OstVessel *sherd, const OstVessel *vessel,
                  gboolean same_size, OstHit *hit, GError **error)
{
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(sherd, error);
  const OstSearch search = {.mesh = mesh, .same_size = same_size, .n_seated = 1, .only = vessel};
  g_autoptr(OstResults) results = mesh ? ost_searcher_search(searcher, &search, NULL, error) : NULL;

  if (!results)
    return FALSE;
  if (results->n_hits == 0)
    return refuse_stranger(vessel, error);
  *hit = results->hits[0];
  return TRUE;
}

OstResults *
ost_results_ref(const OstResults *results)
{
  return g_atomic_rc_box_acquire((OstResults *)results);
}

static void
clear_results(gpointer results)
{
  ost_searcher_unref(((OstResults *)results)->searcher);
}

void
ost_results_unref(OstResults *results)
{
  g_atomic_rc_box_release_full(results, clear_results);
}

char *
ost_results_describe(const OstResults *results)
{
  const OstLikelyClass *likely = results->likely;

  if (results->verdict == OST_VERDICT_THIS_VESSEL)
    return g_strdup_printf(_("This vessel: %s"), results->hits[0].vessel->name);
  if (results->verdict != OST_VERDICT_THIS_FORM || results->n_likely == 0)
    return g_strdup(ost_verdict_label(results->verdict));
  if (results->n_likely == 1)
    return g_strdup_printf(_("This form: %s"), likely[0].name);
  if (results->n_likely == 2)
    return g_strdup_printf(_("This form: %s or %s"), likely[0].name, likely[1].name);
  return g_strdup_printf(_("This form: %s, %s or %s"), likely[0].name, likely[1].name,
                         likely[2].name);
}

GPtrArray *
ost_searcher_explain(const OstSearcher *searcher, const OstSearch *search, const OstHit *hit,
                     GError **error)
{
  const OstIndex *index = &searcher->index;
  const OstQuery query = make_query(searcher, search, NULL);

  if (index->n_members == 0 || search->mesh->n_vertices == 0)
    return ost_evidence_list_new();
  if (!hit)
    return index->method->explain(index, &query, NULL, 0, NULL);
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(hit->vessel, error);

  return mesh ? index->method->explain(index, &query, &hit->match, hit->match.member, mesh) : NULL;
}

GPtrArray *
ost_searcher_explain_vessel(const OstSearcher *searcher, const OstVessel *vessel, GError **error)
{
  int member = ost_searcher_find_member(searcher, vessel);

  if (member < 0) {
    refuse_stranger(vessel, error);
    return NULL;
  }
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, error);

  return mesh ? searcher->index.method->explain(&searcher->index, NULL, NULL, member, mesh) : NULL;
}
