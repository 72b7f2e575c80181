/* The preferences: style, start, and the index's use of the disk. */
#pragma once

#include <adwaita.h>

void ost_preferences_present(GtkWindow *parent, GSettings *settings);
