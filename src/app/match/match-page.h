/* The Match page: a vessel to cut or a fragment, what the method sees in it, and its matches. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

#define OST_TYPE_MATCH_PAGE (ost_match_page_get_type())
G_DECLARE_FINAL_TYPE(OstMatchPage, ost_match_page, OST, MATCH_PAGE, AdwBin)

GtkWidget *ost_match_page_new(OstWorkspace *workspace);
