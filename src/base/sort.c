#include "base/sort.h"

#include <string.h>

/* The bits of a float, changed so that they compare as the float does. */
static guint32
ordered_bits(float key)
{
  guint32 bits;

  key += 0.0F; /* -0 becomes 0 */
  memcpy(&bits, &key, sizeof bits);
  return bits & 0x80000000U ? ~bits : bits | 0x80000000U;
}

/* A radix sort, a byte at a time from the lowest. */
guint *
ost_sort_order(const float *keys, guint n)
{
  guint *order = g_new(guint, n);
  g_autofree guint *spare = g_new(guint, n);
  g_autofree guint32 *bits = g_new(guint32, n);

  for (guint i = 0; i < n; i++) {
    order[i] = i;
    bits[i] = ordered_bits(keys[i]);
  }
  for (guint pass = 0; pass < 4; pass++) {
    const guint *from = pass % 2 ? spare : order;
    guint *to = pass % 2 ? order : spare;
    guint start[257] = {}, shift = 8 * pass;

    for (guint i = 0; i < n; i++)
      start[(bits[i] >> shift & 255) + 1]++;
    for (guint byte = 1; byte < 256; byte++)
      start[byte] += start[byte - 1];
    for (guint i = 0; i < n; i++)
      to[start[bits[from[i]] >> shift & 255]++] = from[i];
  }
  return order;
}

float
ost_quantile(const float *values, guint n, float share)
{
  g_return_val_if_fail(n > 0, 0);
  g_autofree guint *order = ost_sort_order(values, n);

  return values[order[MIN((guint)(share * n), n - 1)]];
}
