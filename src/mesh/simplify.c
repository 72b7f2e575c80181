/* Edge collapses by meshoptimizer, which keep thin walls apart and closed solids closed.
 *
 * A large mesh is first cut into compact blocks, each reduced with its border held still. Blocks
 * fit the processor's cache, run in parallel and can be cancelled between; a last pass over the
 * whole removes their seams. */
#include "mesh/simplify.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "mesh/clean.h"
#include "mesh/retexture.h"
#include "mesh/units.h"
#include "mesh/weld.h"

#include <meshoptimizer.h>

#define BLOCK_SIZE 65536 /* triangles */
#define BLOCK_SLACK 2    /* blocks stop at this many times their share of the target */
#define CURVE_BITS 8     /* for each axis of the curve that orders triangles; 24 fit a float */
#define OVERSHOOT 1.2    /* past this, edge collapses are stuck on a tangled mesh */

/* Collapses take time by the square of the number of triangles at a vertex. */
#define MAX_VALENCE 4096

/* Collapses may move the surface by this, over the root of the target, times the object's extent.
 * Flipped faces and small holes pin their vertices, and the rest must not pay for them. */
#define TOLERANCE 0.3F

typedef struct {
  const OstMesh *mesh;
  OstTriangle *triangles;
  guint *counts; /* that are left in each block */
  double share;
  float tolerance;
} Blocks;

/* Reduces n triangles in place, working on a compact copy of their own vertices. */
static guint
collapse(const OstMesh *mesh, OstTriangle *triangles, guint n, guint target, float tolerance,
         gboolean is_block)
{
  guint32 *corners = (guint32 *)triangles;
  gsize n_corners = 3 * (gsize)n, wanted = 3 * (gsize)target;
  g_autofree guint32 *local = g_new(guint32, n_corners);
  gsize n_vertices =
      meshopt_generateVertexRemap(local, NULL, n_corners, corners, n_corners, sizeof *corners);
  g_autofree guint32 *global = g_new(guint32, n_vertices);
  g_autofree OstVec3 *positions = g_new(OstVec3, n_vertices);
  g_autofree guint32 *valences = g_new0(guint32, n_vertices);
  gboolean has_hub = FALSE;

  for (gsize i = 0; i < n_corners; i++) {
    has_hub |= ++valences[local[i]] > MAX_VALENCE;
    global[local[i]] = corners[i];
    positions[local[i]] = mesh->positions[corners[i]];
  }
  tolerance /= meshopt_simplifyScale(&positions->x, n_vertices, sizeof(OstVec3));
  if (!has_hub)
    n_corners = meshopt_simplify(local, local, n_corners, &positions->x, n_vertices,
                                 sizeof(OstVec3), MIN(wanted, n_corners), fminf(tolerance, 1),
                                 is_block ? meshopt_SimplifyLockBorder : 0, NULL);
  if (!is_block && n_corners > OVERSHOOT * wanted)
    n_corners = meshopt_simplifySloppy(local, local, n_corners, &positions->x, n_vertices,
                                       sizeof(OstVec3), wanted, 1, NULL);
  for (gsize i = 0; i < n_corners; i++)
    corners[i] = global[local[i]];
  return n_corners / 3;
}

static void
collapse_block(guint i, gpointer data)
{
  Blocks *blocks = data;
  guint n = MIN(BLOCK_SIZE, blocks->mesh->n_triangles - i * BLOCK_SIZE);

  blocks->counts[i] = collapse(blocks->mesh, blocks->triangles + i * BLOCK_SIZE, n,
                               n * blocks->share, blocks->tolerance, TRUE);
}

/* The triangles along a Morton curve through their first corners. */
static OstTriangle *
sort_triangles(const OstMesh *mesh)
{
  g_autofree float *keys = g_new(float, mesh->n_triangles);
  guint32 spread[1 << CURVE_BITS] = {};
  OstVec3 low, high;

  for (guint i = 1; i < G_N_ELEMENTS(spread); i++)
    spread[i] = spread[i / 2] << 3 | (i & 1);
  ost_mesh_bounds(mesh, &low, &high);
  float scale = ((1 << CURVE_BITS) - 1) / fmaxf(ost_distance(low, high), FLT_EPSILON);

  for (guint t = 0; t < mesh->n_triangles; t++) {
    OstVec3 p = ost_scale(ost_sub(mesh->positions[mesh->triangles[t].v[0]], low), scale);

    keys[t] = spread[(int)p.x] | spread[(int)p.y] << 1 | spread[(int)p.z] << 2;
  }
  g_autofree guint *order = ost_sort_order(keys, mesh->n_triangles);
  OstTriangle *triangles = g_new(OstTriangle, mesh->n_triangles);

  for (guint t = 0; t < mesh->n_triangles; t++)
    triangles[t] = mesh->triangles[order[t]];
  return triangles;
}

