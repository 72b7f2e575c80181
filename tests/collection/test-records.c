/* Records are kept, undone and merged, and follow their files. */
#include "collection/cache.h"
#include "collection/records.h"
#include "formats/export.h"
#include "support/scratch.h"

#include <sys/wait.h>

static OstRecords *
open_project(const char *name)
{
  g_autoptr(GError) error = NULL;
  OstRecords *records = ost_records_open(test_scratch(name), &error);

  g_assert_no_error(error);
  return records;
}

static OstVessel *
open_file(OstRecords *records, const char *name)
{
  g_autoptr(GError) error = NULL;
  OstVessel *vessel = ost_vessel_open(test_scratch(name), records, &error);

  g_assert_no_error(error);
  return vessel;
}

static OstCollection *
open_folder(OstRecords *records, const char *name)
{
  g_autoptr(GError) error = NULL;
  OstCollection *collection =
      ost_collection_open(test_scratch(name), &(OstOpenOptions){.records = records}, NULL, &error);

  g_assert_no_error(error);
  return collection;
}

static void
set_note(OstRecords *records, const char *name, const char *note)
{
  g_autoptr(OstVessel) vessel = open_file(records, name);

  g_assert_true(ost_records_set_note(records, vessel, note, NULL));
}

/* `expected` has "name=note " for each file in the folder. */
static void
assert_notes(OstRecords *records, const char *folder, const char *expected)
{
  g_autoptr(OstCollection) tray = open_folder(records, folder);
  g_autoptr(GPtrArray) found =
      ost_records_get(records, (OstVessel **)tray->vessels->pdata, tray->vessels->len, NULL);
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < found->len; i++)
    g_string_append_printf(text, "%s=%s ", ost_collection_vessel(tray, i)->name,
                           ((OstRecord *)found->pdata[i])->note ?: "");
  g_assert_cmpstr(text->str, ==, expected);
}

static OstRecords *
start_tray(void)
{
  OstRecords *records = open_project("project");

  test_scratch_vessel("tray/a.ply", 1);
  test_scratch_vessel("tray/b.ply", 2);
  set_note(records, "tray/a.ply", "first");
  set_note(records, "tray/b.ply", "'); --");
  return records;
}

static void
test_following(void)
{
  g_autoptr(OstRecords) records = start_tray();

  ost_cache_clear();
  test_scratch_move("tray/b.ply", "tray/c.ply");
  test_scratch_move("tray/a.ply", "tray/b.ply");
  test_scratch_vessel("tray/a.ply", 3);
  assert_notes(records, "tray", "a= b=first c='); -- ");
  test_scratch_vessel("tray/b.ply", 4); /* exported anew */
  assert_notes(records, "tray", "a= b=first c='); -- ");
  test_scratch_move("tray", "moved");
  assert_notes(records, "moved", "a= b=first c='); -- ");
}

static void
test_copies(void)
{
  g_autoptr(OstRecords) records = start_tray();

  test_scratch_remove("tray/b.ply");
  test_scratch_copy("tray/a.ply", "tray/twin.ply");
  test_scratch_copy("tray/a.ply", "tray/0.ply");
  set_note(records, "tray/twin.ply", "second");
  assert_notes(records, "tray", "0= a=first twin=second ");
  test_scratch_move("tray", "moved");
  assert_notes(records, "moved", "0= a=first twin=second ");
  test_scratch_remove("moved/a.ply");
  assert_notes(records, "moved", "0= twin=second ");
}

static void
test_relink(void)
{
  g_autoptr(OstRecords) records = start_tray();
  g_autoptr(OstVessel) before = open_file(records, "tray/a.ply");

  test_scratch_remove("tray/a.ply");
  test_scratch_vessel("tray/anew.ply", 3);
  g_auto(GStrv) lost = ost_records_list_lost(records, NULL);
  g_autoptr(OstVessel) anew = open_file(records, "tray/anew.ply");

  g_assert_cmpstrv(lost, ((const char *[]){before->place, NULL}));
  g_assert_false(ost_records_relink(records, test_scratch("tray/b.ply"), anew, NULL));
  g_assert_true(ost_records_relink(records, lost[0], anew, NULL));
  assert_notes(records, "tray", "anew=first b='); -- ");
}

static void
assert_step(OstChange *(*step)(OstRecords *, GError **), OstRecords *records, const char *expected)
{
  g_autoptr(OstChange) change = step(records, NULL);

  g_assert_nonnull(change->sentence);
  assert_notes(records, "tray", expected);
}

static void
test_undo(void)
{
  ost_records_unref(start_tray());
  g_autoptr(OstRecords) records = open_project("project");

  set_note(records, "tray/a.ply", "");
  assert_step(ost_records_undo, records, "a=first b='); -- ");
  assert_step(ost_records_undo, records, "a=first b= ");
  assert_step(ost_records_redo, records, "a=first b='); -- ");
  set_note(records, "tray/b.ply", "other");
  assert_step(ost_records_undo, records, "a=first b='); -- ");
  assert_step(ost_records_redo, records, "a=first b=other ");
  assert_step(ost_records_redo, records, "a=first b=other ");
}

