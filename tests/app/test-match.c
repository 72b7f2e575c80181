/* The Match page, by pointer and keyboard. */
#include "app/harness/harness.h"

#include "app/match/card.h"
#include "app/match/match-page-private.h"
#include "formats/export.h"
#include "formats/formats.h"
#include "mesh/deviation.h"

typedef struct {
  OstWindow *window;
  OstWorkspace *workspace;
  OstMatchPage *page;
  OstViewport *viewport;
  const OstCutterState *state;
} Match;

static Match
enter(OstWindow *window)
{
  OstMatchPage *page = OST_MATCH_PAGE(ost_window_get_page(window, "match"));

  return (Match){window, ost_window_get_workspace(window), page,
                 ost_scene_view_get_viewport(page->scene), ost_cutter_get_state(page->cutter)};
}

static Match
open_small(void)
{
  return enter(ost_test_window_open(ost_test_collection(), "match"));
}

/* The results for the piece that is now shown. */
static const OstResults *
get_results(const Match *m)
{
  ost_test_settle();
  g_assert_nonnull(ost_workspace_get_results(m->workspace));
  g_assert_true(ost_workspace_get_question(m->workspace)->search.mesh == m->state->piece);
  return ost_workspace_get_results(m->workspace);
}

static void
assert_source_first(const Match *m)
{
  g_assert_cmpstr(get_results(m)->hits[0].vessel->name, ==, m->state->specimen->vessel->name);
}

static graphene_point_t
get_handle(const Match *m, gboolean tilting)
{
  return ost_cut_tool_get_handle(ost_scene_view_get_tool(m->page->scene), tilting);
}

static char *
name_file(const char *name)
{
  return g_build_filename(g_get_user_data_dir(), name, NULL);
}

/* The main job, as a newcomer does it. */
static void
test_sample_flow(void)
{
  Match m = enter(ost_test_window_new());
  g_autoptr(OstResults) before = NULL;
  graphene_point_t at;
  float share;

  ost_test_click(ost_test_find("Try the Sample Collection"));
  ost_test_settle();
  g_assert_cmpuint(ost_workspace_get_collection(m.workspace)->vessels->len, >=, 120);
  ost_test_click(ost_test_find_type(m.page, GTK_TYPE_SEARCH_ENTRY, 0));
  ost_test_type("bottle 03");
  ost_test_click(ost_test_find("bottle-03"));
  before = ost_results_ref(get_results(&m));
  g_assert_cmpstr(m.state->specimen->vessel->name, ==, "bottle-03");

  /* The ranking follows while the button is still down. */
  share = m.state->cut.share;
  at = get_handle(&m, FALSE);
  ost_test_move(m.viewport, at.x, at.y);
  ost_test_button(1, TRUE);
  ost_test_move(m.viewport, at.x + 10, at.y);
  ost_test_move(m.viewport, at.x + 20, at.y);
  g_assert_true(get_results(&m) != before);
  ost_test_button(1, FALSE);
  g_assert_cmpfloat(m.state->cut.share, >, share + 0.03);
  assert_source_first(&m);
  ost_test_find("Source");
  g_assert_cmpuint(ost_pictures_view_get_view(m.page->pictures)->n_keypoints, >, 0);
  ost_test_screenshot("match-flow");

  ost_test_click(ost_test_find("Fragments, Samples and Recent Collections"));
  ost_test_click(ost_test_find("Try a Sample Sherd"));
  OST_WAIT(m.state->whole);
  g_assert_true(
      g_str_has_suffix(m.state->specimen->vessel->name, get_results(&m)->hits[0].vessel->name));
  ost_test_window_close(m.window);
}

