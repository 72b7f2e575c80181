/* Which of a fragment's samples are outer face, inner face or break. */
#pragma once

#include "methods/fit/fragment.h"
#include "methods/fit/planes.h"

#define OST_SHERD_SAMPLES 1536

typedef enum {
  OST_FACE_OUTER,
  OST_FACE_INNER,
  OST_FACE_LONE,  /* with no other face behind it: a single skin, a handle, a foot */
  OST_FACE_BREAK, /* or a rim, which cannot be told from one */
  OST_FACE_FLAT,  /* a cut that was capped, or a base, which cannot be told from one */
} OstFace;

typedef struct {
  OstFace face;
  OstSample twin; /* on the other face; the sample itself where there is none */
} OstFitLabel;

/* Labels up to OST_SHERD_SAMPLES samples of a fragment whose surface is stored, and turns their
 * normals outwards. Returns the wall's typical thickness, 0 for a single skin. */
float ost_fit_label_sherd(const OstFitFragment *fragment, OstSample *samples, guint n,
                          const OstFitPlane *planes, guint n_planes, OstFitLabel *labels);
