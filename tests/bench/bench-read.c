/* bench-read FILE: the time and memory that reading a mesh takes. */
#include "bench.h"
#include "formats/formats.h"

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  double start = bench_wall();

  if (argc != 2) {
    g_printerr("Usage: bench-read FILE\n");
    return 2;
  }
  g_autoptr(OstMesh) mesh = ost_mesh_read(argv[1], NULL, NULL, &error);

  bench_check(error);
  bench_print("wall_ms", bench_wall() - start);
  bench_print("triangles", mesh->n_triangles);
  bench_print_memory("peak_mb", "VmHWM");
  return 0;
}
