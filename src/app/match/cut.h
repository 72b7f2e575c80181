/* How a piece is taken from a vessel, among the positions of its mesh. */
#pragma once

#include "base/random.h"
#include "mesh/slice.h"

#define OST_MOST_LASSO_POINTS 256

typedef enum {
  OST_CUT_PLANE,
  OST_CUT_LASSO,
} OstCutKind;

/* A lasso remembers the plane that it replaced. */
typedef struct {
  OstCutKind kind;
  OstPlane plane;
  float share; /* that the plane keeps */
  OstVec3 direction;
  guint n_points;
  OstVec3 outline[OST_MOST_LASSO_POINTS];
} OstCut;

OstMesh *ost_cut_apply(const OstCut *cut, const OstMesh *mesh, gboolean cap);

/* Makes the cut an irregular lasso over a vessel, as a camera of this rotation sees it. */
void ost_cut_throw_lasso(OstCut *cut, const OstMesh *mesh, OstMat3 camera, OstRandom *random);
