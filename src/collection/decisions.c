/* Making, reading and undoing decisions. Of the decisions on one field of one object, the last that
 * has not been undone holds. */
#include "base/i18n.h"
#include "collection/project.h"

static const char *const decision_ids[] = {
    [OST_UNDECIDED] = "",
    [OST_DECIDED_VESSEL] = "vessel",
    [OST_DECIDED_FORM] = "form",
    [OST_DECIDED_UNKNOWN] = "unknown",
};

const char *
ost_decision_id(OstDecision decision)
{
  return decision_ids[decision];
}

static const char *
get_author(void)
{
  const char *name = g_get_real_name();

  return *name && !g_str_equal(name, "Unknown") ? name : g_get_user_name();
}

gboolean
ost_project_decide(OstRecords *records, const OstObject *object, const char *field,
                   const char *value, const OstVessel *vessel, GError **error)
{
  g_autofree char *id = g_uuid_string_random();
  g_autofree char *now = g_strdup_printf("%" G_GINT64_FORMAT, g_get_real_time());
  g_autofree char *text = g_utf8_make_valid(value ?: "", -1);
  g_auto(OstObject) named = vessel ? ost_object_of_vessel(vessel) : (OstObject){};

  ost_project_begin(records, OST_PROJECT_DECIDE);
  g_autofree char *object_id = ost_project_enrol(records, object);
  g_autofree char *vessel_id = vessel ? ost_project_enrol(records, &named) : NULL;

  ost_project_run(records,
                  "UPDATE decision SET state = 'dropped' WHERE state = 'undone' AND author = ?",
                  get_author());

  /* The sequence follows the clock, so that projects can be merged, but never runs backwards. */
  ost_project_run(records,
                  "INSERT INTO decision VALUES (?,"
                  " max(CAST(? AS INTEGER), (SELECT ifnull(max(sequence), 0) + 1 FROM decision)),"
                  " ?, ?, ?, ?, ?, ?, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), 'made')",
                  id, now, object_id, field, g_strstrip(text), vessel_id,
                  vessel ? vessel->name : NULL, vessel ? vessel->class_name : NULL, get_author());
  return ost_project_end(records, error);
}

gboolean
ost_records_identify(OstRecords *records, const OstVessel *sherd, OstDecision decision,
                     const OstVessel *vessel, GError **error)
{
  g_auto(OstObject) object = ost_object_of_vessel(sherd);

  return ost_project_decide(records, &object, "identification", ost_decision_id(decision), vessel,
                            error);
}

gboolean
ost_records_set_note(OstRecords *records, const OstVessel *sherd, const char *note, GError **error)
{
  g_auto(OstObject) object = ost_object_of_vessel(sherd);

  return ost_project_decide(records, &object, "note", note, NULL, error);
}

static char *
copy_unless_empty(const char *text)
{
  return *text ? g_strdup(text) : NULL;
}

static OstRecord *
get_record(OstRecords *records, const OstVessel *vessel)
{
  enum {
    ID,
    FIELD,
    VALUE,
    VESSEL_URI,
    VESSEL_NAME,
    VESSEL_CLASS,
    AUTHOR,
    DATE
  };
  g_auto(OstObject) object = ost_object_of_vessel(vessel);
  g_autoptr(GPtrArray) rows = ost_project_select(
      records,
      "SELECT own.id, field, value, named.uri, vessel_name, vessel_class, author, date"
      " FROM object AS own JOIN decision ON decision.object = own.id"
      " LEFT JOIN object AS named ON named.id = decision.vessel"
      " WHERE own.uri = ? AND own.content = ? AND decision.state = 'made' ORDER BY sequence",
      object.uri, object.content.digits);
  OstRecord *record = g_new0(OstRecord, 1);
  GStrv identification = NULL, note = NULL;

  for (guint i = 0; i < rows->len; i++) {
    GStrv row = rows->pdata[i];

    record->id = record->id ?: g_strdup(row[ID]);
    if (g_str_equal(row[FIELD], "identification"))
      identification = *row[VALUE] ? row : NULL;
    if (g_str_equal(row[FIELD], "note"))
      note = *row[VALUE] ? row : NULL;
  }
  if (identification) {
    for (guint i = 0; i < G_N_ELEMENTS(decision_ids); i++)
      if (g_str_equal(identification[VALUE], decision_ids[i]))
        record->decision = i;
    record->vessel_place = g_filename_from_uri(identification[VESSEL_URI], NULL, NULL);
    record->vessel_name = copy_unless_empty(identification[VESSEL_NAME]);
    record->vessel_class = copy_unless_empty(identification[VESSEL_CLASS]);
  }
  GStrv signed_by = identification ?: note;

  record->note = note ? g_strdup(note[VALUE]) : NULL;
  record->author = signed_by ? g_strdup(signed_by[AUTHOR]) : NULL;
  record->date = signed_by ? g_strdup(signed_by[DATE]) : NULL;
  return record;
}

