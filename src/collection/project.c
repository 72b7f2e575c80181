/* The project file: its schema, its transactions, and copies of it.
 *
 * It uses SQLite's rollback journal and not the write-ahead log, so that between transactions it is
 * one file that can be copied, or kept on a network share. */
#include "collection/project.h"

#include "base/error.h"
#include "base/i18n.h"
#include "formats/export.h"

#include <pthread.h>
#include <sqlite3.h>

#define APPLICATION_ID "1330861131" /* "OSTK" */
#define SCHEMA_VERSION 1
#define BUSY_MILLISECONDS 20000

struct OstRecords {
  char *path;
  sqlite3 *database;
  gboolean read_only; /* then `database` is a copy in memory */
  pthread_mutex_t lock;
  char *failure; /* the cause of the first failure in this transaction */
};

/* docs/storage.md explains the columns. */
static const char *const schema[] = {
    "CREATE TABLE object ("
    " id TEXT PRIMARY KEY NOT NULL, kind TEXT NOT NULL, uri TEXT NOT NULL, content TEXT NOT NULL,"
    " state TEXT NOT NULL DEFAULT 'linked')",
    "CREATE TABLE decision ("
    " id TEXT PRIMARY KEY NOT NULL, sequence INTEGER NOT NULL,"
    " object TEXT NOT NULL REFERENCES object, field TEXT NOT NULL, value TEXT NOT NULL,"
    " vessel TEXT REFERENCES object, vessel_name TEXT, vessel_class TEXT,"
    " author TEXT NOT NULL, date TEXT NOT NULL, state TEXT NOT NULL DEFAULT 'made')",
    "CREATE INDEX object_by_uri ON object (uri)",
    "CREATE INDEX decision_by_object ON decision (object)",
    "CREATE INDEX decision_by_sequence ON decision (sequence)",
    ("PRAGMA application_id = " APPLICATION_ID),
    ("PRAGMA user_version = " G_STRINGIFY(SCHEMA_VERSION)),
};

static void
note_failure(OstRecords *records, const char *cause)
{
  if (!records->failure)
    records->failure = g_strdup(cause);
}

GPtrArray *
ost_project_select(OstRecords *records, const char *sql, ...)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  sqlite3_stmt *statement = NULL;
  va_list args;

  if (records->failure)
    return rows;
  int status = sqlite3_prepare_v2(records->database, sql, -1, &statement, NULL);

  va_start(args, sql);
  for (int i = 1; status == SQLITE_OK && i <= sqlite3_bind_parameter_count(statement); i++)
    status = sqlite3_bind_text(statement, i, va_arg(args, const char *), -1, SQLITE_STATIC);
  va_end(args);
  while ((status == SQLITE_OK || status == SQLITE_ROW) &&
         (status = sqlite3_step(statement)) == SQLITE_ROW) {
    GStrv row = g_new0(char *, sqlite3_column_count(statement) + 1);

    for (int i = 0; i < sqlite3_column_count(statement); i++)
      row[i] = g_utf8_make_valid((const char *)sqlite3_column_text(statement, i) ?: "", -1);
    g_ptr_array_add(rows, row);
  }
  if (status != SQLITE_DONE)
    note_failure(records, sqlite3_errmsg(records->database));
  sqlite3_finalize(statement);
  return rows;
}

void
ost_project_begin(OstRecords *records, OstProjectAccess access)
{
  pthread_mutex_lock(&records->lock);
  if (access == OST_PROJECT_DECIDE && records->read_only)
    note_failure(records, _("it is read-only; save a copy of it and work in that"));
  ost_project_run(records, access == OST_PROJECT_READ ? "BEGIN" : "BEGIN IMMEDIATE");
}

gboolean
ost_project_end(OstRecords *records, GError **error)
{
  ost_project_run(records, "COMMIT");
  g_autofree char *cause = g_steal_pointer(&records->failure);

  if (cause)
    sqlite3_exec(records->database, "ROLLBACK", NULL, NULL, NULL);
  pthread_mutex_unlock(&records->lock);
  if (!cause)
    return TRUE;
  g_autofree char *shown = g_filename_display_name(records->path);

  return ost_fail(error, OST_ERROR_BAD_INPUT, _("Cannot use the project “%s”: %s"), shown, cause);
}

/* Whether a statement's first value is this one. */
static gboolean
gives(OstRecords *records, const char *sql, const char *value)
{
  g_autoptr(GPtrArray) rows = ost_project_select(records, sql);

  return rows->len > 0 && g_str_equal(((GStrv)rows->pdata[0])[0], value);
}

static gboolean
check_schema(OstRecords *records, gboolean create, GError **error)
{
  ost_project_begin(records, OST_PROJECT_LINK);
  if (create && gives(records, "SELECT count(*) FROM sqlite_schema", "0"))
    for (guint i = 0; i < G_N_ELEMENTS(schema); i++)
      ost_project_run(records, schema[i]);
  if (!gives(records, "PRAGMA application_id", APPLICATION_ID))
    note_failure(records, _("it is not an Ostrakon project"));
  if (!gives(records, "PRAGMA user_version", G_STRINGIFY(SCHEMA_VERSION)))
    note_failure(records, _("it was written by a newer Ostrakon"));
  if (!gives(records, "PRAGMA quick_check", "ok"))
    note_failure(records, _("it is damaged; restore it from a backup"));
  return ost_project_end(records, error);
}

