/* The descriptions in data/, which are compiled in and explain their own keys. */
#pragma once

#include <glib.h>

GKeyFile *ost_description_forms(void);
GKeyFile *ost_description_wares(void);

/* The floats that a key lists, parted by spaces or commas; none if there is no such key. */
GArray *ost_description_numbers(GKeyFile *file, const char *group, const char *key);

float ost_description_number(GKeyFile *file, const char *group, const char *key, float fallback);
