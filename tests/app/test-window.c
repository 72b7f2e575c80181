/* The frame: ways of opening, states, preferences, and what is remembered. */
#include "app/harness/harness.h"

#include "collection/cache.h"
#include "formats/export.h"
#include "synthetic/synthetic.h"

#include <glib/gstdio.h>
#include <png.h>

static char *
make_folder(const char *name)
{
  char *folder = g_build_filename(g_get_user_data_dir(), name, NULL);

  g_assert_no_errno(g_mkdir(folder, 0700));
  return folder;
}

static char *
write_vessel(const char *folder, const char *name, guint form)
{
  char *path = g_build_filename(folder, name, NULL);
  g_autoptr(OstMesh) mesh = ost_synthetic_vessel(form, 1, OST_SYNTHETIC_MIN_SIDES);

  g_assert_true(ost_mesh_write_ply(mesh, path, NULL, NULL));
  return path;
}

static guint
count_hits(OstWorkspace *workspace)
{
  return ost_workspace_get_results(workspace) ? ost_workspace_get_results(workspace)->n_hits : 0;
}

static void
test_opening(void)
{
  OstWindow *window = ost_test_window_new();
  OstWorkspace *workspace = ost_window_get_workspace(window);
  g_autofree char *empty = make_folder("empty_<b>");
  g_autofree char *broken = g_build_filename(g_get_user_data_dir(), "a&b.ply", NULL);

  ost_test_screenshot("welcome");
  ost_test_click(ost_test_find("Open a Collection…"));
  ost_test_choose(empty);
  ost_test_find("No Vessels in This Folder");
  g_assert_no_errno(g_rmdir(empty));
  ost_workspace_reload(workspace);
  ost_test_find("The Collection Is Not Open");

  /* Stopped at once, and taken up again. */
  ost_window_open(window, ost_test_collection());
  gtk_widget_activate_action(GTK_WIDGET(window), "win.stop", NULL);
  ost_test_click(ost_test_find("Try Again"));
  OST_WAIT(count_hits(workspace) == 12);

  g_assert_true(g_file_set_contents(broken, "ply\nformat <", -1, NULL));
  ost_window_open(window, broken);
  ost_test_find("The Fragment Could Not Be Opened");
  ost_test_click(ost_test_find("Close"));
  g_assert_null(ost_workspace_get_fragment(workspace));
  ost_test_window_close(window);
}

static void
test_drop(void)
{
  OstWindow *window = ost_test_window_new();
  GtkWidget *source = g_object_new(GTK_TYPE_WINDOW, "decorated", FALSE, NULL);
  g_autoptr(GFile) folder = g_file_new_for_path(ost_test_collection());
  g_autoptr(GdkContentProvider) content =
      gdk_content_provider_new_typed(GDK_TYPE_FILE_LIST, &(GSList){folder});

  gtk_widget_add_controller(source, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  gtk_window_present(GTK_WINDOW(source));
  ost_test_settle();
  ost_test_move(source, 50, 50);
  ost_test_button(1, TRUE);
  for (int step = 1;
       !ost_test_look_for("states") ||
       !(gtk_widget_get_state_flags(ost_test_look_for("states")) & GTK_STATE_FLAG_DROP_ACTIVE);
       step++) {
    g_assert_cmpint(step, <, 200);
    ost_test_move(source, 50 + 60 * MIN(step, 6) + step, 50 + 40 * MIN(step, 6));
  }
  ost_test_move(source, 500, 400);
  ost_test_button(1, FALSE);
  OST_WAIT(count_hits(ost_window_get_workspace(window)) == 12);
  gtk_window_destroy(GTK_WINDOW(source));
  ost_test_window_close(window);
}

static void
test_changes(void)
{
  g_autofree char *folder = make_folder("growing");
  g_autofree char *first = write_vessel(folder, "first.ply", 0), *second = NULL;
  OstWindow *window = ost_test_window_open(folder, "match");
  OstWorkspace *workspace = ost_window_get_workspace(window);

  g_assert_cmpuint(count_hits(workspace), ==, 1);
  ost_test_click(ost_test_find("Leave Out the Source"));
  ost_test_find("No Vessels to Search");
  ost_test_click(ost_test_find("Leave Out the Source"));
  second = write_vessel(folder, "second.ply", 1);
  OST_WAIT(count_hits(workspace) == 2);
  g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, "first");
  g_assert_no_errno(g_unlink(first));
  OST_WAIT(count_hits(workspace) == 1);
  g_assert_cmpstr(ost_workspace_get_question(workspace)->subject->name, ==, "second");
  ost_test_window_close(window);
}

