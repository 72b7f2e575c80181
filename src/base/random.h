/* Seeded random numbers (SplitMix64): a value type, the same on every machine. */
#pragma once

#include "base/vec3.h"

typedef struct {
  guint64 state; /* start with any seed: OstRandom random = {7}; */
} OstRandom;

static inline guint64
ost_random_next(OstRandom *random)
{
  guint64 z = random->state += 0x9e3779b97f4a7c15U;

  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

/* Uniform in [0, n). */
static inline guint
ost_random_below(OstRandom *random, guint n)
{
  return (guint)(((ost_random_next(random) >> 32) * n) >> 32);
}

/* Uniform between low and high. */
static inline float
ost_random_range(OstRandom *random, float low, float high)
{
  return low + (high - low) * ((float)(ost_random_next(random) >> 40) * 0x1p-24F);
}

/* Normal, with mean 0 and deviation 1. */
float ost_random_gaussian(OstRandom *random);
OstVec3 ost_random_direction(OstRandom *random);
OstMat3 ost_random_rotation(OstRandom *random);
