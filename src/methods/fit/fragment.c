#include "methods/fit/fragment.h"

#include "base/sort.h"
#include "methods/fit/faces.h"
#include "methods/fit/vessel.h"

#define N_SAMPLES 4096
#define N_LABELLED 1536
#define AXIS_SAMPLES 768
#define WALL_REACH 0.55F /* the thickest wall, in spreads: a small sherd is a thick one */
#define WALL_SHARE 0.15F /* with less on an inner face, it is a single skin */
#define AXIS_SHARE 0.7F  /* of the best axis's support, that another needs */
#define MAX_AXES 4
#define N_SPREAD 96 /* the first points are each the loneliest of a few candidates */
#define CANDIDATES 4

static void
choose_points(OstFitPoints *points, const OstSample *samples, guint n)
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
    ost_fit_points_append(points, samples[best]);
  }
}

static void
find_axes(OstFitFragment *fragment, const OstSample *samples, guint n)
{
  fragment->n_axes = ost_axis_find(samples, MIN(n, AXIS_SAMPLES), fragment->axes, MAX_AXES);
  while (fragment->axes[fragment->n_axes - 1].support < AXIS_SHARE * fragment->axes[0].support)
    fragment->n_axes--;
}

/* For the first samples, the thickness of the wall along and against their normals. */
static void
measure_walls(const OstMesh *mesh, const OstFitFragment *fragment, const OstSample *samples,
              guint n, float *along, float *against)
{
  g_autofree OstFitSurface *surface = g_new(OstFitSurface, 1);
  g_autofree OstSample *shrunk = g_memdup2(samples, n * sizeof *samples);
  g_autofree guint16 *slots = g_new(guint16, n);
  float furthest = 1;

  for (guint i = 0; i < n; i++)
    furthest = MAX(furthest, ost_dot(samples[i].position, samples[i].position));
  OstPose shrink = {OST_MAT3_IDENTITY, 0.5F / sqrtf(furthest)};

  ost_samples_transform(shrunk, n, &shrink);
  ost_fit_surface_init(surface, shrunk, n,
                       ost_fit_spacing(mesh, fragment->frame.scale * shrink.scale, n), slots);
  n = MIN(n, N_LABELLED);
  ost_fit_find_other_face(surface, shrunk, n, WALL_REACH * shrink.scale, along);
  ost_fit_find_other_face(surface, shrunk, n, -WALL_REACH * shrink.scale, against);
  for (guint i = 0; i < n; i++) {
    along[i] /= shrink.scale;
    against[i] /= shrink.scale;
  }
}

OstFitFragment *
ost_fit_fragment_new(const OstMesh *mesh)
{
  OstFitFragment *fragment = g_new0(OstFitFragment, 1);
  guint n = mesh->n_triangles ? N_SAMPLES : MIN(N_SAMPLES, mesh->n_vertices);
  g_autofree OstSample *samples = ost_mesh_sample(mesh, n);
  OstSphere spread = ost_samples_spread(samples, n);
  float along[N_LABELLED], against[N_LABELLED], walls[N_LABELLED];

  fragment->frame =
      (OstPose){OST_MAT3_IDENTITY, 1 / spread.radius, ost_scale(spread.centre, -1 / spread.radius)};
  ost_samples_transform(samples, n, &fragment->frame);
  find_axes(fragment, samples, n);
  ost_fit_turn_outwards(samples, n, &fragment->axes[0]);
  measure_walls(mesh, fragment, samples, n, along, against);
  n = MIN(n, N_LABELLED);

  g_autofree OstSample(*faces)[N_LABELLED] = g_malloc_n(OST_READ_ALL, sizeof *faces);
  guint counts[OST_READ_ALL] = {0};

  for (guint i = 0; i < n; i++)
    if (along[i] > 0 || against[i] > 0) {
      gboolean inner = along[i] > 0 && (against[i] == 0 || along[i] < against[i]);
      OstFitReading face = inner ? OST_READ_INNER : OST_READ_OUTER;

      faces[face][counts[face]++] = samples[i];
      walls[counts[OST_READ_WALL]] = inner ? along[i] : against[i];
      faces[OST_READ_WALL][counts[OST_READ_WALL]++] = samples[i];
    }
  if (MIN(counts[OST_READ_INNER], counts[OST_READ_OUTER]) < WALL_SHARE * n) {
    choose_points(&fragment->points[OST_READ_OUTER], samples, n);
    return fragment;
  }
  fragment->thickness = ost_quantile(walls, counts[OST_READ_WALL], 0.5F);
  find_axes(fragment, faces[OST_READ_WALL], counts[OST_READ_WALL]);
  for (guint face = 0; face < OST_READ_ALL; face++)
    choose_points(&fragment->points[face], faces[face], counts[face]);
  choose_points(&fragment->points[OST_READ_ALL], samples, n);
  return fragment;
}
