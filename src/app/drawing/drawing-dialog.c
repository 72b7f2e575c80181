#include "app/drawing/drawing-dialog.h"

void
ost_drawing_dialog_present(GtkWidget *parent, OstWorkspace *workspace, const OstVessel *subject,
                           const OstMesh *piece, const OstHit *hit)
{
}
