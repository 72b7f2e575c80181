/* All that `fit` stores of one member, as one block of bytes. */
#pragma once

#include "methods/fit/form.h"
#include "methods/fit/parts.h"
#include "methods/fit/profile.h"
#include "methods/method.h"

typedef struct {
  OstFitProfile profile;
  OstFitParts parts;
  OstFitBody body;
  OstFitForm form;
  OstPose frame;     /* from the mesh into the unit cube about the origin, its axis along z */
  float support;     /* of that axis */
  float thickness;   /* of its wall, or 0 if it is mostly a single skin */
  float unroundness; /* the most that turning a fragment about it can gain */
  OstFitSurface surface;
} OstFitVessel;

/* Free with g_free(). */
OstFitVessel *ost_fit_vessel_new(const OstMesh *mesh);

static inline const OstFitVessel *
ost_fit_vessel_at(const OstIndex *index, guint member)
{
  return g_bytes_get_data(index->descriptions[member], NULL);
}

/* The mean distance between n samples of a mesh that has been scaled to fill the unit cube. */
float ost_fit_spacing(const OstMesh *mesh, float scale, guint n);
