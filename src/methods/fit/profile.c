#include "methods/fit/profile.h"

#include "base/sort.h"

#include <string.h>

#define CELLS 60.0F /* across the unit cube, which leaves a margin of two at either end */
#define MARGIN 2.0F
#define FAR 15             /* the greatest distance stored: sixteen of them fit in a byte */
#define PER_CELL 4.0F      /* stored steps per cell */
#define REACH 4            /* cells within FAR */
#define SLOPE_CELLS 0.9F   /* the distance that a step of 22.5 degrees in slope is worth */
#define MAX_AZIMUTHAL 0.6F /* a normal that misses the axis by more says nothing of the profile */

#define GROUP 16
#define N_POINTS (2 * GROUP)
#define MAX_RUNGS 48
#define RUNG_CELLS 1.2F  /* how far the outermost point moves from one scale to the next */
#define BAND_SCALE 0.22F /* divides small from large */
#define SIZE_POWER 0.5F  /* a small piece fits anywhere: costs are divided by this power of size */
#define FLOOR 16.0F      /* a quarter cell a point, which rounding alone costs */

typedef struct {
  float radius, height; /* in cells */
  guint slope;
  gboolean round;
} Spot;

static Spot
spot_of(OstSample s)
{
  float radius = sqrtf(s.position.x * s.position.x + s.position.y * s.position.y) + 1e-9F;
  float outwards = (s.normal.x * s.position.x + s.normal.y * s.position.y) / radius;
  float turn = atan2f(s.normal.z, outwards) / OST_PI + 2;

  return (Spot){radius * CELLS, s.position.z * CELLS,
                (guint)(turn * OST_PROFILE_SLOPES + 0.5F) % OST_PROFILE_SLOPES,
                outwards * outwards + s.normal.z * s.normal.z > 1 - MAX_AZIMUTHAL * MAX_AZIMUTHAL};
}

typedef float Field[OST_PROFILE_SLOPES][OST_PROFILE_RADII][OST_PROFILE_HEIGHTS];

/* Lowers the squared distances around one point of the profile. */
OST_INLINE void
stamp(float (*squares)[OST_PROFILE_HEIGHTS], float radius, float height)
{
  int first = CLAMP((int)height - OST_LANES / 2, 0, OST_PROFILE_HEIGHTS - OST_LANES);

  for (int r = MAX((int)radius - REACH, 0); r <= MIN((int)radius + REACH, OST_PROFILE_RADII - 1);
       r++)
    for (int lane = 0; lane < OST_LANES; lane++) {
      float dr = r + 0.5F - radius, dh = first + lane + 0.5F - height, square = dr * dr + dh * dh;

      squares[r][first + lane] = MIN(squares[r][first + lane], square);
    }
}

OST_KERNEL void
ost_fit_profile_init(OstFitProfile *profile, const OstSample *samples, guint n)
{
  g_autofree Field *fields = g_new0(Field, 4);
  float *counts = fields[0][0][0], *radii = fields[1][0][0], *heights = fields[2][0][0];
  float *squares = fields[3][0][0];
  const guint per_slope = OST_PROFILE_RADII * OST_PROFILE_HEIGHTS,
              size = OST_PROFILE_SLOPES * per_slope;

  profile->radius = profile->height = 1 / CELLS;
  for (guint i = 0; i < n; i++) {
    Spot spot = spot_of(samples[i]);
    float height = spot.height + CELLS / 2 + MARGIN;
    guint cell = spot.slope * per_slope +
                 MIN((guint)spot.radius, OST_PROFILE_RADII - 1) * OST_PROFILE_HEIGHTS +
                 (guint)CLAMP(height, 0, OST_PROFILE_HEIGHTS - 1);

    profile->radius = MAX(profile->radius, spot.radius / CELLS);
    profile->height = MAX(profile->height, 2 * fabsf(spot.height) / CELLS);
    if (spot.round)
      counts[cell]++, radii[cell] += spot.radius, heights[cell] += height;
  }

  for (guint cell = 0; cell < size; cell++)
    squares[cell] = REACH * REACH;
  for (guint cell = 0; cell < size; cell++)
    if (counts[cell] > 0)
      stamp(fields[3][cell / per_slope], radii[cell] / counts[cell], heights[cell] / counts[cell]);

  memset(profile->distances, FAR, sizeof profile->distances);
  for (guint slope = 0; slope < OST_PROFILE_SLOPES; slope++)
    for (guint other = 0; other < OST_PROFILE_SLOPES; other++) {
      guint apart = (slope - other) % OST_PROFILE_SLOPES;
      float turn = SLOPE_CELLS * MIN(apart, OST_PROFILE_SLOPES - apart);
      guint8 *to = (guint8 *)profile->distances + slope * per_slope;
      const float *from = squares + other * per_slope;

      for (gsize cell = 0; cell < per_slope; cell++) {
        guint8 distance = (int)(PER_CELL * sqrtf(from[cell] + turn * turn));

        to[cell] = MIN(to[cell], distance);
      }
    }
}

typedef struct {
  float scale, weight;
  guint16 offsets[N_POINTS];           /* of each point's run of heights in the field */
  guint8 blocked[OST_PROFILE_HEIGHTS]; /* 255 at heights that would lift it out of the field */
} Rung;

struct OstFitSlider {
  OstPose frame;        /* the axis as z, the lowest point at 0 */
  float radius, height; /* in cells at scale 1, less the few outermost points */
  guint n_rungs;
  Rung rungs[MAX_RUNGS];
};

