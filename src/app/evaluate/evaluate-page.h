/* The Evaluate page. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

GtkWidget *ost_evaluate_page_new(OstWorkspace *workspace);
