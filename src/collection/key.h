/* A 128-bit hash that names a file's content, or anything derived from content. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 high, low;
} OstKey;

/* 32 hexadecimal digits. */
typedef struct {
  char digits[33];
} OstKeyText;

OstKey ost_key_of_data(gconstpointer data, gsize size);

/* The key of a file's bytes, read piece by piece. */
gboolean ost_key_of_file(const char *path, OstKey *key, GError **error);

/* The key of what is made from `source` by the recipe that the text describes. */
OstKey ost_key_derive(OstKey source, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The key of what is made from two things. Their order matters. */
OstKey ost_key_join(OstKey first, OstKey second);

OstKeyText ost_key_text(OstKey key);

int ost_key_compare(OstKey a, OstKey b);

static inline gboolean
ost_key_equal(OstKey a, OstKey b)
{
  return a.high == b.high && a.low == b.low;
}
