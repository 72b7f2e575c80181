/* One synthetic vessel's section, in the xz plane: x is the radius. */
#pragma once

#include "base/random.h"
#include "synthetic/curve.h"

typedef struct {
  float size; /* over that of the form's typical specimen */
  GArray
      *middle; /* the curve of the middle of the wall, from axis to rim; values are thicknesses */

  /* The measured curve of the surface: from the axis under the foot, up the outside, over the rim
   * and down to the axis inside. Values are -1 on the foot, 0 to 1 outside and 1 to 2 inside. */
  GArray *surface;
} OstSyntheticSection;

OstSyntheticSection ost_synthetic_section(const char *form, OstRandom *random);
void ost_synthetic_section_clear(OstSyntheticSection *section);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OstSyntheticSection, ost_synthetic_section_clear)

/* The outward normal of the wall at knot i of `middle`. */
OstVec3 ost_synthetic_section_normal(const OstSyntheticSection *section, guint i);
