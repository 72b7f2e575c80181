/* `ostrakon-importer FILE` reads a scene with assimp, whose aborts and hangs then harm nobody.
 * It prints one GVariant and exits with 0, or prints the cause and exits with 1. */
#pragma once

#define OST_IMPORTER "ostrakon-importer"

/* A part is one mesh where one node puts it: its points (3 doubles each), colours (3 doubles each,
 * or none), texture coordinates (2 floats each, or none), triangles (3 indices each), and the
 * number of its material. Floats travel as bytes. */
#define OST_IMPORTER_PART "(adadayaui)"

/* A material's texture: a name, and the encoded image if the scene holds it. Both may be empty. */
#define OST_IMPORTER_TEXTURE "(ayay)"

/* The metres in a unit (0 if unknown), the parts and the textures. */
#define OST_IMPORTER_SCENE "(da" OST_IMPORTER_PART "a" OST_IMPORTER_TEXTURE ")"

#define OST_IMPORTER_BAD_INPUT 1
#define OST_IMPORTER_TOO_LARGE 3
