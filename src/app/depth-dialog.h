/* Asks for what a depth image does not say of itself: its pixel size and its depth step. */
#pragma once

#include "formats/formats.h"

#include <adwaita.h>

typedef void (*OstDepthFunc)(GtkWidget *window, const char *path, const OstReadOptions *options);

/* Offers the figures that were given last. `given` is not called if the user cancels. */
void ost_depth_dialog_present(GtkWidget *window, GSettings *settings, const char *path,
                              OstDepthFunc given);
