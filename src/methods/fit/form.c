#include "methods/fit/form.h"

#include "base/simd.h"
#include "base/sort.h"

#define ROWS 32
#define SECTORS 16
#define BODY_SHARE 0.4F   /* of the sectors lie inside the body's radius: handles fill fewer */
#define HANDLE_GAP 0.06F  /* of the greatest radius, beyond the body */
#define HANDLE_REACH 0.5F /* and as far as it counts */
#define HARMONICS 5       /* enough to tell one handle from two, three or four */

/* Byte steps per unit of each feature. They weigh the features against each other. */
#define OUTLINE_GAIN 127.0F
#define SLOPE_GAIN 72.0F
#define BEND_GAIN 144.0F
#define HANDLE_GAIN 140.0F
#define PROPORTION_GAIN 57.0F
#define PROPORTION_COPIES 16 /* one byte cannot hold its weight */
#define HARMONIC_GAIN 345.0F
#define HARMONIC_COPIES 2
#define STEPS_PER_UNIT 1000.0F

/* Appends n values along the height, smoothed, to both ways up. A signed one changes its sign when
 * the vessel is turned over. */
static void
append_run(OstFitForm *form, guint *size, float *values, guint n, guint smoothings, float gain,
           gboolean is_signed)
{
  for (guint pass = 0; pass < smoothings; pass++) {
    float previous = values[0];

    for (guint i = 0; i < n; i++) {
      float mean = (previous + 2 * values[i] + values[MIN(i + 1, n - 1)]) / 4;

      previous = values[i];
      values[i] = mean;
    }
  }
  for (guint i = 0; i < n; i++, ++*size) {
    form->features[0][*size] = CLAMP(is_signed ? 128 + gain * values[i] : gain * values[i], 0, 255);
    form->features[1][*size] =
        CLAMP(is_signed ? 128 - gain * values[n - 1 - i] : gain * values[n - 1 - i], 0, 255);
  }
}

static void
append_copies(OstFitForm *form, guint *size, float value, guint copies)
{
  for (guint i = 0; i < copies; i++)
    append_run(form, size, &value, 1, 0, 1, FALSE);
}

/* The furthest radius in each row and sector. Returns the height. */
static float
unroll(const OstSample *samples, guint n, float radii[ROWS][SECTORS])
{
  float height = 1e-3F;

  for (guint i = 0; i < n; i++)
    height = MAX(height, 2 * fabsf(samples[i].position.z));
  for (guint i = 0; i < n; i++) {
    OstVec3 p = samples[i].position;
    guint row = MIN((guint)((p.z / height + 0.5F) * ROWS), ROWS - 1);
    guint sector = (guint)((atan2f(p.y, p.x) / OST_TAU + 1) * SECTORS) % SECTORS;

    radii[row][sector] = MAX(radii[row][sector], sqrtf(p.x * p.x + p.y * p.y));
  }
  return height;
}

/* A thin stem has too few samples to fill its sectors: it takes the median of those that it does,
 * up to the last full row's radius. */
static float
body_radius(const float radii[SECTORS], float last)
{
  float radius = ost_quantile(radii, SECTORS, BODY_SHARE);

  return radius > 0 ? radius : MIN(ost_quantile(radii, SECTORS, 0.85F), last);
}

void
ost_fit_form_init(OstFitForm *form, const OstSample *samples, guint n)
{
  float radii[ROWS][SECTORS] = {}, outline[ROWS], slope[ROWS], bend[ROWS];
  float handles[ROWS] = {}, around[SECTORS] = {};
  float height = unroll(samples, n, radii), widest = 1e-3F;
  guint size = 0;

  for (guint pass = 0; pass < 2; pass++) /* up, then down, to reach rows beyond the body's ends */
    for (guint k = 0; k < ROWS; k++) {
      guint row = pass ? ROWS - 1 - k : k;
      float radius = body_radius(radii[row], k ? outline[pass ? row + 1 : row - 1] : 0);

      outline[row] = pass ? MAX(outline[row], radius) : radius;
      widest = MAX(widest, radius);
    }
  for (guint row = 0; row < ROWS; row++) {
    for (guint sector = 0; sector < SECTORS; sector++) {
      float beyond = (radii[row][sector] - outline[row]) / widest - HANDLE_GAP;
      float handle = sqrtf(CLAMP(beyond, 0, HANDLE_REACH));

      handles[row] = MAX(handles[row], handle);
      around[sector] = MAX(around[sector], handle);
    }
    outline[row] /= widest;
    if (row > 0) /* as if every vessel were three radii tall */
      slope[row - 1] = atanf((outline[row] - outline[row - 1]) * ROWS / 3);
    if (row > 1)
      bend[row - 2] = fabsf(slope[row - 1] - slope[row - 2]);
  }
  memset(form, 0, sizeof *form);
  append_run(form, &size, outline, ROWS, 0, OUTLINE_GAIN, FALSE);
  append_run(form, &size, slope, ROWS - 1, 1, SLOPE_GAIN, TRUE);
  append_run(form, &size, bend, ROWS - 2, 4, BEND_GAIN, FALSE);
  append_run(form, &size, handles, ROWS, 3, HANDLE_GAIN, FALSE);
  append_copies(form, &size, 96 + PROPORTION_GAIN * logf(height / widest), PROPORTION_COPIES);
  for (guint k = 0; k < HARMONICS; k++) {
    float c = 0, s = 0;

    for (guint sector = 0; sector < SECTORS; sector++) {
      c += around[sector] * cosf(OST_TAU * k * sector / SECTORS);
      s += around[sector] * sinf(OST_TAU * k * sector / SECTORS);
    }
    append_copies(form, &size, HARMONIC_GAIN * sqrtf(hypotf(c, s) / SECTORS), HARMONIC_COPIES);
  }
  g_assert(size <= OST_FORM_SIZE);
}

OST_KERNEL void
ost_fit_form_compare(const OstFitForm *form, const OstFitForm *others, guint n, float *distances)
{
  for (guint i = 0; i < n; i++) {
    int upright = 0, overturned = 0;

    for (guint k = 0; k < OST_FORM_SIZE; k++) {
      upright += abs(form->features[0][k] - others[i].features[0][k]);
      overturned += abs(form->features[1][k] - others[i].features[0][k]);
    }
    distances[i] = MIN(upright, overturned) / STEPS_PER_UNIT;
  }
}
