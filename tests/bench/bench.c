#include "bench.h"

#include "formats/formats.h"
#include "mesh/simplify.h"

#include <time.h>

double
bench_wall(void)
{
  return (double)g_get_monotonic_time() / 1e3;
}

double
bench_cpu(void)
{
  struct timespec now;

  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void
bench_print(const char *name, double value)
{
  g_print("%s %.6g\n", name, value);
}

void
bench_print_memory(const char *name, const char *field)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *status = NULL;

  g_file_get_contents("/proc/self/status", &status, NULL, &error);
  bench_check(error);
  bench_print(name, g_ascii_strtod(strstr(status, field) + strlen(field) + 1, NULL) * 1024 / 1e6);
}

void
bench_check(const GError *error)
{
  if (error) {
    g_printerr("%s\n", error->message);
    exit(EXIT_FAILURE);
  }
}

char **
bench_read_meshes(char **paths, GPtrArray **meshes)
{
  *meshes = g_ptr_array_new_with_free_func((GDestroyNotify)ost_mesh_unref);
  for (; *paths && !g_str_equal(*paths, "--"); paths++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(OstMesh) scan = ost_mesh_read(*paths, NULL, NULL, &error);

    bench_check(error);
    g_ptr_array_add(*meshes, ost_mesh_working(scan));
  }
  return *paths ? paths + 1 : paths;
}
