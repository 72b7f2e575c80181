/* The two dense problems that geometry keeps meeting, at sizes too small for LAPACK to pay. */
#pragma once

#include "base/vec3.h"

/* Solves A x = b for a symmetric positive definite n x n matrix, row-major, of which only the
 * lower triangle is read. `a` is overwritten and `b` becomes x. FALSE if A is singular. */
gboolean ost_solve_symmetric(guint n, double *a, double *b);

/* Principal axes of a symmetric 3x3 matrix: the rows of a rotation, by falling eigenvalue. */
OstMat3 ost_eigen_symmetric(const double matrix[3][3], double values[3]);

/* matrix += weight * v v^T */
void ost_add_outer(double matrix[3][3], OstVec3 v, double weight);
