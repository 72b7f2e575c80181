#include "methods/fit/parts.h"

#include "base/linalg.h"
#include "base/simd.h"

#define MAX_PARTS (OST_PART_BLOCKS * OST_PART_BLOCK)
#define MIN_SAMPLES 24
#define N_BALLS 32
#define BUCKETS 256
#define ROUND_RATIO 0.6   /* principal axes whose variances are closer than this may swap */
#define TURNS 6           /* so the probes turn between them in steps of 30 degrees */
#define FIRST_GAIN 900.0F /* byte steps per unit, for moments of position */
#define NORMAL_GAIN 200.0F
#define MIXED_GAIN 500.0F

static const float cut_shares[] = {0.2F, 0.3F, 0.42F, 0.6F};
static const float ball_radii[] = {0.13F, 0.2F, 0.3F, 0.5F};

typedef struct {
  float x[OST_PART_SAMPLES], y[OST_PART_SAMPLES], z[OST_PART_SAMPLES];
  float nx[OST_PART_SAMPLES], ny[OST_PART_SAMPLES], nz[OST_PART_SAMPLES];
} Cloud;

static inline void
put(Cloud *cloud, guint i, const OstSample *s)
{
  cloud->x[i] = s->position.x, cloud->y[i] = s->position.y, cloud->z[i] = s->position.z;
  cloud->nx[i] = s->normal.x, cloud->ny[i] = s->normal.y, cloud->nz[i] = s->normal.z;
}

/* The pose that centres the first n points, scales them to a spread of 1 and aligns their
 * principal axes. */
OST_KERNEL static OstPose
principal_frame(const Cloud *cloud, int n, double variances[3])
{
  float sums[9][OST_LANES] = {}, s[9];

  for (gsize base = 0; base < (gsize)n; base += OST_LANES)
#pragma omp simd
    for (int lane = 0; lane < OST_LANES; lane++) {
      float in = (int)base + lane < n;
      float x = in * cloud->x[base + lane], y = in * cloud->y[base + lane],
            z = in * cloud->z[base + lane];

      sums[0][lane] += x, sums[1][lane] += y, sums[2][lane] += z;
      sums[3][lane] += x * x, sums[4][lane] += x * y, sums[5][lane] += x * z;
      sums[6][lane] += y * y, sums[7][lane] += y * z, sums[8][lane] += z * z;
    }
  for (guint k = 0; k < 9; k++)
    s[k] = ost_lanes_sum(sums[k]) / n;
  double scatter[3][3] = {{s[3], s[4], s[5]}, {s[4], s[6], s[7]}, {s[5], s[7], s[8]}};
  OstVec3 centre = {s[0], s[1], s[2]};

  ost_add_outer(scatter, centre, -1);
  OstMat3 axes = ost_eigen_symmetric(scatter, variances);
  float scale = 1 / sqrt(MAX(variances[0] + variances[1] + variances[2], 1e-6));

  return (OstPose){axes, scale, ost_scale(ost_mat3_apply(axes, centre), -scale)};
}

/* Moments of position p, drawn into the unit ball so that stray points weigh little, and of the
 * unsigned normal n: p, pp, ppp, nn, p nn, and how the normals point at the centre. */
OST_KERNEL static void
describe(const Cloud *cloud, int n, OstPose frame, guint8 features[OST_PART_FEATURES])
{
  float sums[OST_PART_FEATURES][OST_LANES] = {};
  const OstMat3 r = frame.rotation;

  for (gsize base = 0; base < (gsize)n; base += OST_LANES)
#pragma omp simd
    for (int lane = 0; lane < OST_LANES; lane++) {
      gsize i = base + lane;
      float in = (int)base + lane < n;
#define TURN(row, a, b, c) (r.row.x * cloud->a[i] + r.row.y * cloud->b[i] + r.row.z * cloud->c[i])
      float x = TURN(x, x, y, z) * frame.scale + frame.translation.x, u = in * TURN(x, nx, ny, nz);
      float y = TURN(y, x, y, z) * frame.scale + frame.translation.y, v = in * TURN(y, nx, ny, nz);
      float z = TURN(z, x, y, z) * frame.scale + frame.translation.z, w = in * TURN(z, nx, ny, nz);
#undef TURN
      float squash = in / sqrtf(1 + x * x + y * y + z * z);

      x *= squash, y *= squash, z *= squash;
      float facing = x * u + y * v + z * w;
#define ADD(k, value) sums[k][lane] += (value)
#define ADD_3(k, f, a, b, c) ADD(k, (f) * (a)), ADD((k) + 1, (f) * (b)), ADD((k) + 2, (f) * (c))
#define ADD_6(k, f, a, b, c)                                                                       \
  ADD_3(k, (f) * (a), a, b, c), ADD((k) + 3, (f) * (b) * (b)), ADD((k) + 4, (f) * (b) * (c)),      \
      ADD((k) + 5, (f) * (c) * (c))
      ADD_3(0, 1, x, y, z), ADD_6(3, x, x, y, z);
      ADD_3(9, y, y * y, y * z, z * z), ADD(12, z * z * z);
      ADD_3(13, x, y, z, 0), ADD(16, y * z);
      ADD(15, fabsf(x) - 0.5F * in), ADD(17, fabsf(y) - 0.25F * in),
          ADD(18, fabsf(z) - 0.125F * in);
      ADD_6(19, x, u, v, w), ADD_6(25, y, u, v, w), ADD_6(31, z, u, v, w);
      ADD_3(37, facing, u, v, w), ADD(40, facing * facing - 0.2F * in);
      ADD(41, fabsf(x * y) + fabsf(x * z) + fabsf(y * z) - 0.3F * in), ADD_6(42, 1, u, v, w);
#undef ADD_6
#undef ADD_3
#undef ADD
    }
  for (guint k = 0; k < OST_PART_FEATURES; k++) {
    float gain = k < 19 ? FIRST_GAIN : k < 42 ? MIXED_GAIN : NORMAL_GAIN;
    float value = gain * ost_lanes_sum(sums[k]) / n + (k == 42 || k == 45 || k == 47 ? 0 : 128);

    features[k] = CLAMP(value, 0, 255);
  }
}

