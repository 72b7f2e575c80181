/* The Collection page: the vessels as a gallery or as a map, with the details of the chosen one. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_GALLERY_PAGE (ost_gallery_page_get_type())
G_DECLARE_FINAL_TYPE(OstGalleryPage, ost_gallery_page, OST, GALLERY_PAGE, GtkBox)

GtkWidget *ost_gallery_page_new(OstWorkspace *workspace);
