/* A map of a collection on which vessels of like shape lie together. Only nearness has a meaning:
 * the directions and the distances between groups have none. */
#pragma once

#include "methods/method.h"

typedef struct {
  float x, y;
} OstMapPlace;

/* No two places are nearer than 1, so that pictures of that size do not overlap. */
typedef struct {
  float width, height; /* the places lie from 0 to these */
  guint n_places;
  OstMapPlace places[]; /* one for each member of the index */
} OstMap;

/* Lays out the members of an index whose method has `neighbours`, in time and memory that grow
 * linearly. Fails only when cancelled. Free with g_free(). */
OstMap *ost_map_new(const OstIndex *index, const OstProgress *progress, GError **error);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstMap, g_free)
