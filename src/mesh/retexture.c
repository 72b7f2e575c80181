/* A vertex on a seam has a place in several charts of the texture. A new triangle takes those
 * places of its corners that lie closest together. If they are still far apart for its size, it
 * straddles a seam, and takes one corner's colour rather than a smear of other charts. */
#include "mesh/retexture.h"

#define MAX_PLACES 4  /* charts that meet at a vertex; more are rare, and left out */
#define MAX_STRETCH 3 /* against the mean density of the texture */

typedef struct {
  guint n;
  struct {
    float uv[2];
    gint32 texture;
  } at[MAX_PLACES];
} Places;

static float
perimeter(const OstMesh *mesh, OstTriangle triangle)
{
  float sum = 0;

  for (int k = 0; k < 3; k++)
    sum += ost_distance(mesh->positions[triangle.v[k]], mesh->positions[triangle.v[(k + 1) % 3]]);
  return sum;
}

static float
uv_perimeter(const OstTexturing *texturing)
{
  float sum = 0;

  for (int k = 0; k < 3; k++) {
    const float *a = texturing->uv[k], *b = texturing->uv[(k + 1) % 3];

    sum += ost_length((OstVec3){a[0] - b[0], a[1] - b[1], 0});
  }
  return sum;
}

static void
add_place(Places *places, const float uv[2], gint32 texture)
{
  for (guint i = 0; i < places->n; i++)
    if (places->at[i].texture == texture && places->at[i].uv[0] == uv[0] &&
        places->at[i].uv[1] == uv[1])
      return;
  if (places->n < MAX_PLACES) {
    memcpy(places->at[places->n].uv, uv, sizeof places->at->uv);
    places->at[places->n++].texture = texture;
  }
}

static OstTexturing
choose_places(const Places *a, const Places *b, const Places *c, float longest)
{
  OstTexturing best = {.texture = a->at[0].texture};

  for (int k = 0; k < 3; k++)
    memcpy(best.uv[k], a->at[0].uv, sizeof best.uv[k]);
  for (guint choice = 0; choice < a->n * b->n * c->n; choice++) {
    guint i = choice % a->n, j = choice / a->n % b->n, k = choice / a->n / b->n;
    OstTexturing trial = {{{a->at[i].uv[0], a->at[i].uv[1]},
                           {b->at[j].uv[0], b->at[j].uv[1]},
                           {c->at[k].uv[0], c->at[k].uv[1]}},
                          a->at[i].texture};

    if (b->at[j].texture == trial.texture && c->at[k].texture == trial.texture &&
        uv_perimeter(&trial) < longest) {
      longest = uv_perimeter(&trial);
      best = trial;
    }
  }
  return best;
}

OstTexturing *
ost_mesh_retexture(const OstMesh *mesh, const OstTriangle *triangles, guint n)
{
  /* Slot 0 serves all the vertices that the new triangles do not use. */
  g_autofree guint32 *slots = g_new0(guint32, mesh->n_vertices);
  guint n_slots = 1;
  double uv_length = 0, length = 0;

  for (guint i = 0; i < 3 * n; i++)
    if (!slots[triangles[i / 3].v[i % 3]])
      slots[triangles[i / 3].v[i % 3]] = n_slots++;
  g_autofree Places *places = g_new0(Places, n_slots);

  for (guint t = 0; t < mesh->n_triangles; t++) {
    const OstTexturing *texturing = &mesh->texturing[t];

    for (int k = 0; k < 3; k++)
      add_place(&places[slots[mesh->triangles[t].v[k]]], texturing->uv[k], texturing->texture);
    if (texturing->texture >= 0) {
      uv_length += uv_perimeter(texturing);
      length += perimeter(mesh, mesh->triangles[t]);
    }
  }
  OstTexturing *result = g_new(OstTexturing, n);

  for (guint t = 0; t < n; t++) {
    const guint32 *v = triangles[t].v;

    result[t] = choose_places(&places[slots[v[0]]], &places[slots[v[1]]], &places[slots[v[2]]],
                              MAX_STRETCH * perimeter(mesh, triangles[t]) * uv_length / length);
  }
  return result;
}
