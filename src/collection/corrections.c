/* Corrected classes, units and stances, and chosen catalogues: how each is written as a decision,
 * and how it is applied when a vessel is opened. */
#include "collection/corrections.h"

#include "collection/project.h"

/* A stance is written with the position of the scan that it was set on, and holds for a new export
 * whose box is in the same place to within this share of its size. */
#define SAME_POSITION 0.02

/* The numbers of a stance, in threes: the rows of its rotation, then these. */
enum {
  TRANSLATION = 3,
  LOW,
  HIGH,
  ORIGIN,
  N_TRIPLES
};

static gboolean
correct_vessel(OstRecords *records, const OstVessel *vessel, const char *field, const char *value,
               GError **error)
{
  g_auto(OstObject) object = ost_object_of_vessel(vessel);

  return ost_project_decide(records, &object, field, value, NULL, error);
}

static gboolean
correct_folder(OstRecords *records, const OstCollection *collection, const char *field,
               const char *value, GError **error)
{
  g_auto(OstObject) object = ost_object_of_collection(collection);

  return ost_project_decide(records, &object, field, value, NULL, error);
}

static char *
write_numbers(const double *numbers, guint n)
{
  GString *text = g_string_new(NULL);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < n; i++)
    g_string_append_printf(text, "%s ", g_ascii_dtostr(digits, sizeof digits, numbers[i]));
  return g_string_free(text, FALSE);
}

static gboolean
read_numbers(const char *text, double *numbers, guint n)
{
  for (guint i = 0; i < n; i++) {
    char *end;

    numbers[i] = g_ascii_strtod(text, &end);
    if (end == text || !isfinite(numbers[i]))
      return FALSE;
    text = end;
  }
  return TRUE;
}

static void
read_unit(const char *text, OstUnit *unit)
{
  double metres;

  if (text && read_numbers(text, &metres, 1) && metres > 0)
    *unit = (OstUnit){metres};
}

gboolean
ost_records_set_class(OstRecords *records, const OstVessel *vessel, const char *name,
                      GError **error)
{
  return correct_vessel(records, vessel, "class", name, error);
}

gboolean
ost_records_set_unit(OstRecords *records, const OstVessel *vessel, OstUnit unit, GError **error)
{
  g_autofree char *value = write_numbers(&unit.metres, unit.metres > 0);

  return correct_vessel(records, vessel, "unit", value, error);
}

gboolean
ost_records_set_collection_unit(OstRecords *records, const OstCollection *collection, OstUnit unit,
                                GError **error)
{
  g_autofree char *value = write_numbers(&unit.metres, unit.metres > 0);

  return correct_folder(records, collection, "unit", value, error);
}

/* A catalogue within the folder is recorded by its relative path, so that it moves with it. */
gboolean
ost_records_set_catalogue(OstRecords *records, const OstCollection *collection, const char *path,
                          GError **error)
{
  g_autoptr(GFile) folder = g_file_new_for_path(collection->place);
  g_autoptr(GFile) file = path && *path ? g_file_new_for_path(path) : NULL;
  g_autofree char *nearest =
      file ? g_file_get_relative_path(folder, file) ?: g_file_get_path(file) : g_strdup("");
  g_autofree char *value = g_uri_escape_string(nearest, "/", FALSE);

  return correct_folder(records, collection, "catalogue", value, error);
}

gboolean
ost_records_set_stance(OstRecords *records, const OstVessel *vessel, const OstPose *stance,
                       GError **error)
{
  if (!stance)
    return correct_vessel(records, vessel, "stance", NULL, error);
  const OstVec3 triples[] = {stance->rotation.x,  stance->rotation.y, stance->rotation.z,
                             stance->translation, vessel->facts.low,  vessel->facts.high};
  double numbers[N_TRIPLES][3];

  for (guint i = 0; i < ORIGIN; i++)
    memcpy(numbers[i], (double[]){triples[i].x, triples[i].y, triples[i].z}, sizeof numbers[i]);
  memcpy(numbers[ORIGIN], vessel->facts.origin, sizeof numbers[ORIGIN]);
  g_autofree char *value = write_numbers((double *)numbers, 3 * N_TRIPLES);

  return correct_vessel(records, vessel, "stance", value, error);
}

