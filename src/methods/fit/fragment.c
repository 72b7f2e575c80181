#include "methods/fit/fragment.h"

#include "base/sort.h"
#include "methods/fit/faces.h"
#include "methods/fit/vessel.h"

#define N_SAMPLES 4096
#define N_LABELLED 1536
#define N_QUICK 384
#define WALL_REACH 0.55F /* the thickest wall, in spreads: a small sherd is a thick one */
#define WALL_SHARE 0.15F /* with less on either face, it is a single skin */
#define THICKEST 1.8F    /* and of the typical one, how much a wall may vary */
#define THINNEST 0.3F
#define BREAK_REACH 1.2F  /* a break lies within this many thicknesses of a face, */
#define BREAK_COSINE 0.8F /* and at an angle to it */
#define CLOUD_DOUBT 0.6F  /* normals estimated from neighbours are often wrong at edges */
#define N_SPREAD 96       /* the first points are each the loneliest of a few candidates */
#define CANDIDATES 4

/* Fills `points`, and `chosen` with where each came from. */
static void
choose_points(OstFitPoints *points, const OstSample *samples, guint n, guint *chosen)
{
  guint next = 0;

  for (points->n = 0; points->n < OST_FIT_MAX_POINTS;) {
    guint best = next++ % n;
    float best_gap = 0;

    for (guint c = 0; points->n < N_SPREAD && c < CANDIDATES; c++) {
      guint candidate = c ? next++ % n : best;
      float gap = INFINITY;

      for (guint i = 0; i < points->n; i++) {
        OstVec3 d = ost_sub(samples[candidate].position, ost_fit_points_get(points, i).position);

        gap = MIN(gap, ost_dot(d, d));
      }
      if (gap > best_gap) {
        best_gap = gap;
        best = candidate;
      }
    }
    chosen[points->n] = best;
    ost_fit_points_append(points, samples[best]);
  }
}

static void
store_surface(OstFitFragment *fragment, const OstMesh *mesh, OstSample *samples, guint n)
{
  g_autofree guint16 *slots = g_new(guint16, n);
  float furthest = 1;

  for (guint i = 0; i < n; i++)
    furthest = MAX(furthest, ost_dot(samples[i].position, samples[i].position));
  fragment->shrink = 0.5F / sqrtf(furthest);
  ost_samples_transform(samples, n, &(OstPose){OST_MAT3_IDENTITY, fragment->shrink});
  ost_fit_surface_init(&fragment->surface, samples, n,
                       ost_fit_spacing(mesh, fragment->frame.scale * fragment->shrink, n), slots);
  for (guint i = 0; i < MIN(n, N_LABELLED); i++) {
    if (mesh->n_triangles)
      samples[i].normal = ost_fit_surface_smooth_normal(&fragment->surface, samples[i]);
    samples[i].position = ost_scale(samples[i].position, 1 / fragment->shrink);
  }
}

static OstFitWall *
find_walls(const OstFitFragment *fragment, const OstSample *samples, guint n, float reach)
{
  g_autofree OstSample *shrunk = g_memdup2(samples, n * sizeof *samples);

  ost_samples_transform(shrunk, n, &(OstPose){OST_MAT3_IDENTITY, fragment->shrink});
  OstFitWall *walls = ost_fit_find_walls(&fragment->surface, shrunk, n, reach * fragment->shrink);

  for (guint i = 0; i < n; i++) {
    walls[i].thickness /= fragment->shrink;
    walls[i].twin.position = ost_scale(walls[i].twin.position, 1 / fragment->shrink);
  }
  return walls;
}

/* The median thickness, or 0 if too little of the surface is an inner face. */
static float
typical_thickness(const OstFitFragment *fragment, const OstSample *samples, guint n)
{
  g_autofree OstFitWall *walls = find_walls(fragment, samples, n, WALL_REACH);
  float thicknesses[N_LABELLED];
  guint n_inner = 0;

  for (guint i = 0; i < n; i++)
    if (walls[i].thickness > 0)
      thicknesses[n_inner++] = walls[i].thickness;
  return n_inner < WALL_SHARE * n ? 0 : ost_quantile(thicknesses, n_inner, 0.5F);
}

