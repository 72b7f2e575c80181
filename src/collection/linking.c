/* Which file each object of the project is. An object is known by its place and its content, and
 * follows a file of which one has changed:
 *
 *   1. It stays with the file that has both.
 *   2. If its place no longer holds its content, it goes to a file that has the content and no
 *      object. Among identical copies, the one whose path ends most like its own wins.
 *   3. Else it goes to the file in its place, if that has no object: it was exported anew.
 *
 * The copies of a recorded file become objects too, so that they do not inherit its records when it
 * is deleted. An imported object may join a file that already has one. */
#include "collection/project.h"

#include "base/error.h"
#include "base/i18n.h"

enum {
  URI,
  CONTENT,
  STATE
};

typedef struct {
  GStrv known; /* a row of URI, CONTENT and STATE */
  const OstObject *present;
  guint rule, likeness;
} Link;

OstObject
ost_object_of_vessel(const OstVessel *vessel)
{
  return (OstObject){"file", g_filename_to_uri(vessel->place, NULL, NULL),
                     ost_key_text(vessel->content)};
}

OstObject
ost_object_of_collection(const OstCollection *collection)
{
  return (OstObject){"folder", g_filename_to_uri(collection->place, NULL, NULL),
                     ost_key_text(collection->content)};
}

void
ost_object_clear(OstObject *object)
{
  g_free(object->uri);
}

char *
ost_project_enrol(OstRecords *records, const OstObject *object)
{
  g_autoptr(GPtrArray) rows = ost_project_select(
      records, "SELECT id FROM object WHERE uri = ? AND content = ? ORDER BY rowid", object->uri,
      object->content.digits);

  if (rows->len > 0)
    return g_strdup(((GStrv)rows->pdata[0])[0]);
  char *id = g_uuid_string_random();

  ost_project_run(records, "INSERT INTO object (id, kind, uri, content) VALUES (?, ?, ?, ?)", id,
                  object->kind, object->uri, object->content.digits);
  return id;
}

static gboolean
exists(const char *uri)
{
  g_autofree char *path = g_filename_from_uri(uri, NULL, NULL);

  return path && g_file_test(path, G_FILE_TEST_EXISTS);
}

static guint
count_common_ending(const char *a, const char *b)
{
  gsize n_a = strlen(a), n_b = strlen(b);
  guint n = 0;

  while (n < MIN(n_a, n_b) && a[n_a - 1 - n] == b[n_b - 1 - n])
    n++;
  return n;
}

static int
compare_links(gconstpointer a, gconstpointer b)
{
  const Link *first = a, *second = b;

  return (int)first->rule - (int)second->rule ?: (int)second->likeness - (int)first->likeness;
}

/* Every link that a rule allows, in the order in which they are to be tried. */
static GArray *
propose_links(GPtrArray *rows, GHashTable *by_uri, GHashTable *by_content)
{
  GArray *links = g_array_new(FALSE, FALSE, sizeof(Link));

  for (guint i = 0; i < rows->len; i++) {
    GStrv known = rows->pdata[i];
    const OstObject *in_place = g_hash_table_lookup(by_uri, known[URI]);
    gboolean stays = in_place && g_str_equal(in_place->content.digits, known[CONTENT]);
    const GPtrArray *copies = g_hash_table_lookup(by_content, known[CONTENT]);

    if (in_place)
      g_array_append_vals(links, &(Link){known, in_place, stays ? 1 : 3}, 1);
    if (stays || !copies || (!in_place && exists(known[URI])))
      continue;
    for (guint k = 0; k < copies->len; k++) {
      const OstObject *copy = copies->pdata[k];

      g_array_append_vals(links,
                          &(Link){known, copy, 2, count_common_ending(known[URI], copy->uri)}, 1);
    }
  }
  g_array_sort(links, compare_links);
  return links;
}

static void
move(OstRecords *records, GStrv known, const char *uri, const char *content, const char *state)
{
  if (!g_strv_equal((const char *const *)known, (const char *[]){uri, content, state, NULL}))
    ost_project_run(
        records, "UPDATE object SET uri = ?, content = ?, state = ? WHERE uri = ? AND content = ?",
        uri, content, state, known[URI], known[CONTENT]);
}

