/* Sample i lies at the fraction i / phi (mod 1) of the summed area. Multiples of the golden ratio
 * fill an interval evenly however many are taken, which is what makes every prefix a fair sample.
 */
#include "mesh/sample.h"

#include "base/linalg.h"
#include "base/parallel.h"
#include "base/random.h"
#include "mesh/neighbours.h"

/* Enough to average out a scanner's noise, and few enough not to round off a rim. */
#define PLANE_NEIGHBOURS 9

/* Where sample i lies, as a fraction of 2^32. */
static guint32
golden_fraction(guint i)
{
  return 0x80000000U + i * 0x9e3779b9U;
}

static OstVec3
estimate_normal(const OstMesh *cloud, const OstNeighbours *tree, OstVec3 at)
{
  guint near[PLANE_NEIGHBOURS], n = ost_neighbours_find(tree, at, PLANE_NEIGHBOURS, near);
  double scatter[3][3] = {}, spread[3];
  OstVec3 mean = {};

  for (guint i = 0; i < n; i++)
    mean = ost_add_scaled(mean, ost_sub(cloud->positions[near[i]], at), 1.0F / n);
  for (guint i = 0; i < n; i++)
    ost_add_outer(scatter, ost_sub(ost_sub(cloud->positions[near[i]], at), mean), 1);
  return ost_eigen_symmetric(scatter, spread).z;
}

static guint
common_divisor(guint a, guint b)
{
  return b ? common_divisor(b, a % b) : a;
}

typedef struct {
  const OstMesh *cloud;
  const OstNeighbours *tree;
  OstSample *samples;
} Estimating;

static gboolean
has_normal(const OstSample *sample)
{
  return ost_dot(sample->normal, sample->normal) > 0.5F;
}

static void
estimate_missing(guint i, gpointer data)
{
  const Estimating *job = data;

  if (!has_normal(&job->samples[i]))
    job->samples[i].normal = estimate_normal(job->cloud, job->tree, job->samples[i].position);
}

static void
sample_cloud(const OstMesh *cloud, OstSample *samples, guint n)
{
  guint size = cloud->n_vertices, stride = (guint64)size * 0x9e3779b9U >> 32;
  gboolean complete = TRUE;

  while (common_divisor(size, stride) != 1) /* so that each point comes once */
    stride++;
  for (guint i = 0, v = 0; i < MIN(n, size); i++, v = (v + stride) % size) {
    samples[i] = (OstSample){cloud->positions[v],
                             cloud->normals ? ost_normalise(cloud->normals[v]) : (OstVec3){}};
    complete &= has_normal(&samples[i]);
  }
  if (!complete) {
    g_autoptr(OstNeighbours) tree = ost_neighbours_new(cloud->positions, size);

    ost_parallel_for(MIN(n, size), estimate_missing, &(Estimating){cloud, tree, samples});
  }
  for (guint i = size; i < n; i++)
    samples[i] = samples[i - size];
}

/* The normal of a triangle of any size: its cross product could underflow when squared. */
static OstVec3
unit_normal(OstVec3 cross, double length)
{
  return (OstVec3){cross.x / length, cross.y / length, cross.z / length};
}

static double
exact_length(OstVec3 v)
{
  return sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
}

OstSample *
ost_mesh_sample(const OstMesh *mesh, guint n)
{
  g_return_val_if_fail(mesh->n_vertices > 0, NULL);
  OstSample *samples = g_new(OstSample, n);
  guint n_triangles = mesh->n_triangles - mesh->n_caps;
  g_autofree double *summed = g_new0(double, n_triangles);
  double total = 0;

  for (guint t = 0; t < n_triangles; t++)
    summed[t] = total += exact_length(ost_mesh_triangle_cross(mesh, t));
  if (!(total > 0 && isfinite(total))) {
    sample_cloud(mesh, samples, n);
    return samples;
  }

  /* The first triangle of each of n equal stretches of area saves a search per sample. */
  g_autofree guint *first = g_new(guint, n);
  OstRandom random = {1};

  for (guint i = 0, t = 0; i < n; i++) {
    while (t + 1 < n_triangles && summed[t] <= total * i / n)
      t++;
    first[i] = t;
  }
  for (guint i = 0; i < n; i++) {
    guint t = first[(guint64)golden_fraction(i) * n >> 32];

    while (summed[t] <= total * (golden_fraction(i) * 0x1p-32))
      t++;
    const guint32 *v = mesh->triangles[t].v;
    const OstVec3 *p = mesh->positions;
    float along = ost_random_range(&random, 0, 1), out = sqrtf(ost_random_range(&random, 0, 1));
    OstVec3 cross = ost_mesh_triangle_cross(mesh, t);

    samples[i] = (OstSample){ost_lerp(p[v[0]], ost_lerp(p[v[1]], p[v[2]], along), out),
                             unit_normal(cross, exact_length(cross))};
  }
  return samples;
}

OstSphere
ost_samples_spread(const OstSample *samples, guint n)
{
  double sum[3] = {}, squares = 0;

  for (guint i = 0; i < n; i++) {
    sum[0] += samples[i].position.x;
    sum[1] += samples[i].position.y;
    sum[2] += samples[i].position.z;
  }
  OstVec3 centre = {sum[0] / n, sum[1] / n, sum[2] / n};

  for (guint i = 0; i < n; i++) {
    OstVec3 d = ost_sub(samples[i].position, centre);

    squares += (double)d.x * d.x + (double)d.y * d.y + (double)d.z * d.z;
  }
  float radius = sqrt(squares / n);

  return (OstSphere){centre, isnormal(radius) ? radius : 1};
}

void
ost_samples_transform(OstSample *samples, guint n, const OstPose *pose)
{
  for (guint i = 0; i < n; i++)
    samples[i] = (OstSample){ost_pose_apply(pose, samples[i].position),
                             ost_mat3_apply(pose->rotation, samples[i].normal)};
}
