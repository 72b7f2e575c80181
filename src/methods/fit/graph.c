/* Spreading is manifold ranking: f = seeds + a S f, where S holds the graph's weights divided by
 * the roots of the degrees at both ends. It follows chains of like vessels, and so fills out a form
 * whose members differ more from each other than from some outsiders. */
#include "methods/fit/graph.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "methods/fit/vessel.h"

#define STORED 24 /* neighbours: enough that the used ones remain when some are left out */
#define USED 8
#define CARRY 0.9F      /* a */
#define ROUNDS 20       /* after which an eighth of the evidence is still on its way */
#define MIN_REACH 0.05F /* keeps the weights finite among identical copies */

typedef struct {
  guint32 member;
  float distance; /* infinite where the collection has no more members */
} Link;

typedef Link Links[STORED];

typedef struct {
  const OstFitForm *forms;
  guint n;
  Links *links;
} Building;

static void
link_member(guint member, gpointer data)
{
  const Building *building = data;
  g_autofree float *distances = g_new(float, building->n);
  Link *links = building->links[member];

  ost_fit_form_compare(&building->forms[member], building->forms, building->n, distances);
  for (guint k = 0; k < STORED; k++)
    links[k] = (Link){member, INFINITY};
  for (guint other = 0; other < building->n; other++)
    if (distances[other] < links[STORED - 1].distance && other != member) {
      guint k = STORED - 1;

      for (; k > 0 && links[k - 1].distance > distances[other]; k--)
        links[k] = links[k - 1];
      links[k] = (Link){other, distances[other]};
    }
}

GBytes *
ost_fit_graph_build(const OstIndex *index, const OstProgress *progress, GError **error)
{
  guint n = index->n_members;
  g_autofree OstFitForm *forms = g_new(OstFitForm, n);
  g_autofree Links *links = g_new(Links, n);

  for (guint m = 0; m < n; m++)
    forms[m] = ost_fit_vessel_at(index, m)->form;
  if (!ost_parallel_for_progress(n, link_member, &(Building){forms, n, links}, _("Comparing forms"),
                                 progress, error))
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&links), n * sizeof(Links));
}

static guint
allowed_links(const OstIndex *index, guint member, const gboolean *allowed, Link *found, guint most)
{
  const Link *links = (const Link *)g_bytes_get_data(index->graph, NULL) + (gsize)member * STORED;
  guint n = 0;

  for (guint k = 0; k < STORED && n < most && isfinite(links[k].distance); k++)
    if (!allowed || (allowed[member] && allowed[links[k].member]))
      found[n++] = links[k];
  return n;
}

guint
ost_fit_graph_nearest(const OstIndex *index, guint member, const gboolean *allowed,
                      OstMatch *matches, guint most)
{
  Links links;
  guint n = allowed_links(index, member, allowed, links, most);

  for (guint k = 0; k < n; k++)
    matches[k] = (OstMatch){links[k].member, links[k].distance};
  return n;
}

typedef struct {
  guint from, to;
  float weight;
} Edge;

/* The entries of a S. A link is weighed against the usual distance around both of its ends. */
static Edge *
weigh_edges(const OstIndex *index, const gboolean *allowed, gsize *n_edges)
{
  guint n = index->n_members;
  Edge *edges = g_new(Edge, (gsize)n * USED);
  g_autofree float *reach = g_new(float, n), *degree = g_new0(float, n);
  gsize count = 0;

  for (guint m = 0; m < n; m++) {
    Links links;
    guint n_links = allowed_links(index, m, allowed, links, USED);

    reach[m] = MIN_REACH + (n_links ? links[n_links / 2].distance : 0);
    for (guint k = 0; k < n_links; k++)
      edges[count++] = (Edge){m, links[k].member, links[k].distance};
  }
  for (Edge *e = edges; e < edges + count; e++) {
    e->weight = expf(-e->weight * e->weight / (reach[e->from] * reach[e->to])) + 1e-6F;
    degree[e->from] += e->weight;
    degree[e->to] += e->weight;
  }
  for (Edge *e = edges; e < edges + count; e++)
    e->weight *= CARRY / sqrtf(degree[e->from] * degree[e->to]);
  *n_edges = count;
  return edges;
}

float *
ost_fit_graph_spread(const OstIndex *index, const gboolean *allowed, const float *seeds)
{
  gsize size = index->n_members * sizeof(float), n_edges;
  g_autofree Edge *edges = weigh_edges(index, allowed, &n_edges);
  g_autofree float *last = g_malloc(size);
  float *spread = g_memdup2(seeds, size);

  for (guint round = 0; round < ROUNDS && size > 0; round++) {
    memcpy(last, spread, size);
    memcpy(spread, seeds, size);
    for (const Edge *e = edges; e < edges + n_edges; e++) {
      spread[e->from] += e->weight * last[e->to];
      spread[e->to] += e->weight * last[e->from];
    }
  }
  return spread;
}

float
ost_fit_form_distance(const OstIndex *index, guint a, guint b)
{
  float distance;

  ost_fit_form_compare(&ost_fit_vessel_at(index, a)->form, &ost_fit_vessel_at(index, b)->form, 1,
                       &distance);
  return distance;
}
