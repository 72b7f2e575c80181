/* Writes the user's corrections to the records in the background, then reads the collection again
 * and offers to undo. */
#pragma once

#include "app/workspace.h"

#include <gtk/gtk.h>

typedef enum {
  OST_CORRECT_CLASS,
  OST_CORRECT_UNIT,
  OST_CORRECT_ALL_UNITS,
  OST_CORRECT_STANCE,
  OST_CORRECT_UNDO,
} OstCorrectionKind;

/* A value that is left zero takes the earlier correction back. */
typedef struct {
  OstCorrectionKind kind;
  const OstVessel *vessel;
  const char *class_name;
  OstUnit unit;
  OstPose stance;
} OstCorrection;

/* Messages appear over the window of `widget`. */
void ost_correct(GtkWidget *widget, OstWorkspace *workspace, const OstCorrection *correction);
