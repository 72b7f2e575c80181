/* Units of length: guessing, naming, and printing no more than is known. */
#pragma once

#include "mesh/mesh.h"

typedef struct {
  const char *symbol; /* "mm": the same in every locale */
  const char *name;   /* "millimetres": pass it through _() */
  double metres;
} OstUnitName;

/* The units that users choose from. The last row's symbol is NULL. */
extern const OstUnitName ost_unit_names[];

/* The unit that makes the mesh a plausible pot or sherd, marked assumed; unknown if none does. */
OstUnit ost_unit_guess(const OstMesh *mesh);

/* For a format whose unit is a convention that exporters often ignore: that unit, unless it would
 * make the mesh far too large or too small for pottery, and then unknown. */
OstUnit ost_unit_if_plausible(const OstMesh *mesh, double metres);

/* Reads a symbol or an English name, in any case. The unit is not assumed. `error` may be NULL. */
gboolean ost_unit_parse(const char *text, OstUnit *unit, GError **error);

/* "mm", for files and machine-readable output. NULL if the unit is unknown or has no name. */
const char *ost_unit_symbol(OstUnit unit);

/* For people: "millimetres", "millimetres (assumed)" or "unknown". Free with g_free(). */
char *ost_unit_describe(OstUnit unit);

/* A length in the file's units, for people, in their locale, to three figures or the millimetre:
 * "12.4 mm", "12.4 mm (assumed)" or, when nothing is known, "0.124 units". Free with g_free(). */
char *ost_unit_format_length(OstUnit unit, double length);
