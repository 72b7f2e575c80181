#include "collection/samples.h"

#include "base/i18n.h"
#include "base/parallel.h"
#include "formats/export.h"

typedef struct {
  const char *folder;
  GError **errors; /* for each sample */
} Writing;

char *
ost_samples_get_folder(void)
{
  return g_build_filename(g_get_user_data_dir(), "ostrakon",
                          "samples-" G_STRINGIFY(OST_SAMPLE_VERSION), NULL);
}

static void
write_sample(guint i, gpointer data)
{
  Writing *writing = data;
  g_autofree char *name = ost_synthetic_sample_path(i);
  g_autofree char *path = g_strconcat(writing->folder, G_DIR_SEPARATOR_S, name, ".ply", NULL);
  g_autofree char *parent = g_path_get_dirname(path);

  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return;
  g_autoptr(OstMesh) mesh = ost_synthetic_sample(i);

  g_mkdir_with_parents(parent, 0777); /* if this fails, the writer says why */
  ost_mesh_write_ply(mesh, path, NULL, &writing->errors[i]);
}

gboolean
ost_samples_write(const char *folder, const OstProgress *progress, GError **error)
{
  guint n = ost_synthetic_n_samples();
  g_autofree GError **errors = g_new0(GError *, n);
  gboolean done = ost_parallel_for_progress(n, write_sample, &(Writing){folder, errors},
                                            _("Making the sample vessels"), progress, error);

  for (guint i = 0; i < n; i++)
    if (errors[i]) {
      g_propagate_error(done ? error : NULL, errors[i]);
      done = FALSE;
    }
  return done;
}
