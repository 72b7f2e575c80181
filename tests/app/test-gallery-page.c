/* The Collection page, driven with real events. */
#include "app/harness/harness.h"
#include "app/inspect/figure.h"
#include "collection/map.h"

#include <glib/gstdio.h>

static OstWindow *
open_page(const char *folder)
{
  return ost_test_window_open(folder, "collection");
}

static guint
count_shown(void)
{
  return g_list_model_get_n_items(
      G_LIST_MODEL(gtk_grid_view_get_model(GTK_GRID_VIEW(ost_test_find("gallery-grid")))));
}

static const OstVessel *
shown_at(guint position)
{
  g_autoptr(OstVesselItem) item = g_list_model_get_item(
      G_LIST_MODEL(gtk_grid_view_get_model(GTK_GRID_VIEW(ost_test_find("gallery-grid")))),
      position);

  return ost_vessel_item_get_vessel(item);
}

static void
choose_from_menu(const char *menu, const char *item)
{
  ost_test_click(ost_test_find(menu));
  ost_test_click(ost_test_find(item));
  ost_test_settle();
}

static void
test_search_filter_sort(void)
{
  OstWindow *window = open_page(ost_test_collection());
  OstWorkspace *workspace = ost_window_get_workspace(window);

  ost_test_find("12 vessels");
  ost_test_screenshot("collection");
  ost_test_keys("ctrl+f");
  ost_test_type("transp amph");
  ost_test_find("3 of 12 vessels");
  ost_test_type("x");
  ost_test_click(ost_test_find("Show All"));
  ost_test_find("12 vessels");

  choose_from_menu("Filter by Class or Catalogue", "Amphora");
  ost_test_screenshot("collection-filter");
  ost_test_keys("Escape");
  g_assert_cmpuint(count_shown(), ==, 3);
  g_assert_cmpstr(ost_workspace_get_filter(workspace)[0], ==, "class=Amphora");

  choose_from_menu("Order and Size", "Reversed");
  g_assert_cmpstr(shown_at(0)->name, ==, "Amphora-3");
  ost_test_click(ost_test_find("Remove This Filter"));
  choose_from_menu("Order and Size", "Triangles");
  for (guint i = 1; i < 12; i++)
    g_assert_cmpuint(shown_at(i - 1)->facts.n_triangles, >=, shown_at(i)->facts.n_triangles);

  GtkWidget *thumbnail =
      ost_test_find_type(ost_test_find("gallery-grid"), g_type_from_name("OstThumbnail"), 0);
  int before = gtk_widget_get_width(thumbnail);

  ost_test_keys("ctrl+minus");
  OST_WAIT(gtk_widget_get_width(thumbnail) < before);
  ost_test_keys("F9");
  OST_WAIT(!ost_test_look_for("More Like This"));
  ost_test_window_close(window);

  /* The next window remembers. */
  window = ost_window_new(GTK_APPLICATION(g_application_get_default()));
  gtk_window_present(GTK_WINDOW(window));
  ost_window_open(window, ost_test_collection());
  gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "collection");
  ost_test_settle();
  g_assert_null(ost_test_look_for("More Like This"));
  g_assert_cmpuint(shown_at(0)->facts.n_triangles, >, shown_at(11)->facts.n_triangles);
  ost_test_window_close(window);
}

static void
test_choosing(void)
{
  OstWindow *window = open_page(ost_test_collection());
  OstWorkspace *workspace = ost_window_get_workspace(window);

  ost_test_click(ost_test_find("Amphora-2"));
  g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, "Amphora-2");
  ost_test_keys("Right");
  ost_test_find("Amphora/Amphora-3.ply");
  ost_test_keys("ctrl+f");
  ost_test_type("hydria-2");
  ost_test_keys("Return Return");
  OST_WAIT(gtk_widget_get_mapped(ost_window_get_page(window, "match")));
  g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, "Hydria-2");

  ost_test_click(ost_test_find("Collection"));
  ost_test_click(ost_test_find("More Like This"));
  g_assert_cmpstr(ost_workspace_get_fragment(workspace)->name, ==, "Hydria-2");
  OST_WAIT(gtk_widget_get_mapped(ost_window_get_page(window, "match")));
  OST_WAIT(ost_workspace_get_results(workspace) && !ost_workers_running());
  g_assert_cmpstr(ost_workspace_get_results(workspace)->likely[0].name, ==, "Hydria");
  ost_test_window_close(window);
}

static void
test_map(void)
{
  OstWindow *window = open_page(ost_test_collection());
  OstWorkspace *workspace = ost_window_get_workspace(window);
  OstSearcher *searcher = ost_workspace_get_searcher(workspace, ost_methods()[0]);
  g_autoptr(OstMap) map = ost_map_new(&searcher->index, NULL, NULL);

  ost_test_click(ost_test_find("Map by Similarity of Shape"));

  OstFigure *figure = OST_FIGURE(ost_test_find("gallery-map"));

  ost_test_screenshot("collection-map");
  /* The map lies in the middle, with a margin of one place all round. */
  OstRect place = ost_rect_fit(ost_figure_get_area(figure), map->width + 2, map->height + 2);
  double unit = place.width / (map->width + 2);

  for (guint i = 0; i < map->n_places; i += 5) {
    ost_test_click_at(figure, place.x + (map->places[i].x + 1) * unit,
                      place.y + (map->places[i].y + 1) * unit);
    g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, searcher->members[i]->name);
  }
  ost_test_keys("plus");
  g_assert_cmpfloat(ost_figure_get_area(figure).width, >, gtk_widget_get_width(GTK_WIDGET(figure)));
  ost_test_window_close(window);
}

