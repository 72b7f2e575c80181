/* The worst queries of an evaluation, each beside its first matches. Activating one opens it on the
 * Match page. */
#pragma once

#include "app/workspace.h"
#include "evaluation/summary.h"

#include <adwaita.h>

#define OST_TYPE_WORST_LIST (ost_worst_list_get_type())
G_DECLARE_FINAL_TYPE(OstWorstList, ost_worst_list, OST, WORST_LIST, AdwBin)

GtkWidget *ost_worst_list_new(OstWorkspace *workspace);

/* The evaluation must outlive its being shown. */
void ost_worst_list_show(OstWorstList *self, const OstEvaluation *evaluation,
                         OstSelection selection);
