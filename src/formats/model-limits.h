/* What a model file may hold. A count that a file declares is checked before anything is allocated
 * for it, against these and against the size of the file. */
#pragma once

#define OST_MAX_FILE_SIZE 8000000000U
#ifndef OST_MAX_TRIANGLES /* the fuzzers lower it, to reach it within their memory */
#define OST_MAX_TRIANGLES 50000000U
#endif
#define OST_MAX_NODES (OST_MAX_TRIANGLES / 10)   /* of a scene, counting each use of a shared one */
#define OST_MAX_VERTICES (3 * OST_MAX_TRIANGLES) /* STL repeats them for every triangle */
#define OST_MAX_CORNERS 4096U                    /* of one polygon */
#define OST_MAX_NESTING 200U                     /* of a scene's nodes */
#define OST_MAX_TEXTURES 256U
#define OST_MAX_TEXTURE_SIZE 1000000000U /* bytes, of all a model's images together */
