/* A vessel's panoramas or depth views, beside the model and the keypoint that is chosen in them. */
#pragma once

#include "app/inspect/inspection.h"

#define OST_TYPE_VIEWS_PANEL (ost_views_panel_get_type())
G_DECLARE_FINAL_TYPE(OstViewsPanel, ost_views_panel, OST, VIEWS_PANEL, GtkBox)

GtkWidget *ost_views_panel_new(OstInspection *inspection, GSettings *settings);
