/* A codebook of visual words, and finding the nearest word to each feature. */
#pragma once

#include "features/features.h"

/* Plain bytes, which may be stored. */
typedef struct {
  guint32 n_words, size;
  guint16 rows[]; /* each word's `size` elements, then half its squared length */
} OstCodebook;

typedef struct {
  guint16 word;
  guint16 error; /* half the squared distance, to within 1 */
} OstAssignment;

/* Up to 65,536 words, all zero. Free with g_free(). */
OstCodebook *ost_codebook_new(guint n_words, guint size);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstCodebook, g_free)

gsize ost_codebook_bytes(const OstCodebook *codebook);

/* Makes a word the mean of `count` features, from their sum. */
void ost_codebook_set(OstCodebook *codebook, guint word, const guint32 *sums, guint count);

/* Each feature's nearest word, the first of equals. Free with g_free(). */
OstAssignment *ost_codebook_quantise(const OstCodebook *codebook, const OstFeatures *features);

/* The distance between a feature and its word, where a SIFT descriptor alone has the length 1. */
float ost_assignment_distance(OstAssignment assignment);
