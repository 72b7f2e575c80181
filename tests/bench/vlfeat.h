/* The steps of a bag of visual words, by VLFeat and OpenBLAS. */
#pragma once

#include "methods/sight.h"

/* Rows of floats, as both libraries take them. */
typedef struct {
  guint n, size;
  float *rows;
} Matrix;

void matrix_free(Matrix *matrix);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Matrix, matrix_free)

double param(const OstParams *params, const char *name);

/* Stand-ins for OstRecipe's find_keypoints, on one thread. The first does the same job as
 * `panorama`: oriented SIFT at random places and scales. The second does the cheaper one that is
 * usual with VLFeat: upright SIFT at one scale, on a grid. */
GArray *vlfeat_strew(const OstParams *params, const OstDepthImage *image);
GArray *vlfeat_grid(const OstParams *params, const OstDepthImage *image);
GArray *vlfeat_detect(const OstParams *params, const OstDepthImage *image);

Matrix *matrix_of(const OstKeypoint *keypoints, guint n, guint n_rings);

/* Each counts the features' nearest words into `histogram`. */
typedef void (*Quantiser)(const Matrix *words, const Matrix *features, float *histogram);
void quantise_by_blas(const Matrix *words, const Matrix *features, float *histogram);
void quantise_by_vlfeat(const Matrix *words, const Matrix *features, float *histogram);
