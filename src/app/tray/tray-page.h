/* The Tray page: a folder of sherds, identified in the background and reviewed one by one. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_TRAY_PAGE (ost_tray_page_get_type())
G_DECLARE_FINAL_TYPE(OstTrayPage, ost_tray_page, OST, TRAY_PAGE, AdwBin)

GtkWidget *ost_tray_page_new(OstWorkspace *workspace);
