#include "base/linalg.h"

#include <string.h>

#define MAX_SWEEPS 12

static void
turn(double *p, double *q, double c, double s)
{
  double first = c * *p - s * *q;

  *q = s * *p + c * *q;
  *p = first;
}

/* Jacobi's method: plane rotations, each of which zeroes one off-diagonal pair. */
OstMat3
ost_eigen_symmetric(const double matrix[3][3], double values[3])
{
  double a[3][3], v[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  guint top = 0;

  memcpy(a, matrix, sizeof a);
  for (guint step = 0; step < 3 * MAX_SWEEPS; step++) {
    guint p = step % 3, q = (step + 1) % 3;

    if (fabs(a[p][q]) <= 1e-12 * (fabs(a[p][p]) + fabs(a[q][q])))
      continue;
    double theta = (a[q][q] - a[p][p]) / (2 * a[p][q]);
    double t = copysign(1, theta) / (fabs(theta) + sqrt(theta * theta + 1));
    double c = 1 / sqrt(t * t + 1);

    for (guint k = 0; k < 3; k++)
      turn(&a[k][p], &a[k][q], c, t * c);
    for (guint k = 0; k < 3; k++) {
      turn(&a[p][k], &a[q][k], c, t * c);
      turn(&v[p][k], &v[q][k], c, t * c);
    }
  }
  for (guint k = 1; k < 3; k++)
    if (a[k][k] > a[top][top])
      top = k;
  guint bottom = a[(top + 1) % 3][(top + 1) % 3] < a[(top + 2) % 3][(top + 2) % 3] ? (top + 1) % 3
                                                                                   : (top + 2) % 3;
  guint middle = 3 - top - bottom;
  OstVec3 x = {v[top][0], v[top][1], v[top][2]}, y = {v[middle][0], v[middle][1], v[middle][2]};

  values[0] = a[top][top];
  values[1] = a[middle][middle];
  values[2] = a[bottom][bottom];
  return (OstMat3){x, y, ost_cross(x, y)};
}

void
ost_add_outer(double matrix[3][3], OstVec3 v, double weight)
{
  const double c[3] = {v.x, v.y, v.z};

  for (guint i = 0; i < 3; i++)
    for (guint j = 0; j < 3; j++)
      matrix[i][j] += weight * c[i] * c[j];
}
