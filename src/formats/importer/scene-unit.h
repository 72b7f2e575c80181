/* The unit of a scene, which each format states in its own way. */
#pragma once

#include <assimp/scene.h>

/* The metres in one of the file's units, or 0. Where assimp has put that unit into the root's
 * transform, it is taken out again, so that coordinates stay the file's. */
double ost_scene_take_unit(const struct aiScene *scene, const char *path);
