/* The detector and descriptors, against VLFeat's and against what must not change them. */
#include "base/sort.h"
#include "features/dense.h"
#include "features/detector.h"
#include "features/features.h"
#include "features/rings.h"
#include "features/slopes.h"
#include "mesh/slice.h"
#include "support/solids.h"
#include "synthetic/synthetic.h"
#include "views/panorama.h"
#include "views/range-image.h"

#include <vl/sift.h>

#define SIZE 256
static const OstDetector detector = {0.002F, 10};

static OstDepthImage *
view_of_vessel(guint form, gboolean panorama)
{
  g_autoptr(OstMesh) mesh = ost_synthetic_vessel(form, 1, 48);
  OstVec3 direction = ost_spiral_direction(form, ost_synthetic_n_forms());
  OstSphere sphere = ost_view_sphere(mesh);
  OstProjection p = panorama ? ost_panorama_projection(sphere, direction, 1.5F, SIZE / 2)
                             : ost_range_image_projection(sphere, direction, NULL, SIZE);

  return panorama ? ost_panorama_render(mesh, &p) : ost_range_image_render(mesh, &p);
}

/* Those with just one orientation are also added to `clear`: a round blob's are a matter of chance.
 */
static GArray *
detect_with_vlfeat(const OstDepthImage *image, GArray *clear)
{
  VlSiftFilt *filter = vl_sift_new(SIZE, SIZE, -1, OST_LEVELS_PER_OCTAVE, 0);
  GArray *keypoints = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));

  vl_sift_set_peak_thresh(filter, detector.peak);
  vl_sift_set_edge_thresh(filter, detector.edge);
  for (int end = vl_sift_process_first_octave(filter, image->values); !end;
       end = vl_sift_process_next_octave(filter)) {
    vl_sift_detect(filter);
    for (int i = 0; i < vl_sift_get_nkeypoints(filter); i++) {
      const VlSiftKeypoint *k = &vl_sift_get_keypoints(filter)[i];
      double angles[OST_MAX_ORIENTATIONS];

      int n_angles = vl_sift_calc_keypoint_orientations(filter, angles, k);

      for (int a = 0; a < n_angles; a++) {
        OstKeypoint keypoint = {k->x, k->y, k->sigma, angles[a]};
        float bins[OST_SIFT_SIZE];

        vl_sift_calc_keypoint_descriptor(filter, bins, k, angles[a]);
        for (guint d = 0; d < OST_SIFT_SIZE; d++)
          keypoint.sift[d] = lroundf(bins[d] * OST_FEATURE_LENGTH);
        g_array_append_val(keypoints, keypoint);
        if (n_angles == 1)
          g_array_append_val(clear, keypoint);
      }
    }
  }
  vl_sift_delete(filter);
  return keypoints;
}

static float
cosine(const OstKeypoint *a, const OstKeypoint *b)
{
  float ab = 0, aa = 0, bb = 0;

  for (guint d = 0; d < OST_SIFT_SIZE; d++) {
    ab += a->sift[d] * b->sift[d];
    aa += a->sift[d] * a->sift[d];
    bb += b->sift[d] * b->sift[d];
  }
  return ab / sqrtf(aa * bb);
}

/* The share of the keypoints of `from` that `to` has too, within 0.05 pixels and `turn` radians. */
static float
share_found(const GArray *from, const GArray *to, float turn)
{
  guint found = 0;

  for (guint i = 0; i < from->len; i++)
    for (guint j = 0; j < to->len; j++) {
      const OstKeypoint *a = &g_array_index(from, OstKeypoint, i),
                        *b = &g_array_index(to, OstKeypoint, j);

      if (ost_distance((OstVec3){a->x, a->y, a->scale}, (OstVec3){b->x, b->y, b->scale}) < 0.05F &&
          fabsf(remainderf(a->angle - b->angle, OST_TAU)) <= turn) {
        found++;
        break;
      }
    }
  return (float)found / from->len;
}

