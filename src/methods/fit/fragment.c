#include "methods/fit/fragment.h"

#include "methods/fit/sherd.h"
#include "methods/fit/vessel.h"

#define N_SAMPLES 4096
#define CLOUD_DOUBT 0.6F /* normals estimated from neighbours are often wrong at edges */
#define N_SPREAD 96      /* the first points are each the loneliest of a few candidates */
#define CANDIDATES 4
#define FLAT_HEIGHT 0.01F /* of its centre above a table, in spreads */
#define AXIS_SAMPLES 768
#define FROM_NORMALS 4
#define FROM_PLANES 3
#define AXIS_SHARE 0.65F   /* of the best axis's support, that another needs */
#define SAME_COSINE 0.995F /* 6 degrees */

#define FACE(face) (1U << (face))
#define UNBROKEN (FACE(OST_FACE_OUTER) | FACE(OST_FACE_INNER) | FACE(OST_FACE_LONE))

/* The labelled samples that lie on some faces. */
typedef struct {
  guint n;
  OstSample samples[OST_SHERD_SAMPLES], twins[OST_SHERD_SAMPLES];
} Selection;

static void
select_faces(Selection *selection, const OstSample *samples, const OstFitLabel *labels, guint n,
             guint faces)
{
  selection->n = 0;
  for (guint i = 0; i < n; i++)
    if (faces & FACE(labels[i].face)) {
      selection->samples[selection->n] = samples[i];
      selection->twins[selection->n++] = labels[i].twin;
    }
  if (selection->n == 0)
    select_faces(selection, samples, labels, n, G_MAXUINT);
}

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
  for (guint i = 0; i < MIN(n, OST_SHERD_SAMPLES); i++) {
    if (mesh->n_triangles)
      samples[i].normal = ost_fit_surface_smooth_normal(&fragment->surface, samples[i]);
    samples[i].position = ost_scale(samples[i].position, 1 / fragment->shrink);
  }
}

/* Normals fix the axis of most pieces, but any line through its centre is an axis of a spherical
 * bowl. What settles that is the rim, so the axes square to the best resting planes are added. */
static void
find_axes(OstFitFragment *fragment, const Selection *unbroken, const OstFitPlane *planes,
          guint n_planes)
{
  OstAxis axes[OST_FIT_MAX_AXES];
  guint n = MIN(unbroken->n, AXIS_SAMPLES);
  guint count = ost_axis_find(unbroken->samples, n, axes, FROM_NORMALS), most = count + FROM_PLANES;

  for (guint p = 0; p < n_planes && count < most; p++) {
    guint k = 0;

    while (k < count && fabsf(ost_dot(axes[k].direction, planes[p].normal)) < SAME_COSINE)
      k++;
    if (k == count)
      axes[count++] = ost_axis_along(unbroken->samples, n, planes[p].normal);
  }
  for (guint k = 0; k < count; k++)
    if (k == 0 || axes[k].support >= AXIS_SHARE * axes[0].support)
      fragment->axes[fragment->n_axes++] = axes[k];
}

static void
read_faces(OstFitFragment *fragment, const OstSample *samples, const OstFitLabel *labels, guint n,
           Selection *selection)
{
  OstFitPoints *points = fragment->points;
  guint chosen[OST_FIT_MAX_POINTS];

  select_faces(selection, samples, labels, n, FACE(OST_FACE_OUTER) | FACE(OST_FACE_LONE));
  choose_points(&points[OST_READ_OUTER], selection->samples, selection->n, chosen);
  if (selection->n < n)
    choose_points(&points[OST_READ_ALL], samples, n, (guint[OST_FIT_MAX_POINTS]){});
  if (fragment->thickness == 0)
    return;

  /* A vector of outer points, then one of their twins, and so on. */
  for (guint i = 0; i < OST_FIT_MAX_POINTS; i++) {
    const OstSample *face = i / OST_LANES % 2 ? selection->twins : selection->samples;

    ost_fit_points_append(&points[OST_READ_WALL],
                          face[chosen[i / (2 * OST_LANES) * OST_LANES + i % OST_LANES]]);
  }
  points[OST_READ_EITHER] = points[OST_READ_WALL];
  select_faces(selection, samples, labels, n, FACE(OST_FACE_INNER) | FACE(OST_FACE_LONE));
  choose_points(&points[OST_READ_INNER], selection->samples, selection->n, chosen);
}

OstFitFragment *
ost_fit_fragment_new(const OstMesh *mesh)
{
  OstFitFragment *fragment = g_new0(OstFitFragment, 1);
  guint n = mesh->n_triangles ? N_SAMPLES : MIN(N_SAMPLES, mesh->n_vertices);
  g_autofree OstSample *samples = ost_mesh_sample(mesh, n);
  g_autofree OstFitLabel *labels = g_new(OstFitLabel, OST_SHERD_SAMPLES);
  g_autofree Selection *selection = g_new(Selection, 1);
  OstSphere spread = ost_samples_spread(samples, n);
  OstFitPlane planes[OST_FIT_MAX_PLANES];

  fragment->frame =
      (OstPose){OST_MAT3_IDENTITY, 1 / spread.radius, ost_scale(spread.centre, -1 / spread.radius)};
  fragment->normal_doubt = mesh->n_triangles || mesh->normals ? 0 : CLOUD_DOUBT;
  ost_samples_transform(samples, n, &fragment->frame);
  store_surface(fragment, mesh, samples, n);
  n = MIN(n, OST_SHERD_SAMPLES);
  guint n_planes = ost_fit_find_planes(samples, n, planes);

  fragment->flat = planes[0].height < FLAT_HEIGHT;
  fragment->thickness = ost_fit_label_sherd(fragment, samples, n, planes, n_planes, labels);
  read_faces(fragment, samples, labels, n, selection);
  select_faces(selection, samples, labels, n, UNBROKEN);
  find_axes(fragment, selection, planes, n_planes);

  /* A member's part has all that the fragment has, or else only its outer face. */
  fragment->n_probes = ost_fit_part_probes(samples, n, fragment->probes);
  select_faces(selection, samples, labels, n, FACE(OST_FACE_OUTER) | FACE(OST_FACE_LONE));
  if (selection->n < n)
    fragment->n_probes += ost_fit_part_probes(selection->samples, selection->n,
                                              fragment->probes + fragment->n_probes);
  return fragment;
}
