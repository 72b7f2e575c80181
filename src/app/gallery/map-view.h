/* The collection as a map by similarity of shape: a mark in its class's colour for each vessel, or
 * its picture where there is room. It is laid out when first shown.
 *
 * Signals: "chosen" (const OstVessel *vessel) for a click, "activated" () for a double click. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_MAP_VIEW (ost_map_view_get_type())
G_DECLARE_FINAL_TYPE(OstMapView, ost_map_view, OST, MAP_VIEW, AdwBin)

/* Vessels that are not among the OstVesselItems of `shown` are faded. */
OstMapView *ost_map_view_new(OstWorkspace *workspace, GListModel *shown);

/* May be NULL. */
void ost_map_view_set_chosen(OstMapView *self, const OstVessel *vessel);
