/* The dialog with a publication drawing and the measurements. */
#pragma once

#include "app/workspace.h"

#include <adwaita.h>

/* Draws `subject`, or `piece` (may be NULL) if that was cut from it. `hit` (may be NULL) is a match
 * from which the missing profile can be completed. */
void ost_drawing_dialog_present(GtkWidget *parent, OstWorkspace *workspace,
                                const OstVessel *subject, const OstMesh *piece, const OstHit *hit);