static void
read_stance(const char *text, OstVessel *vessel)
{
  const OstFacts *facts = &vessel->facts;
  double numbers[N_TRIPLES][3];
  OstVec3 triples[N_TRIPLES];

  if (!text || !read_numbers(text, (double *)numbers, 3 * N_TRIPLES))
    return;
  for (guint k = 0; k < 3; k++)
    numbers[ORIGIN][k] = facts->origin[k] - numbers[ORIGIN][k];
  for (guint i = 0; i < N_TRIPLES; i++)
    triples[i] = (OstVec3){(float)numbers[i][0], (float)numbers[i][1], (float)numbers[i][2]};

  /* A position now is the position then less this shift. */
  OstVec3 shift = triples[ORIGIN];
  OstPose then = {{triples[0], triples[1], triples[2]}, 1, triples[TRANSLATION]};

  if (MAX(ost_distance(ost_add(facts->low, shift), triples[LOW]),
          ost_distance(ost_add(facts->high, shift), triples[HIGH])) > SAME_POSITION * facts->size)
    return;
  vessel->has_own_stance = TRUE;
  vessel->own_stance = (OstPose){then.rotation, 1, ost_pose_apply(&then, shift)};
}

/* The value that holds for one field, for each object of a kind that has one. A folder is known by
 * its URI, and a file by its URI and content run together. */
static GHashTable *
select_values(OstRecords *records, const char *kind, const char *field)
{
  GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr(GPtrArray) rows = ost_project_select(
      records,
      "SELECT uri || iif(kind = 'file', content, ''), value"
      " FROM decision JOIN object ON object.id = decision.object"
      " WHERE kind = ? AND field = ? AND decision.state = 'made' ORDER BY sequence",
      kind, field);

  for (guint i = 0; i < rows->len; i++) {
    GStrv row = rows->pdata[i];

    if (*row[1])
      g_hash_table_insert(values, g_strdup(row[0]), g_strdup(row[1]));
    else
      g_hash_table_remove(values, row[0]);
  }
  return values;
}

/* Links the vessels, and gives each the unit of the nearest folder above it that has one. */
static void
recall_vessels(OstRecords *records, OstVessel *const *vessels, guint n)
{
  g_autoptr(GHashTable) units = select_values(records, "folder", "unit");
  g_autofree OstObject *objects = g_new(OstObject, n);

  for (guint i = 0; i < n; i++)
    objects[i] = ost_object_of_vessel(vessels[i]);
  ost_project_link(records, objects, n);
  for (guint i = 0; i < n; i++) {
    const char *unit = NULL;

    for (char *slash; !unit && (slash = strrchr(objects[i].uri, '/'));) {
      *slash = '\0';
      unit = g_hash_table_lookup(units, objects[i].uri);
    }
    read_unit(unit, &vessels[i]->unit);
    ost_object_clear(&objects[i]);
  }
}

static void
correct_vessels(OstRecords *records, OstVessel *const *vessels, guint n)
{
  g_autoptr(GHashTable) classes = select_values(records, "file", "class");
  g_autoptr(GHashTable) units = select_values(records, "file", "unit");
  g_autoptr(GHashTable) stances = select_values(records, "file", "stance");

  for (guint i = 0; i < n; i++) {
    g_auto(OstObject) object = ost_object_of_vessel(vessels[i]);
    g_autofree char *key = g_strconcat(object.uri, object.content.digits, NULL);
    const char *name = g_hash_table_lookup(classes, key);

    if (name) {
      g_free(vessels[i]->class_name);
      vessels[i]->class_name = g_strdup(name);
    }
    read_unit(g_hash_table_lookup(units, key), &vessels[i]->unit);
    read_stance(g_hash_table_lookup(stances, key), vessels[i]);
  }
}

gboolean
ost_records_recall_folder(OstRecords *records, OstCollection *collection, char **catalogue,
                          GError **error)
{
  g_auto(OstObject) folder = ost_object_of_collection(collection);

  ost_project_begin(records, OST_PROJECT_LINK);
  ost_project_link(records, &folder, collection->vessels->len > 0);
  recall_vessels(records, (OstVessel **)collection->vessels->pdata, collection->vessels->len);
  g_autoptr(GHashTable) units = select_values(records, "folder", "unit");
  g_autoptr(GHashTable) catalogues = select_values(records, "folder", "catalogue");
  g_autofree char *path = g_uri_unescape_string(g_hash_table_lookup(catalogues, folder.uri), NULL);

  read_unit(g_hash_table_lookup(units, folder.uri), &collection->unit);
  *catalogue = path ? g_canonicalize_filename(path, collection->place) : NULL;
  return ost_project_end(records, error);
}

gboolean
ost_records_correct(OstRecords *records, OstCollection *collection, GError **error)
{
  ost_project_begin(records, OST_PROJECT_READ);
  correct_vessels(records, (OstVessel **)collection->vessels->pdata, collection->vessels->len);
  return ost_project_end(records, error);
}

gboolean
ost_records_correct_alone(OstRecords *records, OstVessel *vessel, GError **error)
{
  ost_project_begin(records, OST_PROJECT_LINK);
  recall_vessels(records, &vessel, 1);
  correct_vessels(records, &vessel, 1);
  return ost_project_end(records, error);
}