/* A collection of one of the test vessels, a damaged file and a catalogue with a stray row. */
static char *
make_untidy_collection(void)
{
  char *folder = g_build_filename(g_get_user_data_dir(), "untidy", NULL);
  g_autofree char *source = g_build_filename(ost_test_collection(), "Amphora/Amphora-1.ply", NULL);
  g_autofree char *model = NULL;
  gsize size;

  g_assert_true(g_file_get_contents(source, &model, &size, NULL));
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));

  const struct {
    const char *name, *text;
    gssize size;
  } files[] = {
      {"one.ply", model, size},
      {"two.ply", model, size},
      {"broken.ply", model, size / 2},
      {"catalogue.csv",
       "File,Name,Class,Period\none.ply,Jar <b>& lid,Jar,Archaic\ntwo.ply,Urn,Jar,Roman\n"
       "lost.ply,Lost,Jar,Roman\n",
       -1},
  };

  for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
    g_autofree char *path = g_build_filename(folder, files[i].name, NULL);

    g_assert_true(g_file_set_contents(path, files[i].text, files[i].size, NULL));
  }
  return folder;
}

static void
assert_listed(const char *view, const char *expected)
{
  g_autofree char *text = NULL;

  g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(ost_test_find(view))), "text", &text, NULL);
  g_assert_nonnull(strstr(text, expected));
}

static void
test_catalogue_and_problems(void)
{
  g_autofree char *folder = make_untidy_collection();
  OstWindow *window = open_page(folder);

  ost_test_click(ost_test_find("Jar <b>& lid"));
  ost_test_find("Archaic");
  ost_test_click(ost_test_find("Filter by Class or Catalogue"));
  choose_from_menu("filter-column", "Period");
  ost_test_click(ost_test_find("Roman"));
  ost_test_keys("Escape");
  ost_test_find("Period: Roman");
  g_assert_cmpuint(count_shown(), ==, 1);
  g_assert_cmpstr(shown_at(0)->name, ==, "Urn");

  ost_test_click(ost_test_find("2 Problems"));
  assert_listed("file_reasons", "broken.ply");
  ost_test_click(ost_test_find("Catalogue"));
  assert_listed("row_reasons", "lost.ply");
  ost_test_screenshot("collection-problems");
  ost_test_keys("Escape");
  OST_WAIT(!ost_test_look_for("row_reasons"));
  ost_test_window_close(window);
}

static void
test_corrections(void)
{
  OstWindow *window = open_page(ost_test_collection());
  OstWorkspace *workspace = ost_window_get_workspace(window);
  OstPose found;

  g_assert_true(ost_vessel_get_stance(shown_at(0), &found, NULL));
  ost_test_click(ost_test_find("Correct the Stance"));
  ost_test_click(ost_test_find("Turn Upside Down"));
  ost_test_move(ost_test_find("Undo"), 1, 1); /* a toast stays while it is pointed at */
  OST_WAIT(shown_at(0)->has_own_stance);
  g_assert_cmpfloat(ost_dot(shown_at(0)->own_stance.rotation.z, found.rotation.z), <, -0.999);
  ost_test_click(ost_test_find("Undo"));
  OST_WAIT(!shown_at(0)->has_own_stance);

  choose_from_menu("Set the Unit", "Of the Whole Collection");
  ost_test_click(ost_test_find("centimetres"));
  OST_WAIT(shown_at(11)->unit.metres == 0.01);
  choose_from_menu("Set the Unit", "Of This File");
  ost_test_click(ost_test_find("metres"));
  OST_WAIT(shown_at(0)->unit.metres == 1);
  g_assert_cmpfloat(shown_at(1)->unit.metres, ==, 0.01);

  ost_test_click(ost_test_find("class_row"));
  ost_test_keys("ctrl+a");
  ost_test_type("Zir");
  ost_test_keys("Return");
  OST_WAIT(g_str_equal(shown_at(11)->class_name, "Zir"));
  g_assert_cmpstr(ost_workspace_get_vessel(workspace)->name, ==, "Amphora-1");
  choose_from_menu("Choose a Class", "As in the Catalogue or Folder");
  OST_WAIT(g_str_equal(shown_at(0)->name, "Amphora-1"));
  ost_test_window_close(window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/gallery/search-filter-sort", test_search_filter_sort);
  g_test_add_func("/gallery/catalogue-and-problems", test_catalogue_and_problems);
  g_test_add_func("/gallery/corrections", test_corrections);
  g_test_add_func("/gallery/choosing", test_choosing);
  g_test_add_func("/gallery/map", test_map);
  return ost_test_app_run();
}
