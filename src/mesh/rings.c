/* On a surface of revolution a point of one profile lies on all the others too, and makes a ring.
 * If the true axis is at u + s z instead of on z, then at azimuth direction e the surface lies off
 * a ring of radius r, height z and normal (nr, nz) by
 *
 *   d = a + nr (u . e) + (nr z - nz r) (s . e),
 *
 * where a is the ring's own unknown. Taking out each ring's mean leaves a linear problem in u and
 * s, solved by reweighted least squares so that handles and breaks drop out. Unlike the normals
 * that give the first axis, positions are hardly disturbed by a rough surface. The rim adds two
 * heavy rings, its height and its radius. */
#include "mesh/rings.h"

#include "base/linalg.h"
#include "base/sort.h"

#define N_RINGS 96
#define N_REWEIGHTINGS 5
/* The rim's height and its radius count for this many rings of the wall. */
#define RIM_HEIGHT_WEIGHT 6
#define RIM_RADIUS_WEIGHT 16
/* As shares of the piece's size: the furthest that a ring is looked for, and the least scatter. */
#define FURTHEST 0.25F
#define LEAST_SCATTER 2e-4F
/* Residuals count half at this many deviations, and the median one is 0.6745 deviations. */
#define HALF_WEIGHT 2.0F
#define MEDIAN_DEVIATIONS 0.6745F
/* Irrationals that spread the rings' seeds evenly over the profiles and along them. */
#define SPREAD_ACROSS 0.7548777F
#define SPREAD_ALONG 0.5698403F

/* What one profile says of one ring: the factors of u and s, then d. */
typedef struct {
  float terms[5];
  float weight;
} Hit;

typedef struct {
  Hit hits[OST_MAX_PROFILES];
  guint n_hits;
  float weight;
} Ring;

static void
add_hit(Ring *ring, const OstProfile *profile, OstProfileRay ray, float offset)
{
  float c = cosf(profile->azimuth), s = sinf(profile->azimuth);
  float lever = ray.nr * ray.z - ray.nz * ray.r;

  ring->hits[ring->n_hits++] = (Hit){{ray.nr * c, ray.nr * s, lever * c, lever * s, offset}, 1};
}

static void
trace_rings(const GPtrArray *profiles, const OstRim *rim, float size, Ring *rings)
{
  float summed[OST_MAX_PROFILES] = {}, total = 0;

  for (guint k = 0; k < profiles->len; k++)
    summed[k] = total += ost_profile_length(profiles->pdata[k]);
  for (guint j = 0; j < N_RINGS; j++) {
    guint seed = 0;
    OstProfileRay ray;

    while (summed[seed] < total * fmodf(0.5F + j * SPREAD_ACROSS, 1))
      seed++;
    ray = ost_profile_at(profiles->pdata[seed], fmodf(0.5F + j * SPREAD_ALONG, 1));
    rings[j].weight = 1;
    for (guint k = 0; k < profiles->len; k++) {
      float offset = ost_profile_cast(profiles->pdata[k], ray);

      if (fabsf(offset) < FURTHEST * size)
        add_hit(&rings[j], profiles->pdata[k], ray, offset);
    }
  }
  rings[N_RINGS].weight = RIM_HEIGHT_WEIGHT;
  rings[N_RINGS + 1].weight = RIM_RADIUS_WEIGHT;
  for (guint k = 0; rim && k < profiles->len; k++)
    if (rim->members >> k & 1) {
      OstProfilePoint edge = ost_rim_edge(profiles->pdata[k], 1);

      add_hit(&rings[N_RINGS], profiles->pdata[k], (OstProfileRay){edge.r, edge.z, 0, 1}, edge.z);
      add_hit(&rings[N_RINGS + 1], profiles->pdata[k], (OstProfileRay){edge.r, edge.z, 1, 0},
              edge.r);
    }
}

/* Takes the ring's mean out of its hits, and adds them to the normal equations. */
static double
add_ring(Ring *ring, double equations[4][5])
{
  double mean[5] = {}, total = 0;

  for (guint i = 0; i < ring->n_hits; i++) {
    total += ring->hits[i].weight;
    for (guint a = 0; a < 5; a++)
      mean[a] += ring->hits[i].weight * ring->hits[i].terms[a];
  }
  for (guint i = 0; i < ring->n_hits; i++) {
    Hit *hit = &ring->hits[i];

    for (guint a = 0; a < 5; a++)
      hit->terms[a] -= mean[a] / total;
    for (guint a = 0; a < 4; a++)
      for (guint b = 0; b < 5; b++)
        equations[a][b] += (double)ring->weight * hit->weight * hit->terms[a] * hit->terms[b];
  }
  return ring->weight * total;
}

