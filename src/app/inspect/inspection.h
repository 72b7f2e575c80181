/* What the parts of the Inspect page share: the findings on one vessel, and the view, keypoint and
 * word that the user has chosen among them. Its fields are for reading.
 *
 * The vessel is the match that was chosen; else the best match of a fragment; else the vessel that
 * is being sliced; until another is set. Signals, without arguments:
 *   "changed"   the findings, the failure or the vocabulary
 *   "chosen"    the view, the keypoint or the word; also after every "changed" */
#pragma once

#include "app/inspect/figure.h"
#include "app/inspect/findings.h"
#include "app/workspace.h"
#include "collection/vocabulary.h"

#define OST_TYPE_INSPECTION (ost_inspection_get_type())
G_DECLARE_FINAL_TYPE(OstInspection, ost_inspection, OST, INSPECTION, GObject)

struct _OstInspection {
  GObject parent;
  OstWorkspace *workspace;
  OstVessel *vessel; /* the findings follow it after a moment */

  OstFindings *findings;     /* NULL while there is no index, and on failure */
  char *failure;             /* why the vessel cannot be inspected, or NULL */
  OstVocabulary *vocabulary; /* of the findings' codebook; NULL until asked for and made */

  guint view;
  const OstKeypoint *keypoint; /* of that view; NULL if it has none */
  guint word;                  /* or OST_NO_WORD */

  /* Private. */
  OstWorker *finder, *reader;
  gboolean active, stale;
};

OstInspection *ost_inspection_new(OstWorkspace *workspace);

/* Nothing is computed unless the page is shown. */
void ost_inspection_set_active(OstInspection *self, gboolean active);

/* The method whose words are shown. */
const OstMethod *ost_inspection_get_method(OstInspection *self);

void ost_inspection_set_vessel(OstInspection *self, const OstVessel *vessel);

/* Has the vocabulary of the present findings made, unless it is there or on its way. */
void ost_inspection_ask_for_vocabulary(OstInspection *self);

/* The chosen view of the vessel, or NULL. */
const OstViewEvidence *ost_inspection_get_view(OstInspection *self);

/* A view chooses its middle keypoint, and a keypoint its word. */
void ost_inspection_choose_view(OstInspection *self, guint view);
void ost_inspection_choose_keypoint(OstInspection *self, const OstKeypoint *keypoint);
void ost_inspection_choose_word(OstInspection *self, guint word);

/* Has the figure show `picture`, one of those in pictures.h, and keeps it up to date. */
void ost_inspection_attach(OstInspection *self, OstFigure *figure, OstFigureFunc picture);
