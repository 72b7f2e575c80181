/* The pictures of evidence, read back pixel by pixel. */
#include "figures/descriptor.h"
#include "figures/histogram.h"
#include "figures/profiles.h"

#define SIDE 160

static const OstRect whole = {0, 0, SIDE, SIDE};

static cairo_t *
canvas_new(void)
{
  g_autoptr(cairo_surface_t) surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SIDE, SIDE);

  return cairo_create(surface);
}

static guint32
pixel(cairo_t *cr, guint x, guint y)
{
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush(cairo_get_target(cr));
  return ((guint32 *)cairo_image_surface_get_data(cairo_get_target(cr)))[y * SIDE + x];
}

static void
assert_colour(cairo_t *cr, guint x, guint y, OstRgb colour)
{
  guint32 p = pixel(cr, x, y);

  g_assert_cmpfloat_with_epsilon(p >> 16 & 255, 255 * colour.r, 2);
  g_assert_cmpfloat_with_epsilon(p >> 8 & 255, 255 * colour.g, 2);
  g_assert_cmpfloat_with_epsilon(p & 255, 255 * colour.b, 2);
}

/* 16 x 16 pixels that rise to the right, under four rows of background. */
static OstDepthImage *
slope_new(void)
{
  OstDepthImage *image =
      ost_depth_image_new(&(OstProjection){.width = 16, .height = 16, .high = 1});

  for (guint i = 4 * 16; i < 16 * 16; i++)
    image->values[i] = 0.2F + i % 16 * 0.01F;
  return image;
}

static void
test_view(void)
{
  g_autoptr(OstDepthImage) image = slope_new();
  g_autoptr(cairo_t) cr = canvas_new();
  OstKeypoint keypoints[] = {{3, 10, .word = 5}, {12, 6, .word = 9}};
  OstViewEvidence view = {image, 2, keypoints};

  ost_draw_view(cr, &view, whole);
  g_assert_cmpuint(pixel(cr, 80, 20) & 255, <, pixel(cr, 5, 80) & 255);
  g_assert_cmpuint(pixel(cr, 5, 80) & 255, <, 80);
  g_assert_cmpuint(pixel(cr, 155, 80) & 255, >, 230);
  assert_colour(cr, 35, 105, ost_word_colour(5));
  assert_colour(cr, 125, 65, ost_word_colour(9));
  g_assert_true(ost_keypoint_near(&view, 9, 7) == &keypoints[1]);

  g_autoptr(cairo_t) map = canvas_new();

  ost_draw_word_map(map, &view, 9, whole);
  g_assert_cmpuint(pixel(map, 145, 85), !=, 0);
  g_assert_cmpuint(pixel(map, 125, 25), ==, 0);
  g_assert_cmpuint(pixel(map, 35, 105), ==, 0);
}

/* Turned by a quarter, the patch's x axis runs down the image, and the slope rises towards -y. */
static void
test_patch(void)
{
  g_autoptr(OstDepthImage) image = slope_new();
  OstPatch upright = ost_patch_cut(image, &(OstKeypoint){8, 10, 0.5F, 0});
  OstPatch turned = ost_patch_cut(image, &(OstKeypoint){8, 10, 0.5F, OST_PI / 2});

  g_assert_cmpuint(upright.pixels[0], ==, 1);
  g_assert_cmpuint(upright.pixels[OST_PATCH_SIZE - 1], ==, 255);
  g_assert_cmpuint(turned.pixels[0], ==, 255);
  g_assert_cmpuint(turned.pixels[OST_PATCH_SIZE * (OST_PATCH_SIZE - 1)], ==, 1);
}

static void
test_glyph(void)
{
  g_autoptr(cairo_t) cr = canvas_new();
  OstStyle style = ost_style(FALSE);
  OstKeypoint keypoint = {};

  /* Second row, third column, straight down the image. */
  keypoint.sift[(1 * OST_SIFT_CELLS + 2) * OST_SIFT_DIRECTIONS + 2] = 200;
  ost_draw_sift_glyph(cr, &style, &keypoint, whole);
  g_assert_cmpuint(pixel(cr, 100, 72) >> 24, >, 150);
  g_assert_cmpuint(pixel(cr, 100, 48) >> 24, <, 50);
}

static void
test_histograms(void)
{
  g_autoptr(cairo_t) cr = canvas_new();
  OstStyle style = ost_style(TRUE);

  ost_draw_histograms(cr, &style, (float[]){0.8F, 0.2F}, (float[]){0.2F, 0.8F}, 2, OST_NO_WORD,
                      whole);
  assert_colour(cr, 40, 50, style.query);
  assert_colour(cr, 120, 50, style.vessel);
  assert_colour(cr, 40, 130, style.faint);
  g_assert_cmpuint(ost_histogram_word_at(2, whole, 79), ==, 0);
  g_assert_cmpuint(ost_histogram_word_at(2, whole, 500), ==, 1);
  g_assert_cmpuint(ost_histogram_peak_at((float[1600]){[815] = 1}, 1600, whole, 80), ==, 815);
}

static void
test_nothing_to_draw(void)
{
  g_autoptr(OstDepthImage) image = ost_depth_image_new(&(OstProjection){.width = 4, .height = 2});
  g_autoptr(cairo_t) cr = canvas_new();
  OstStyle style = ost_style(FALSE);

  ost_draw_profiles(cr, &style, &(OstProfileEvidence){}, NULL, FALSE, whole);
  ost_draw_depth_legend(cr, &style, image, (OstUnit){}, whole);
  ost_draw_histogram(cr, &style, (float[]){0, 0}, 2, OST_NO_WORD, whole);
  ost_draw_view(cr, &(OstViewEvidence){image}, (OstRect){});
  g_assert_cmpuint(pixel(cr, SIDE / 2, SIDE / 2), ==, 0);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/evidence-figures/view", test_view);
  g_test_add_func("/evidence-figures/patch", test_patch);
  g_test_add_func("/evidence-figures/glyph", test_glyph);
  g_test_add_func("/evidence-figures/histograms", test_histograms);
  g_test_add_func("/evidence-figures/nothing-to-draw", test_nothing_to_draw);
  return g_test_run();
}
