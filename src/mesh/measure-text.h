/* Measurements in words. */
#pragma once

#include "mesh/measure.h"

/* "rim_diameter": the same in every locale. */
const char *ost_quantity_key(OstQuantityKind kind);

/* "Rim diameter", translated. */
const char *ost_quantity_name(OstQuantityKind kind);

/* For people: "182 ± 4 mm" or "at most 1.4 l"; NULL if there is no value. Show
 * ost_measures_notes() with it, which says when the unit is assumed. Free with g_free(). */
char *ost_quantity_format(const OstMeasures *measures, OstQuantityKind kind);

/* Translated sentences on what could not be measured or was assumed; "" if there is nothing to
 * say. Free with g_free(). */
char *ost_measures_notes(const OstMeasures *measures);

/* The last of those sentences alone: that the unit is assumed or unknown, or else "". */
char *ost_unit_note(OstUnit unit);
