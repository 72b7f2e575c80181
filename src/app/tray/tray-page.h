/* The Tray page. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

GtkWidget *ost_tray_page_new(OstWorkspace *workspace);
