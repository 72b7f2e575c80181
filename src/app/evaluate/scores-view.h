/* A finished evaluation: its table, curves, confusion matrix and worst queries, and their export.
 */
#pragma once

#include "app/workspace.h"
#include "evaluation/evaluation.h"

#include <adwaita.h>

#define OST_TYPE_SCORES_VIEW (ost_scores_view_get_type())
G_DECLARE_FINAL_TYPE(OstScoresView, ost_scores_view, OST, SCORES_VIEW, GtkBox)

GtkWidget *ost_scores_view_new(OstWorkspace *workspace, const OstEvaluation *evaluation);
