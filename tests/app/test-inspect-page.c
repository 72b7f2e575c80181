/* The Inspect page, driven with real events. */
#include "app/harness/harness.h"
#include "app/inspect/inspect-page.h"
#include "app/inspect/tour-steps.h"
#include "figures/keypoints.h"

typedef struct {
  OstWindow *window;
  OstWorkspace *workspace;
  OstInspection *inspection;
} Page;

static Page
open_page(const char *method, const char *part)
{
  Page page = {ost_test_window_open(ost_test_collection(), "inspect")};

  page.workspace = ost_window_get_workspace(page.window);
  page.inspection = ost_inspect_page_get_inspection(
      OST_INSPECT_PAGE(ost_window_get_page(page.window, "inspect")));
  ost_workspace_set_method(page.workspace, ost_method_find(method, NULL));
  ost_test_click(ost_test_find(part));
  ost_test_settle();
  g_assert_nonnull(page.inspection->findings);
  g_assert_nonnull(page.inspection->findings->results);
  return page;
}

static void
click_keypoint(const Page *page, const OstKeypoint *keypoint)
{
  const OstViewEvidence *view = ost_inspection_get_view(page->inspection);
  const OstProjection *p = &view->image->projection;
  OstFigure *image = OST_FIGURE(ost_test_find("inspect-image"));
  OstRect place = ost_rect_fit(ost_figure_get_area(image), p->width, p->height);
  double zoom = place.width / p->width;

  ost_test_click_at(image, place.x + (keypoint->x + 0.5) * zoom,
                    place.y + (keypoint->y + 0.5) * zoom);
}

static void
assert_near(const OstKeypoint *chosen, const OstKeypoint *wanted, float pixels)
{
  g_assert_cmpfloat(hypotf(chosen->x - wanted->x, chosen->y - wanted->y), <=, pixels);
}

static void
test_views_and_codebook(void)
{
  Page page = open_page("fit", "Views");
  OstInspection *inspection = page.inspection;

  ost_test_click(ost_test_find("View 3"));
  g_assert_cmpuint(inspection->view, ==, 2);

  const OstViewEvidence *view = ost_inspection_get_view(inspection);
  const OstKeypoint *wanted = ost_keypoint_near(view, 100, 60);

  click_keypoint(&page, wanted);
  assert_near(inspection->keypoint, wanted, 1);
  ost_test_click(ost_test_find("Zoom In"));
  wanted = ost_keypoint_near(view, 150, 66);
  click_keypoint(&page, wanted);
  assert_near(inspection->keypoint, wanted, 1);
  ost_test_keys("shift+Left shift+Left Return");
  g_assert_cmpfloat(inspection->keypoint->x, <, wanted->x - 5);

  /* The other way round: a place on the model picks the keypoint there. */
  OstViewport *model = ost_test_find_type(page.window, OST_TYPE_VIEWPORT, 0);
  int x = gtk_widget_get_width(GTK_WIDGET(model)) / 2,
      y = gtk_widget_get_height(GTK_WIDGET(model)) / 2;
  OstPick pick;

  OST_WAIT(ost_viewport_is_settled(model));
  g_assert_true(ost_viewport_pick(model, x, y, &pick));
  ost_test_click_at(model, x, y);

  OstVec3 pixel = ost_project(&view->image->projection, pick.local);

  assert_near(inspection->keypoint, &(OstKeypoint){pixel.x, pixel.y}, 15);
  ost_test_click(ost_test_find("Codeword Map"));
  ost_test_screenshot("inspect-views");

  guint word = inspection->keypoint->word;
  g_autofree char *title = g_strdup_printf("Codeword %u", word + 1);

  ost_test_click(ost_test_find("Show in the Codebook"));
  ost_test_find("80 codewords of “panorama”, commonest first");
  ost_test_find(title);
  ost_test_screenshot("inspect-codebook");

  g_autofree guint *order = ost_vocabulary_order(inspection->vocabulary);
  g_autofree char *commonest = g_strdup_printf("%u", order[0] + 1);
  const OstVessel *user =
      inspection->findings->searcher
          ->members[inspection->vocabulary->words[order[0]].members.users[1].which];

  ost_test_settle();
  gtk_widget_activate_action(ost_test_find("inspect-codewords"), "list.scroll-to-item", "u", 0);
  ost_test_click(ost_test_find(commonest));
  g_assert_cmpuint(inspection->word, ==, order[0]);
  ost_test_click(
      gtk_widget_get_next_sibling(gtk_widget_get_first_child(ost_test_find("inspect-users"))));
  OST_WAIT(inspection->findings->vessel == user);
  g_assert_cmpuint(inspection->word, ==, order[0]);
  ost_test_window_close(page.window);
}

