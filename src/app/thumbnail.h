/* A square picture of a standing vessel, made in the background once the widget is on screen. */
#pragma once

#include "collection/vessel.h"

#include <gtk/gtk.h>

#define OST_TYPE_THUMBNAIL (ost_thumbnail_get_type())
G_DECLARE_FINAL_TYPE(OstThumbnail, ost_thumbnail, OST, THUMBNAIL, GtkWidget)

/* `size` is the side in logical pixels, and the property "size". */
GtkWidget *ost_thumbnail_new(int size);

/* What is shown, or NULL while there is nothing yet. */
GdkTexture *ost_thumbnail_get_texture(OstThumbnail *self);

/* NULL shows nothing. */
void ost_thumbnail_set_vessel(OstThumbnail *self, const OstVessel *vessel);

/* The vessel with a piece lit in place; `seat` leads from the piece's positions to the vessel's.
 * While only the piece changes, the old picture stays until the new one is ready. */
void ost_thumbnail_set_seated(OstThumbnail *self, const OstVessel *vessel, const OstMesh *piece,
                              const OstPose *seat);
