/* The Match page. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

GtkWidget *ost_match_page_new(OstWorkspace *workspace);
