/* Finding the files that a model names, which have often moved since it was written. */
#pragma once

#include "formats/formats.h"

/* Start with all zeros. */
typedef struct {
  GPtrArray *images;   /* of GBytes */
  GHashTable *numbers; /* by name */
  gsize size;
} OstTextures;

void ost_textures_clear(OstTextures *textures);

/* Notes that the file names a texture, and tells whether it should be loaded. */
gboolean ost_textures_named(const OstSource *source);

/* The path of the file that `owner` calls `name`, or NULL. The name may be quoted, have
 * backslashes, differ in case, or be a path on another computer. `sought` may be NULL; see
 * OstReadOptions. */
char *ost_find_companion(const char *owner, const char *name, GString *sought);

/* The number of the image that `owner` calls `name`, loaded on first use; -1 if it is missing. */
gint32 ost_textures_add(OstTextures *textures, const char *owner, const char *name,
                        GString *sought);

/* The number of an image that the model itself holds; -1 past the limits. */
gint32 ost_textures_add_bytes(OstTextures *textures, GBytes *image);
