/* All that is known of one vessel, and the means to correct its class, unit and stance. Its buttons
 * activate the Collection page's actions. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_DETAILS (ost_details_get_type())
G_DECLARE_FINAL_TYPE(OstDetails, ost_details, OST, DETAILS, AdwBin)

OstDetails *ost_details_new(OstWorkspace *workspace);

/* May be NULL. */
void ost_details_set_vessel(OstDetails *self, const OstVessel *vessel);
