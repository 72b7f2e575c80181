#include "synthetic/curve.h"

/* Each of Chaikin's corner cuttings doubles the knots; after five no corner shows. */
#define N_CUTTINGS 5

GArray *
ost_curve_new(void)
{
  return g_array_new(FALSE, FALSE, sizeof(OstKnot));
}

void
ost_curve_add(GArray *curve, OstVec3 position, float value)
{
  g_array_append_vals(curve, &(OstKnot){position, value}, 1);
}

static OstKnot
between(const OstKnot *a, const OstKnot *b, float t)
{
  return (OstKnot){ost_lerp(a->position, b->position, t), a->value + t * (b->value - a->value)};
}

void
ost_curve_round(GArray *curve)
{
  for (int pass = 0; pass < N_CUTTINGS; pass++) {
    guint n = curve->len;
    g_autofree OstKnot *old = g_array_steal(curve, NULL);

    for (guint i = 0; i + 1 < n; i++) {
      OstKnot cut[2] = {between(&old[i], &old[i + 1], i == 0 ? 0 : 0.25F),
                        between(&old[i], &old[i + 1], i + 2 == n ? 1 : 0.75F)};

      g_array_append_vals(curve, cut, 2);
    }
  }
}

OstVec3
ost_curve_direction(const GArray *curve, guint i)
{
  return ost_normalise(ost_sub(ost_curve_knot(curve, MIN(i + 1, curve->len - 1))->position,
                               ost_curve_knot(curve, i ? i - 1 : 0)->position));
}

void
ost_curve_measure(GArray *curve, float bend)
{
  OstKnot *knots = ost_curve_knot(curve, 0);
  float length = 0, turning = 0;

  knots[0].u = 0;
  for (guint i = 1; i < curve->len; i++)
    knots[i].u = length += ost_distance(knots[i - 1].position, knots[i].position);
  for (guint i = 1; i < curve->len; i++) {
    turning += ost_distance(ost_curve_direction(curve, i - 1), ost_curve_direction(curve, i));
    knots[i].u = knots[i].u / length + bend * turning;
  }
  for (guint i = 1; i < curve->len; i++)
    knots[i].u /= 1 + bend * turning;
}

OstKnot
ost_curve_at(const GArray *curve, float u)
{
  const OstKnot *knots = ost_curve_knot(curve, 0);
  guint low = 0, high = curve->len - 1;

  while (high - low > 1) {
    guint middle = (low + high) / 2;

    *(knots[middle].u <= u ? &low : &high) = middle;
  }
  return between(&knots[low], &knots[high],
                 (u - knots[low].u) / MAX(knots[high].u - knots[low].u, FLT_MIN));
}
