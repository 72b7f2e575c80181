/* Runs the importer program, and checks what it returns as any file is checked. */
#include "base/error.h"
#include "base/i18n.h"
#include "formats/builder.h"
#include "formats/importer/protocol.h"
#include "formats/readers.h"
#include "mesh/units.h"

#include <signal.h>

#define LONGEST_CAUSE 200

/* Beside the running program, where a build tree has it for programs and for tests, or installed.
 */
static char *
find_importer(void)
{
  static const char *const places[] = {"../libexec", "../formats/importer",
                                       "../src/formats/importer", "../../src/formats/importer"};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program ? program : "/");

  for (guint i = 0; program && i < G_N_ELEMENTS(places); i++) {
    g_autofree char *path = g_build_filename(folder, places[i], OST_IMPORTER, NULL);

    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
      return g_steal_pointer(&path);
  }
  return g_build_filename(OST_LIBEXECDIR, OST_IMPORTER, NULL);
}

static gboolean
check_exit(GSubprocess *child, GBytes *output, GError **error)
{
  if (g_subprocess_get_if_signaled(child)) {
    int number = g_subprocess_get_term_sig(child);

    /* The processor's limit is the file's own doing; the alarm may be a slow disk's. */
    return number == SIGXCPU || number == SIGALRM
               ? ost_fail(error, number == SIGXCPU ? OST_ERROR_LIMIT : OST_ERROR_BAD_INPUT,
                          _("Reading it took too long: it may be damaged"))
               : ost_fail(error, OST_ERROR_BAD_INPUT,
                          _("The file is damaged, or needs too much memory"));
  }
  if (g_subprocess_get_exit_status(child) == OST_IMPORTER_TOO_LARGE)
    return ost_fail(error, OST_ERROR_LIMIT,
                    _("The scene is over the limit of %u triangles, or of %u levels of nesting"),
                    OST_MAX_TRIANGLES, OST_MAX_NESTING);
  if (g_subprocess_get_exit_status(child) == 0)
    return TRUE;
  gsize size;
  const char *text = g_bytes_get_data(output, &size);
  g_autofree char *cause = g_utf8_make_valid(size ? text : "?", CLAMP(size, 1, LONGEST_CAUSE));

  for (char *c = cause; *c; c++)
    if (g_ascii_iscntrl(*c))
      *c = ' ';
  return ost_fail(error, OST_ERROR_BAD_INPUT, _("The file cannot be read: %s"), cause);
}

static GVariant *
run_importer(const OstSource *source, GError **error)
{
  g_autofree char *importer = find_importer();
  g_autoptr(GBytes) output = NULL;
  g_autoptr(GSubprocess) child =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, error,
                       importer, source->path, NULL);

  if (!child)
    return NULL;
  if (!g_subprocess_communicate(child, NULL,
                                source->progress ? source->progress->cancellable : NULL, &output,
                                NULL, error)) {
    g_subprocess_force_exit(child);
    return NULL;
  }
  if (!check_exit(child, output, error))
    return NULL;
  return g_variant_ref_sink(
      g_variant_new_from_bytes(G_VARIANT_TYPE(OST_IMPORTER_SCENE), output, FALSE));
}

/* The builder's number for the texture of each material. */
static GArray *
load_textures(OstBuilder *builder, GVariant *textures)
{
  GArray *numbers = g_array_new(FALSE, FALSE, sizeof(gint32));

  for (gsize i = 0; i < g_variant_n_children(textures); i++) {
    const char *name;
    g_autoptr(GVariant) image = NULL;

    g_variant_get_child(textures, i, "(^&ay@ay)", &name, &image);
    gboolean wanted = *name && ost_textures_named(builder->source);
    /* A copy, or the image would keep the whole scene in memory. */
    g_autoptr(GBytes) bytes =
        g_bytes_new(g_variant_get_data(image), wanted ? g_variant_get_size(image) : 0);
    gint32 number = !wanted ? -1
                    : g_bytes_get_size(bytes)
                        ? ost_textures_add_bytes(&builder->textures, bytes)
                        : ost_textures_add(&builder->textures, builder->source->path, name,
                                           builder->source->options.sought);

    g_array_append_val(numbers, number);
  }
  return numbers;
}

/* The data belongs to `part`. */
static const void *
get_array(GVariant *part, gsize member, gsize item_size, gsize *n)
{
  g_autoptr(GVariant) array = g_variant_get_child_value(part, member);

  *n = g_variant_get_size(array) / item_size;
  return g_variant_get_data(array);
}

static gboolean
add_part(OstBuilder *builder, GVariant *part, const GArray *textures, OstFace *face, GError **error)
{
  gsize n_points, n_colours, n_uvs, n_triangles, first = builder->n_points;
  const double *points = get_array(part, 0, sizeof(double[3]), &n_points);
  const double *colours = get_array(part, 1, sizeof(double[3]), &n_colours);
  const char *uvs = get_array(part, 2, sizeof *face->uv, &n_uvs);
  const guint32 *corners = get_array(part, 3, sizeof(OstTriangle), &n_triangles);
  gboolean ok = ost_builder_reserve(builder, n_points, n_triangles, error);
  gint32 material;

  g_variant_get_child(part, 4, "i", &material);
  face->texture =
      n_uvs && (guint)material < textures->len ? g_array_index(textures, gint32, material) : -1;
  for (gsize i = 0; ok && i < n_points; i++) {
    ok = ost_builder_add_point(builder, points + 3 * i, error);
    if (i < n_colours)
      ost_builder_set_colour(builder, first + i, colours + 3 * i);
  }
  for (gsize t = 0; ok && t < n_triangles; t++) {
    face->n = 0;
    for (int k = 0; k < 3; k++, corners++) {
      if (*corners < n_uvs)
        memcpy(face->uv[k], uvs + *corners * sizeof *face->uv, sizeof *face->uv);
      ost_face_add_corner(face, first + *corners);
    }
    ok = ost_builder_add_face(builder, face, error);
  }
  return ok;
}

OstMesh *
ost_import_read(const OstSource *source, GError **error)
{
  g_autoptr(GVariant) scene = run_importer(source, error);

  if (!scene)
    return NULL;
  g_auto(OstBuilder) builder = {source};
  g_autoptr(GVariant) parts = g_variant_get_child_value(scene, 1);
  g_autoptr(GVariant) images = g_variant_get_child_value(scene, 2);
  g_autoptr(GArray) textures = load_textures(&builder, images);
  OstFace face = {};
  double metres;

  g_variant_get_child(scene, 0, "d", &metres);
  for (gsize i = 0; i < g_variant_n_children(parts); i++) {
    g_autoptr(GVariant) part = g_variant_get_child_value(parts, i);

    if (!add_part(&builder, part, textures, &face, error))
      return NULL;
  }
  OstMesh *mesh = ost_builder_finish(&builder, error);

  if (mesh)
    mesh->unit = ost_unit_if_plausible(mesh, metres);
  return mesh;
}
