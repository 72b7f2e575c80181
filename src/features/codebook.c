/* The nearest word minimises |f - w|^2 / 2 = |f|^2 / 2 + |w|^2 / 2 - f . w, which is a matrix
 * product. Features are short enough for that to be under 2^16, so it is exact in 16-bit arithmetic
 * however the terms overflow on the way. A vector then holds twice as many sums as it would floats,
 * and every CPU gets the same ones. Each lane is one feature, so nothing is summed across lanes. */
#include "features/codebook.h"

#include "base/parallel.h"
#include "base/simd.h"

#include <math.h>

/* Words compared at once: each load of features then serves four products. */
#define GROUP 4
#define LANES OST_FEATURE_BLOCK
/* Products in one thread's turn: about a millisecond, so that starting the thread pays. */
#define PRODUCTS_PER_TURN (1 << 27)

typedef struct {
  const OstCodebook *codebook;
  const OstFeatures *features;
  guint per_turn;
  OstAssignment *assignments;
} Job;

gsize
ost_codebook_bytes(const OstCodebook *codebook)
{
  return sizeof(OstCodebook) + (gsize)codebook->n_words * (codebook->size + 1) * sizeof(guint16);
}

OstCodebook *
ost_codebook_new(guint n_words, guint size)
{
  OstCodebook header = {n_words, size}, *codebook = g_malloc0(ost_codebook_bytes(&header));

  *codebook = header;
  return codebook;
}

void
ost_codebook_set(OstCodebook *codebook, guint word, const guint32 *sums, guint count)
{
  guint16 *row = &codebook->rows[(gsize)word * (codebook->size + 1)];
  double share = 1.0 / count;
  guint square = 0;

  for (guint d = 0; d < codebook->size; d++) {
    row[d] = (guint16)lrint(sums[d] * share);
    square += row[d] * row[d];
  }
  row[codebook->size] = (guint16)((square + 1) / 2); /* up, so that no error is below 0 */
}

/* A sanitiser's check on each product makes indexing hundreds of times slower, so this loop goes
 * without. Its caller, which is checked, fills `wide` and reads the end of each row. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define INNERMOST static __attribute__((noinline, no_sanitize("address", "thread", "undefined")))
#else
#define INNERMOST OST_INLINE
#endif

INNERMOST void
multiply(guint16 (*restrict wide)[LANES], const guint16 *const rows[GROUP], gsize size,
         guint16 (*restrict dots)[LANES])
{
  for (gsize d = 0; d < size; d++) {
    const guint16 w0 = rows[0][d], w1 = rows[1][d], w2 = rows[2][d], w3 = rows[3][d];

#pragma omp simd
    for (int l = 0; l < LANES; l++) {
      dots[0][l] += wide[d][l] * w0;
      dots[1][l] += wide[d][l] * w1;
      dots[2][l] += wide[d][l] * w2;
      dots[3][l] += wide[d][l] * w3;
    }
  }
}

OST_KERNEL static void
quantise_block(const OstCodebook *codebook, const guint8 *block, OstAssignment *assignments)
{
  gsize size = codebook->size;
  alignas(64) guint16 wide[OST_MAX_FEATURE_SIZE][LANES];
  guint16 halves[LANES], least[LANES], nearest[LANES] = {};
  guint32 squares[LANES] = {};

  for (gsize d = 0; d < size; d++)
#pragma omp simd
    for (int l = 0; l < LANES; l++) {
      wide[d][l] = block[d * LANES + l];
      squares[l] += (guint16)(wide[d][l] * wide[d][l]);
    }
  for (int l = 0; l < LANES; l++) {
    halves[l] = (guint16)((squares[l] + 1) / 2);
    least[l] = G_MAXUINT16;
  }
  for (guint first = 0; first < codebook->n_words; first += GROUP) {
    const guint16 *rows[GROUP];
    guint16 dots[GROUP][LANES] = {};

    for (guint g = 0; g < GROUP; g++)
      rows[g] = &codebook->rows[MIN(first + g, codebook->n_words - 1) * (size + 1)];
    multiply(wide, rows, size, dots);
#pragma GCC unroll 4
    for (guint g = 0; g < GROUP; g++)
#pragma omp simd
      for (int l = 0; l < LANES; l++) {
        guint16 error = halves[l] + rows[g][size] - dots[g][l];

        nearest[l] = error < least[l] ? (guint16)(first + g) : nearest[l];
        least[l] = MIN(error, least[l]);
      }
  }
  for (int l = 0; l < LANES; l++)
    assignments[l] = (OstAssignment){nearest[l], least[l]};
}

static void
quantise_turn(guint turn, gpointer data)
{
  const Job *job = data;
  guint end = MIN((turn + 1) * job->per_turn, job->features->n);

  for (guint i = turn * job->per_turn; i < end; i += OST_FEATURE_BLOCK)
    quantise_block(job->codebook, &job->features->blocks[ost_features_offset(job->features, i)],
                   &job->assignments[i]);
}

OstAssignment *
ost_codebook_quantise(const OstCodebook *codebook, const OstFeatures *features)
{
  guint blocks = PRODUCTS_PER_TURN / OST_FEATURE_BLOCK / (codebook->n_words * codebook->size) + 1;
  Job job = {codebook, features, blocks * OST_FEATURE_BLOCK,
             g_new(OstAssignment, features->n + OST_FEATURE_BLOCK)};

  ost_parallel_for((features->n + job.per_turn - 1) / job.per_turn, quantise_turn, &job);
  return job.assignments;
}

float
ost_assignment_distance(OstAssignment assignment)
{
  return sqrtf(2.0F * assignment.error) / OST_FEATURE_LENGTH;
}