static void
test_corrections(void)
{
  g_autoptr(OstRecords) records = start_tray();
  g_autoptr(OstCollection) before = open_folder(records, "tray");
  const OstVessel *a = ost_collection_vessel(before, 0);
  const OstPose stance = {ost_mat3_rotation((OstVec3){1, 0, 0}, 1), 1, {1, 2, 3}};
  OstPose recalled;

  g_assert_true(ost_records_set_class(records, a, "Pyxis", NULL));
  g_assert_true(ost_records_set_stance(records, a, &stance, NULL));
  g_assert_true(ost_records_set_unit(records, a, (OstUnit){0.01}, NULL));
  g_assert_true(ost_records_set_collection_unit(records, before, (OstUnit){0.0254}, NULL));
  test_scratch_move("tray", "moved");
  g_autoptr(OstCollection) after = open_folder(records, "moved");
  g_autoptr(OstVessel) alone = open_file(records, "moved/b.ply");

  a = ost_collection_vessel(after, 0);
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(a, NULL);

  g_assert_cmpstrv(after->classes, ((const char *[]){"Pyxis", NULL}));
  g_assert_cmpfloat(mesh->unit.metres, ==, 0.01);
  g_assert_cmpfloat(ost_collection_vessel(after, 1)->unit.metres, ==, 0.0254);
  g_assert_cmpfloat(alone->unit.metres, ==, 0.0254);
  g_assert_true(ost_vessel_get_stance(a, &recalled, NULL));
  g_assert_cmpmem(&recalled, sizeof recalled, &stance, sizeof stance);

  /* Exported in another position, it keeps its class, but the stance would be wrong. */
  g_autoptr(OstMesh) turned = ost_mesh_copy(mesh);

  ost_mesh_transform(turned, &stance);
  g_assert_true(ost_mesh_write_ply(turned, a->path, NULL, NULL));
  g_autoptr(OstVessel) anew = open_file(records, "moved/a.ply");

  g_assert_cmpstr(anew->class_name, ==, "Pyxis");
  g_assert_false(anew->has_own_stance);
}

static void
test_merging(void)
{
  g_autoptr(OstRecords) records = start_tray();
  g_autoptr(OstRecords) colleague = open_project("colleague");
  guint n_added;

  test_scratch_copy("tray/b.ply", "elsewhere/b.ply");
  set_note(colleague, "elsewhere/b.ply", "later");
  test_scratch_remove("elsewhere/b.ply");
  g_assert_true(ost_records_export(colleague, test_scratch("handed"), NULL));
  g_assert_false(ost_records_export(colleague, test_scratch("colleague"), NULL));
  g_assert_false(ost_records_export(records, test_scratch("handed"), NULL));
  for (guint round = 0; round < 2; round++) {
    g_assert_true(ost_records_import(records, test_scratch("handed"), &n_added, NULL));
    g_assert_cmpuint(n_added, ==, round == 0);
    assert_notes(records, "tray", "a=first b=later ");
  }
  g_assert_true(ost_records_export(records, test_scratch("backup"), NULL));
  g_autoptr(OstRecords) restored = open_project("backup");

  assert_notes(restored, "tray", "a=first b=later ");
}

static guint
read_count(OstRecords *records, OstVessel *vessel)
{
  g_autoptr(GPtrArray) found = ost_records_get(records, &vessel, 1, NULL);

  return g_ascii_strtoull(((OstRecord *)found->pdata[0])->note, NULL, 10);
}

/* Notes rising numbers, and reports each to `fd` once it is saved. */
static pid_t
start_counting(const OstVessel *vessel, guint most, int fd)
{
  pid_t child = fork();

  if (child == 0) {
    OstRecords *records = open_project("project");

    g_random_set_seed(getpid()); /* or it would make the same ids as its sibling */
    for (guint i = 1; i <= most; i++) {
      g_autofree char *note = g_strdup_printf("%u", i);

      g_assert_true(ost_records_set_note(records, vessel, note, NULL));
      g_assert_cmpint(write(fd, &i, sizeof i), ==, sizeof i);
    }
    _exit(0);
  }
  return child;
}

static void
test_processes(void)
{
  ost_records_unref(start_tray());
  g_autoptr(OstVessel) a = open_file(NULL, "tray/a.ply");
  g_autoptr(OstVessel) b = open_file(NULL, "tray/b.ply");
  int reports[2], unread[2], status;
  guint saved = 0;

  g_assert_no_errno(pipe(reports));
  g_assert_no_errno(pipe(unread));
  pid_t killed = start_counting(a, 1000, reports[1]), other = start_counting(b, 10, unread[1]);

  close(reports[1]);
  while (read(reports[0], &saved, sizeof saved) > 0)
    if (saved == 10)
      kill(killed, SIGKILL);
  waitpid(killed, NULL, 0);
  waitpid(other, &status, 0);
  g_assert_cmpint(status, ==, 0);
  g_autoptr(OstRecords) records = open_project("project");

  g_assert_cmpuint(saved, >=, 10);
  g_assert_cmpuint(read_count(records, a), >=, saved);
  g_assert_cmpuint(read_count(records, b), ==, 10);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/records/following", test_following);
  test_add("/records/copies", test_copies);
  test_add("/records/relink", test_relink);
  test_add("/records/undo", test_undo);
  test_add("/records/corrections", test_corrections);
  test_add("/records/merging", test_merging);
  test_add("/records/processes", test_processes);
  return g_test_run();
}
