#include "support/scratch.h"

#include "formats/export.h"
#include "synthetic/synthetic.h"

#include <glib/gstdio.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#define SIDES 24

/* GLib 2.74 never frees the names of the folders that it gives each test. */
static void
excuse_folder_names(gpointer fixture, gconstpointer data)
{
#ifdef __SANITIZE_ADDRESS__
  const void *names[] = {g_get_home_dir(),           g_get_user_cache_dir(),
                         g_get_user_config_dir(),    g_get_user_data_dir(),
                         g_get_user_state_dir(),     g_get_user_runtime_dir(),
                         g_get_system_config_dirs(), g_get_system_data_dirs()};

  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    __lsan_ignore_object(names[i]);
#endif
}

void
test_add(const char *path, GTestFunc test)
{
  test_add_data(path, NULL, (GTestDataFunc)test);
}

/* Without a fixture, GLib passes the data in its place. */
void
test_add_data(const char *path, gconstpointer data, GTestDataFunc test)
{
  g_test_add_vtable(path, 0, data, excuse_folder_names, (GTestFixtureFunc)(GTestFunc)test, NULL);
}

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
