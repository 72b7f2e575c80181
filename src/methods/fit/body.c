#include "methods/fit/body.h"

#include "base/sort.h"

#define ROWS OST_BODY_ROWS
#define SECTORS OST_BODY_SECTORS
#define BODY_SHARE 0.4F   /* of the sectors lie inside the body's radius: handles fill fewer */
#define HANDLE_GAP 0.06F  /* of the greatest radius, beyond the body */
#define HANDLE_REACH 0.5F /* and as far as it counts */

/* The furthest radius in each row and sector, or 0. */
typedef float Radii[ROWS][SECTORS];

static void
add_point(Radii radii, float height, OstVec3 p)
{
  guint row = CLAMP((p.z / height + 0.5F) * ROWS, 0, ROWS - 1);
  guint sector = (guint)((atan2f(p.y, p.x) / OST_TAU + 1) * SECTORS) % SECTORS;

  radii[row][sector] = MAX(radii[row][sector], sqrtf(p.x * p.x + p.y * p.y));
}

/* A thin stem has too few samples to fill its sectors: it takes the median of those that it does,
 * up to the last full row's radius. */
static float
body_radius(const float radii[SECTORS], float last)
{
  float radius = ost_quantile(radii, SECTORS, BODY_SHARE);

  return radius > 0 ? radius : MIN(ost_quantile(radii, SECTORS, 0.85F), last);
}

static float
rate_handle(float beyond)
{
  return sqrtf(CLAMP(beyond - HANDLE_GAP, 0, HANDLE_REACH));
}

void
ost_fit_body_init(OstFitBody *body, const OstSample *samples, guint n)
{
  Radii radii = {};
  float *outline = body->outline;

  *body = (OstFitBody){.height = 1e-3F, .widest = 1e-3F};
  for (guint i = 0; i < n; i++)
    body->height = MAX(body->height, 2 * fabsf(samples[i].position.z));
  for (guint i = 0; i < n; i++)
    add_point(radii, body->height, samples[i].position);
  for (guint pass = 0; pass < 2; pass++) /* up, then down, to reach rows beyond the body's ends */
    for (guint k = 0; k < ROWS; k++) {
      guint row = pass ? ROWS - 1 - k : k;
      float radius = body_radius(radii[row], k ? outline[pass ? row + 1 : row - 1] : 0);

      outline[row] = MAX(outline[row], radius);
      body->widest = MAX(body->widest, radius);
    }
  for (guint row = 0; row < ROWS; row++) {
    for (guint sector = 0; sector < SECTORS; sector++) {
      float handle = rate_handle((radii[row][sector] - outline[row]) / body->widest);

      body->handles[row] = MAX(body->handles[row], handle);
      body->around[sector] = MAX(body->around[sector], handle);
    }
    outline[row] /= body->widest;
  }
}

OstFitHandles
ost_fit_body_compare_handles(const OstFitBody *body, const OstFitPoints *seated)
{
  Radii radii = {};
  float ours = 0, theirs = 0, alien = 0, n_rows = 0;

  for (guint i = 0; i < seated->n; i++)
    add_point(radii, body->height, ost_fit_points_get(seated, i).position);
  for (guint row = 0; row < ROWS; row++) {
    float reached[SECTORS], furthest = 0;
    guint n = 0;

    for (guint sector = 0; sector < SECTORS; sector++)
      if (radii[row][sector] > 0) {
        reached[n++] = radii[row][sector] / body->widest;
        furthest = MAX(furthest, reached[n - 1]);
      }
    if (n == 0)
      continue;
    /* A piece that is merely wider than the body has no handle. */
    float own = ost_quantile(reached, n, BODY_SHARE);
    float handle = rate_handle(furthest - MAX(body->outline[row], own));

    ours += handle;
    theirs += body->handles[row];
    alien += MAX(handle - body->handles[row], 0);
    n_rows++;
  }
  n_rows = MAX(n_rows, 1);
  return (OstFitHandles){MIN(ours, theirs) / n_rows, alien / n_rows};
}
