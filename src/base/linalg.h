/* The two dense problems that geometry keeps meeting, at sizes too small for LAPACK to pay. */
#pragma once

#include "base/vec3.h"

/* Solves A x = b for a symmetric positive definite n x n matrix, row-major, of which only the
 * lower triangle is read. `a` is overwritten and `b` becomes x. FALSE if A is singular.
 *
 * It factors A = L D L^T, which needs no square roots, and is inline so that it unrolls. */
static inline gboolean
ost_solve_symmetric(guint n, double *a, double *b)
{
#pragma GCC unroll 8
  for (guint j = 0; j < n; j++) {
    if (!(a[j * n + j] > 0))
      return FALSE;
    double inverse = 1 / a[j * n + j];

    for (guint i = n - 1; i > j; i--) {
      double factor = a[i * n + j] * inverse;

      for (guint k = j + 1; k <= i; k++)
        a[i * n + k] -= factor * a[k * n + j];
      a[i * n + j] = factor;
      b[i] -= factor * b[j];
    }
    b[j] *= inverse;
  }
  for (guint j = n; j-- > 0;)
    for (guint i = j + 1; i < n; i++)
      b[j] -= a[i * n + j] * b[i];
  return TRUE;
}

/* Principal axes of a symmetric 3x3 matrix: the rows of a rotation, by falling eigenvalue. */
OstMat3 ost_eigen_symmetric(const double matrix[3][3], double values[3]);

/* matrix += weight * v v^T */
void ost_add_outer(double matrix[3][3], OstVec3 v, double weight);
