/* A tray as a table. Each sherd becomes a JSON object, and CSV is the plain members of those. */
#include "base/i18n.h"
#include "base/parallel.h"
#include "collection/csv.h"
#include "collection/json.h"
#include "collection/tray.h"
#include "formats/export.h"
#include "formats/text.h"

/* The members that are lists, and have no column. */
static const char *const nested[] = {"likely_classes", "matches", "axis", "axis_point", NULL};

typedef struct {
  OstTray *tray;
  GPtrArray *records;
  JsonNode **rows;
} Table;

static void
add_record(JsonBuilder *json, const OstVessel *sherd, const OstRecord *record)
{
  ost_json_add_text(json, "sherd", sherd->name);
  ost_json_add_text(json, "file", sherd->path);
  ost_json_add_text(json, "inventory", sherd->inventory);
  ost_json_add_text(json, "id", record->id);
  ost_json_add_text(json, "decision", record->decision ? ost_decision_id(record->decision) : NULL);
  ost_json_add_text(json, "vessel", record->vessel_name);
  ost_json_add_text(json, "vessel_class", record->vessel_class);
  ost_json_add_text(json, "vessel_file", record->vessel_place);
  ost_json_add_text(json, "note", record->note);
  ost_json_add_text(json, "author", record->author);
  ost_json_add_text(json, "date", record->date);
}

static void
add_findings(JsonBuilder *json, const OstVessel *sherd, const OstResults *results)
{
  const OstHit *first = results->n_hits > 0 ? results->hits : NULL;

  ost_json_add_results(json, results, OST_TRAY_MATCHES, sherd);
  ost_json_add_text(json, "likely_class", results->n_likely > 0 ? results->likely[0].name : NULL);
  ost_json_add_text(json, "first_match", first ? first->vessel->name : NULL);
  ost_json_add_text(json, "first_match_class", first ? first->vessel->class_name : NULL);
  ost_json_add_number(json, "first_match_share",
                      first && first->match.seated ? first->match.seat.share : NAN);
}

static void
make_row(guint i, gpointer data)
{
  Table *table = data;
  const OstVessel *sherd = ost_collection_vessel(table->tray->sherds, i);
  g_autoptr(JsonBuilder) json = json_builder_begin_object(json_builder_new());
  g_autoptr(GError) error = NULL;
  const OstResults *results = ost_tray_identify(table->tray, i, NULL, &error);
  g_autoptr(OstMesh) mesh = results ? ost_vessel_load_mesh(sherd, &error) : NULL;

  add_record(json, sherd, table->records->pdata[i]);
  if (mesh) {
    g_autoptr(OstMeasures) measures = ost_vessel_measure(sherd, mesh, FALSE);

    add_findings(json, sherd, results);
    ost_json_add_measures(json, measures, sherd->facts.origin);
  }
  ost_json_add_text(json, "problem", error ? error->message : NULL);
  table->rows[i] = json_builder_get_root(json_builder_end_object(json));
}

static void
add_cell(GString *csv, JsonNode *cell)
{
  if (!cell || JSON_NODE_HOLDS_NULL(cell) || json_node_get_value_type(cell) == G_TYPE_STRING)
    ost_csv_add_text(csv, cell && !JSON_NODE_HOLDS_NULL(cell) ? json_node_get_string(cell) : NULL);
  else if (json_node_get_value_type(cell) == G_TYPE_BOOLEAN)
    ost_csv_add_text(csv, json_node_get_boolean(cell) ? "yes" : "no");
  else
    ost_csv_add_number(csv, json_node_get_double(cell));
}

/* The names of the plain members, in the order of the fullest row. */
static GList *
list_columns(JsonArray *rows)
{
  JsonObject *fullest = NULL;
  GList *columns = NULL;

  for (guint i = 0; i < json_array_get_length(rows); i++) {
    JsonObject *row = json_array_get_object_element(rows, i);

    if (!fullest || json_object_get_size(row) > json_object_get_size(fullest))
      fullest = row;
  }
  g_autoptr(GList) names = fullest ? json_object_get_members(fullest) : NULL;

  for (GList *name = names; name; name = name->next)
    if (!g_strv_contains(nested, name->data))
      columns = g_list_append(columns, name->data);
  return columns;
}

static char *
to_csv(JsonArray *rows)
{
  g_autoptr(GList) columns = list_columns(rows);
  GString *csv = g_string_new(NULL);

  for (GList *column = columns; column; column = column->next)
    ost_csv_add_text(csv, column->data);
  for (guint i = 0; i < json_array_get_length(rows); i++) {
    g_string_append(csv, "\r\n");
    for (GList *column = columns; column; column = column->next)
      add_cell(csv, json_object_get_member(json_array_get_object_element(rows, i), column->data));
  }
  return g_string_free(g_string_append(csv, "\r\n"), FALSE);
}

char *
ost_tray_tabulate(OstTray *tray, gboolean as_json, const OstProgress *progress, GError **error)
{
  guint n = tray->sherds->vessels->len;
  g_autoptr(GPtrArray) records = ost_tray_get_records(tray, error);
  g_autofree JsonNode **rows = g_new0(JsonNode *, n);
  g_autoptr(JsonBuilder) json = json_builder_begin_array(json_builder_new());
  gboolean done = records && ost_parallel_for_progress(n, make_row, &(Table){tray, records, rows},
                                                       _("Measuring sherds"), progress, error);

  for (guint i = 0; i < n; i++)
    if (rows[i])
      json_builder_add_value(json, rows[i]);
  for (guint i = 0; i < tray->sherds->skipped->len; i++) {
    const OstSkipped *skipped = tray->sherds->skipped->pdata[i];

    ost_json_add_text(json_builder_begin_object(json), "file", skipped->path);
    ost_json_add_text(json, "problem", skipped->reason);
    json_builder_end_object(json);
  }
  json_builder_end_array(json);
  if (!done || as_json)
    return done ? ost_json_to_text(json) : NULL;
  g_autoptr(JsonNode) root = json_builder_get_root(json);

  return to_csv(json_node_get_array(root));
}

gboolean
ost_tray_export_table(OstTray *tray, const char *path, const OstProgress *progress, GError **error)
{
  g_autofree char *name = g_ascii_strdown(path, -1);
  gboolean as_json = g_str_has_suffix(name, ".json");
  g_autofree char *table = ost_tray_tabulate(tray, as_json, progress, error);
  g_autofree char *text =
      table ? g_strconcat(as_json ? "" : OST_BYTE_ORDER_MARK, table, NULL) : NULL;

  return text && ost_export(path, tray->searcher->collection->catalogue, text, strlen(text), error);
}