static void
test_depth_image(void)
{
  enum {
    SIDE = 48
  };
  OstWindow *window = ost_test_window_open(ost_test_collection(), "collection");
  OstWorkspace *workspace = ost_window_get_workspace(window);
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "dome.png", NULL);
  png_image image = {.version = PNG_IMAGE_VERSION, SIDE, SIDE, PNG_FORMAT_LINEAR_Y};
  guint16 depths[SIDE][SIDE];
  const OstFacts *facts;

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      depths[y][x] = 2000 + (x - SIDE / 2) * (x - SIDE / 2) + (y - SIDE / 2) * (y - SIDE / 2);
  g_assert_true(png_image_write_to_file(&image, path, 0, depths, 0, NULL));
  ost_window_open(window, path);
  ost_test_click(ost_test_find("Pixel Size"));
  ost_test_keys("ctrl+a 2 Tab");
  ost_test_screenshot("depth-dialog");
  ost_test_click(ost_test_find("Open"));
  OST_WAIT(ost_workspace_get_question(workspace) && !ost_workspace_get_question(workspace)->is_cut);
  facts = &ost_workspace_get_fragment(workspace)->facts;
  g_assert_cmpfloat_with_epsilon(facts->high.x - facts->low.x, 2 * SIDE, 6);
  ost_test_find("dome");
  ost_test_window_close(window);
}

static void
test_preferences(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "match");
  OstWorkspace *workspace = ost_window_get_workspace(window);
  GtkWidget *clear;

  g_assert_cmpuint(ost_cache_measure(), >, 1000000);
  ost_test_keys("ctrl+comma");
  ost_test_click(ost_test_find("Follow the System"));
  ost_test_click(ost_test_find("Dark"));
  g_assert_true(adw_style_manager_get_dark(adw_style_manager_get_default()));
  ost_test_screenshot("preferences");
  clear = ost_test_find("Clear");
  ost_test_click(clear);
  ost_test_settle();
  g_assert_cmpuint(ost_cache_measure(), <, 100000);
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(clear)));

  /* Searching goes on without the cache. */
  ost_test_click(ost_test_find("Keep 40%"));
  ost_test_settle();
  g_assert_cmpuint(count_hits(workspace), ==, 12);

  ost_test_keys("ctrl+question");
  ost_test_screenshot("shortcuts");
  gtk_window_destroy(GTK_WINDOW(gtk_widget_get_root(ost_test_find("Tilt the plane"))));
  ost_test_click(ost_test_find("Main Menu"));
  ost_test_click(ost_test_find("About Ostrakon"));
  gtk_window_destroy(
      GTK_WINDOW(gtk_widget_get_root(ost_test_find("Which vessel is this piece from, or like?"))));
  ost_test_window_close(window);
}

static void
test_remembering(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "match");
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));
  OstWorkspace *workspace = ost_window_get_workspace(window);
  const OstVessel *vessel = ost_collection_vessel(ost_workspace_get_collection(workspace), 2);
  g_autofree char *name = g_strdup(vessel->name);

  ost_test_click(ost_test_find(name));
  ost_test_keys("alt+1");
  ost_test_window_close(window);

  g_application_activate(G_APPLICATION(application));
  window = OST_WINDOW(gtk_application_get_active_window(application));
  workspace = ost_window_get_workspace(window);
  ost_test_settle();
  g_assert_cmpstr(ost_workspace_get_folder(workspace), ==, ost_test_collection());
  g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, name);
  g_assert_true(gtk_widget_get_mapped(ost_window_get_page(window, "collection")));
  ost_test_window_close(window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/window/opening", test_opening);
  g_test_add_func("/window/drop", test_drop);
  g_test_add_func("/window/changes", test_changes);
  g_test_add_func("/window/depth-image", test_depth_image);
  g_test_add_func("/window/preferences", test_preferences);
  g_test_add_func("/window/remembering", test_remembering);
  return ost_test_app_run();
}