static void
pack_vector(gint8 bytes[3], OstVec3 v)
{
  bytes[0] = lrintf(127 * v.x), bytes[1] = lrintf(127 * v.y), bytes[2] = lrintf(127 * v.z);
}

static OstVec3
unpack_vector(const gint8 bytes[3])
{
  return ost_scale((OstVec3){bytes[0], bytes[1], bytes[2]}, 1 / 127.0F);
}

static void
add_part(OstFitParts *parts, const Cloud *cloud, guint n)
{
  OstPartBlock *block = &parts->blocks[parts->n_parts / OST_PART_BLOCK];
  guint lane = parts->n_parts++ % OST_PART_BLOCK;
  guint8 features[OST_PART_FEATURES];
  double variances[3];
  OstPose frame = principal_frame(cloud, n, variances), back = ost_pose_invert(&frame);
  OstPartFrame *stored = &block->frames[lane];

  describe(cloud, n, frame, features);
  for (guint k = 0; k < OST_PART_FEATURES; k++)
    block->features[k][lane] = features[k];
  pack_vector(stored->centre, ost_scale(back.translation, 1.99F));
  pack_vector(stored->axes[0], frame.rotation.x);
  pack_vector(stored->axes[1], frame.rotation.y);
  stored->spread = CLAMP(back.scale * 360, 1, 255);
}

/* Copies the samples by rising key, which lies between 0 and 1, to within a bucket. `ends` gets
 * the number of samples up to and with each bucket. */
static void
sort_by_key(Cloud *cloud, const OstSample *samples, const float *keys, guint n,
            guint ends[BUCKETS + 1])
{
  guint8 buckets[OST_PART_SAMPLES];

  memset(ends, 0, (BUCKETS + 1) * sizeof *ends);
  for (guint i = 0; i < n; i++)
    buckets[i] = CLAMP(keys[i] * BUCKETS, 0, BUCKETS - 1);
  for (guint i = 0; i < n; i++)
    ends[buckets[i] + 1]++;
  for (guint b = 1; b <= BUCKETS; b++)
    ends[b] += ends[b - 1];
  for (guint i = 0; i < n; i++)
    put(cloud, ends[buckets[i]]++, &samples[i]);
}

/* Adds the samples within each of the first few radii of a centre, where that takes in more. */
static void
add_balls(OstFitParts *parts, Cloud *cloud, const OstSample *samples, guint n, OstVec3 centre,
          guint n_radii)
{
  float keys[OST_PART_SAMPLES];
  guint ends[BUCKETS + 1];

  for (guint i = 0; i < n; i++)
    keys[i] = ost_distance(samples[i].position, centre);
  sort_by_key(cloud, samples, keys, n, ends);
  for (guint k = 0, last = MIN_SAMPLES; k < n_radii; k++)
    if (ends[(guint)(ball_radii[k] * BUCKETS)] > last)
      add_part(parts, cloud, last = ends[(guint)(ball_radii[k] * BUCKETS)]);
}

