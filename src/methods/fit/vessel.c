#include "methods/fit/vessel.h"

#include "methods/fit/faces.h"

#define AXIS_SAMPLES 1536
#define PROFILE_SAMPLES 6000
#define WALL_REACH 0.08F /* the thickest wall, of the vessel's size */
#define WALL_TRIAL 512   /* samples that tell whether it has an inner face at all */
#define SOME_WALL 0.04F  /* the share of them on an inner face, for a neck with an inside */
#define ALL_WALL 0.25F   /* and for a whole wall */
#define LEVEL_COSINE 0.7F
#define WALL_SUPPORT 0.35F /* with less of an axis, inside and outside mean nothing */
#define TYPICAL_SCALE 0.3F /* of a fragment on a vessel */
#define RINGS 20           /* across the radius, in finding what is attached */
#define SECTORS 16
/* A third of the surface in handles, or a sixtieth of unroundness, calls for all the plane cuts;
 * a vessel with little of either needs none, since its axis serves. */
#define ATTACHED_GAIN 3.0F
#define UNROUND_GAIN 60.0F
#define MIN_IRREGULARITY 0.15F
#define CLOUD_AREA 2.5F /* of a typical vessel in the unit cube */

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
keep_outer(OstFitVessel *vessel, OstSample *samples, guint16 *slots, guint n)
{
  guint trial = MIN(n, WALL_TRIAL), n_inner, kept = 0;
  g_autofree OstFitWall *first = ost_fit_find_walls(&vessel->surface, samples, trial, WALL_REACH);
  float thickness = ost_fit_median_wall(first, trial, &n_inner);

  if (n_inner < SOME_WALL * trial || n_inner == trial || vessel->support < WALL_SUPPORT)
    return n;
  g_autofree OstFitWall *walls = ost_fit_find_walls(&vessel->surface, samples, n, WALL_REACH);

  vessel->thickness = n_inner > ALL_WALL * trial ? thickness : 0;
  for (guint i = 0; i < n; i++)
    /* On a single skin, two level faces are a foot or a lip, and both are outside. */
    if (walls[i].thickness == 0 ||
        (vessel->thickness == 0 && fabsf(samples[i].normal.z) > LEVEL_COSINE)) {
      samples[kept] = samples[i];
      slots[kept++] = slots[i];
    }
  return kept;
}

/* Handles, feet and spouts: samples whose ring about the axis is mostly empty. */
static guint
find_attached(const OstSample *samples, guint n, OstSample *attached)
{
  guint32 sectors[RINGS + 2][2 * RINGS + 2] = {};
  g_autofree guint8(*rings)[2] = g_malloc_n(n, sizeof *rings);
  guint n_attached = 0;

  for (guint i = 0; i < n; i++) {
    OstVec3 p = samples[i].position;
    guint r = rings[i][0] = 1 + (guint)MIN(2 * RINGS * sqrtf(p.x * p.x + p.y * p.y), RINGS - 1);
    guint h = rings[i][1] = 1 + (guint)CLAMP(2 * RINGS * (p.z + 0.5F), 0, 2 * RINGS - 1);

    sectors[r][h] |= 1U << (guint)((atan2f(p.y, p.x) / OST_TAU + 1) * SECTORS) % SECTORS;
  }
  for (guint i = 0; i < n; i++) {
    guint r = rings[i][0], h = rings[i][1];
    guint32 around = sectors[r][h] | sectors[r - 1][h] | sectors[r + 1][h] | sectors[r][h - 1] |
                     sectors[r][h + 1];

    if (r > 2 && __builtin_popcount(around) <= SECTORS / 2)
      attached[n_attached++] = samples[i];
  }
  return n_attached;
}

static void
cut_parts(OstFitVessel *vessel, const OstSample *samples, guint n)
{
  g_autofree OstSample *attached = g_new(OstSample, n);
  guint n_attached = find_attached(samples, n, attached);
  float irregularity = MAX(ATTACHED_GAIN * n_attached / n, UNROUND_GAIN * vessel->unroundness);

  ost_fit_parts_init(&vessel->parts, samples, n, attached, n_attached,
                     irregularity < MIN_IRREGULARITY ? 0 : MIN(irregularity, 1));
}

/* How far the vessel lies from itself when turned about its axis. */
static float
measure_unroundness(const OstFitSurface *surface, const OstSample *samples, guint n)
{
  OstFitPoints points = {};
  OstFitTask task = {surface, &points, OST_FIT_MAX_POINTS, .most_scale = 1};
  float errors[3];

  for (guint i = 0; i < task.n_points; i++) {
    OstSample s = samples[i % n];

    s.position = ost_scale(s.position, 1 / TYPICAL_SCALE);
    ost_fit_points_append(&points, s);
  }
  for (guint k = 0; k < G_N_ELEMENTS(errors); k++) {
    OstFitTrial trial = {.pose = {ost_mat3_rotation((OstVec3){0, 0, 1}, k), TYPICAL_SCALE}};

    ost_fit_icp(&task, &trial, 0, NULL);
    errors[k] = trial.cost * TYPICAL_SCALE;
  }
  return MAX((errors[1] + errors[2]) / 2 - errors[0], 0);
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

  g_autofree OstSample *outer = g_memdup2(samples, n * sizeof *samples);
  guint n_outer = keep_outer(vessel, outer, slots, n);

  ost_fit_surface_set_outer(&vessel->surface, slots, n_outer);
  ost_fit_profile_init(&vessel->profile, outer, MIN(n_outer, PROFILE_SAMPLES));
  vessel->unroundness = measure_unroundness(&vessel->surface, outer, n_outer);
  cut_parts(vessel, samples, n);
  ost_fit_body_init(&vessel->body, samples, n);
  ost_fit_form_init(&vessel->form, vessel->body);
  return vessel;
}
