#include "base/random.h"

float
ost_random_gaussian(OstRandom *random)
{
  float radius = sqrtf(-2 * logf(1 - ost_random_range(random, 0, 1)));

  return radius * cosf(ost_random_range(random, 0, OST_TAU));
}

OstVec3
ost_random_direction(OstRandom *random)
{
  float z = ost_random_range(random, -1, 1);
  float angle = ost_random_range(random, 0, OST_TAU);
  float r = sqrtf(1 - z * z);

  return (OstVec3){r * cosf(angle), r * sinf(angle), z};
}

OstMat3
ost_random_rotation(OstRandom *random)
{
  OstMat3 frame = ost_mat3_frame(ost_random_direction(random));

  return ost_mat3_mul(ost_mat3_rotation((OstVec3){0, 0, 1}, ost_random_range(random, 0, OST_TAU)),
                      frame);
}
