/* The project file as it is stored: old versions open, and other files are left alone. */
#include "base/error.h"
#include "collection/records.h"
#include "support/scratch.h"

#include <sqlite3.h>

static const char *
run_sql(const char *name, const char *sql)
{
  sqlite3 *database;

  g_assert_cmpint(sqlite3_open(test_scratch(name), &database), ==, SQLITE_OK);
  g_assert_cmpint(sqlite3_exec(database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close(database);
  return test_scratch(name);
}

static const char *
write_version_1(const char *name)
{
  g_autofree char *sql = NULL;

  g_assert_true(g_file_get_contents(
      g_test_get_filename(G_TEST_DIST, "collection", "records-1.sql", NULL), &sql, NULL, NULL));
  return run_sql(name, sql);
}

static void
test_version_1(void)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(OstRecords) records = ost_records_open(write_version_1("old.ostrakon"), &error);

  g_assert_no_error(error);
  g_autoptr(OstVessel) sherd = ost_vessel_open(
      test_scratch_write("sherd.obj", "v 0 0 0\nv 90 0 0\nv 0 90 0\nf 1 2 3\n"), records, NULL);
  g_autoptr(OstVessel) jar = ost_vessel_open(
      test_scratch_write("jar.obj", "v 0 0 0\nv 200 0 0\nv 0 200 0\nf 1 2 3\n"), records, NULL);
  g_autoptr(GPtrArray) found = ost_records_get(records, &sherd, 1, NULL);
  const OstRecord *record = found->pdata[0];

  g_assert_cmpstr(record->id, ==, "5d0c7a52-1b0e-4c57-9a39-0f6f3f6a0001");
  g_assert_cmpint(record->decision, ==, OST_DECIDED_FORM);
  g_assert_cmpstr(record->vessel_place, ==, jar->place);
  g_assert_cmpstr(record->vessel_class, ==, "Jar");
  g_assert_cmpstr(record->note, ==, "Burnt on the rim");
  g_assert_cmpstr(record->author, ==, "curator");
  g_assert_cmpstr(record->date, ==, "2027-01-02T09:00:00Z");
  g_assert_cmpstr(sherd->class_name, ==, "Rim");
  g_assert_cmpfloat(sherd->unit.metres, ==, 0.01);
  g_assert_true(sherd->has_own_stance);

  const double *origin = sherd->facts.origin;
  OstVec3 corner = {(float)-origin[0], (float)(90 - origin[1]), (float)-origin[2]};

  g_assert_cmpfloat(ost_distance(ost_pose_apply(&sherd->own_stance, corner), (OstVec3){0, -90, 5}),
                    <, 1e-3);
}

static void
assert_refused(const char *path, const char *cause)
{
  g_autoptr(GError) error = NULL;
  OstKey before, after;

  g_assert_true(ost_key_of_file(path, &before, NULL));
  g_assert_null(ost_records_open(path, &error));
  g_assert_error(error, OST_ERROR, OST_ERROR_BAD_INPUT);
  g_assert_nonnull(strstr(error->message, path));
  g_assert_nonnull(strstr(error->message, cause));
  g_assert_true(ost_key_of_file(path, &after, NULL) && ost_key_equal(before, after));
}

static void
test_refusals(void)
{
  write_version_1("newer.ostrakon");
  assert_refused(run_sql("newer.ostrakon", "PRAGMA user_version = 1000"), "newer");
  assert_refused(run_sql("other.db", "CREATE TABLE finds (name)"), "not an Ostrakon project");
  assert_refused(test_scratch_write("notes.txt", "Trench 4, layer 2: eleven sherds\n"),
                 "not a database");
  g_assert_no_errno(truncate(write_version_1("cut.ostrakon"), 10000));
  assert_refused(test_scratch("cut.ostrakon"), "malformed");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/records-format/version-1", test_version_1);
  test_add("/records-format/refusals", test_refusals);
  return g_test_run();
}
