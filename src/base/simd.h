/* Vector dispatch. A kernel is written once, as plain loops, and marked OST_KERNEL: the compiler
 * builds it for AVX-512, AVX2 and the baseline, and the loader picks one. What it calls must be
 * OST_INLINE to be built along with it.
 *
 * Every build must give the same bits. Integer reductions do. A float sum keeps OST_LANES partial
 * sums in an array and ends with ost_lanes_sum(); `omp simd reduction` would order it by CPU.
 */
#pragma once

#include "config.h"

/* The sanitisers start after the loader has chosen, and clang only lints and fuzzes. Kernels
 * share nothing between threads but what their callers give them, and ThreadSanitizer would spend
 * nearly all of its time in them. */
#if defined(__SANITIZE_THREAD__)
#define OST_KERNEL __attribute__((no_sanitize("thread")))
#elif OST_VECTOR_DISPATCH && defined(__x86_64__) && !defined(__clang__) &&                         \
    !defined(__SANITIZE_ADDRESS__)
#define OST_KERNEL __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define OST_KERNEL
#endif

#define OST_INLINE static inline __attribute__((always_inline))

#define OST_LANES 16

OST_INLINE float
ost_lanes_sum(const float lanes[OST_LANES])
{
  float half[OST_LANES / 2], quarter[OST_LANES / 4];

  for (int i = 0; i < OST_LANES / 2; i++)
    half[i] = lanes[i] + lanes[i + OST_LANES / 2];
  for (int i = 0; i < OST_LANES / 4; i++)
    quarter[i] = half[i] + half[i + OST_LANES / 4];
  return (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]);
}
