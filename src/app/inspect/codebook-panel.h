/* The codewords by falling frequency, and what the chosen one looks like and who uses it. */
#pragma once

#include "app/inspect/inspection.h"

#include <adwaita.h>

#define OST_TYPE_CODEBOOK_PANEL (ost_codebook_panel_get_type())
G_DECLARE_FINAL_TYPE(OstCodebookPanel, ost_codebook_panel, OST, CODEBOOK_PANEL, AdwBin)

GtkWidget *ost_codebook_panel_new(OstInspection *inspection);
