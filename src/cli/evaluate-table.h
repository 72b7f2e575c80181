/* An evaluation as tables for the terminal. */
#pragma once

#include "evaluation/summary.h"

/* Each method on each kind of query, with its intervals and with chance. */
void ost_cli_print_averages(const OstEvaluation *evaluation, gboolean over_classes);

/* The same for each class, over all kinds of query. */
void ost_cli_print_classes(const OstEvaluation *evaluation);

/* Each method's worst queries, with what it found for them. */
void ost_cli_print_worst(const OstEvaluation *evaluation, guint most);
