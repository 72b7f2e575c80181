/* An arctangent that vectorises, and gives the same bits on every CPU. */
#pragma once

#include "base/simd.h"

#include <math.h>

/* The direction of (x, y) in whole turns, from 0 to 1, within 2e-6 of a turn; 0 for (0, 0).
 * The polynomial is that of Abramowitz and Stegun, 4.4.47, on the first octant. */
OST_INLINE float
ost_turns(float y, float x)
{
  float ax = fabsf(x), ay = fabsf(y), most = ax > ay ? ax : ay, least = ax > ay ? ay : ax;
  float t = least / (most > 0 ? most : 1), s = t * t;
  float radians =
      t * (0.9998660F + s * (-0.3302995F + s * (0.1801410F + s * (-0.0851330F + s * 0.0208351F))));
  float turns = radians * (float)(0.5 / M_PI);

  turns = ay > ax ? 0.25F - turns : turns;
  turns = x < 0 ? 0.5F - turns : turns;
  return y < 0 ? 1 - turns : turns;
}