static void
move_to_memory(OstRecords *records)
{
  sqlite3 *memory;

  sqlite3_open(":memory:", &memory);
  sqlite3_backup *backup = sqlite3_backup_init(memory, "main", records->database, "main");
  int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;

  sqlite3_backup_finish(backup);
  if (status != SQLITE_DONE)
    note_failure(records, sqlite3_errstr(status));
  sqlite3_close(records->database);
  records->database = memory;
  records->read_only = TRUE;
}

static OstRecords *
open_file(const char *path, int flags, GError **error)
{
  g_autoptr(OstRecords) records = g_atomic_rc_box_new0(OstRecords);

  /* An absolute path, because SQLite gives a meaning of its own to names such as ":memory:". */
  records->path = g_canonicalize_filename(path, NULL);
  pthread_mutex_init(&records->lock, NULL);
  if (sqlite3_open_v2(records->path, &records->database, flags, NULL) != SQLITE_OK)
    note_failure(records, g_strerror(sqlite3_system_errno(records->database)));
  sqlite3_busy_timeout(records->database, BUSY_MILLISECONDS);
  if (!records->failure && sqlite3_db_readonly(records->database, "main"))
    move_to_memory(records);
  ost_project_run(records, "PRAGMA trusted_schema = OFF");
  ost_project_run(records, "PRAGMA synchronous = EXTRA");
  return check_schema(records, flags & SQLITE_OPEN_CREATE, error) ? g_steal_pointer(&records)
                                                                  : NULL;
}

char *
ost_records_get_default_path(void)
{
  return g_build_filename(g_get_user_data_dir(), "ostrakon", "records.ostrakon", NULL);
}

OstRecords *
ost_records_open(const char *path, GError **error)
{
  g_autofree char *usual = ost_records_get_default_path();
  g_autofree char *folder = g_path_get_dirname(usual);

  if (!path)
    g_mkdir_with_parents(folder, 0700);
  return open_file(path ?: usual, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
}

OstRecords *
ost_records_ref(OstRecords *records)
{
  return g_atomic_rc_box_acquire(records);
}

static void
clear_records(gpointer data)
{
  OstRecords *records = data;

  sqlite3_close(records->database);
  pthread_mutex_destroy(&records->lock);
  g_free(records->path);
}

void
ost_records_unref(OstRecords *records)
{
  g_atomic_rc_box_release_full(records, clear_records);
}

const char *
ost_records_get_path(const OstRecords *records)
{
  return records->path;
}

/* An earlier backup may be replaced, but not a project with work that would then be lost. */
static gboolean
check_nothing_lost(OstRecords *records, const char *path, GError **error)
{
  g_autoptr(OstRecords) old = open_file(path, SQLITE_OPEN_READONLY, NULL);
  gboolean all_known = TRUE;

  if (!old)
    return TRUE;
  ost_project_begin(old, OST_PROJECT_READ);
  g_autoptr(GPtrArray) ids =
      ost_project_select(old, "SELECT id FROM decision WHERE state = 'made'");

  if (!ost_project_end(old, error))
    return FALSE;
  ost_project_begin(records, OST_PROJECT_READ);
  for (guint i = 0; i < ids->len && all_known; i++) {
    g_autoptr(GPtrArray) same = ost_project_select(records, "SELECT id FROM decision WHERE id = ?",
                                                   ((GStrv)ids->pdata[i])[0]);

    all_known = same->len > 0;
  }
  g_autofree char *shown = g_filename_display_name(path);

  return ost_project_end(records, error) &&
         (all_known || ost_fail(error, OST_ERROR_BAD_INPUT,
                                _("“%s” holds decisions that this project lacks: import it first, "
                                  "or choose another name"),
                                shown));
}

gboolean
ost_records_export(OstRecords *records, const char *path, GError **error)
{
  sqlite3_int64 size = 0;

  if (!check_nothing_lost(records, path, error))
    return FALSE;
  ost_project_begin(records, OST_PROJECT_READ);
  ost_project_run(records, "SELECT count(*) FROM object"); /* takes the lock, or says why not */
  guint8 *data = sqlite3_serialize(records->database, "main", &size, 0);

  if (!data)
    note_failure(records, sqlite3_errmsg(records->database));
  gboolean done =
      ost_project_end(records, error) && ost_export(path, records->path, data, size, error);

  sqlite3_free(data);
  return done;
}

gboolean
ost_records_import(OstRecords *records, const char *path, guint *n_added, GError **error)
{
  g_autoptr(OstRecords) other = open_file(path, SQLITE_OPEN_READONLY, error);

  if (!other)
    return FALSE;
  ost_project_begin(other, OST_PROJECT_READ);
  g_autoptr(GPtrArray) objects =
      ost_project_select(other, "SELECT id, kind, uri, content FROM object");
  g_autoptr(GPtrArray) decisions = ost_project_select(
      other, "SELECT id, sequence, object, field, value, vessel, vessel_name, vessel_class, author,"
             " date FROM decision WHERE state = 'made'");

  if (!ost_project_end(other, error))
    return FALSE;
  ost_project_begin(records, OST_PROJECT_DECIDE);
  for (guint i = 0; i < objects->len; i++) {
    GStrv row = objects->pdata[i];

    ost_project_run(records, "INSERT OR IGNORE INTO object VALUES (?, ?, ?, ?, 'imported')", row[0],
                    row[1], row[2], row[3]);
  }
  *n_added = 0;
  for (guint i = 0; i < decisions->len; i++) {
    GStrv row = decisions->pdata[i];

    ost_project_run(records,
                    "INSERT OR IGNORE INTO decision"
                    " VALUES (?, ?, ?, ?, ?, nullif(?, ''), ?, ?, ?, ?, 'made')",
                    row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9]);
    *n_added += sqlite3_changes(records->database);
  }
  return ost_project_end(records, error);
}
