/* A vessel's thumbnail with its name, and perhaps a caption, under it. */
#pragma once

#include "app/thumbnail.h"

/* `size` is the thumbnail's. A tile without a caption has its name in small type. */
GtkWidget *ost_tile_new(int size, gboolean has_caption);

/* `caption` may be NULL. The tooltip gives name and class, since long ones are cut short. */
void ost_tile_show(GtkWidget *tile, const OstVessel *vessel, const char *caption);

OstThumbnail *ost_tile_get_thumbnail(GtkWidget *tile);
