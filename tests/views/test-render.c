#include "figures/style.h"
#include "support/solids.h"
#include "views/render.h"
#include "views/silhouette.h"

#define SIDE 64

static OstColour
pixel(cairo_surface_t *image, guint x, guint y)
{
  guint32 p = ((const guint32 *)cairo_image_surface_get_data(image))[y * SIDE + x];

  return (OstColour){p >> 16 & 255, p >> 8 & 255, p & 255, p >> 24};
}

static cairo_surface_t *
render(const OstLayer *layers, guint n)
{
  return ost_render(&(OstScene){{ost_camera_orbit(0, 0), {}, 1.5F}, SIDE, SIDE}, layers, n);
}

static void
test_windings(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, 24);
  g_autoptr(cairo_surface_t) before = render(&(OstLayer){sphere}, 1);
  guint n_soft = 0;

  for (guint t = 0; t < sphere->n_triangles; t += 3) {
    guint32 *v = sphere->triangles[t].v;

    sphere->triangles[t] = (OstTriangle){{v[1], v[0], v[2]}};
  }
  g_autoptr(cairo_surface_t) after = render(&(OstLayer){sphere}, 1);

  for (guint i = 0; i < SIDE * SIDE; i++) {
    OstColour a = pixel(before, i % SIDE, i / SIDE), b = pixel(after, i % SIDE, i / SIDE);

    g_assert_cmpint(abs(a.r - b.r), <=, 1);
    g_assert_cmpuint(a.r, <=, a.a);
    n_soft += a.a > 0 && a.a < 255;
  }
  g_assert_cmpuint(n_soft, >, 40);
  g_assert_cmpuint(pixel(before, 0, 0).a, ==, 0);
  g_assert_cmpuint(pixel(before, 24, 24).r, >, pixel(before, 40, 40).r);
}

static void
test_looks(void)
{
  g_autoptr(OstMesh) sphere = test_sphere(1, 24);
  g_autoptr(OstMesh) sunk = test_sphere(0.98F, 24);
  g_autoptr(cairo_surface_t) lit = render((OstLayer[]){{sphere}, {sunk, NULL, OST_LOOK_PIECE}}, 2);
  g_autoptr(cairo_surface_t) ghost = render(&(OstLayer){sphere, NULL, OST_LOOK_GHOST}, 1);
  g_autoptr(cairo_surface_t) empty = ost_render_portrait(NULL, 0, SIDE, SIDE);

  g_assert_cmpuint(pixel(lit, 32, 32).b, >, 2 * pixel(lit, 32, 32).r);
  g_assert_true(pixel(ghost, 32, 32).a > 20 && pixel(ghost, 32, 32).a < 128);
  g_assert_cmpuint(pixel(empty, 32, 32).a, ==, 0);
}

/* The texture's top half is red and its bottom half green, and v rises with z. */
static void
test_texture(void)
{
  g_autoptr(OstMesh) mesh = ost_mesh_new(3, 1);
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 8, 8);
  g_autoptr(GdkPixbuf) top = gdk_pixbuf_new_subpixbuf(image, 0, 0, 8, 4);
  char *png;
  gsize size;

  gdk_pixbuf_fill(image, 0x00ff00ff);
  gdk_pixbuf_fill(top, 0xff0000ff);
  g_assert_true(gdk_pixbuf_save_to_buffer(image, &png, &size, "png", NULL, NULL));
  memcpy(mesh->positions, (OstVec3[]){{-1, 0, -1}, {1, 0, -1}, {0, 0, 1}}, 3 * sizeof(OstVec3));
  mesh->triangles[0] = (OstTriangle){{0, 1, 2}};
  mesh->texturing =
      g_memdup2(&(OstTexturing){{{0, 0}, {1, 0}, {0.5F, 1}}, 0}, sizeof(OstTexturing));
  mesh->textures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(mesh->textures, g_bytes_new_take(png, size));
  g_autoptr(cairo_surface_t) picture = render(&(OstLayer){mesh}, 1);

  g_assert_cmpuint(pixel(picture, 32, 22).r, >, 100 + pixel(picture, 32, 22).g);
  g_assert_cmpuint(pixel(picture, 32, 44).g, >, 100 + pixel(picture, 32, 44).r);
}

static void
test_silhouette(void)
{
  g_autoptr(OstMesh) ring = test_revolve((const float[][2]){{1, 0}, {2, 0}}, 2, 200);
  g_autoptr(GPtrArray) loops =
      ost_silhouette(ring, &(OstPose){ost_mat3_frame((OstVec3){0, 1, 0}), 1});

  g_assert_cmpuint(loops->len, ==, 2);
  for (guint l = 0; l < 2; l++) {
    const OstProfile *loop = loops->pdata[l];

    g_assert_cmpuint(loop->n_points, <, 300);
    for (guint i = 0; i < loop->n_points; i++)
      g_assert_cmpfloat_with_epsilon(hypotf(loop->points[i].r, loop->points[i].z), 2 - l, 0.004);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/render/windings", test_windings);
  g_test_add_func("/render/looks", test_looks);
  g_test_add_func("/render/texture", test_texture);
  g_test_add_func("/render/silhouette", test_silhouette);
  return g_test_run();
}
