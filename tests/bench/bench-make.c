/* Writes the benchmark's synthetic inputs.
 *
 *   bench-make vessels FOLDER COUNT SIDES   distinct vessels of all forms, a subfolder to a form
 *   bench-make scan STEM SIDES              one vessel as STEM.obj, STEM-text.ply and STEM.ply
 */
#include "base/parallel.h"
#include "base/random.h"
#include "bench.h"
#include "formats/export.h"
#include "synthetic/synthetic.h"

#include <stdio.h>

/* Past the seeds of the sample collection and the tests. */
#define FIRST_SEED 1000

typedef struct {
  const char *folder;
  guint sides;
} Batch;

/* Without colours, so that all formats hold the same; and lying any way, as vessels arrive. */
static OstMesh *
make_vessel(guint i, guint sides)
{
  guint n_forms = ost_synthetic_n_forms();
  OstMesh *mesh = ost_synthetic_vessel(i % n_forms, FIRST_SEED + i / n_forms, sides);

  g_clear_pointer(&mesh->colours, g_free);
  ost_mesh_transform(mesh, &(OstPose){ost_random_rotation(&(OstRandom){i}), 1});
  return mesh;
}

static void
write_binary(const OstMesh *mesh, const char *path)
{
  g_autoptr(GError) error = NULL;

  ost_mesh_write_ply(mesh, path, NULL, &error);
  bench_check(error);
}

static void
write_vessel(guint i, gpointer data)
{
  const Batch *batch = data;
  g_autoptr(OstMesh) mesh = make_vessel(i, batch->sides);
  g_autofree char *folder =
      g_build_filename(batch->folder, ost_synthetic_form_name(i % ost_synthetic_n_forms()), NULL);
  g_autofree char *path = g_strdup_printf("%s/vessel-%05u.ply", folder, i);

  g_mkdir_with_parents(folder, 0777);
  write_binary(mesh, path);
}

static void
write_text(const OstMesh *mesh, const char *stem, gboolean obj)
{
  g_autofree char *path = g_strconcat(stem, obj ? ".obj" : "-text.ply", NULL);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;

  if (!obj)
    g_string_printf(text,
                    "ply\nformat ascii 1.0\nelement vertex %u\nproperty float x\nproperty float y\n"
                    "property float z\nelement face %u\nproperty list uchar int vertex_indices\n"
                    "end_header\n",
                    mesh->n_vertices, mesh->n_triangles);
  for (const OstVec3 *p = mesh->positions; p < mesh->positions + mesh->n_vertices; p++)
    g_string_append_printf(text, "%s%f %f %f\n", obj ? "v " : "", p->x, p->y, p->z);
  for (const OstTriangle *t = mesh->triangles; t < mesh->triangles + mesh->n_triangles; t++)
    g_string_append_printf(text, "%s %u %u %u\n", obj ? "f" : "3", t->v[0] + obj, t->v[1] + obj,
                           t->v[2] + obj);
  g_file_set_contents(path, text->str, (gssize)text->len, &error);
  bench_check(error);
}

static guint
count_of(const char *text)
{
  return g_ascii_strtoull(text, NULL, 10);
}

int
main(int argc, char **argv)
{
  if (argc == 5 && g_str_equal(argv[1], "vessels")) {
    ost_parallel_for(count_of(argv[3]), write_vessel, &(Batch){argv[2], count_of(argv[4])});
  } else if (argc == 4 && g_str_equal(argv[1], "scan")) {
    g_autoptr(OstMesh) mesh = make_vessel(0, count_of(argv[3]));
    g_autofree char *path = g_strconcat(argv[2], ".ply", NULL);

    write_binary(mesh, path);
    write_text(mesh, argv[2], TRUE);
    write_text(mesh, argv[2], FALSE);
  } else {
    g_printerr("Usage: bench-make vessels FOLDER COUNT SIDES | scan STEM SIDES\n");
    return 2;
  }
  return 0;
}
