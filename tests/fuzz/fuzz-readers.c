/* libFuzzer's entry point for the readers. OST_FUZZ names one or more, as in "ply" or "off+xyz". */
#include "collection/catalogue.h"
#include "formats/file.h"
#include "mesh/simplify.h"

#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static void
check_sound(const OstMesh *mesh)
{
  g_assert_cmpuint(mesh->n_vertices, >, 0);
  g_assert_cmpuint(mesh->n_caps, <=, mesh->n_triangles);
  for (guint i = 0; i < mesh->n_vertices; i++)
    g_assert_true(isfinite(ost_length(mesh->positions[i])));
  for (guint i = 0; i < 3 * mesh->n_triangles; i++)
    g_assert_cmpuint(mesh->triangles[i / 3].v[i % 3], <, mesh->n_vertices);
  for (guint t = 0; mesh->texturing && t < mesh->n_triangles; t++)
    g_assert_cmpint(mesh->texturing[t].texture, <, (int)mesh->textures->len);
}

/* The path lets the input find the fixtures' materials and textures. */
static void
fuzz_model(const char *suffix, const guint8 *data, size_t size, GError **error)
{
  g_autofree char *path = g_strconcat("tests/formats/box/input.", suffix, NULL);
  g_autofree char *text = memcpy(g_malloc0(size + 1), data, size);
  OstSource source = {path, text, size, {.textures = TRUE, .pixel_size = 1, .depth_step = 0.1}};
  g_autoptr(OstMesh) mesh = ost_format_for_path(path)->read(&source, error);

  g_assert_true(!mesh == !!*error);
  ost_file_name_error(path, error);
  if (mesh) {
    check_sound(mesh);
    g_autoptr(OstMesh) working = ost_mesh_working(mesh);
    g_autoptr(OstMesh) light = ost_mesh_simplify(working, MAX(working->n_triangles / 2, 4));

    check_sound(light);
  }
}

static void
fuzz_catalogue(const guint8 *data, size_t size, GError **error)
{
  static const char *const models[] = {"Jar/box.ply", "Jar/box.obj", "Bowl/box.ply",
                                       "HM_107_HI.obj"};
  int fd = memfd_create("catalogue", 0);
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);

  g_assert_true(write(fd, data, size) == (gssize)size);
  g_autoptr(OstCatalogue) catalogue = ost_catalogue_load(path, models, G_N_ELEMENTS(models), error);

  g_assert_true(!catalogue == !!*error);
  for (guint column = 0; catalogue && ost_catalogue_columns(catalogue)[column]; column++)
    for (guint i = 0; i < G_N_ELEMENTS(models); i++) {
      const char *cell = ost_catalogue_cell(catalogue, i, column);

      g_assert_true(!cell || g_utf8_validate(cell, -1, NULL));
    }
  close(fd);
}

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
  g_auto(GStrv) readers = g_strsplit(g_getenv("OST_FUZZ"), "+", -1);

  for (char **reader = readers; *reader; reader++) {
    g_autoptr(GError) error = NULL;

    if (g_str_equal(*reader, "csv"))
      fuzz_catalogue(data, size, &error);
    else
      fuzz_model(*reader, data, size, &error);
    g_assert_true(!error || g_utf8_validate(error->message, -1, NULL));
  }
  return 0;
}
