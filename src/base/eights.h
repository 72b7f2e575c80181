/* Vectors of eight, for the kernels that the compiler does not vectorise well from plain loops. */
#pragma once

#include <glib.h>

#define OST_EIGHT 8
#define OST_EIGHTS(type) type __attribute__((vector_size(OST_EIGHT * 4), aligned(4), may_alias))

typedef OST_EIGHTS(float) OstFloats;
typedef OST_EIGHTS(gint32) OstInts;
typedef OST_EIGHTS(guint32) OstBits;

/* The even or odd lanes of two vectors, in the order that takes one instruction: two of a, two of
 * b, and so again. */
#define OST_EVENS(a, b) __builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14)
#define OST_ODDS(a, b) __builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15)