/* The wall at each sample, with a negative thickness for those on the inner face. */
static OstFitWall *
measure_walls(const OstFitFragment *fragment, const OstSample *samples, guint n)
{
  const float most = THICKEST * fragment->thickness, least = THINNEST * fragment->thickness;
  g_autofree OstFitWall *outside = find_walls(fragment, samples, n, most);
  OstFitWall *walls = find_walls(fragment, samples, n, -most);

  for (guint i = 0; i < n; i++)
    if (outside[i].thickness > least && outside[i].thickness < most)
      walls[i] = (OstFitWall){-outside[i].thickness, outside[i].twin};
    else if (walls[i].thickness < least || walls[i].thickness > most)
      walls[i].thickness = 0;
  return walls;
}

/* A sample with no other face is a break if it borders a wall; else a handle, say, or a foot. */
static gboolean
is_break(OstSample s, const OstSample *samples, const OstFitWall *walls, guint n, float reach)
{
  for (guint i = 0; i < n; i++) {
    OstVec3 d = ost_sub(samples[i].position, s.position);

    if (ost_dot(d, d) < reach * reach && walls[i].thickness != 0 &&
        fabsf(ost_dot(samples[i].normal, s.normal)) < BREAK_COSINE)
      return TRUE;
  }
  return FALSE;
}

static gboolean
read_faces(OstFitFragment *fragment, const OstSample *samples, guint n)
{
  g_autofree OstFitWall *walls = measure_walls(fragment, samples, n);
  g_autofree OstSample *outer = g_new(OstSample, n), *twins = g_new(OstSample, n);
  g_autofree OstSample *inner = g_new(OstSample, n), *unbroken = g_new(OstSample, n);
  OstFitPoints *pairs = &fragment->points[OST_READ_WALL];
  guint chosen[OST_FIT_MAX_POINTS], n_outer = 0, n_inner = 0, n_unbroken = 0;

  for (guint i = 0; i < n; i++) {
    if (walls[i].thickness == 0 &&
        is_break(samples[i], samples, walls, n, BREAK_REACH * fragment->thickness))
      continue;
    unbroken[n_unbroken++] = samples[i];
    if (walls[i].thickness <= 0)
      inner[n_inner++] = samples[i];
    if (walls[i].thickness >= 0) {
      twins[n_outer] = walls[i].thickness > 0 ? walls[i].twin : samples[i];
      outer[n_outer++] = samples[i];
    }
  }
  if (n_outer == 0 || n_inner == 0)
    return FALSE;
  fragment->n_axes = ost_fit_find_axes(unbroken, n_unbroken, samples, n, fragment->axes);
  choose_points(&fragment->points[OST_READ_ALL], samples, n, chosen);
  choose_points(&fragment->points[OST_READ_INNER], inner, n_inner, chosen);
  choose_points(&fragment->points[OST_READ_OUTER], outer, n_outer, chosen);
  for (guint i = 0; i < OST_FIT_MAX_POINTS; i++)
    ost_fit_points_append(pairs,
                          (i / OST_LANES % 2
                               ? twins
                               : outer)[chosen[i / (2 * OST_LANES) * OST_LANES + i % OST_LANES]]);
  fragment->points[OST_READ_EITHER] = *pairs;
  return TRUE;
}

OstFitFragment *
ost_fit_fragment_new(const OstMesh *mesh)
{
  OstFitFragment *fragment = g_new0(OstFitFragment, 1);
  guint n = mesh->n_triangles ? N_SAMPLES : MIN(N_SAMPLES, mesh->n_vertices);
  g_autofree OstSample *samples = ost_mesh_sample(mesh, n);
  OstSphere spread = ost_samples_spread(samples, n);
  guint chosen[OST_FIT_MAX_POINTS];
  OstAxis axis;

  fragment->frame =
      (OstPose){OST_MAT3_IDENTITY, 1 / spread.radius, ost_scale(spread.centre, -1 / spread.radius)};
  fragment->normal_doubt = mesh->n_triangles || mesh->normals ? 0 : CLOUD_DOUBT;
  ost_samples_transform(samples, n, &fragment->frame);
  store_surface(fragment, mesh, samples, n);
  n = MIN(n, N_LABELLED);
  fragment->n_probes = ost_fit_part_probes(samples, n, fragment->probes);
  ost_axis_find(samples, MIN(n, N_QUICK), &axis, 1);
  ost_fit_turn_outwards(samples, n, &axis);
  fragment->thickness = typical_thickness(fragment, samples, MIN(n, N_QUICK));
  if (fragment->thickness == 0 || !read_faces(fragment, samples, n)) {
    fragment->thickness = 0;
    fragment->n_axes = ost_fit_find_axes(samples, n, samples, n, fragment->axes);
    choose_points(&fragment->points[OST_READ_OUTER], samples, n, chosen);
  }
  return fragment;
}