static void
test_cutting(void)
{
  Match m = open_small();
  graphene_point_t tip = get_handle(&m, TRUE);
  OstVec3 normal = m.state->cut.plane.normal;
  const OstMesh *vessel = m.state->specimen->mesh;

  ost_test_drag(m.viewport, tip.x, tip.y, tip.x + 40, tip.y - 70);
  g_assert_cmpfloat(ost_dot(normal, m.state->cut.plane.normal), <, 0.97);
  g_assert_cmpfloat_with_epsilon(ost_slice_share(vessel, m.state->cut.plane), 0.35, 0.005);
  assert_source_first(&m);

  ost_test_click(ost_test_find("Keep 25%"));
  g_assert_cmpfloat_with_epsilon(ost_slice_share(vessel, m.state->cut.plane), 0.25, 0.005);
  ost_test_click(ost_test_find("Keep the Other Side"));
  g_assert_cmpfloat_with_epsilon(ost_slice_share(vessel, m.state->cut.plane), 0.75, 0.005);
  ost_test_find("75%");

  /* The whole drag was one step. */
  ost_test_keys("ctrl+z ctrl+z ctrl+z");
  g_assert_cmpfloat(ost_distance(normal, m.state->cut.plane.normal), ==, 0);
  g_assert_false(gtk_widget_is_sensitive(ost_test_find("Undo")));
  ost_test_keys("ctrl+shift+z ctrl+shift+z e");
  g_assert_cmpfloat_with_epsilon(m.state->cut.share, 0.275, 0.001);
  normal = m.state->cut.plane.normal;
  ost_test_keys("r");
  g_assert_cmpfloat(ost_distance(normal, m.state->cut.plane.normal), >, 0.01);

  ost_test_settle();
  g_assert_cmpuint(m.state->piece->n_caps, >, 0);
  ost_test_click(ost_test_find("Piece Menu"));
  ost_test_click(ost_test_find("Cap the Cut"));
  ost_test_settle();
  g_assert_cmpuint(m.state->piece->n_caps, ==, 0);
  ost_test_window_close(m.window);
}

static void
test_lasso(void)
{
  static const float outline[][2] = {{50, -45}, {60, 30}, {0, 55}, {-55, 25}, {-45, -40}};
  Match m = open_small();
  g_autofree char *path = name_file("piece.ply");
  g_autoptr(OstMesh) saved = NULL;
  float x = gtk_widget_get_width(GTK_WIDGET(m.viewport)) / 2.0F;
  float y = gtk_widget_get_height(GTK_WIDGET(m.viewport)) / 2.0F;

  ost_test_click(ost_test_find("Break Out a Sherd with a Lasso"));
  ost_test_move(m.viewport, x, y - 60);
  ost_test_button(1, TRUE);
  for (guint i = 0; i < G_N_ELEMENTS(outline); i++)
    ost_test_move(m.viewport, x + outline[i][0], y + outline[i][1]);
  ost_test_button(1, FALSE);
  g_assert_cmpuint(get_results(&m)->n_hits, ==, 12);
  g_assert_cmpuint(m.state->piece_cut.n_points, ==, G_N_ELEMENTS(outline) + 1);
  g_assert_cmpfloat(ost_mesh_area(m.state->piece), <, ost_mesh_area(m.state->specimen->mesh) / 4);

  ost_test_keys("ctrl+s");
  ost_test_choose(path);
  ost_test_find("Saved “piece.ply”");
  saved = ost_mesh_read(path, NULL, NULL, NULL);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(saved) / ost_mesh_area(m.state->piece), 1, 0.01);

  ost_test_drag(m.viewport, 20, 20, 60, 25);
  ost_test_find("Nothing Was Cut");
  ost_test_window_close(m.window);
}

/* A slice of the last vessel, turned and at twice its size. */
static char *
write_fragment(const OstVessel *vessel)
{
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, NULL);
  g_autoptr(OstMesh) piece =
      ost_mesh_slice(mesh, ost_slice_plane(mesh, (OstVec3){1, 1, 0.2F}, 0.4F), FALSE);
  char *path = name_file("<fragment> & co.ply");

  ost_mesh_transform(piece, &(OstPose){ost_mat3_rotation((OstVec3){0, 1, 0}, 2), 2, {50, 0, 9}});
  g_assert_true(ost_mesh_write_ply(piece, path, NULL, NULL));
  return path;
}

