/* The drawing dialog: measuring, flipping, three points on the rim, completing and exporting. */
#include "app/drawing/drawing-dialog.h"
#include "app/harness/harness.h"
#include "app/viewport/viewport.h"
#include "collection/records.h"
#include "mesh/measure.h"
#include "mesh/slice.h"

static const char *
shown(const char *quantity)
{
  ost_test_settle();
  return gtk_label_get_text(GTK_LABEL(ost_test_find(quantity)));
}

static void
click(const char *text)
{
  ost_test_click(ost_test_find(text));
  ost_test_settle();
}

static char *
export(const char *name)
{
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), name, NULL);
  char *text = NULL;

  ost_test_click(ost_test_find("Export…"));
  ost_test_choose(path);
  OST_WAIT(g_file_get_contents(path, &text, NULL, NULL));
  ost_test_settle();
  return text;
}

static gboolean
has_recorded_stance(const OstVessel *vessel)
{
  g_autoptr(OstRecords) records = ost_records_open(NULL, NULL);
  g_autoptr(OstVessel) now = ost_vessel_open(vessel->path, records, NULL);

  return now->has_own_stance;
}

static void
close_dialog(void)
{
  gpointer dialog = gtk_widget_get_root(ost_test_find("Export…"));

  g_object_add_weak_pointer(dialog, &dialog);
  ost_test_focus(dialog);
  /* Escape dismisses a toast first. */
  for (guint i = 0; i < 3 && dialog && gtk_widget_get_visible(dialog); i++) {
    ost_test_keys("Escape");
    ost_test_settle();
  }
  g_assert_null(ost_test_look_for("Export…"));
  OST_WAIT(dialog == NULL);
}

static void
pick_rim(const OstMeasures *measures)
{
  OstViewport *viewport =
      ost_test_find_type(gtk_widget_get_root(ost_test_find("Export…")), OST_TYPE_VIEWPORT, 0);
  OstProfilePoint crest = measures->profile->points[ost_profile_end(measures->profile, 1)];

  OST_WAIT(ost_viewport_is_settled(viewport));
  for (guint i = 0; i < 3; i++) {
    float azimuth = (i + 1.5F) * OST_TAU / 3;
    graphene_point_t at = ost_viewport_project(
        viewport, (OstVec3){crest.r * sinf(azimuth), crest.r * cosf(azimuth), crest.z});

    if (i == 2)
      ost_test_screenshot("drawing-picking");
    ost_test_click_at(viewport, at.x, at.y);
  }
}

static void
test_dialog(void)
{
  OstWindow *window = ost_test_window_open(ost_test_collection(), "collection");
  OstWorkspace *workspace = ost_window_get_workspace(window);
  g_autoptr(OstVessel) vessel =
      ost_vessel_ref(ost_collection_vessel(ost_workspace_get_collection(workspace), 0));
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(vessel, NULL);
  g_autoptr(OstMeasures) measures = ost_measure(mesh, NULL, FALSE);
  double rim = measures->quantities[OST_RIM_DIAMETER].value;
  g_autoptr(OstMesh) piece =
      ost_mesh_slice(mesh, ost_slice_plane(mesh, (OstVec3){0, 1, 3}, 0.3F), TRUE);

  ost_drawing_dialog_present(GTK_WIDGET(window), workspace, vessel, NULL, NULL);
  OST_WAIT(*shown("rim_diameter"));
  g_assert_cmpfloat_with_epsilon(g_strtod(shown("rim_diameter"), NULL), rim, 1);
  g_assert_null(ost_test_look_for("Complete From Match"));
  ost_test_screenshot("drawing");

  click("Flip");
  g_assert_cmpstr(shown("capacity"), ==, "–");
  OST_WAIT(has_recorded_stance(vessel));
  click("Find the Stance Automatically");
  OST_WAIT(!has_recorded_stance(vessel));
  g_assert_cmpstr(shown("capacity"), !=, "–");

  click("Rim Points…");
  pick_rim(measures);
  OST_WAIT(has_recorded_stance(vessel));
  g_assert_cmpfloat_with_epsilon(g_strtod(shown("rim_diameter"), NULL), rim, 0.03 * rim);
  close_dialog();

  ost_drawing_dialog_present(GTK_WIDGET(window), workspace, vessel, piece,
                             &(OstHit){vessel, {.seated = TRUE, .seat = {OST_POSE_IDENTITY}}});
  OST_WAIT(*shown("height"));
  g_assert_true(g_str_has_suffix(shown("height"), "preserved"));
  click("complete");
  click("shaded");
  ost_test_screenshot("drawing-completed");
  g_autofree char *svg = export("piece.svg");
  g_assert_nonnull(strstr(svg, "<g id=\"completion\""));
  g_assert_nonnull(strstr(svg, "<g id=\"shading\""));

  click("kind");
  click("Relief Rollout");
  ost_test_screenshot("drawing-rollout");
  g_autofree char *rollout = export("rollout.svg");
  g_assert_nonnull(strstr(rollout, "<g id=\"rollout\""));
  close_dialog();
  ost_test_window_close(window);
}

int
main(int argc, char **argv)
{
  ost_test_app_init(&argc, &argv);
  g_test_add_func("/drawing-dialog/whole-and-piece", test_dialog);
  return ost_test_app_run();
}
