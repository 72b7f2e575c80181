/* A model is read again when a file that it names changes, and not when nothing has. */
#include "collection/collection.h"
#include "formats/model-limits.h"
#include "support/scratch.h"

#include <sys/resource.h>

static OstCollection *
open_pots(void)
{
  return ost_collection_open(test_scratch("pots"), NULL, NULL, NULL);
}

static double
area_of_only_vessel(void)
{
  g_autoptr(OstCollection) collection = open_pots();

  return collection->vessels->len ? ost_collection_vessel(collection, 0)->facts.area : 0;
}

static void
write_buffer(float side)
{
  const float corners[] = {0, 0, 0, side, 0, 0, 0, side, 0};

  g_assert_true(
      g_file_set_contents(test_scratch("pots/ä.bin"), (const char *)corners, sizeof corners, NULL));
}

static void
test_parts(void)
{
  test_scratch_write("pots/a.gltf",
                     "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0,"
                     "\"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}],"
                     "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
                     "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126,"
                     "\"count\": 3, \"type\": \"VEC3\"}],"
                     "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
                     "\"buffers\": [{\"uri\": \"\\u00e4.bin\", \"byteLength\": 36}]}");
  g_assert_cmpfloat(area_of_only_vessel(), ==, 0);
  write_buffer(2);
  g_usleep(3 * (gulong)G_USEC_PER_SEC); /* until the files have settled */
  g_assert_cmpfloat(area_of_only_vessel(), ==, 2);
  write_buffer(4);
  g_assert_cmpfloat(area_of_only_vessel(), ==, 8);
}

/* The red less the blue in the thumbnail of a vessel whose texture has this colour. */
static gint64
redness_with(const char *image, guint32 colour)
{
  g_autoptr(GdkPixbuf) texture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 2, 2);
  g_autoptr(OstCollection) collection = open_pots();
  gint64 sum = 0;

  gdk_pixbuf_fill(texture, colour);
  g_assert_true(gdk_pixbuf_save(texture, test_scratch(image), "png", NULL, NULL));
  g_autoptr(GdkPixbuf) thumbnail =
      ost_vessel_get_thumbnail(ost_collection_vessel(collection, 0), 32, NULL);
  const guint8 *pixels = gdk_pixbuf_read_pixels(thumbnail);

  for (gsize i = 0; i < gdk_pixbuf_get_byte_length(thumbnail); i += 4)
    sum += pixels[i] - pixels[i + 2];
  return sum;
}

static void
test_textures(void)
{
  /* gdk-pixbuf tells images by the system's database, which isolated folders hide. */
  g_content_type_set_mime_dirs((const char *[]){"/usr/share/mime", NULL});
  test_scratch_write("pots/a.obj", "mtllib a.mtl\nusemtl clay\nvt 0.5 0.5\n"
                                   "v 0 0 0\nv 90 0 0\nv 0 90 0\nv 0 0 90\n"
                                   "f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\nf 2/1 3/1 4/1\n");
  test_scratch_write("pots/a.mtl", "newmtl clay\nmap_Kd a.png\n");
  g_assert_cmpint(redness_with("pots/b.png", 0xff0000ff), >, 0); /* plain clay */
  g_assert_cmpint(redness_with("pots/a.png", 0x0000ffff), <, 0);
  g_assert_cmpint(redness_with("pots/a.png", 0xff0000ff), >, 0);
  test_scratch_write("pots/a.mtl", "newmtl clay\nmap_Kd b.png\n");
  g_assert_cmpint(redness_with("pots/b.png", 0x0000ffff), <, 0);
}

static void
test_refusal(void)
{
  g_autoptr(GString) scene = g_string_new("{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0,"
                                          "\"scenes\": [{\"nodes\": [0]}], \"nodes\": [");
  struct rusage before, after;

  for (guint i = 1; i < 2 * OST_MAX_NESTING; i++)
    g_string_append_printf(scene, "{\"children\": [%u]}, ", i);
  test_scratch_write("pots/deep.gltf", g_string_append(scene, "{}]}")->str);
  g_autoptr(OstCollection) first = open_pots();

  getrusage(RUSAGE_CHILDREN, &before);
  g_autoptr(OstCollection) second = open_pots();

  getrusage(RUSAGE_CHILDREN, &after);
  g_assert_cmpint(after.ru_minflt, ==, before.ru_minflt); /* the importer did not run */
  g_assert_cmpuint(second->skipped->len, ==, 1);
  g_assert_cmpstr(((OstSkipped *)second->skipped->pdata[0])->reason, ==,
                  ((OstSkipped *)first->skipped->pdata[0])->reason);
}

static void
test_damaged_scene(void)
{
  g_autofree char *brackets = g_strnfill(1000000, '[');

  test_scratch_write("pots/a.gltf", brackets);
  test_scratch_write("pots/b.gltf", "{\"uri\": \"\\u12\", \"uri\": \"\", \"uri\": \"\xff%\\\"}");
  g_autoptr(OstCollection) collection = open_pots();

  g_assert_cmpuint(collection->skipped->len, ==, 2);
}

static void
write_inlined(guint side)
{
  g_autofree char *scene =
      g_strdup_printf("<X3D><Scene><Shape><IndexedFaceSet coordIndex='0 1 2 -1'><Coordinate "
                      "point='0 0 0 %u 0 0 0 %u 0'/></IndexedFaceSet></Shape></Scene></X3D>",
                      side, side);

  test_scratch_write("pots/.part.x3d", scene);
}

static void
test_inlined(void)
{
  test_scratch_write("pots/a.x3d", "<X3D><Scene><Inline url='.part.x3d'/></Scene></X3D>");
  write_inlined(2);
  g_assert_cmpfloat(area_of_only_vessel(), ==, 2);
  write_inlined(4);
  g_assert_cmpfloat(area_of_only_vessel(), ==, 8);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/content/parts", test_parts);
  test_add("/content/textures", test_textures);
  test_add("/content/refusal", test_refusal);
  test_add("/content/inlined", test_inlined);
  test_add("/content/damaged-scene", test_damaged_scene);
  return g_test_run();
}
