/* The table of an evaluation: each method on each kind of query, with intervals and chance. */
#pragma once

#include "evaluation/summary.h"

#include <gtk/gtk.h>

/* It shows every run, whatever the selection's own. */
GtkWidget *ost_score_table_new(const OstEvaluation *evaluation, OstSelection selection);
