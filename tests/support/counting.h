/* A quick method that uses every part of an index, and counts the work that it is asked for. It
 * ranks by area alone. */
#pragma once

#include "methods/method.h"

#include <stdatomic.h>

/* The first needs no training; the second's descriptions depend on its training members. */
extern const OstMethod test_plain_method, test_trained_method;

typedef struct {
  atomic_uint trained, described, related;
  void (*after_describing)(guint n_described); /* may be NULL */
} TestCounts;

extern TestCounts test_counts;
