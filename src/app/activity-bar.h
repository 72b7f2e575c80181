/* The bar at the foot of the window that shows opening and indexing, to stop and resume them. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_ACTIVITY_BAR (ost_activity_bar_get_type())
G_DECLARE_FINAL_TYPE(OstActivityBar, ost_activity_bar, OST, ACTIVITY_BAR, AdwBin)

void ost_activity_bar_follow(OstActivityBar *self, OstWorkspace *workspace);