static void
test_why_seated(void)
{
  Page page = open_page("fit", "Why This Match");

  ost_test_find("Rank 1 of 12");
  ost_test_find("The Two Profiles");
  g_assert_nonnull(page.inspection->findings->footprint.fragment);
  ost_test_screenshot("inspect-why-fit");
  ost_test_click(ost_test_find("Worse Match"));
  ost_test_find("Rank 2 of 12");
  g_assert_true(ost_same_file(page.inspection->findings->vessel,
                              ost_workspace_get_results(page.workspace)->hits[1].vessel));
  ost_workspace_set_hit(page.workspace, &ost_workspace_get_results(page.workspace)->hits[4]);
  ost_test_find("Rank 5 of 12");

  ost_test_click(ost_test_find("The Vessel That Is Inspected"));
  ost_test_type("Krater-2");
  ost_test_click(ost_test_find("Krater-2"));
  ost_test_settle();
  g_assert_cmpstr(page.inspection->findings->question->subject->name, ==, "Krater-2");
  g_assert_cmpstr(page.inspection->findings->vessel->name, ==, "Krater-2");
  ost_test_window_close(page.window);
}

static void
test_why_words_and_parameters(void)
{
  Page page = open_page("panorama", "Why This Match");
  const OstFindings *findings = page.inspection->findings;
  GtkWidget *shares = ost_test_find("inspect-shares");

  g_assert_cmpfloat_with_epsilon(ost_findings_comparison(findings)->distance,
                                 findings->results->hits[findings->rank - 1].match.distance, 1e-4);
  ost_test_move(shares, gtk_widget_get_width(shares) * 20.5 / 80, 40);
  g_assert_cmpuint(page.inspection->word, ==, 20);
  ost_test_screenshot("inspect-why-words");

  ost_test_click(ost_test_find("Parameters"));
  ost_test_screenshot("inspect-parameters");
  gtk_widget_grab_focus(adw_action_row_get_activatable_widget(
      ADW_ACTION_ROW(gtk_widget_get_ancestor(ost_test_find("words"), ADW_TYPE_ACTION_ROW))));
  ost_test_keys("ctrl+a");
  ost_test_type("24");
  ost_test_click(ost_test_find("Apply"));
  ost_test_settle();
  g_assert_cmpuint(ost_findings_comparison(page.inspection->findings)->n_words, ==, 24);
  ost_test_window_close(page.window);
}

static void
test_tour(gconstpointer method)
{
  Page page = open_page(method, "Tour");
  g_autoptr(GPtrArray) steps = ost_tour_steps(page.inspection->findings);

  for (guint i = 0; i < steps->len; i++) {
    g_autofree char *name = g_strdup_printf("tour-%s-%02u", (const char *)method, i + 1);

    ost_test_find(((const OstTourStep *)steps->pdata[i])->title);
    ost_test_screenshot(name);
    ost_test_keys(i % 2 ? "Page_Down" : "Right");
  }
  ost_test_find("Rank 8");
  ost_test_keys("Home");
  ost_test_find("A Vessel");
  ost_test_window_close(page.window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/inspect/views-and-codebook", test_views_and_codebook);
  g_test_add_func("/inspect/why-seated", test_why_seated);
  g_test_add_func("/inspect/why-words-and-parameters", test_why_words_and_parameters);
  for (const OstMethod *const *method = ost_methods(); *method; method++) {
    g_autofree char *name = g_strdup_printf("/inspect/tour/%s", (*method)->name);

    /* The others take seconds to index: run them with -m slow. */
    if (method == ost_methods() || g_test_slow())
      g_test_add_data_func(name, (*method)->name, test_tour);
  }
  return ost_test_app_run();
}
