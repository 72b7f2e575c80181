/* Ordering by a float key, with ties kept in their first order. */
#pragma once

#include <glib.h>

/* The indices 0..n-1 by rising key, in linear time. Free with g_free(). Keys must not be NaN. */
guint *ost_sort_order(const float *keys, guint n);

/* The value that a share (0 to 1) of the n > 0 values lie below. */
float ost_quantile(const float *values, guint n, float share);
