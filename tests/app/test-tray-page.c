/* The Tray page, reviewed by keyboard as a curator would. */
#include "app/harness/harness.h"
#include "collection/records.h"
#include "formats/export.h"
#include "mesh/slice.h"

#include <glib/gstdio.h>

static char *
locate(const char *name)
{
  return g_build_filename(g_get_user_data_dir(), "finds", name, NULL);
}

/* Pieces a and b are of one vessel, and c of another. */
static void
write_tray(const OstCollection *collection)
{
  static const struct {
    const char *name;
    guint vessel;
    OstVec3 normal;
  } pieces[] = {{"a.ply", 0, {1, 0, 0}}, {"b.ply", 0, {-1, 0, 0}}, {"c.ply", 7, {1, 1, 0}}};
  g_autofree char *folder = locate(NULL);
  g_autofree char *broken = locate("broken.ply");

  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
  for (guint i = 0; i < G_N_ELEMENTS(pieces); i++) {
    g_autoptr(OstMesh) whole =
        ost_vessel_load_mesh(ost_collection_vessel(collection, pieces[i].vessel), NULL);
    g_autoptr(OstMesh) piece =
        ost_mesh_slice(whole, ost_slice_plane(whole, pieces[i].normal, 0.4F), FALSE);
    g_autofree char *path = locate(pieces[i].name);

    g_assert_true(ost_mesh_write_ply(piece, path, NULL, NULL));
  }
  g_assert_true(g_file_set_contents(broken, "ply\n", -1, NULL));
}

/* Reads the project as another program would. */
static OstRecord *
read_record(const char *name)
{
  g_autofree char *path = locate(name);
  g_autoptr(OstRecords) records = ost_records_open(NULL, NULL);
  g_autoptr(OstVessel) sherd = ost_vessel_open(path, records, NULL);
  g_autoptr(GPtrArray) found = ost_records_get(records, &sherd, 1, NULL);

  return g_ptr_array_steal_index(found, 0);
}

static void
assert_decided(const char *name, OstDecision decision, const OstVessel *vessel)
{
  ost_test_settle();
  g_autoptr(OstRecord) record = read_record(name);

  g_assert_cmpint(record->decision, ==, decision);
  g_assert_cmpstr(record->vessel_place, ==, vessel ? vessel->place : NULL);
}

static void
review(const OstCollection *collection)
{
  const OstVessel *first = ost_collection_vessel(collection, 0),
                  *last = ost_collection_vessel(collection, 11);
  g_autofree char *together = g_strdup_printf(
      "2 sherds on %s\nEach is seated by itself, so they may overlap.", first->name);

  ost_test_keys("t");
  ost_test_find(together);
  ost_test_screenshot("tray");
  ost_test_keys("v");
  assert_decided("a.ply", OST_DECIDED_VESSEL, first);
  ost_test_keys("2 Return");
  ost_test_settle();
  g_autoptr(OstRecord) second = read_record("b.ply");

  g_assert_cmpint(second->decision, ==, OST_DECIDED_FORM);
  g_assert_cmpstr(second->vessel_place, !=, first->place);
  ost_test_keys("u");
  ost_test_find("3 of 3 decided");
  ost_test_keys("ctrl+z ctrl+z");
  assert_decided("c.ply", OST_UNDECIDED, NULL);
  assert_decided("b.ply", OST_UNDECIDED, NULL);

  /* Undo has gone back to b. */
  ost_test_keys("o");
  ost_test_type(last->name);
  ost_test_keys("Return");
  ost_test_click(ost_test_find("This Form"));
  assert_decided("b.ply", OST_DECIDED_FORM, last);
}

static void
export_table(void)
{
  g_autofree char *table = g_build_filename(g_get_user_data_dir(), "table.csv", NULL);
  g_autofree char *text = NULL;

  ost_test_keys("n");
  ost_test_type("=vfu <b>");
  ost_test_keys("Return ctrl+e");
  ost_test_choose(table);
  OST_WAIT(g_file_get_contents(table, &text, NULL, NULL));
  g_assert_nonnull(strstr(text, ",'=vfu <b>,"));
  assert_decided("c.ply", OST_UNDECIDED, NULL);
}

static void
choose_from_menu(const char *menu, const char *item)
{
  ost_test_click(ost_test_find(menu));
  ost_test_click(ost_test_find(item));
}

static void
save_from_menu(const char *menu, const char *item, const char *name)
{
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);

  choose_from_menu(menu, item);
  ost_test_choose(path);
  OST_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  ost_test_settle();
}

/* Sherd a is renamed and exported anew at once, so that only the user can tell what it became. */
static void
relink(const OstCollection *collection)
{
  g_autofree char *old = locate("a.ply");
  g_autofree char *anew = locate("a2.ply");
  g_autoptr(OstVessel) sherd = ost_vessel_open(old, NULL, NULL);
  g_autoptr(OstMesh) mesh = ost_vessel_load_scan(sherd, NULL);

  mesh->origin[0]++;
  g_assert_true(ost_mesh_write_ply(mesh, anew, NULL, NULL));
  g_assert_no_errno(g_remove(old));
  ost_test_find("1 of 3 decided");
  choose_from_menu("Tray and Project", "Find Lost Files");
  GtkWidget *button = ost_test_find("Locate…");

  ost_test_screenshot("tray-lost");
  ost_test_click(button);
  ost_test_choose(anew);
  ost_test_find("2 of 3 decided");
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(button)));
  assert_decided("a2.ply", OST_DECIDED_VESSEL, ost_collection_vessel(collection, 0));
}

static void
change_project(OstWorkspace *workspace)
{
  save_from_menu("Tray and Project", "Save the Project As…", "dig.ostrakon");
  OST_WAIT(
      g_str_has_suffix(ost_records_get_path(ost_workspace_get_records(workspace)), "dig.ostrakon"));
  ost_test_settle();
  ost_test_click(ost_test_find("Unknown"));
  ost_test_find("3 of 3 decided");
  choose_from_menu("Tray and Project", "Return to the Usual Project");
  ost_test_find("2 of 3 decided");
}

static void
test_tray(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "tray");
  g_autoptr(OstCollection) collection =
      ost_collection_ref(ost_workspace_get_collection(ost_window_get_workspace(window)));
  g_autofree char *folder = locate(NULL);
  g_autofree char *c = locate("c.ply");
  g_autofree char *d = locate("d.ply");

  write_tray(collection);
  ost_test_click(ost_test_find("Open a Tray…"));
  ost_test_choose(folder);
  ost_test_find("0 of 3 decided");
  ost_test_find("1 file skipped");
  ost_test_settle();
  review(collection);
  export_table();
  save_from_menu("Export", "Report as PDF…", "report.pdf");
  save_from_menu("Export", "Seated Sherd as PLY…", "seated.ply");
  relink(collection);
  change_project(ost_window_get_workspace(window));

  /* A renamed sherd keeps its note, and one that is still being typed survives closing. */
  g_assert_no_errno(g_rename(c, d));
  ost_test_find("d");
  ost_test_settle();
  ost_test_click(ost_test_find("d"));
  ost_test_keys("n");
  ost_test_type("!");
  ost_test_window_close(window);
  g_autoptr(OstRecord) record = read_record("d.ply");

  g_assert_cmpstr(record->note, ==, "=vfu <b>!");
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/tray-page/review", test_tray);
  return ost_test_app_run();
}