static void
test_fragment(void)
{
  Match m = open_small();
  const OstVessel *source = ost_collection_vessel(ost_workspace_get_collection(m.workspace), 11);
  g_autoptr(OstMesh) vessel = ost_vessel_load_mesh(source, NULL);
  g_autofree char *path = write_fragment(source), *seated_path = name_file("seated.ply");
  g_autofree char *title = g_strdup_printf("Seated on %s", source->name);
  g_autofree float *deviations = NULL;
  g_autoptr(OstMesh) seated = NULL;
  OstViewport *second;

  ost_test_keys("ctrl+shift+o");
  ost_test_choose(path);
  ost_test_find("<fragment> & co");
  g_assert_cmpstr(get_results(&m)->hits[0].vessel->name, ==, source->name);
  g_assert_cmpfloat_with_epsilon(
      ost_hit_get_size_ratio(&get_results(&m)->hits[0], m.state->piece->unit), 0.5, 0.02);
  ost_test_click(ost_test_find_type(m.page, OST_TYPE_CARD, 0));
  ost_test_find(title);

  ost_test_keys("ctrl+shift+s");
  ost_test_choose(seated_path);
  ost_test_find("Saved “seated.ply”");
  seated = ost_mesh_read(seated_path, NULL, NULL, NULL);
  deviations = ost_mesh_deviation(
      seated,
      &(OstPose){OST_MAT3_IDENTITY,
                 1,
                 {seated->origin[0] - vessel->origin[0], seated->origin[1] - vessel->origin[1],
                  seated->origin[2] - vessel->origin[2]}},
      vessel);
  for (guint i = 0; i < seated->n_vertices; i++)
    g_assert_cmpfloat(fabsf(deviations[i]), <, 0.01 * source->facts.size);

  ost_test_click(ost_test_find("Side by Side"));
  ost_test_settle();
  second = ost_test_find_type(m.page, OST_TYPE_VIEWPORT, 1);
  ost_test_drag(second, 30, 100, 90, 120);
  g_assert_cmpfloat(ost_distance(ost_viewport_get_camera(m.viewport).rotation.z,
                                 ost_viewport_get_camera(second).rotation.z),
                    ==, 0);
  ost_test_screenshot("match-seated");

  /* At its true size it fits nothing so well. */
  ost_test_click(ost_test_find("Same Size Only"));
  g_assert_cmpfloat_with_epsilon(
      ost_hit_get_size_ratio(&get_results(&m)->hits[0], m.state->piece->unit), 1, 0.06);
  g_assert_null(ost_test_look_for(title));

  ost_test_click(ost_test_find("Piece Menu"));
  ost_test_click(ost_test_find("Unit of the Scan"));
  ost_test_click(ost_test_find("centimetres"));
  OST_WAIT(m.state->piece->unit.metres == 0.01);
  ost_test_click(ost_test_find("Put Away, and Cut a Vessel"));
  ost_test_find("Keep 25%");
  ost_test_window_close(m.window);
}

static void
test_methods(void)
{
  Match m = open_small();
  const OstInquiryState *rival = ost_inquiry_get_state(m.page->rival);
  const OstVessel *source = m.state->specimen->vessel;
  g_autofree char *condition = g_strconcat("class=", source->class_name, NULL);
  OstVec3 seen_from;

  ost_test_click(ost_test_find("Leave Out the Source"));
  ost_workspace_set_filter(m.workspace, (const char *[]){condition, NULL});
  g_assert_cmpuint(get_results(&m)->n_hits, ==, 2);
  g_assert_null(ost_test_look_for("Source"));

  ost_test_click(ost_test_find("Compare with Another Method"));
  ost_test_settle();
  g_assert_cmpstr(((OstResults *)rival->answer)->searcher->index.method->name, ==, "panorama");
  g_assert_null(ost_workspace_get_hit(m.workspace));
  ost_test_click(ost_test_find("Stop Comparing"));

  /* A method without seats borrows them. */
  ost_test_click(ost_test_find("Search Method"));
  ost_test_click(ost_test_find("panorama"));
  g_assert_false(get_results(&m)->hits[0].match.seated);
  ost_test_keys("j");
  OST_WAIT(ost_scene_view_get_seating(m.page->scene));
  g_assert_nonnull(ost_scene_view_get_seating(m.page->scene)->heat);
  ost_test_click(ost_test_find("Back to the Piece"));

  ost_test_click(ost_test_find("How the Piece Is Seen"));
  ost_test_click(ost_test_find("From the Camera"));
  ost_test_drag(m.viewport, 20, 60, 90, 90);
  ost_test_settle();
  seen_from = ost_pictures_view_get_view(m.page->pictures)->image->projection.frame.rotation.z;
  g_assert_cmpfloat(ost_dot(seen_from, ost_scene_view_get_rotation(m.page->scene).z), >, 0.999);
  ost_test_click(ost_test_find("How the Piece Is Seen"));
  ost_test_click(ost_test_find("Unrolled About Its Axis"));
  ost_test_find("Unrolled");
  g_assert_cmpint(ost_pictures_view_get_view(m.page->pictures)->image->projection.kind, ==,
                  OST_PROJECTION_CYLINDER);
  ost_test_window_close(m.window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/match/cutting", test_cutting);
  g_test_add_func("/match/lasso", test_lasso);
  g_test_add_func("/match/fragment", test_fragment);
  g_test_add_func("/match/methods", test_methods);
  g_test_add_func("/match/sample-flow", test_sample_flow);
  return ost_test_app_run();
}