static void
test_against_vlfeat(void)
{
  g_autoptr(GArray) all_ours = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  g_autoptr(GArray) all_theirs = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  g_autoptr(GArray) clear = g_array_new(FALSE, FALSE, sizeof(OstKeypoint));
  g_autoptr(GArray) cosines = g_array_new(FALSE, FALSE, sizeof(float));

  for (guint form = 0; form < ost_synthetic_n_forms(); form++) {
    g_autoptr(OstDepthImage) image = view_of_vessel(form, FALSE);
    g_autoptr(OstScaleSpace) space = ost_scale_space_new(image);
    g_autoptr(GArray) ours = ost_detect_keypoints(image, &detector),
                      theirs = detect_with_vlfeat(image, clear);

    g_array_append_vals(all_ours, ours->data, ours->len);
    g_array_append_vals(all_theirs, theirs->data, theirs->len);
    for (guint i = 0; i < theirs->len; i++) {
      OstKeypoint again = g_array_index(theirs, OstKeypoint, i);

      ost_sift_describe(space, &again, FALSE);
      float agreement = cosine(&again, &g_array_index(theirs, OstKeypoint, i));

      g_array_append_val(cosines, agreement);
    }
  }
  float found = share_found(all_theirs, all_ours, OST_PI),
        shared = share_found(all_ours, all_theirs, OST_PI);
  float turned_alike = share_found(clear, all_ours, 5 * OST_PI / 180);
  float median = ost_quantile((float *)cosines->data, cosines->len, 0.5F);
  float least = ost_quantile((float *)cosines->data, cosines->len, 0);

  g_test_message("of VLFeat's %u keypoints %.3f found, %.3f of the clear ones within 5 degrees; of "
                 "ours %.3f theirs; "
                 "descriptor cosine %.4f, at least %.4f",
                 all_theirs->len, found, turned_alike, shared, median, least);
  g_assert_cmpuint(all_theirs->len, >, 200);
  g_assert_cmpfloat(found, >, 0.98);
  g_assert_cmpfloat(shared, >, 0.98);
  g_assert_cmpfloat(turned_alike, >, 0.75);
  g_assert_cmpfloat(median, >, 0.995);
  g_assert_cmpfloat(least, >, 0.96);
}

/* A panorama has no edge: a keypoint on its seam is described as it is half a turn away. */
static void
test_seam(void)
{
  g_autoptr(OstDepthImage) image = view_of_vessel(3, TRUE),
                           turned = ost_depth_image_new(&image->projection);

  for (guint i = 0; i < SIZE * SIZE / 2; i++)
    turned->values[i] = image->values[i ^ SIZE / 2];
  g_autoptr(OstScaleSpace) space = ost_scale_space_new(image),
                           turned_space = ost_scale_space_new(turned);

  for (guint scale = 2; scale <= 32; scale *= 2) {
    OstKeypoint a = {1, 60, scale, 1}, b = {1 + SIZE / 2.0F, 60, scale, 1};

    ost_sift_describe(space, &a, FALSE);
    ost_sift_describe(turned_space, &b, FALSE);
    ost_rings_measure(image, &a, 5);
    ost_rings_measure(turned, &b, 5);
    g_assert_cmpfloat(cosine(&a, &b), >, 0.9999);
    g_assert_cmpmem(a.rings, sizeof a.rings, b.rings, sizeof b.rings);
  }
}

static void
test_mirror_images(void)
{
  g_autoptr(OstDepthImage) image = view_of_vessel(2, FALSE),
                           mirror = ost_depth_image_new(&image->projection);

  for (guint i = 0; i < SIZE * SIZE; i++)
    mirror->values[i] = image->values[i ^ (SIZE - 1)];
  g_autoptr(OstScaleSpace) space = ost_scale_space_new(image),
                           mirror_space = ost_scale_space_new(mirror);
  g_autoptr(GArray) keypoints = ost_dense_keypoints(image, &(OstDenseSampling){20, 2, 3, TRUE});

  for (guint i = 0; i < keypoints->len; i++) {
    OstKeypoint k = g_array_index(keypoints, OstKeypoint, i);
    OstKeypoint pair[] = {{k.x, k.y, k.scale, 1}, {SIZE - 1 - k.x, k.y, k.scale, OST_PI - 1}};

    for (guint j = 0; j < 2; j++) {
      ost_sift_describe(j ? mirror_space : space, &pair[j], FALSE);
      ost_sift_fold(&pair[j]);
    }
    g_autoptr(OstFeatures) features = ost_features_of(pair, 2, 0);

    g_assert_cmpint(pair[0].mirrored, !=, pair[1].mirrored);
    for (guint d = 0; d < OST_SIFT_SIZE * OST_FEATURE_BLOCK; d += OST_FEATURE_BLOCK)
      g_assert_cmpint(abs(features->blocks[d] - features->blocks[d + 1]), <=, 1);
  }
}

