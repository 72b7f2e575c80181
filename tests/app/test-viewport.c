/* The 3D view. `meson test` runs this on GL, on GLES and without GL. */
#include "app/harness/harness.h"

#include "app/viewport/viewport-private.h"

#define SIDE 400

typedef struct {
  GtkWindow *window;
  OstViewport *viewport;
} View;

/* A square of 2 x 2 that faces the front. */
static OstMesh *
make_square(void)
{
  OstMesh *mesh = ost_mesh_new(4, 2);

  memcpy(mesh->positions, (OstVec3[]){{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}},
         4 * sizeof(OstVec3));
  memcpy(mesh->triangles, (OstTriangle[]){{{0, 1, 2}}, {{0, 2, 3}}}, 2 * sizeof(OstTriangle));
  return mesh;
}

static void
settle(const View *view)
{
  ost_test_wait_for_frame();
  OST_WAIT(ost_viewport_is_settled(view->viewport));
}

static View
show(const OstLayer *layers, guint n_layers)
{
  View view = {GTK_WINDOW(adw_window_new()), OST_VIEWPORT(ost_viewport_new())};
  const char *debug = g_getenv("GDK_DEBUG");

  adw_window_set_content(ADW_WINDOW(view.window), GTK_WIDGET(view.viewport));
  gtk_window_set_default_size(view.window, SIDE, SIDE);
  gtk_window_present(view.window);
  ost_viewport_set_layers(view.viewport, layers, n_layers);
  ost_viewport_frame(view.viewport, &(OstVec3){0, -1, 0});
  settle(&view);
  g_assert_true((view.viewport->painter == NULL) == (g_strcmp0(debug, "gl-disable") == 0));
  if (g_strcmp0(debug, "gl-gles") == 0)
    g_assert_true(gdk_gl_context_get_use_es(gdk_gl_context_get_current()));
  return view;
}

static OstColour
colour_at(const View *view, OstVec3 point)
{
  graphene_point_t at = ost_viewport_project(view->viewport, point);
  GdkTexture *picture;

  settle(view);
  picture = view->viewport->picture;
  int width = gdk_texture_get_width(picture);
  g_autofree guint32 *pixels = g_new(guint32, (gsize)width * gdk_texture_get_height(picture));

  gdk_texture_download(picture, (guchar *)pixels, 4 * (gsize)width);
  guint32 argb = pixels[(int)at.y * width + (int)at.x];

  return (OstColour){argb >> 16, argb >> 8, argb, argb >> 24};
}

static void
test_layers(void)
{
  g_autoptr(OstMesh) square = make_square();
  const OstColour green[] = {
      {0, 255, 0, 255}, {0, 255, 0, 255}, {0, 255, 0, 255}, {0, 255, 0, 255}};
  const OstPose up_left = {OST_MAT3_IDENTITY, 0.4F, {-1, 0, 1}};
  const OstPose up_right = {OST_MAT3_IDENTITY, 0.4F, {1, 0, 1}};
  const OstPose down_left = {OST_MAT3_IDENTITY, 0.4F, {-1, 0, -1}};
  View view = show((OstLayer[]){{square, &up_left, OST_LOOK_CLAY},
                                {square, &up_right, OST_LOOK_CLAY, .colours = green},
                                {square, &down_left, OST_LOOK_GHOST}},
                   3);
  OstColour clay = colour_at(&view, up_left.translation);
  OstColour heat = colour_at(&view, up_right.translation);
  OstColour ghost = colour_at(&view, down_left.translation);
  graphene_point_t at = ost_viewport_project(view.viewport, (OstVec3){1.2F, 0, 1});
  OstPick pick;

  g_assert_true(clay.a == 255 && clay.r > clay.g && clay.g > clay.b);
  g_assert_true(heat.a == 255 && heat.g > 3 * heat.r);
  g_assert_true(ghost.a > 10 && ghost.a < 128);
  g_assert_cmpuint(colour_at(&view, (OstVec3){1, 0, -1}).a, ==, 0);
  g_assert_true(ost_viewport_pick(view.viewport, at.x, at.y, &pick));
  g_assert_cmpuint(pick.layer, ==, 1);
  g_assert_cmpfloat(ost_distance(pick.local, (OstVec3){0.5F, 0, 0}), <, 0.001);
  gtk_window_destroy(view.window);
}

/* Red above and blue below. */
static void
add_texture(OstMesh *square)
{
  g_autoptr(GdkPixbuf) image = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 15, 16);
  g_autoptr(GdkPixbuf) top = gdk_pixbuf_new_subpixbuf(image, 0, 0, 15, 8);
  const OstTexturing texturing[] = {{{{0, 0}, {1, 0}, {1, 1}}}, {{{0, 0}, {1, 1}, {0, 1}}}};
  char *png;
  gsize size;

  gdk_pixbuf_fill(image, 0x0000ffff);
  gdk_pixbuf_fill(top, 0xff0000ff);
  g_assert_true(gdk_pixbuf_save_to_buffer(image, &png, &size, "png", NULL, NULL));
  square->textures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_ptr_array_add(square->textures, g_bytes_new_take(png, size));
  square->texturing = g_memdup2(texturing, sizeof texturing);
}

