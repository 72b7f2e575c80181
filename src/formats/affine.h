/* The transforms of a scene's nodes, in double precision. */
#pragma once

/* p' = m p, with a fourth coordinate of 1. */
typedef struct {
  double m[3][4];
} OstAffine;

#define OST_AFFINE_IDENTITY ((OstAffine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* First b, then a. */
static inline OstAffine
ost_affine_mul(OstAffine a, OstAffine b)
{
  OstAffine c;

  for (int i = 0; i < 3; i++)
    for (int j = 0; j < 4; j++)
      c.m[i][j] = a.m[i][0] * b.m[0][j] + a.m[i][1] * b.m[1][j] + a.m[i][2] * b.m[2][j] +
                  (j == 3 ? a.m[i][3] : 0);
  return c;
}

static inline void
ost_affine_apply(const OstAffine *a, const double p[3], double result[3])
{
  for (int i = 0; i < 3; i++)
    result[i] = a->m[i][0] * p[0] + a->m[i][1] * p[1] + a->m[i][2] * p[2] + a->m[i][3];
}

/* Whether it turns faces inside out: its determinant is negative. */
static inline int
ost_affine_mirrors(const OstAffine *a)
{
  double determinant = 0;

  for (int j = 0; j < 3; j++)
    determinant += a->m[0][j] * (a->m[1][(j + 1) % 3] * a->m[2][(j + 2) % 3] -
                                 a->m[1][(j + 2) % 3] * a->m[2][(j + 1) % 3]);
  return determinant < 0;
}