static void
test_dense(void)
{
  g_autoptr(OstDepthImage) image = view_of_vessel(0, FALSE),
                           empty = ost_depth_image_new(&image->projection);
  OstDenseSampling sampling = {200, 2, 8, .on_surface = TRUE};
  g_autoptr(GArray) keypoints = ost_dense_keypoints(image, &sampling),
                    none = ost_dense_keypoints(empty, &sampling);
  guint small = 0;

  g_assert_cmpuint(none->len, ==, 0);
  g_assert_cmpuint(keypoints->len, ==, 200);
  for (guint i = 0; i < keypoints->len; i++) {
    const OstKeypoint *k = &g_array_index(keypoints, OstKeypoint, i);

    g_assert_cmpfloat(ost_depth_image_at(image, k->x, k->y), >, 0);
    g_assert_cmpfloat_with_epsilon(k->scale, 5, 3.001);
    small += k->scale < 4;
  }
  g_assert_cmpfloat_with_epsilon(small, 100, 20);
}

static void
test_rings(void)
{
  g_autoptr(OstDepthImage) image = ost_depth_image_new(&(OstProjection){.width = 9, .height = 9});
  OstKeypoint middle = {4, 4}, corner = {0, 0};
  float bins[OST_SIFT_SIZE];

  for (int i = 0; i < 81; i++)
    image->values[i] = 0.25F * MAX(abs(i % 9 - 4), abs(i / 9 - 4));
  ost_rings_measure(image, &middle, 2);
  ost_rings_measure(image, &corner, 1);
  g_assert_cmpfloat(middle.rings[0], ==, 0.25);
  g_assert_cmpfloat(middle.rings[1], ==, 0.5);
  g_assert_cmpfloat(corner.rings[0], ==, 2.75 / 8);

  /* The sums are 8 x 0.25 and 16 x 0.5, of 24 pixels. */
  ost_rings_histogram(middle.rings, 2, bins);
  for (guint i = 0; i < OST_SIFT_SIZE; i++)
    g_assert_cmpfloat_with_epsilon(bins[i], (2 + 6 * i / 127.0) / 24, 1e-6);
}

static GArray *
slopes_of(const OstMesh *mesh, OstProjection *projection)
{
  g_autoptr(OstDepthImage) image = ost_panorama_unroll(mesh, &(OstAxis){{}, {0, 0, 1}}, 128, 2);

  *projection = image->projection;
  return ost_slope_keypoints(image, &(OstSlopeSampling){0.1F, 1, 1, 1});
}

/* A piece of the shoulder, enlarged, has the descriptors that the whole jar has at that height and
 * not those of its belly. */
static void
test_slopes_of_part(void)
{
  const float outline[][2] = {{1, 0}, {3, 1}, {3, 3}, {2, 4}, {1.5F, 5}, {1.5F, 7}};
  g_autoptr(OstMesh) jar = test_revolve(outline, G_N_ELEMENTS(outline), 128);
  g_autoptr(OstMesh) top = ost_mesh_slice(jar, (OstPlane){{0, 0, 1}, 3}, FALSE);
  g_autoptr(OstMesh) piece = ost_mesh_slice(top, (OstPlane){{1, 0, 0}, 1}, FALSE);
  OstProjection of_jar, of_piece;

  ost_mesh_transform(piece, &(OstPose){OST_MAT3_IDENTITY, 10});
  g_autoptr(GArray) whole = slopes_of(jar, &of_jar), part = slopes_of(piece, &of_piece);

  for (guint i = 0; i < 3; i++) {
    float height = 4 + i;
    guint row = lroundf(ost_project(&of_piece, (OstVec3){0, 0, 10 * height}).y);
    guint same = lroundf(ost_project(&of_jar, (OstVec3){0, 0, height}).y);
    guint belly = lroundf(ost_project(&of_jar, (OstVec3){0, 0, 0.8F}).y);
    const OstKeypoint *a = (OstKeypoint *)part->data, *b = (OstKeypoint *)whole->data;

    a += row - (guint)a->y;
    g_assert_cmpfloat(cosine(a, b + same - (guint)b->y), >, 0.995);
    g_assert_cmpfloat(cosine(a, b + belly - (guint)b->y), <, 0.96);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/sift/against-vlfeat", test_against_vlfeat);
  g_test_add_func("/sift/seam", test_seam);
  g_test_add_func("/sift/mirror-images", test_mirror_images);
  g_test_add_func("/sift/dense", test_dense);
  g_test_add_func("/sift/rings", test_rings);
  g_test_add_func("/sift/slopes-of-part", test_slopes_of_part);
  return g_test_run();
}