GPtrArray *
ost_records_get(OstRecords *records, OstVessel *const *vessels, guint n, GError **error)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new_full(n, (GDestroyNotify)ost_record_free);

  if (!records) {
    while (found->len < n)
      g_ptr_array_add(found, g_new0(OstRecord, 1));
    return g_steal_pointer(&found);
  }
  ost_project_begin(records, OST_PROJECT_READ);
  for (guint i = 0; i < n; i++)
    g_ptr_array_add(found, get_record(records, vessels[i]));
  return ost_project_end(records, error) ? g_steal_pointer(&found) : NULL;
}

char *
ost_record_describe(const OstRecord *record)
{
  if (record->decision == OST_DECIDED_VESSEL)
    return g_strdup_printf(_("From %s"), record->vessel_name);
  if (record->decision == OST_DECIDED_FORM && record->vessel_class)
    return g_strdup_printf(_("%s, like %s"), record->vessel_class, record->vessel_name);
  if (record->decision == OST_DECIDED_FORM)
    return g_strdup_printf(_("Like %s"), record->vessel_name);
  return record->decision == OST_DECIDED_UNKNOWN ? g_strdup(_("Unknown")) : NULL;
}

void
ost_record_free(OstRecord *record)
{
  g_free(record->id);
  g_free(record->vessel_place);
  g_free(record->vessel_name);
  g_free(record->vessel_class);
  g_free(record->note);
  g_free(record->author);
  g_free(record->date);
  g_free(record);
}

static OstChange *
describe_change(const char *field, const char *uri, gboolean undone)
{
  static const struct {
    const char *field, *name;
    gboolean correction;
  } fields[] = {
      {"identification", N_("identification")},
      {"note", N_("note")},
      {"class", N_("class"), TRUE},
      {"unit", N_("unit"), TRUE},
      {"stance", N_("stance"), TRUE},
      {"catalogue", N_("catalogue"), TRUE},
  };
  OstChange *change = g_new0(OstChange, 1);
  const char *name = field;

  for (guint i = 0; i < G_N_ELEMENTS(fields); i++)
    if (g_str_equal(field, fields[i].field)) {
      name = _(fields[i].name);
      change->correction = fields[i].correction;
    }
  change->place = g_filename_from_uri(uri, NULL, NULL) ?: g_strdup(uri);
  g_autofree char *shown = g_filename_display_basename(change->place);

  /* Translators: what was decided (identification, note, class, unit…), then a file's name. */
  change->sentence =
      g_strdup_printf(undone ? _("Undone: %s (%s)") : _("Redone: %s (%s)"), name, shown);
  return change;
}

static OstChange *
step(OstRecords *records, gboolean back, GError **error)
{
  g_autoptr(OstChange) change = NULL;

  ost_project_begin(records, OST_PROJECT_DECIDE);
  g_autoptr(GPtrArray) rows = ost_project_select(
      records,
      "SELECT decision.id, field, uri FROM decision JOIN object ON object.id = decision.object"
      " WHERE author = ?1 AND decision.state = ?2"
      " ORDER BY iif(?2 = 'made', -sequence, sequence) LIMIT 1",
      get_author(), back ? "made" : "undone");

  if (rows->len > 0) {
    GStrv row = rows->pdata[0];

    ost_project_run(records, "UPDATE decision SET state = ? WHERE id = ?", back ? "undone" : "made",
                    row[0]);
    change = describe_change(row[1], row[2], back);
  } else {
    change = g_new0(OstChange, 1);
    change->sentence = g_strdup(back ? _("Nothing to undo") : _("Nothing to redo"));
  }
  return ost_project_end(records, error) ? g_steal_pointer(&change) : NULL;
}

OstChange *
ost_records_undo(OstRecords *records, GError **error)
{
  return step(records, TRUE, error);
}

OstChange *
ost_records_redo(OstRecords *records, GError **error)
{
  return step(records, FALSE, error);
}

void
ost_change_free(OstChange *change)
{
  g_free(change->place);
  g_free(change->sentence);
  g_free(change);
}
