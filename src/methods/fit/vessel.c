#include "methods/fit/vessel.h"

#include "methods/fit/faces.h"

#define AXIS_SAMPLES 1536
#define PROFILE_SAMPLES 6000
#define WALL_REACH 0.06F   /* the thickest wall, of the vessel's size */
#define WALL_TRIAL 512     /* samples that tell whether it has an inner face at all */
#define WALL_SHARE 0.04F   /* of them */
#define WALL_SUPPORT 0.35F /* with less of an axis, inside and outside mean nothing */
#define CLOUD_AREA 2.5F    /* of a typical vessel in the unit cube */

float
ost_fit_spacing(const OstMesh *mesh, float scale, guint n)
{
  if (mesh->n_triangles > mesh->n_caps)
    return sqrt(ost_mesh_area(mesh) * scale * scale / n);
  return sqrtf(CLOUD_AREA / MIN(n, mesh->n_vertices));
}

static OstPose
find_frame(const OstSample *samples, guint n, const OstAxis *axis)
{
  OstPose frame = ost_axis_pose(axis);
  float low = INFINITY, high = -INFINITY, radius = 0;

  for (guint i = 0; i < n; i++) {
    OstVec3 p = ost_pose_apply(&frame, samples[i].position);

    low = MIN(low, p.z);
    high = MAX(high, p.z);
    radius = MAX(radius, p.x * p.x + p.y * p.y);
  }
  float size = MAX(high - low, 2 * sqrtf(radius));

  frame.scale = isnormal(size) ? 1 / size : 1;
  frame.translation.z -= (low + high) / 2;
  frame.translation = ost_scale(frame.translation, frame.scale);
  return frame;
}

/* Moves the samples and slots that are not on an inner face to the front, and counts them. */
static guint
keep_outer(const OstFitVessel *vessel, OstSample *samples, guint16 *slots, guint n)
{
  g_autofree float *covered = g_new(float, n);
  guint trial = MIN(n, WALL_TRIAL), n_inner = 0, kept = 0;

  ost_fit_find_other_face(&vessel->surface, samples, trial, WALL_REACH, covered);
  for (guint i = 0; i < trial; i++)
    n_inner += covered[i] > 0;
  if (n_inner < WALL_SHARE * trial || n_inner == trial || vessel->support < WALL_SUPPORT)
    return n;
  ost_fit_find_other_face(&vessel->surface, samples + trial, n - trial, WALL_REACH,
                          covered + trial);
  for (guint i = 0; i < n; i++)
    if (covered[i] == 0) {
      samples[kept] = samples[i];
      slots[kept++] = slots[i];
    }
  return kept;
}

OstFitVessel *
ost_fit_vessel_new(const OstMesh *mesh)
{
  OstFitVessel *vessel = g_new0(OstFitVessel, 1);
  guint n = mesh->n_triangles ? OST_FIT_SURFELS : MIN(OST_FIT_SURFELS, mesh->n_vertices);
  g_autofree OstSample *samples = ost_mesh_sample(mesh, n);
  g_autofree guint16 *slots = g_new(guint16, n);
  OstAxis axis;

  ost_axis_find(samples, MIN(n, AXIS_SAMPLES), &axis, 1);
  vessel->support = axis.support;
  vessel->frame = find_frame(samples, n, &axis);
  ost_samples_transform(samples, n, &vessel->frame);
  ost_fit_turn_outwards(samples, n, &(OstAxis){.direction = {0, 0, 1}});
  ost_fit_surface_init(&vessel->surface, samples, n, ost_fit_spacing(mesh, vessel->frame.scale, n),
                       slots);

  guint n_outer = keep_outer(vessel, samples, slots, n);

  ost_fit_surface_set_outer(&vessel->surface, slots, n_outer);
  ost_fit_profile_init(&vessel->profile, samples, MIN(n_outer, PROFILE_SAMPLES));
  return vessel;
}
