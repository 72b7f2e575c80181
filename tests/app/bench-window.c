/* Measures the window on the display that is set, and prints one "name value" a line.
 *
 *   bench-window open COLLECTION                with an empty cache: reads and indexes it
 *   bench-window reopen COLLECTION [LARGE]      opens it again, and drags the plane through its
 *                                               first vessel and through LARGE, a path within it
 *
 * A stall is the longest that the main loop went without looking for events, less the time that
 * GL took to draw. */
#include "app/harness/harness.h"

#include "app/match/scene-view.h"
#include "app/thumbnail.h"
#include "app/viewport/viewport-private.h"
#include "base/sort.h"

#define N_MOVES 21
#define MOVE_PIXELS 3
/* The first screenful of the gallery. */
#define N_THUMBNAILS 12
#define IDLE_MS 2000

static OstViewport *viewport;
static double longest_stall, moved_at, ranked_at;

static double
milliseconds(clockid_t clock)
{
  struct timespec time;

  clock_gettime(clock, &time);
  return 1e3 * time.tv_sec + 1e-6 * time.tv_nsec;
}

static double
now(void)
{
  return milliseconds(CLOCK_MONOTONIC);
}

static int
timed_poll(GPollFD *descriptors, guint n, int timeout)
{
  static double woke, painted;
  double painting = viewport ? viewport->painting_time / 1e3 : 0;
  int result;

  if (woke > 0)
    longest_stall = MAX(longest_stall, now() - woke - (painting - painted));
  result = g_poll(descriptors, n, timeout);
  woke = now();
  painted = painting;
  return result;
}

static gboolean
shows_thumbnails(OstWindow *window, guint n)
{
  GtkWidget *page = ost_window_get_page(window, "collection");

  for (guint i = 0; i < n; i++) {
    OstThumbnail *thumbnail = ost_test_find_type(page, OST_TYPE_THUMBNAIL, i);

    if (!thumbnail || !ost_thumbnail_get_texture(thumbnail))
      return FALSE;
  }
  return TRUE;
}

/* Returns the time from opening the folder to a frame with n thumbnails. */
static double
open_gallery(OstWindow *window, const char *folder, guint n)
{
  OstWorkspace *workspace = ost_window_get_workspace(window);
  GListModel *vessels = ost_workspace_get_vessels(workspace);
  double shown;

  gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "collection");
  ost_test_settle();
  shown = now();
  g_main_context_set_poll_func(NULL, timed_poll);
  ost_window_open(window, folder);
  OST_WAIT(g_list_model_get_n_items(vessels) > 0);
  OST_WAIT(shows_thumbnails(window, MIN(n, g_list_model_get_n_items(vessels))));
  ost_test_wait_for_frame();
  return now() - shown;
}

static void
note_time(double *time)
{
  *time = now();
}

/* The median time from a move of the pointer to the ranking for it. */
static double
drag(OstSceneView *scene)
{
  graphene_point_t at = ost_cut_tool_get_handle(ost_scene_view_get_tool(scene), FALSE);
  float delays[N_MOVES];

  ost_test_move(viewport, at.x, at.y);
  ost_test_button(1, TRUE);
  for (guint i = 0; i < N_MOVES; i++) {
    moved_at = ranked_at = 0;
    at.x += i < N_MOVES / 2 ? MOVE_PIXELS : -MOVE_PIXELS;
    ost_test_move(viewport, at.x, at.y);
    OST_WAIT(moved_at > 0 && ranked_at > moved_at);
    delays[i] = ranked_at - moved_at;
  }
  ost_test_button(1, FALSE);
  return ost_quantile(delays, N_MOVES, 0.5F);
}

static gboolean
end_sleep(gpointer loop)
{
  g_main_loop_quit(loop);
  return G_SOURCE_REMOVE;
}

/* Leaves the window alone for a while, and returns the share of a processor that it used. */
static double
rest(void)
{
  g_autoptr(GMainLoop) loop = g_main_loop_new(NULL, FALSE);
  double before = milliseconds(CLOCK_PROCESS_CPUTIME_ID);

  g_timeout_add(IDLE_MS, end_sleep, loop);
  g_main_loop_run(loop);
  return 100 * (milliseconds(CLOCK_PROCESS_CPUTIME_ID) - before) / IDLE_MS;
}

static void
print(const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_print("%s %s\n", name, g_ascii_formatd(text, sizeof text, "%.1f", value));
}

static void
measure_matching(OstWindow *window, const char *large)
{
  OstWorkspace *workspace = ost_window_get_workspace(window);
  OstSceneView *scene;

  gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", "match");
  scene = ost_test_find_type(window, OST_TYPE_SCENE_VIEW, 0);
  viewport = ost_scene_view_get_viewport(scene);
  ost_test_settle();
  g_signal_connect_swapped(workspace, "results-changed", G_CALLBACK(note_time), &ranked_at);
  print("drag_ms", drag(scene));
  if (large) {
    const OstVessel *member = ost_collection_find(ost_workspace_get_collection(workspace), large);

    g_assert_nonnull(member);
    ost_workspace_set_vessel(workspace, member);
    ost_test_settle();
    print("drag_large_ms", drag(scene));
    g_settings_set_boolean(ost_workspace_get_settings(workspace), "leave-out", TRUE);
    ost_test_settle();
    print("drag_absent_ms", drag(scene));
  }
  rest();
  ost_test_settle();
  print("idle_cpu_percent", rest());
}

/* Before any handler, so that their work counts. */
static gboolean
note_move(GSignalInvocationHint *hint, guint n, const GValue *arguments, gpointer data)
{
  note_time(&moved_at);
  return TRUE;
}

int
main(int argc, char **argv)
{
  OstWindow *window;

  if (argc < 3 || argc > 4) {
    g_printerr("Usage: bench-window open|reopen COLLECTION [LARGE]\n");
    return 2;
  }
  ost_test_app_start();
  window = ost_test_window_present();
  if (g_str_equal(argv[1], "open")) {
    print("first_vessel_ms", open_gallery(window, argv[2], 1));
    while (ost_workspace_get_activity(ost_window_get_workspace(window)))
      g_main_context_iteration(NULL, TRUE);
  } else {
    print("gallery_ms", open_gallery(window, argv[2], N_THUMBNAILS));
    ost_test_settle();
    g_signal_add_emission_hook(g_signal_lookup("drag", OST_TYPE_VIEWPORT), 0, note_move, NULL,
                               NULL);
    measure_matching(window, argv[3]);
  }
  print("stall_ms", longest_stall);
  viewport = NULL;
  ost_test_window_close(window);
  return 0;
}