/* What the piece leaves free is held still by a slight damping, and gets a huge variance. */
static void
invert(double equations[4][5], double total, float size, double inverse[4][4])
{
  for (guint column = 0; column < 4; column++) {
    double matrix[4][4];

    for (guint a = 0; a < 4; a++) {
      for (guint b = 0; b < 4; b++)
        matrix[a][b] = equations[a][b] / total + (a == b) * 1e-9 * (a < 2 ? 1 : size * size);
      inverse[column][a] = a == column;
    }
    ost_solve_symmetric(4, matrix[0], inverse[column]);
  }
}

static float
residual(const Hit *hit, const double move[4])
{
  return hit->terms[4] - (hit->terms[0] * move[0] + hit->terms[1] * move[1] +
                          hit->terms[2] * move[2] + hit->terms[3] * move[3]);
}

/* The robust deviation of the hits of n rings. A ring of few hits fits any axis, and is left out.
 */
static float
find_scatter(const Ring *rings, guint n, const double move[4], float size)
{
  g_autofree float *sizes = g_new(float, (gsize)n *OST_MAX_PROFILES);
  guint count = 0;

  for (guint j = 0; j < n; j++)
    for (guint i = 0; i < rings[j].n_hits && rings[j].n_hits > 4; i++)
      sizes[count++] = fabsf(residual(&rings[j].hits[i], move));
  return count ? MAX(ost_quantile(sizes, count, 0.5F) / MEDIAN_DEVIATIONS, LEAST_SCATTER * size)
               : size;
}

static void
reweigh(Ring *rings, guint n, const double move[4], float scatter)
{
  for (guint j = 0; j < n; j++)
    for (guint i = 0; i < rings[j].n_hits; i++) {
      float relative = residual(&rings[j].hits[i], move) / (HALF_WEIGHT * scatter);

      rings[j].hits[i].weight = 1 / (1 + relative * relative);
    }
}

OstRings
ost_rings_fit(const GPtrArray *profiles, const OstRim *rim, float size)
{
  g_autofree Ring *rings = g_new0(Ring, N_RINGS + 2);
  double move[4] = {};
  OstRings fit = {};

  trace_rings(profiles, rim, size, rings);
  for (guint round = 0; round < N_REWEIGHTINGS; round++) {
    double equations[4][5] = {}, total = 1e-9;

    for (guint j = 0; j < N_RINGS + 2; j++)
      total += add_ring(&rings[j], equations);
    invert(equations, total, size, fit.covariance);
    for (guint a = 0; a < 4; a++) {
      move[a] = 0;
      for (guint b = 0; b < 4; b++)
        move[a] += fit.covariance[a][b] * equations[b][4] / total;
    }
    fit.scatter = find_scatter(rings, N_RINGS, move, size);
    reweigh(rings, N_RINGS, move, fit.scatter);
    for (guint j = N_RINGS; j < N_RINGS + 2; j++)
      reweigh(&rings[j], 1, move, MAX(fit.scatter, find_scatter(&rings[j], 1, move, size)));
  }
  for (guint a = 0; a < 16; a++)
    fit.covariance[a / 4][a % 4] *= (double)fit.scatter * fit.scatter;
  for (guint j = 0; j < N_RINGS; j++)
    for (guint i = 0; i < rings[j].n_hits; i++)
      fit.agreement += rings[j].hits[i].weight / (N_RINGS * profiles->len);
  fit.axis = (OstAxis){{move[0], move[1], 0}, ost_normalise((OstVec3){move[2], move[3], 1})};
  return fit;
}

double
ost_rings_radius_error(const OstRings *rings, const GPtrArray *profiles, guint64 members, float z)
{
  double factors[4] = {}, variance = 0;

  for (guint k = 0; k < profiles->len; k++)
    if (members >> k & 1) {
      const OstProfile *profile = profiles->pdata[k];

      factors[0] += cosf(profile->azimuth) / __builtin_popcountll(members);
      factors[1] += sinf(profile->azimuth) / __builtin_popcountll(members);
    }
  factors[2] = z * factors[0];
  factors[3] = z * factors[1];
  for (guint a = 0; a < 16; a++)
    variance += factors[a / 4] * rings->covariance[a / 4][a % 4] * factors[a % 4];
  return sqrt(MAX(variance, 0));
}
