/* The other files from which a scene takes its shape. Each function adds their paths, whether or
 * not they exist, and adds none for a scene that cannot be read. */
#pragma once

#include <glib.h>

/* The buffers of a .gltf or .glb file. */
void ost_gltf_list_parts(const char *path, GPtrArray *parts);

/* The scenes that an .x3d file inlines, and those that they do. */
void ost_x3d_list_parts(const char *path, GPtrArray *parts);
