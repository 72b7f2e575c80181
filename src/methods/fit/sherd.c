#include "methods/fit/sherd.h"

#include "base/linalg.h"
#include "methods/fit/faces.h"

#define N_QUICK 384      /* samples that find the outside and the typical thickness */
#define WALL_REACH 0.8F  /* the thickest wall, in spreads: a small sherd is a thick one */
#define WALL_SHARE 0.15F /* with less on an inner face, it is a single skin */
#define THICKEST 1.8F    /* how a wall may vary about its typical thickness */
#define THINNEST 0.3F
#define THIN_REACH 0.25F  /* in spreads: a thin wall varies more, as where it meets a foot */
#define BREAK_REACH 1.2F  /* a break lies within this many thicknesses of a face, */
#define BREAK_COSINE 0.8F /* and at an angle to it */

#define PLATE_SHARE                                                                                \
  0.55F                   /* of the normals' scatter along one direction, on a nearly flat piece   \
                           */
#define PLATE_COSINE 0.5F /* a steeper sample is on its edge */
#define FLAT_DEPTH 0.012F /* a flat face lies this near a resting plane, in spreads, */
#define FLAT_COSINE 0.97F /* along it, */
#define FLAT_LEAST 0.04F  /* and is a fair share of the surface, */
#define FLAT_MOST 0.7F    /* but with the others not nearly all */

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
  guint n_inner;
  float thickness = ost_fit_median_wall(walls, n, &n_inner);

  return n_inner < WALL_SHARE * n ? 0 : thickness;
}

static void
label_walls(const OstFitFragment *fragment, const OstSample *samples, guint n, float thickness,
            OstFitLabel *labels)
{
  const float most = MAX(THICKEST * thickness, THIN_REACH), least = THINNEST * thickness;
  g_autofree OstFitWall *outside = find_walls(fragment, samples, n, most);
  g_autofree OstFitWall *inside = find_walls(fragment, samples, n, -most);

  for (guint i = 0; i < n; i++)
    if (outside[i].thickness > least && outside[i].thickness < most)
      labels[i] = (OstFitLabel){OST_FACE_INNER, outside[i].twin};
    else if (inside[i].thickness > least && inside[i].thickness < most)
      labels[i] = (OstFitLabel){OST_FACE_OUTER, inside[i].twin};
}

static void
label_breaks(const OstSample *samples, guint n, float reach, OstFitLabel *labels)
{
  for (guint i = 0; i < n; i++)
    for (guint k = 0; k < n && labels[i].face == OST_FACE_LONE; k++) {
      OstVec3 d = ost_sub(samples[k].position, samples[i].position);

      if (ost_dot(d, d) < reach * reach && labels[k].face <= OST_FACE_INNER &&
          fabsf(ost_dot(samples[k].normal, samples[i].normal)) < BREAK_COSINE)
        labels[i].face = OST_FACE_BREAK;
    }
}

/* The axis of a nearly flat piece is a poor guess, and may even pass through it. But its faces
 * have one normal between them, on which the samples can vote. */
static void
agree_on_outside(OstSample *samples, guint n)
{
  double scatter[3][3] = {}, shares[3];
  float votes = 0;

  for (guint i = 0; i < n; i++)
    ost_add_outer(scatter, samples[i].normal, 1.0 / n);
  OstVec3 across = ost_eigen_symmetric(scatter, shares).x;

  if (shares[0] < PLATE_SHARE)
    return;
  for (guint i = 0; i < n; i++)
    votes += ost_dot(samples[i].normal, across);
  for (guint i = 0; i < n; i++)
    if (ost_dot(samples[i].normal, across) * copysignf(1, votes) < -PLATE_COSINE)
      samples[i].normal = ost_scale(samples[i].normal, -1);
}

static gboolean
lies_on(OstSample s, const OstFitPlane *plane)
{
  return fabsf(ost_dot(s.position, plane->normal) - plane->height) < FLAT_DEPTH &&
         fabsf(ost_dot(s.normal, plane->normal)) > FLAT_COSINE;
}

/* A flat face with a parallel one behind it is a wall, not a cut. */
static void
label_flats(const OstSample *samples, guint n, const OstFitPlane *planes, guint n_planes,
            OstFitLabel *labels)
{
  guint total = 0;

  for (const OstFitPlane *plane = planes; plane < planes + n_planes; plane++) {
    guint on = 0, walled = 0;

    for (guint i = 0; i < n; i++)
      if (lies_on(samples[i], plane)) {
        on++;
        walled += labels[i].face <= OST_FACE_INNER;
      }
    if (on < FLAT_LEAST * n || 2 * walled > on || total + on > FLAT_MOST * n)
      continue;
    total += on;
    for (guint i = 0; i < n; i++)
      if (lies_on(samples[i], plane))
        labels[i] = (OstFitLabel){OST_FACE_FLAT, samples[i]};
  }
}

float
ost_fit_label_sherd(const OstFitFragment *fragment, OstSample *samples, guint n,
                    const OstFitPlane *planes, guint n_planes, OstFitLabel *labels)
{
  OstSample curved[N_QUICK];
  guint n_curved = 0;
  OstAxis axis;

  /* Flat faces would mislead the axis, so they are found first, and again once walls are known. */
  for (guint i = 0; i < n; i++)
    labels[i] = (OstFitLabel){OST_FACE_LONE};
  label_flats(samples, n, planes, n_planes, labels);
  for (guint i = 0; i < n && n_curved < N_QUICK; i++)
    if (labels[i].face != OST_FACE_FLAT)
      curved[n_curved++] = samples[i];
  ost_axis_find(curved, n_curved, &axis, 1);
  ost_fit_turn_outwards(samples, n, &axis);
  agree_on_outside(samples, n);
  float thickness = typical_thickness(fragment, samples, MIN(n, N_QUICK));

  for (guint i = 0; i < n; i++)
    labels[i] = (OstFitLabel){OST_FACE_LONE, samples[i]};
  if (thickness > 0)
    label_walls(fragment, samples, n, thickness, labels);
  label_flats(samples, n, planes, n_planes, labels);
  if (thickness > 0)
    label_breaks(samples, n, BREAK_REACH * thickness, labels);
  return thickness;
}
