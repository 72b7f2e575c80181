/* What the drawing dialog has done in the background: measure, draw, and then show or save. */
#pragma once

#include "app/worker.h"
#include "collection/records.h"
#include "collection/searcher.h"
#include "mesh/measure.h"

#include <gtk/gtk.h>

/* In the order of the dialog's list. */
typedef enum {
  OST_FIGURE_PROFILE,
  OST_FIGURE_RELIEF,
  OST_FIGURE_COLOUR,
} OstFigureKind;

typedef struct {
  OstVessel *subject;
  OstMesh *mesh;       /* NULL to have the subject's loaded */
  OstRecords *records; /* if set, the stance is taken from them */
  gboolean is_piece;   /* the mesh was cut from the subject */
  OstHit hit;          /* its vessel is NULL if there is none */
  gboolean has_stance, flip;
  OstPose stance;
  OstFigureKind kind;
  guint ratio;
  gboolean section_right, shaded, complete;
} OstDrawingRequest;

/* A copy with references of its own. */
OstDrawingRequest ost_drawing_request_copy(const OstDrawingRequest *request);
void ost_drawing_request_clear(OstDrawingRequest *request);

typedef struct {
  OstDrawingRequest request; /* running the job fills in its mesh and its recorded stance */
  char *path;                /* where to save the figure; NULL to preview it */
  int width, height;         /* the preview's room, in pixels */
  OstMeasures *measures;     /* may be set even if the job fails */
  GdkTexture *preview;
} OstDrawingJob;

void ost_drawing_job_run(gpointer data, const OstProgress *progress, GError **error);
void ost_drawing_job_free(gpointer data);