/* Moves to the end the triangles that lie wholly on vertices of the mesh's caps, and counts them.
 */
static guint
put_caps_last(const OstMesh *mesh, OstTriangle *triangles, guint n)
{
  g_autofree guint8 *on_cap = g_new0(guint8, mesh->n_vertices);
  guint n_body = 0;

  for (guint t = mesh->n_triangles - mesh->n_caps; t < mesh->n_triangles; t++)
    for (int k = 0; k < 3; k++)
      on_cap[mesh->triangles[t].v[k]] = TRUE;
  for (guint t = 0; t < n; t++) {
    OstTriangle triangle = triangles[t];

    if (!on_cap[triangle.v[0]] || !on_cap[triangle.v[1]] || !on_cap[triangle.v[2]]) {
      triangles[t] = triangles[n_body];
      triangles[n_body++] = triangle;
    }
  }
  return n - n_body;
}

static OstMesh *
simplify_triangles(const OstMesh *mesh, guint target, const OstProgress *progress, GError **error)
{
  g_autofree OstTriangle *triangles = sort_triangles(mesh);
  guint n = mesh->n_triangles, n_blocks = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
  g_autofree guint *counts = g_new(guint, n_blocks);
  float extent = meshopt_simplifyScale(&mesh->positions->x, mesh->n_vertices, sizeof(OstVec3));
  Blocks blocks = {mesh, triangles, counts, (double)BLOCK_SLACK * target / n,
                   TOLERANCE * extent / sqrtf(target)};

  if (n_blocks > 1 && blocks.share < 0.5) {
    if (!ost_parallel_for_progress(n_blocks, collapse_block, &blocks, _("Making a lighter copy"),
                                   progress, error))
      return NULL;
    n = 0;
    for (guint i = 0; i < n_blocks; n += counts[i++])
      memmove(triangles + n, triangles + i * BLOCK_SIZE, counts[i] * sizeof *triangles);
  }
  n = collapse(mesh, triangles, n, target, blocks.tolerance, FALSE);
  if (n == 0) /* nothing but dust, which no reduction suits */
    return ost_mesh_ref(mesh);

  OstMesh light = *mesh;
  g_autofree guint8 *all = memset(g_malloc(n), TRUE, n);

  light.triangles = triangles;
  light.n_triangles = n;
  light.n_caps = put_caps_last(mesh, triangles, n);
  g_autofree OstTexturing *texturing = light.texturing =
      mesh->texturing ? ost_mesh_retexture(mesh, triangles, n) : NULL;

  return ost_mesh_select(&light, all);
}

static OstMesh *
simplify_points(const OstMesh *mesh, guint target)
{
  g_autofree guint32 *chosen = g_new(guint32, target);
  g_autofree guint8 *keep = g_new0(guint8, mesh->n_vertices);
  gsize n = meshopt_simplifyPoints(chosen, &mesh->positions->x, mesh->n_vertices, sizeof(OstVec3),
                                   target);

  for (gsize i = 0; i < n; i++)
    keep[chosen[i]] = TRUE;
  return n ? ost_mesh_select(mesh, keep) : ost_mesh_ref(mesh);
}

static OstMesh *
simplify(const OstMesh *mesh, guint target, const OstProgress *progress, GError **error)
{
  if (mesh->n_triangles > target)
    return simplify_triangles(mesh, target, progress, error);
  if (mesh->n_triangles == 0 && mesh->n_vertices > target)
    return simplify_points(mesh, target);
  return ost_mesh_ref(mesh);
}

OstMesh *
ost_mesh_simplify(const OstMesh *mesh, guint target)
{
  return simplify(mesh, target, NULL, NULL);
}

OstMesh *
ost_mesh_working_progress(const OstMesh *mesh, const OstProgress *progress, GError **error)
{
  g_autoptr(OstMesh) clean = ost_mesh_clean(mesh);

  if (ost_progress_cancelled(progress, error))
    return NULL;
  /* A unit that was guessed from a larger object, as a slice's was, stays. */
  if (clean->n_vertices < mesh->n_vertices && (mesh->unit.assumed || mesh->unit.metres == 0) &&
      mesh->unit.metres == ost_unit_guess(mesh).metres)
    clean->unit = ost_unit_guess(clean);
  return simplify(clean, OST_WORKING_SIZE, progress, error);
}

OstMesh *
ost_mesh_working(const OstMesh *mesh)
{
  return ost_mesh_working_progress(mesh, NULL, NULL);
}
