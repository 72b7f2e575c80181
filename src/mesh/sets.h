/* Disjoint sets, as a forest in which each item starts as its own parent. */
#pragma once

#include <glib.h>

/* The least item of the set that holds item i. */
static inline guint32
ost_sets_find(guint32 *parents, guint32 i)
{
  while (parents[i] != i)
    i = parents[i] = parents[parents[i]];
  return i;
}

static inline void
ost_sets_unite(guint32 *parents, guint32 a, guint32 b)
{
  a = ost_sets_find(parents, a);
  b = ost_sets_find(parents, b);
  parents[MAX(a, b)] = MIN(a, b);
}
