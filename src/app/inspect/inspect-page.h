/* The Inspect page. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

GtkWidget *ost_inspect_page_new(OstWorkspace *workspace);
