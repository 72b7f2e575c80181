/* Pieces that share a vertex, or lie in neighbouring cells of a coarse grid, form a cluster. A
 * cluster with a tiny share of the area (or of the points) is a speck. So a model made of many
 * loose patches keeps them all, and so does a knob that rests on a lid. */
#include "mesh/specks.h"

#include "base/sort.h"
#include "mesh/sets.h"

#define SPECK_SHARE 0.005
#define MOST_LOST 0.1  /* if specks would be more than this share, the object itself is sparse */
#define N_SAMPLES 512  /* to find where the object lies, */
#define TAIL 0.03F     /* leaving out this share at each end of each axis */
#define MESH_CELLS 32  /* along the object's diagonal */
#define CLOUD_CELLS 16 /* fewer, since a range scan thins out where it grazes the surface */

typedef struct {
  const OstMesh *mesh;
  guint n;        /* triangles or points */
  float *weights; /* of each */
  double total;
  guint32 *parents; /* of each vertex, in a forest of disjoint sets */
} Clusters;

typedef struct {
  OstVec3 low;
  float cell;
  int size[3];
  guint32 *owners; /* 1 + a vertex of the cluster that each cell holds, or 0 */
} Grid;

static guint32
vertex_of(const OstMesh *mesh, guint item, guint corner)
{
  return mesh->n_triangles ? mesh->triangles[item].v[corner] : item;
}

/* The share of the weight that is in small clusters. Their items are cleared in `keep`, if given.
 */
static double
weigh_specks(const Clusters *clusters, guint8 *keep)
{
  g_autofree double *sums = g_new0(double, clusters->mesh->n_vertices);
  double small = 0;

  for (guint i = 0; i < clusters->n; i++)
    sums[ost_sets_find(clusters->parents, vertex_of(clusters->mesh, i, 0))] += clusters->weights[i];
  for (guint i = 0; i < clusters->n; i++)
    if (sums[ost_sets_find(clusters->parents, vertex_of(clusters->mesh, i, 0))] <
        SPECK_SHARE * clusters->total) {
      small += clusters->weights[i];
      if (keep)
        keep[i] = FALSE;
    }
  return small / clusters->total;
}

/* A grid over the bulk of the object, and half as far again on every side. */
static gboolean
lay_grid(const Clusters *clusters, Grid *grid)
{
  float samples[3][N_SAMPLES], low[3], extent[3];
  double passed = clusters->weights[0];

  for (guint s = 0, i = 0; s < N_SAMPLES; s++) {
    while (i + 1 < clusters->n && passed < clusters->total * (s + 0.5) / N_SAMPLES)
      passed += clusters->weights[++i];
    OstVec3 p = clusters->mesh->positions[vertex_of(clusters->mesh, i, s % 3)];

    samples[0][s] = p.x, samples[1][s] = p.y, samples[2][s] = p.z;
  }
  for (int k = 0; k < 3; k++) {
    low[k] = ost_quantile(samples[k], N_SAMPLES, TAIL);
    extent[k] = ost_quantile(samples[k], N_SAMPLES, 1 - TAIL) - low[k];
  }
  float diagonal = ost_length((OstVec3){extent[0], extent[1], extent[2]});

  if (!isnormal(diagonal))
    return FALSE;
  grid->cell = diagonal / (clusters->mesh->n_triangles ? MESH_CELLS : CLOUD_CELLS);
  grid->low = (OstVec3){low[0] - diagonal / 2, low[1] - diagonal / 2, low[2] - diagonal / 2};
  for (int k = 0; k < 3; k++)
    grid->size[k] = (int)((extent[k] + diagonal) / grid->cell);
  grid->owners = g_new0(guint32, grid->size[0] * grid->size[1] * grid->size[2]);
  return TRUE;
}

/* The outermost cells stay empty, so that every cell in use has all its neighbours. */
static void
occupy(Grid *grid, guint32 *parents, OstVec3 p, guint32 vertex)
{
  OstVec3 at = ost_scale(ost_sub(p, grid->low), 1 / grid->cell);

  if (!(at.x >= 1 && at.x < grid->size[0] - 1 && at.y >= 1 && at.y < grid->size[1] - 1 &&
        at.z >= 1 && at.z < grid->size[2] - 1))
    return;
  int cell = ((int)at.z * grid->size[1] + (int)at.y) * grid->size[0] + (int)at.x;
  int strides[3] = {1, grid->size[0], grid->size[0] * grid->size[1]};

  if (grid->owners[cell]) {
    ost_sets_unite(parents, grid->owners[cell] - 1, vertex);
    return;
  }
  grid->owners[cell] = vertex + 1;
  for (int k = 0; k < 27; k++) {
    guint32 owner = grid->owners[cell + (k % 3 - 1) * strides[0] + (k / 3 % 3 - 1) * strides[1] +
                                 (k / 9 - 1) * strides[2]];

    if (owner)
      ost_sets_unite(parents, owner - 1, vertex);
  }
}

/* A large triangle occupies the cells of a lattice of points on it. */
static void
occupy_item(Grid *grid, const Clusters *clusters, guint item)
{
  const OstMesh *mesh = clusters->mesh;
  guint32 vertex = vertex_of(mesh, item, 0);
  OstVec3 a = mesh->positions[vertex];
  OstVec3 u = ost_sub(mesh->positions[vertex_of(mesh, item, 1)], a);
  OstVec3 v = ost_sub(mesh->positions[vertex_of(mesh, item, 2)], a);
  int steps = (int)fminf(fmaxf(ost_length(u), ost_length(v)) / grid->cell + 0.5F, MESH_CELLS);
  float step = 1.0F / MAX(steps, 1);

  for (int i = 0; i <= steps; i++)
    for (int j = 0; i + j <= steps; j++)
      occupy(grid, clusters->parents, ost_add_scaled(ost_add_scaled(a, u, i * step), v, j * step),
             vertex);
}

void
ost_mesh_find_specks(const OstMesh *mesh, guint8 *keep)
{
  guint n = mesh->n_triangles ? mesh->n_triangles : mesh->n_vertices;
  g_autofree float *weights = g_new0(float, n);
  g_autofree guint32 *parents = g_new(guint32, mesh->n_vertices);
  Clusters clusters = {mesh, n, weights, 0, parents};
  Grid grid;

  for (guint i = 0; i < mesh->n_vertices; i++)
    parents[i] = i;
  for (guint i = 0; i < n; i++)
    if (keep[i]) {
      weights[i] = mesh->n_triangles ? ost_length(ost_mesh_triangle_cross(mesh, i)) : 1;
      clusters.total += weights[i];
      ost_sets_unite(parents, vertex_of(mesh, i, 0), vertex_of(mesh, i, 1));
      ost_sets_unite(parents, vertex_of(mesh, i, 0), vertex_of(mesh, i, 2));
    }
  if (!isnormal(clusters.total) || weigh_specks(&clusters, NULL) == 0 ||
      !lay_grid(&clusters, &grid))
    return;
  for (guint i = 0; i < n; i++)
    if (keep[i])
      occupy_item(&grid, &clusters, i);
  g_free(grid.owners);
  if (weigh_specks(&clusters, NULL) < MOST_LOST)
    weigh_specks(&clusters, keep);
}
