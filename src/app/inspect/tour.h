/* Steps through the method on the inspected vessel, in type large enough for a projector. */
#pragma once

#include "app/inspect/inspection.h"

#define OST_TYPE_TOUR (ost_tour_get_type())
G_DECLARE_FINAL_TYPE(OstTour, ost_tour, OST, TOUR, GtkBox)

GtkWidget *ost_tour_new(OstInspection *inspection);
