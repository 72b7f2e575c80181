/* The Inspect page: what a method sees in a vessel, its codebook, why a match, and a tour. */
#pragma once

#include "app/inspect/inspection.h"

#define OST_TYPE_INSPECT_PAGE (ost_inspect_page_get_type())
G_DECLARE_FINAL_TYPE(OstInspectPage, ost_inspect_page, OST, INSPECT_PAGE, GtkBox)

GtkWidget *ost_inspect_page_new(OstWorkspace *workspace);

OstInspection *ost_inspect_page_get_inspection(OstInspectPage *self);