void
ost_project_link(OstRecords *records, const OstObject *present, guint n)
{
  g_autoptr(GPtrArray) rows = ost_project_select(
      records, "SELECT uri, content, min(state) FROM object WHERE kind = ? GROUP BY uri, content",
      n > 0 ? present->kind : NULL);
  g_autoptr(GHashTable) by_uri = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) by_content =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
  g_autoptr(GHashTable) linked = g_hash_table_new(NULL, NULL); /* rows and present objects */

  for (guint i = 0; i < n && rows->len > 0; i++) {
    char *content = (char *)present[i].content.digits;

    g_hash_table_insert(by_uri, present[i].uri, (gpointer)&present[i]);
    if (!g_hash_table_contains(by_content, content))
      g_hash_table_insert(by_content, content, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(by_content, content), (gpointer)&present[i]);
  }
  g_autoptr(GArray) links = propose_links(rows, by_uri, by_content);

  for (guint i = 0; i < links->len; i++) {
    const Link *link = &g_array_index(links, Link, i);
    gboolean may_join = link->rule == 2 && g_str_equal(link->known[STATE], "imported");

    if (g_hash_table_contains(linked, link->known) ||
        (g_hash_table_contains(linked, link->present) && !may_join))
      continue;
    g_hash_table_add(linked, link->known);
    g_hash_table_add(linked, (gpointer)link->present);
    move(records, link->known, link->present->uri, link->present->content.digits, "linked");
  }
  for (guint i = 0; i < rows->len; i++) {
    GStrv known = rows->pdata[i];
    const GPtrArray *copies = g_hash_table_lookup(by_content, known[CONTENT]);

    if (!g_hash_table_contains(linked, known) && g_hash_table_contains(by_uri, known[URI]))
      move(records, known, known[URI], known[CONTENT], "displaced");
    for (guint k = 0; copies && g_hash_table_contains(linked, known) && k < copies->len; k++)
      if (g_hash_table_add(linked, copies->pdata[k]))
        g_free(ost_project_enrol(records, copies->pdata[k]));
  }
}

/* The rows, of URI, CONTENT and STATE, of the files that have records and cannot be found. */
static GPtrArray *
select_lost(OstRecords *records)
{
  GPtrArray *rows = ost_project_select(
      records, "SELECT DISTINCT uri, content, state FROM object WHERE kind = 'file' AND id IN"
               " (SELECT object FROM decision WHERE state = 'made'"
               "  UNION SELECT vessel FROM decision WHERE state = 'made') ORDER BY uri DESC");

  for (guint i = rows->len; i-- > 0;) {
    GStrv row = rows->pdata[i];

    if (!g_str_equal(row[STATE], "displaced") && exists(row[URI]))
      g_ptr_array_remove_index(rows, i);
  }
  return rows;
}

GStrv
ost_records_list_lost(OstRecords *records, GError **error)
{
  g_autoptr(GStrvBuilder) places = g_strv_builder_new();

  ost_project_begin(records, OST_PROJECT_READ);
  g_autoptr(GPtrArray) rows = select_lost(records);

  for (guint i = rows->len; i-- > 0;) {
    g_autofree char *place = g_filename_from_uri(((GStrv)rows->pdata[i])[URI], NULL, NULL);

    if (place)
      g_strv_builder_add(places, place);
  }
  return ost_project_end(records, error) ? g_strv_builder_end(places) : NULL;
}

gboolean
ost_records_relink(OstRecords *records, const char *place, const OstVessel *vessel, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(place, NULL);
  g_autofree char *uri = g_filename_to_uri(absolute, NULL, NULL);
  g_autofree char *shown = g_filename_display_name(place);
  g_auto(OstObject) object = ost_object_of_vessel(vessel);
  gboolean found = FALSE;

  ost_project_begin(records, OST_PROJECT_DECIDE);
  g_autoptr(GPtrArray) rows = select_lost(records);

  for (guint i = 0; i < rows->len && !found; i++) {
    found = g_str_equal(((GStrv)rows->pdata[i])[URI], uri);
    if (found)
      move(records, rows->pdata[i], object.uri, object.content.digits, "linked");
  }
  return ost_project_end(records, error) &&
         (found || ost_fail(error, OST_ERROR_BAD_INPUT, _("“%s” is not a lost file"), shown));
}
