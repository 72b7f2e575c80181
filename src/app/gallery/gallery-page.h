/* The Collection page. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

GtkWidget *ost_gallery_page_new(OstWorkspace *workspace);
