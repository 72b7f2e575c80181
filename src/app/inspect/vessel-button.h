/* A vessel's picture and name, as a button that inspects it. */
#pragma once

#include "app/inspect/inspection.h"

GtkWidget *ost_vessel_button_new(OstInspection *inspection, const OstVessel *vessel, int size,
                                 const char *caption);
