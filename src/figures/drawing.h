/* The publication drawing of a sherd or a vessel: a centre line, the section and the interior on
 * one side of it, and the exterior on the other. A piece without an axis gets its outline and a
 * cross-section, and nothing else. */
#pragma once

#include "collection/searcher.h"
#include "figures/sheet.h"
#include "mesh/measure.h"

typedef struct {
  gboolean section_right;
  gboolean shaded;          /* the exterior is a shaded picture */
  const OstHit *completion; /* a seated match that gives the stance and the dashed rest; or NULL */
} OstDrawingOptions;

typedef struct {
  OstUnit unit;
  GArray *strokes; /* of OstStroke, in the file's units: x from the centre line, y up */
  OstRect extent;
  char *note; /* translated: what was taken from a match; may be "" */
} OstDrawing;

/* `measures` are those of `mesh`. Fails only if the completion cannot be made. */
OstDrawing *ost_drawing_new(const OstMesh *mesh, const OstMeasures *measures,
                            const OstDrawingOptions *options, GError **error);
void ost_drawing_free(OstDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OstDrawing, ost_drawing_free)

/* The drawing alone on a sheet, at 1 : ratio, or if that is 0 at a scale that suits it. */
OstSheet *ost_drawing_lay_out(const OstDrawing *drawing, double ratio);

/* The same with a scale bar, a title, the measurements and their notes. */
OstSheet *ost_drawing_publish(const OstDrawing *drawing, double ratio, const char *title,
                              const OstMeasures *measures);