OstFitSlider *
ost_fit_slider_new(const OstFitPoints *points, const OstAxis *axis, float least_scale)
{
  OstFitSlider *slider = g_new0(OstFitSlider, 1);
  Spot spots[N_POINTS];
  float radii[N_POINTS], low = INFINITY, high = -INFINITY;
  guint n = 0;

  slider->frame = ost_axis_pose(axis);
  for (guint i = 0; n < N_POINTS; i++) {
    OstSample sample = ost_fit_points_get(points, i % points->n);

    ost_samples_transform(&sample, 1, &slider->frame);
    spots[n] = spot_of(sample);
    if (spots[n].round || i >= points->n) {
      low = MIN(low, spots[n].height);
      high = MAX(high, spots[n].height);
      radii[n] = spots[n].radius;
      n++;
    }
  }
  slider->frame.translation.z -= low / CELLS;
  slider->height = high - low;
  slider->radius = ost_quantile(radii, N_POINTS, 0.92F);

  float most = MIN((CELLS / 2 + 1) / (slider->radius + 1), (CELLS + 1) / (slider->height + 1));
  float least = MIN(least_scale, most / 2);
  guint wanted = (most - least) * MAX(slider->radius, slider->height / 2) / RUNG_CELLS;

  slider->n_rungs = CLAMP(wanted, 2, MAX_RUNGS);
  for (guint k = 0; k < slider->n_rungs; k++) {
    Rung *rung = &slider->rungs[k];

    rung->scale = least + (most - least) * k / (slider->n_rungs - 1);
    rung->weight = powf(rung->scale, -SIZE_POWER);
    for (guint i = 0; i < N_POINTS; i++) {
      guint r = MIN((guint)(spots[i].radius * rung->scale), OST_PROFILE_RADII - 1);

      rung->offsets[i] = (spots[i].slope * OST_PROFILE_RADII + r) * OST_PROFILE_HEIGHTS +
                         (guint)((spots[i].height - low) * rung->scale + 0.5F);
    }
    for (guint h = 0; h < OST_PROFILE_HEIGHTS; h++)
      rung->blocked[h] = h + slider->height * rung->scale + 0.5F < OST_PROFILE_HEIGHTS ? 0 : 255;
  }
  return slider;
}

typedef guint8 Heights __attribute__((vector_size(OST_PROFILE_HEIGHTS), aligned(1), may_alias));

/* Writes the mean of two groups' summed distances at each height, and returns the least. */
OST_INLINE guint8
slide_rung(const Rung *rung, const OstFitProfile *profile, guint8 *restrict costs)
{
  const guint8 *field = (const guint8 *)profile->distances;
  Heights sums[2] = {};
  const guint8 *first = (const guint8 *)&sums[0], *second = (const guint8 *)&sums[1];
  guint8 least = 255;

  for (guint i = 0; i < GROUP; i++) {
    sums[0] += *(const Heights *)(field + rung->offsets[i]);
    sums[1] += *(const Heights *)(field + rung->offsets[GROUP + i]);
  }
#pragma omp simd reduction(min : least)
  for (guint h = 0; h < OST_PROFILE_HEIGHTS; h++) {
    costs[h] = (guint8)((first[h] + second[h] + 1) >> 1) | rung->blocked[h];
    least = MIN(least, costs[h]);
  }
  return least;
}

OST_KERNEL void
ost_fit_slide(const OstFitSlider *slider, const OstFitProfile *profile, float least_scale,
              float most_scale, OstFitGuess best[OST_PROFILE_BANDS])
{
  const float half_rung = (slider->rungs[1].scale - slider->rungs[0].scale) / 2;
  guint8 costs[OST_PROFILE_HEIGHTS];

  most_scale = MIN(most_scale + half_rung, (profile->radius * CELLS + MARGIN) / slider->radius);
  most_scale = MIN(most_scale, (profile->height * CELLS + MARGIN) / slider->height);
  for (guint band = 0; band < OST_PROFILE_BANDS; band++)
    best[band] = (OstFitGuess){INFINITY};
  for (guint k = 0; k < slider->n_rungs && slider->rungs[k].scale <= most_scale; k++) {
    const Rung *rung = &slider->rungs[k];

    if (rung->scale < least_scale - half_rung)
      continue;
    float cost = (slide_rung(rung, profile, costs) + FLOOR) * rung->weight;
    OstFitGuess *band = &best[rung->scale > BAND_SCALE];

    if (cost < band->cost)
      *band = (OstFitGuess){cost, k};
  }
}

OST_KERNEL OstPose
ost_fit_slide_pose(const OstFitSlider *slider, const OstFitProfile *profile, OstFitGuess slide)
{
  const Rung *rung = &slider->rungs[slide.which];
  guint8 costs[OST_PROFILE_HEIGHTS], least = slide_rung(rung, profile, costs);
  guint height = (guint8 *)memchr(costs, least, sizeof costs) - costs;
  OstPose lift = {OST_MAT3_IDENTITY, rung->scale, {0, 0, (height + 0.5F - MARGIN) / CELLS - 0.5F}};

  return ost_pose_mul(&lift, &slider->frame);
}

float
ost_fit_slide_scale(const OstFitSlider *slider, OstFitGuess slide)
{
  return slider->rungs[slide.which].scale;
}
