/* bench-query COLLECTION METHOD QUERY...: the time from a query's mesh to its full ranking, on all
 * cores, and the process's private memory afterwards. */
#include "bench.h"
#include "collection/searcher.h"

/* As many as the command line shows by default. */
#define SEATED 10

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) queries = NULL;

  if (argc < 4) {
    g_printerr("Usage: bench-query COLLECTION METHOD QUERY...\n");
    return 2;
  }
  const OstMethod *method = ost_method_find(argv[2], &error);
  g_autoptr(OstCollection) collection =
      method ? ost_collection_open(argv[1], NULL, NULL, &error) : NULL;
  g_autoptr(OstSearcher) searcher =
      collection ? ost_searcher_new(collection, method, NULL, NULL, &error) : NULL;

  bench_check(error);
  bench_read_meshes(argv + 3, &queries);
  double wall = bench_wall(), cpu = bench_cpu();

  for (guint i = 0; i < queries->len; i++)
    ost_results_unref(ost_searcher_search(
        searcher, &(OstSearch){queries->pdata[i], .n_seated = SEATED}, NULL, NULL));
  bench_print("wall_ms", (bench_wall() - wall) / queries->len);
  bench_print("cpu_ms", (bench_cpu() - cpu) / queries->len);
  bench_print_memory("private_mb", "RssAnon");
  return 0;
}
