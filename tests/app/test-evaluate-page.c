/* The Evaluate page, driven with real events. */
#include "app/evaluate/confusion-view.h"
#include "app/harness/harness.h"

static void
type_into(const char *name, const char *text)
{
  ost_test_click_at(ost_test_find(name), 12, 12);
  ost_test_keys("ctrl+a");
  ost_test_type(text);
}

static const char *
get_state(void)
{
  return gtk_stack_get_visible_child_name(GTK_STACK(ost_test_find("evaluate-states")));
}

static void
choose_protocol(const char *name)
{
  ost_test_click(ost_test_find("evaluate-protocol"));
  ost_test_click(ost_test_find(name));
  ost_test_settle();
}

/* Brings a widget of the scores to the top of their view. */
static GtkWidget *
scroll_to(const char *name)
{
  GtkScrolledWindow *scroller = GTK_SCROLLED_WINDOW(ost_test_find("evaluate-scroller"));
  GtkAdjustment *adjustment = gtk_scrolled_window_get_vadjustment(scroller);
  GtkWidget *widget = ost_test_find(name);
  double y;

  gtk_widget_translate_coordinates(widget, GTK_WIDGET(scroller), 0, 0, NULL, &y);
  gtk_adjustment_set_value(adjustment, gtk_adjustment_get_value(adjustment) + y);
  ost_test_settle();
  return widget;
}

static void
assert_exported(const char *item, const char *name, const char *expected)
{
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  g_autofree char *text = NULL;

  g_mkdir_with_parents(g_get_user_data_dir(), 0700);
  ost_test_click(ost_test_find("evaluate-export"));
  ost_test_click(ost_test_find(item));
  ost_test_choose(path);
  OST_WAIT(g_file_test(path, G_FILE_TEST_EXISTS));
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_nonnull(strstr(text, expected));
}

static void
test_slices(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "evaluate");
  OstWorkspace *workspace = ost_window_get_workspace(window);

  g_assert_cmpstr(get_state(), ==, "empty");
  ost_test_click(ost_test_find("evaluate-method-panorama"));
  type_into("evaluate-count", "4");
  ost_test_click(ost_test_find("evaluate-run"));
  OST_WAIT(g_str_equal(get_state(), "scores"));
  ost_test_settle();
  ost_test_screenshot("evaluate");
  ost_test_find("slice-35");
  ost_test_find("4 queries");
  assert_exported("Scores…", "scores.csv", "panorama,slice-40,,classes,DCG,4,");
  assert_exported("Precision and Recall…", "curves.svg", "<svg");

  /* A row of the matrix narrows everything to its class, which has one cut. */
  GtkWidget *confusion = scroll_to("evaluate-confusion");

  ost_test_click_at(confusion, gtk_widget_get_width(confusion) / 2.0,
                    gtk_widget_get_height(confusion) / 3.0);
  ost_test_find("1 query");

  ost_test_click(gtk_list_box_get_row_at_index(GTK_LIST_BOX(scroll_to("evaluate-worst")), 0));
  OST_WAIT(ost_workspace_get_fragment(workspace));
  g_assert_true(g_str_has_prefix(ost_workspace_get_fragment(workspace)->name, "slice-"));
  OST_WAIT(gtk_widget_get_mapped(ost_window_get_page(window, "match")));
  ost_test_window_close(window);
}

static void
test_source_left_out(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "evaluate");
  OstWorkspace *workspace = ost_window_get_workspace(window);

  type_into("evaluate-count", "2");
  ost_test_click(ost_test_find("leave_out"));
  ost_test_click(ost_test_find("evaluate-run"));
  OST_WAIT(g_str_equal(get_state(), "scores"));
  ost_test_settle();
  ost_test_click(gtk_list_box_get_row_at_index(GTK_LIST_BOX(scroll_to("evaluate-worst")), 0));
  OST_WAIT(ost_workspace_get_fragment(workspace));
  ost_test_settle();
  g_assert_cmpuint(ost_workspace_get_results(workspace)->n_hits, ==, 11);
  ost_test_click(ost_test_find("Leave Out the Source"));
  ost_test_settle();
  g_assert_cmpuint(ost_workspace_get_results(workspace)->n_hits, ==, 12);
  ost_test_window_close(window);
}

static void
test_cancel_and_fail(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "evaluate");
  g_autofree char *empty = g_build_filename(g_get_user_data_dir(), "no-queries", NULL);

  type_into("evaluate-count", "100000");
  ost_test_click(ost_test_find("evaluate-run"));
  ost_test_click(ost_test_find("evaluate-cancel"));
  g_assert_cmpstr(get_state(), ==, "empty");
  ost_test_settle();

  choose_protocol("Whole vessels");
  ost_test_keys("ctrl+Return");
  ost_test_find("12 queries");

  choose_protocol("Own queries");
  ost_test_click(ost_test_find("evaluate-run"));
  ost_test_find("Choose a folder of queries");
  g_mkdir_with_parents(empty, 0700);
  ost_test_click(ost_test_find("evaluate-folder"));
  ost_test_choose(empty);
  ost_test_click(ost_test_find("evaluate-run"));
  OST_WAIT(g_str_equal(get_state(), "failed"));
  ost_test_window_close(window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/evaluate/slices", test_slices);
  g_test_add_func("/evaluate/source-left-out", test_source_left_out);
  g_test_add_func("/evaluate/cancel-and-fail", test_cancel_and_fail);
  return ost_test_app_run();
}
