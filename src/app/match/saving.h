/* Saving the piece as PLY, at the full resolution of its scan. */
#pragma once

#include "app/match/cut.h"
#include "app/worker.h"
#include "collection/searcher.h"

#include <gtk/gtk.h>

/* A worker that reports in the window of `widget`, and belongs to it. */
OstWorker *ost_saver_new(GtkWidget *widget);

/* `cut` is NULL for the whole subject. With `hit`, which must have a seat, the piece is written in
 * that vessel's coordinates. */
void ost_saver_save(OstWorker *saver, const char *path, const OstVessel *subject, const OstCut *cut,
                    gboolean cap, const OstHit *hit);
