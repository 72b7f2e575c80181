/* peer-assimp FILE: as bench-read, by assimp at its fastest, with no welding or other processing.
 */
#include "bench.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

int
main(int argc, char **argv)
{
  double start = bench_wall();
  const struct aiScene *scene = argc == 2 ? aiImportFile(argv[1], 0) : NULL;

  if (!scene) {
    g_printerr("%s\n", argc == 2 ? aiGetErrorString() : "Usage: peer-assimp FILE");
    return 1;
  }
  bench_print("wall_ms", bench_wall() - start);
  bench_print("triangles", scene->mMeshes[0]->mNumFaces);
  bench_print_memory("peak_mb", "VmHWM");
  aiReleaseImport(scene);
  return 0;
}
