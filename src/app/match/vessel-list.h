/* The side bar from which the vessel to cut is chosen. */
#pragma once

#include "app/workspace.h"

#include <gtk/gtk.h>

#define OST_TYPE_VESSEL_LIST (ost_vessel_list_get_type())
G_DECLARE_FINAL_TYPE(OstVesselList, ost_vessel_list, OST, VESSEL_LIST, GtkBox)

void ost_vessel_list_follow(OstVesselList *self, OstWorkspace *workspace);
void ost_vessel_list_start_search(OstVesselList *self);
