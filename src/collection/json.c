#include "collection/json.h"

#include "mesh/measure-text.h"
#include "mesh/units.h"

void
ost_json_add_text(JsonBuilder *json, const char *name, const char *text)
{
  g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

  json_builder_set_member_name(json, name);
  if (valid)
    json_builder_add_string_value(json, valid);
  else
    json_builder_add_null_value(json);
}

static void
add_value(JsonBuilder *json, double value)
{
  if (isfinite(value))
    json_builder_add_double_value(json, value);
  else
    json_builder_add_null_value(json);
}

void
ost_json_add_number(JsonBuilder *json, const char *name, double value)
{
  add_value(json_builder_set_member_name(json, name), value);
}

void
ost_json_add_count(JsonBuilder *json, const char *name, gint64 count)
{
  json_builder_add_int_value(json_builder_set_member_name(json, name), count);
}

static void
add_array(JsonBuilder *json, const double *values, guint n)
{
  json_builder_begin_array(json);
  for (guint i = 0; i < n; i++)
    add_value(json, values[i]);
  json_builder_end_array(json);
}

void
ost_json_add_numbers(JsonBuilder *json, const char *name, const double *values, guint n)
{
  add_array(json_builder_set_member_name(json, name), values, n);
}

void
ost_json_add_flag(JsonBuilder *json, const char *name, gboolean flag)
{
  json_builder_add_boolean_value(json_builder_set_member_name(json, name), flag);
}

void
ost_json_add_unit(JsonBuilder *json, OstUnit unit)
{
  ost_json_add_text(json, "unit", ost_unit_symbol(unit));
  ost_json_add_flag(json, "unit_assumed", unit.assumed);
}

void
ost_json_add_measures(JsonBuilder *json, const OstMeasures *measures, const double origin[3])
{
  static const char *const bounds[] = {NULL, "at-least", "at-most"};
  OstVec3 up = measures->stance.rotation.z, foot = ost_pose_invert(&measures->stance).translation;

  for (guint i = 0; i < OST_N_QUANTITIES; i++) {
    g_autofree char *uncertainty = g_strconcat(ost_quantity_key(i), "_uncertainty", NULL);
    g_autofree char *bound = g_strconcat(ost_quantity_key(i), "_bound", NULL);

    ost_json_add_number(json, ost_quantity_key(i), measures->quantities[i].value);
    ost_json_add_number(json, uncertainty, measures->quantities[i].uncertainty);
    ost_json_add_text(json, bound, bounds[measures->quantities[i].bound]);
  }
  ost_json_add_unit(json, measures->unit);
  if (measures->has_axis) {
    ost_json_add_numbers(json, "axis", (double[]){up.x, up.y, up.z}, 3);
    ost_json_add_numbers(json, "axis_point",
                         (double[]){origin[0] + foot.x, origin[1] + foot.y, origin[2] + foot.z}, 3);
  } else {
    ost_json_add_text(json, "axis", NULL);
    ost_json_add_text(json, "axis_point", NULL);
  }
  ost_json_add_flag(json, "rim_is_guess", measures->rim_is_guess);
  ost_json_add_flag(json, "up_is_guess", measures->up_is_guess);
}

/* A pose maps positions, which are measured from the meshes' origins. In the files' coordinates
 *
 *   p' = vessel origin + s R (p - query origin) + t. */
static void
add_pose(JsonBuilder *json, const OstPose *pose, const double *from, const double *to)
{
  const OstVec3 rows[] = {pose->rotation.x, pose->rotation.y, pose->rotation.z};
  double translation[] = {pose->translation.x, pose->translation.y, pose->translation.z};

  json_builder_begin_object(json_builder_set_member_name(json, "pose"));
  json_builder_begin_array(json_builder_set_member_name(json, "rotation"));
  for (guint i = 0; i < 3; i++) {
    const double row[] = {rows[i].x, rows[i].y, rows[i].z};

    add_array(json, row, 3);
    translation[i] +=
        to[i] - pose->scale * (row[0] * from[0] + row[1] * from[1] + row[2] * from[2]);
  }
  json_builder_end_array(json);
  ost_json_add_numbers(json, "translation", translation, 3);
  json_builder_end_object(json);
}

static void
add_hit(JsonBuilder *json, const OstHit *hit, guint rank, const OstVessel *query)
{
  const OstSeat *seat = &hit->match.seat;

  json_builder_begin_object(json);
  ost_json_add_count(json, "rank", rank);
  ost_json_add_text(json, "model", hit->vessel->path);
  ost_json_add_text(json, "name", hit->vessel->name);
  ost_json_add_text(json, "class", hit->vessel->class_name);
  ost_json_add_text(json, "inventory", hit->vessel->inventory);
  ost_json_add_number(json, "distance", hit->match.distance);
  ost_json_add_unit(json, hit->vessel->unit);
  if (hit->match.seated) {
    ost_json_add_number(json, "scale", seat->pose.scale);
    ost_json_add_number(json, "size_ratio", ost_hit_get_size_ratio(hit, query->unit));
    ost_json_add_number(json, "residual", seat->residual);
    ost_json_add_number(json, "share", seat->share);
    add_pose(json, &seat->pose, query->facts.origin, hit->vessel->facts.origin);
  }
  json_builder_end_object(json);
}

void
ost_json_add_results(JsonBuilder *json, const OstResults *results, guint most,
                     const OstVessel *query)
{
  ost_json_add_text(json, "verdict", ost_verdict_id(results->verdict));
  json_builder_begin_array(json_builder_set_member_name(json, "likely_classes"));
  for (guint i = 0; i < results->n_likely; i++) {
    json_builder_begin_object(json);
    ost_json_add_text(json, "class", results->likely[i].name);
    ost_json_add_number(json, "weight", results->likely[i].weight);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
  json_builder_begin_array(json_builder_set_member_name(json, "matches"));
  for (guint i = 0; i < MIN(most, results->n_hits); i++)
    add_hit(json, &results->hits[i], i + 1, query);
  json_builder_end_array(json);
}

char *
ost_json_to_text(JsonBuilder *json)
{
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, TRUE);

  return g_strconcat(text, "\n", NULL);
}
