#include "methods/fit/form.h"

#include "base/simd.h"

#define ROWS OST_BODY_ROWS
#define SECTORS OST_BODY_SECTORS
#define HARMONICS 5 /* enough to tell one handle from two, three or four */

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

void
ost_fit_form_init(OstFitForm *form, OstFitBody body)
{
  float *outline = body.outline, slope[ROWS], bend[ROWS];
  guint size = 0;

  for (guint row = 0; row < ROWS; row++) {
    if (row > 0) /* as if every vessel were three radii tall */
      slope[row - 1] = atanf((outline[row] - outline[row - 1]) * ROWS / 3);
    if (row > 1)
      bend[row - 2] = fabsf(slope[row - 1] - slope[row - 2]);
  }
  memset(form, 0, sizeof *form);
  append_run(form, &size, outline, ROWS, 0, OUTLINE_GAIN, FALSE);
  append_run(form, &size, slope, ROWS - 1, 1, SLOPE_GAIN, TRUE);
  append_run(form, &size, bend, ROWS - 2, 4, BEND_GAIN, FALSE);
  append_run(form, &size, body.handles, ROWS, 3, HANDLE_GAIN, FALSE);
  append_copies(form, &size, 96 + PROPORTION_GAIN * logf(body.height / body.widest),
                PROPORTION_COPIES);
  for (guint k = 0; k < HARMONICS; k++) {
    float c = 0, s = 0;

    for (guint sector = 0; sector < SECTORS; sector++) {
      c += body.around[sector] * cosf(OST_TAU * k * sector / SECTORS);
      s += body.around[sector] * sinf(OST_TAU * k * sector / SECTORS);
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
