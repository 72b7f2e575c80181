/* Knowing when a model has changed: by its file, and by the other files that it names. */
#pragma once

#include "collection/vessel.h"

#include <sys/stat.h>

/* The key of a file's place, size and times. */
OstKey ost_file_sign(const char *place, const struct stat *status);

/* Whether the file has been left alone long enough that any change would alter its signature. */
gboolean ost_file_is_settled(const struct stat *status);

/* The key of a model's bytes, and of the other files that give it its shape, such as the buffers of
 * a glTF scene. `has_parts` (unless NULL) tells whether there are any. */
gboolean ost_content_key(const char *path, OstKey *key, gboolean *has_parts, GError **error);

/* Keeps what reading the vessel with its textures looked for; see OstReadOptions. */
void ost_content_note_textures(const OstVessel *vessel, const GString *sought);

/* Joins to `key` what looking for those files finds now. FALSE until they have been noted. */
gboolean ost_content_join_textures(const OstVessel *vessel, OstKey *key);