static void
test_surface(void)
{
  g_autoptr(OstMesh) square = make_square();
  const OstVec3 above = {0, 0, 0.5F}, below = {0, 0, -0.5F};
  OstColour lit;
  View view;

  add_texture(square);
  view = show(&(OstLayer){square}, 1);
  g_assert_cmpuint(colour_at(&view, above).r, >, 3 * colour_at(&view, above).b);
  g_assert_cmpuint(colour_at(&view, below).b, >, 3 * colour_at(&view, below).r);
  ost_test_click(view.viewport);
  ost_test_keys("c");
  lit = colour_at(&view, below);
  g_assert_cmpuint(lit.r, >, lit.b);

  /* A light that grazes a surface leaves it darker, until it is moved round to the front. */
  ost_test_keys("g");
  g_assert_cmpuint(colour_at(&view, below).r, <, lit.r);
  graphene_point_t sun = ost_viewport_light_handle(view.viewport);

  ost_test_drag(view.viewport, sun.x, sun.y, SIDE / 2.0, SIDE / 2.0);
  g_assert_cmpuint(colour_at(&view, below).r, >, lit.r);
  ost_test_keys("c");
  gtk_window_destroy(view.window);
}

static void
test_camera(void)
{
  g_autoptr(OstMesh) square = make_square();
  View view = show(&(OstLayer){square}, 1);
  const OstVec3 corner = {1, 0, 1};
  graphene_point_t at = ost_viewport_project(view.viewport, corner), then;
  float radius = ost_viewport_get_camera(view.viewport).radius;

  /* What is under the pointer stays there when zooming, and follows it when panning. */
  ost_test_click_at(view.viewport, at.x, at.y);
  ost_test_button(4, TRUE);
  ost_test_button(4, FALSE);
  then = ost_viewport_project(view.viewport, corner);
  g_assert_cmpfloat(ost_viewport_get_camera(view.viewport).radius, <, radius);
  g_assert_true(graphene_point_near(&at, &then, 1));
  ost_test_button(3, TRUE);
  ost_test_move(view.viewport, at.x - 40, at.y + 30);
  ost_test_button(3, FALSE);
  then = ost_viewport_project(view.viewport, corner);
  g_assert_true(graphene_point_near(&GRAPHENE_POINT_INIT(at.x - 40, at.y + 30), &then, 1.5F));

  ost_test_drag(view.viewport, 100, 200, 160, 200);
  g_assert_cmpfloat(ost_viewport_get_camera(view.viewport).rotation.z.x, <, -0.3);
  ost_test_keys("5");
  g_assert_cmpfloat(ost_viewport_get_camera(view.viewport).rotation.z.z, >, 0.999);
  ost_test_keys("1 0 Left");
  g_assert_cmpfloat(ost_viewport_get_camera(view.viewport).radius, ==, radius);
  g_assert_cmpfloat(ost_viewport_get_camera(view.viewport).rotation.z.x, >, 0.1);
  gtk_window_destroy(view.window);
}

static void
test_measuring(void)
{
  g_autoptr(OstMesh) square = make_square();
  View view = show(&(OstLayer){square}, 1);
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "view.png", NULL);
  int width = 0;

  ost_test_click(ost_test_find("Measure Between Two Points"));
  for (int side = -1; side <= 1; side += 2) {
    graphene_point_t at =
        ost_viewport_project(view.viewport, (OstVec3){0.6F * side, 0, 0.8F * side});

    ost_test_click_at(view.viewport, at.x, at.y);
  }
  g_assert_cmpfloat_with_epsilon(ost_viewport_get_measurement(view.viewport), 2, 0.02);

  ost_test_keys("ctrl+p");
  ost_test_choose(path);
  ost_test_settle();
  g_assert_nonnull(gdk_pixbuf_get_file_info(path, &width, NULL));
  g_assert_cmpint(width, ==, 2 * gtk_widget_get_width(GTK_WIDGET(view.viewport)));
  gtk_window_destroy(view.window);
}

int
main(int argc, char **argv)
{
  if (argc > 1 && g_str_has_prefix(argv[1], "--graphics="))
    g_setenv("GDK_DEBUG", strchr(argv[1], '=') + 1, TRUE);
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/viewport/layers", test_layers);
  g_test_add_func("/viewport/surface", test_surface);
  g_test_add_func("/viewport/camera", test_camera);
  g_test_add_func("/viewport/measuring", test_measuring);
  return ost_test_app_run();
}