void
ost_fit_parts_init(OstFitParts *parts, const OstSample *samples, guint n, const OstSample *attached,
                   guint n_attached, float irregularity)
{
  g_autofree Cloud *cloud = g_new0(Cloud, 1);
  float keys[OST_PART_SAMPLES];
  guint ends[BUCKETS + 1];

  n = MIN(n, OST_PART_SAMPLES);
  n_attached = MIN(n_attached, OST_PART_SAMPLES);
  parts->n_parts = 0;
  for (guint i = 0; i < n; i++)
    put(cloud, i, &samples[i]);
  add_part(parts, cloud, n);

  for (guint ball = 0; ball < MIN(N_BALLS, n_attached / MIN_SAMPLES); ball++) {
    add_balls(parts, cloud, attached, n_attached, attached[ball].position,
              G_N_ELEMENTS(ball_radii));
    add_balls(parts, cloud, samples, n, attached[ball].position, G_N_ELEMENTS(ball_radii) - 1);
  }

  guint n_directions = irregularity * (MAX_PARTS - parts->n_parts) / G_N_ELEMENTS(cut_shares);

  for (guint d = 0; d < n_directions && n > MIN_SAMPLES; d++) {
    OstVec3 direction = ost_spiral_direction(d, n_directions);

    for (guint i = 0; i < n; i++)
      keys[i] = 0.5F + 0.7F * ost_dot(samples[i].position, direction);
    sort_by_key(cloud, samples, keys, n, ends);
    for (guint k = 0; k < G_N_ELEMENTS(cut_shares); k++)
      add_part(parts, cloud, cut_shares[k] * n);
  }
}

guint
ost_fit_part_probes(const OstSample *samples, guint n, OstPartProbe probes[OST_PART_MAX_PROBES])
{
  g_autofree Cloud *cloud = g_new0(Cloud, 1);
  double variances[3];

  n = MIN(n, OST_PART_SAMPLES);
  for (guint i = 0; i < n; i++)
    put(cloud, i, &samples[i]);
  OstPose frame = principal_frame(cloud, n, variances);
  gboolean flat = variances[1] * variances[1] > variances[0] * variances[2];
  double ratio = flat ? variances[1] / variances[0] : variances[2] / variances[1];
  guint n_turns = ratio > ROUND_RATIO ? 2 * TURNS : 2;
  OstVec3 pivot = flat ? (OstVec3){0, 0, 1} : (OstVec3){1, 0, 0};

  for (guint i = 0; i < 2 * n_turns; i++) {
    OstMat3 flip = ost_mat3_rotation((OstVec3){0, 1, 0}, OST_PI * (i >= n_turns));
    OstPose turn = {ost_mat3_mul(flip, ost_mat3_rotation(pivot, OST_TAU * i / n_turns)), 1};
    OstPose turned = ost_pose_mul(&turn, &frame);

    probes[i].frame = turned;
    describe(cloud, n, turned, probes[i].features);
  }
  return 2 * n_turns;
}

OST_INLINE guint8
gap(guint8 a, guint8 b)
{
  return MAX(a, b) - MIN(a, b);
}

OST_INLINE guint8
mean(guint8 a, guint8 b)
{
  return (a + b + 1) >> 1;
}

/* Distances are sums of absolute differences, averaged in fours so that most work is in bytes. */
OST_KERNEL void
ost_fit_parts_match(const OstFitParts *parts, const OstPartProbe *probes, guint n_probes,
                    OstFitGuess matches[OST_PART_BLOCKS])
{
  for (guint i = 0; i < OST_PART_BLOCKS; i++) {
    const OstPartBlock *block = &parts->blocks[i];
    guint32 best = G_MAXUINT32;
    guint n_lanes = parts->n_parts - MIN(parts->n_parts, i * OST_PART_BLOCK);

    for (guint p = 0; p < n_probes && n_lanes > 0; p++) {
      guint16 sums[OST_PART_BLOCK] = {};

      for (guint k = 0; k < OST_PART_FEATURES; k += 4) {
        const guint8 *wanted = probes[p].features + k;
        const guint8 a = wanted[0], b = wanted[1], c = wanted[2], d = wanted[3];

#pragma omp simd
        for (guint lane = 0; lane < OST_PART_BLOCK; lane++)
          sums[lane] += mean(
              mean(gap(block->features[k][lane], a), gap(block->features[k + 1][lane], b)),
              mean(gap(block->features[k + 2][lane], c), gap(block->features[k + 3][lane], d)));
      }
#pragma omp simd reduction(min : best)
      for (guint lane = 0; lane < OST_PART_BLOCK; lane++) {
        guint32 key = lane < n_lanes ? (guint32)sums[lane] << 16 | p << 8 | lane : G_MAXUINT32;

        best = MIN(best, key);
      }
    }
    matches[i] = (OstFitGuess){n_lanes ? best >> 16 : INFINITY, i * OST_PART_BLOCK + (best & 255),
                               best >> 8 & 255};
  }
}

OstPose
ost_fit_part_pose(const OstFitParts *parts, const OstPartProbe *probes, OstFitGuess match)
{
  const OstPartFrame *frame =
      &parts->blocks[match.which / OST_PART_BLOCK].frames[match.which % OST_PART_BLOCK];
  OstVec3 x = ost_normalise(unpack_vector(frame->axes[0]));
  OstVec3 z = ost_normalise(ost_cross(x, unpack_vector(frame->axes[1])));
  OstMat3 back = ost_mat3_transpose((OstMat3){x, ost_cross(z, x), z});

  OstPose part = {back, frame->spread / 360.0F, ost_scale(unpack_vector(frame->centre), 1 / 1.99F)};

  return ost_pose_mul(&part, &probes[match.how].frame);
}
