/* Loads the workspace's fragment or chosen vessel, and keeps the piece that is searched for: the
 * fragment whole, or what the cut takes from the vessel.
 *
 * Signals: "loaded" (the specimen or the failure), "cut-changed" and "piece-changed". */
#pragma once

#include "app/match/cut.h"
#include "app/match/specimen.h"
#include "app/workspace.h"

/* A plane always leaves something on both of its sides. */
#define OST_LEAST_SHARE 0.02F
#define OST_MOST_SHARE 0.98F

#define OST_TYPE_CUTTER (ost_cutter_get_type())
G_DECLARE_FINAL_TYPE(OstCutter, ost_cutter, OST, CUTTER, GObject)

typedef struct {
  OstSpecimen *specimen; /* the old one stays until the new one is loaded; may be NULL */
  char *failure;         /* why there is none */
  gboolean whole;        /* it is a fragment, and is not cut */
  OstVec3 front;         /* in the scene: towards the eye that sees most of a sherd, else zero */
  OstCut cut;            /* as the user has it now */
  OstMesh *piece;        /* not NULL if there is a specimen, but it may have no vertices */
  OstCut piece_cut;      /* the one that gave the piece */
} OstCutterState;

OstCutter *ost_cutter_new(OstWorkspace *workspace);
const OstCutterState *ost_cutter_get_state(OstCutter *self);

/* Whether a vessel is loaded, and is the one that is chosen. */
gboolean ost_cutter_can_cut(OstCutter *self);
gboolean ost_cutter_is_loading(OstCutter *self);

/* With `amend`, the cut replaces the last step in the history. */
void ost_cutter_set_cut(OstCutter *self, const OstCut *cut, gboolean amend);
void ost_cutter_set_plane(OstCutter *self, OstVec3 normal, float share, gboolean amend);

/* -1 undoes and 1 redoes. */
gboolean ost_cutter_can_travel(OstCutter *self, int steps);
void ost_cutter_travel(OstCutter *self, int steps);
