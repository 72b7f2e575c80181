/* A button that opens the parameters of the chosen method, and of the one whose words are shown. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_PARAMETERS (ost_parameters_get_type())
G_DECLARE_FINAL_TYPE(OstParameters, ost_parameters, OST, PARAMETERS, AdwBin)

GtkWidget *ost_parameters_new(OstWorkspace *workspace);
