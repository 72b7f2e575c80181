#include "support/scratch.h"

#include "formats/export.h"
#include "synthetic/synthetic.h"

#include <glib/gstdio.h>

#define SIDES 24

const char *
test_scratch(const char *name)
{
  g_autofree char *path = g_build_filename(g_get_home_dir(), name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);

  g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
  return g_intern_string(path);
}

const char *
test_scratch_write(const char *name, const char *text)
{
  g_assert_true(g_file_set_contents_full(test_scratch(name), text, -1,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  return test_scratch(name);
}

const char *
test_scratch_vessel(const char *name, guint number)
{
  g_autoptr(OstMesh) mesh = ost_synthetic_vessel(number % ost_synthetic_n_forms(), number, SIDES);
  g_autoptr(GError) error = NULL;

  ost_mesh_write_ply(mesh, test_scratch(name), NULL, &error);
  g_assert_no_error(error);
  return test_scratch(name);
}

void
test_scratch_copy(const char *from, const char *to)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true(g_file_get_contents(test_scratch(from), &data, &size, NULL));
  g_assert_true(g_file_set_contents_full(test_scratch(to), data, size,
                                         G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
}

void
test_scratch_move(const char *from, const char *to)
{
  g_assert_no_errno(g_rename(test_scratch(from), test_scratch(to)));
}

void
test_scratch_remove(const char *name)
{
  g_assert_no_errno(g_remove(test_scratch(name)));
}
