/* A confusion matrix as tall as its width needs, with a tooltip for each cell. Clicking a row emits
 * "class-picked" (guint label). */
#pragma once

#include "evaluation/summary.h"

#include <gtk/gtk.h>

#define OST_TYPE_CONFUSION_VIEW (ost_confusion_view_get_type())
G_DECLARE_FINAL_TYPE(OstConfusionView, ost_confusion_view, OST, CONFUSION_VIEW, GtkWidget)

/* The evaluation must outlive its being shown. */
void ost_confusion_view_show(OstConfusionView *self, const OstEvaluation *evaluation,
                             OstSelection selection);
