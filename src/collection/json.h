/* Members of the JSON object that is being built. */
#pragma once

#include "collection/searcher.h"

#include <json-glib/json-glib.h>

/* NULL is null. Bytes that are not UTF-8, as a path may hold, become U+FFFD. */
void ost_json_add_text(JsonBuilder *json, const char *name, const char *text);

/* What is not finite is null. */
void ost_json_add_number(JsonBuilder *json, const char *name, double value);
void ost_json_add_count(JsonBuilder *json, const char *name, gint64 count);
void ost_json_add_numbers(JsonBuilder *json, const char *name, const double *values, guint n);
void ost_json_add_flag(JsonBuilder *json, const char *name, gboolean flag);

/* "unit", a symbol or null, and "unit_assumed". */
void ost_json_add_unit(JsonBuilder *json, OstUnit unit);

/* Each quantity by its key, with KEY_uncertainty and KEY_bound, then the unit, and the axis in the
 * coordinates of the file whose meshes have this origin. What is unknown is null. */
void ost_json_add_measures(JsonBuilder *json, const OstMeasures *measures, const double origin[3]);

/* "verdict", "likely_classes" and the first `most` hits as "matches". `query` is what
 * was searched for. docs/command-line.md lists the members. */
void ost_json_add_results(JsonBuilder *json, const OstResults *results, guint most,
                          const OstVessel *query);

/* The indented text of what was built, with a last newline. */
char *ost_json_to_text(JsonBuilder *json);
