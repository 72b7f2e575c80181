#include "app/paths.h"

char *
ost_path_beside_program(const char *relative)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
  g_autofree char *path = folder ? g_canonicalize_filename(relative, folder) : NULL;

  return path && g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}
