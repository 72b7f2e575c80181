/* Why the vessel has its rank: by its words, or by the query's seat on it. */
#pragma once

#include "app/inspect/inspection.h"

#include <adwaita.h>

#define OST_TYPE_WHY_PANEL (ost_why_panel_get_type())
G_DECLARE_FINAL_TYPE(OstWhyPanel, ost_why_panel, OST, WHY_PANEL, AdwBin)

GtkWidget *ost_why_panel_new(OstInspection *inspection);
