/* The X server, the application and its windows. */
#include "app/harness/harness.h"

#include "app/application.h"
#include "app/widgets.h"
#include "config.h"
#include "formats/export.h"
#include "synthetic/synthetic.h"

#include <cairo-xlib.h>
#include <gdk/x11/gdkx.h>

#include <glib/gstdio.h>
#include <sys/prctl.h>

/* Only a failure waits this long, so it allows for a loaded machine. */
#ifdef __SANITIZE_ADDRESS__
#define PATIENCE_US (900 * G_TIME_SPAN_SECOND)
#else
#define PATIENCE_US (180 * G_TIME_SPAN_SECOND)
#endif
#define GLANCE_MS 20

#define N_FORMS 4
#define N_EACH 3
#define SIDES 32

static GSubprocess *server;
static OstApplication *application;
static char *home;

static void
end_with_parent(gpointer data)
{
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void
start_server(void)
{
  g_autoptr(GSubprocessLauncher) launcher =
      g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_autoptr(GDataInputStream) output = NULL;
  g_autoptr(GError) error = NULL;
  g_autofree char *number = NULL, *display = NULL;

  g_subprocess_launcher_set_child_setup(launcher, end_with_parent, NULL, NULL);
  /* -r: a key that a busy machine releases late must not repeat. */
  server = g_subprocess_launcher_spawn(launcher, &error, "Xvfb", "-displayfd", "1", "-screen", "0",
                                       "1920x1080x24", "-nolisten", "tcp", "-noreset", "-r", NULL);
  g_assert_no_error(error);
  output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(server));
  g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(output), FALSE);
  number = g_data_input_stream_read_line(output, NULL, NULL, NULL);
  g_assert_nonnull(number);
  display = g_strconcat(":", number, NULL);
  g_setenv("DISPLAY", display, TRUE);
}

void
ost_test_app_start(void)
{
  static const char *const environment[][2] = {
      {"GDK_BACKEND", "x11"},
      {"GSK_RENDERER", "cairo"},
      {"GTK_A11Y", "none"},
      {"GTK_USE_PORTAL", "0"},
      {"ADW_DISABLE_PORTAL", "1"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
      {"GSETTINGS_BACKEND", "memory"},
      {"GSETTINGS_SCHEMA_DIR", SCHEMA_FOLDER},
  };

  for (guint i = 0; i < G_N_ELEMENTS(environment); i++)
    g_setenv(environment[i][0], environment[i][1], TRUE);
  application = ost_application_new();
  g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
  g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
               FALSE, "gtk-recent-files-enabled", FALSE, NULL);
}

void
ost_test_app_init(int *argc, char ***argv)
{
  static const char *const folders[] = {"XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"};

  home = g_dir_make_tmp("ostrakon-window-XXXXXX", NULL);
  g_assert_nonnull(home);
  for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *path = g_build_filename(home, folders[i], NULL);

    g_assert_no_errno(g_mkdir(path, 0700));
    g_setenv(folders[i], path, TRUE);
  }
  g_test_init(argc, argv, NULL);
  start_server();
  ost_test_app_start();
}

int
ost_test_app_run(void)
{
  int status = g_test_run();

  g_spawn_sync(NULL, (char **)(const char *[]){"rm", "-rf", home, NULL}, NULL, G_SPAWN_SEARCH_PATH,
               NULL, NULL, NULL, NULL, NULL, NULL);
  return status;
}

const char *
ost_test_collection(void)
{
  static char *folder;

  if (folder)
    return folder;
  folder = g_build_filename(home, "vessels", NULL);
  for (guint i = 0; i < N_FORMS * N_EACH; i++) {
    const char *form = ost_synthetic_form_name(i % N_FORMS);
    g_autofree char *parent = g_build_filename(folder, form, NULL);
    g_autofree char *path = g_strdup_printf("%s/%s-%u.ply", parent, form, i / N_FORMS + 1);
    g_autoptr(OstMesh) mesh = ost_synthetic_vessel(i % N_FORMS, i, SIDES);

    g_assert_no_errno(g_mkdir_with_parents(parent, 0700));
    g_assert_true(ost_mesh_write_ply(mesh, path, NULL, NULL));
  }
  return folder;
}

static gboolean
wake(gpointer source)
{
  *(guint *)source = 0;
  return G_SOURCE_REMOVE;
}

void
ost_test_wait_step(gint64 began, const char *what)
{
  static guint alarm;

  if (g_get_monotonic_time() - began > PATIENCE_US) {
    ost_test_screenshot("failure");
    g_error("Waited in vain at %s", what);
  }
  if (!alarm)
    alarm = g_timeout_add(GLANCE_MS, wake, &alarm);
  g_main_context_iteration(NULL, TRUE);
}

static void
count_frame(GdkFrameClock *clock, guint *n_frames)
{
  (*n_frames)++;
}

void
ost_test_wait_for_frame(void)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
    g_autoptr(GdkFrameClock) clock = NULL;
    guint n_frames = 0;
    gulong handler;

    if (!gtk_widget_get_mapped(window))
      continue;
    clock = g_object_ref(gtk_widget_get_frame_clock(window));
    handler = g_signal_connect_after(clock, "after-paint", G_CALLBACK(count_frame), &n_frames);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    OST_WAIT(n_frames > 0 || !gtk_widget_get_mapped(window));
    g_signal_handler_disconnect(clock, handler);
  }
}

void
ost_test_settle(void)
{
  do {
    OST_WAIT(!ost_workers_running());
    ost_test_wait_for_frame();
    OST_WAIT(!g_main_context_pending(NULL));
  } while (ost_workers_running());
}

static void
reset_schema(const char *id)
{
  g_autoptr(GSettingsSchema) schema =
      g_settings_schema_source_lookup(g_settings_schema_source_get_default(), id, TRUE);
  g_autoptr(GSettings) settings = g_settings_new(id);
  g_auto(GStrv) keys = g_settings_schema_list_keys(schema);

  for (char **key = keys; *key; key++)
    g_settings_reset(settings, *key);
}

OstWindow *
ost_test_window_present(void)
{
  g_auto(GStrv) ids = NULL;
  OstWindow *window;

  g_settings_schema_source_list_schemas(g_settings_schema_source_get_default(), TRUE, &ids, NULL);
  for (char **id = ids; *id; id++)
    if (g_str_has_prefix(*id, OST_APP_ID))
      reset_schema(*id);
  window = ost_window_new(GTK_APPLICATION(application));
  gtk_window_set_default_size(GTK_WINDOW(window), 1200, 800);
  gtk_window_present(GTK_WINDOW(window));
  return window;
}

OstWindow *
ost_test_window_new(void)
{
  OstWindow *window = ost_test_window_present();

  ost_test_settle();
  ost_test_focus(GTK_WINDOW(window));
  return window;
}

OstWindow *
ost_test_window_open(const char *folder, const char *page)
{
  OstWindow *window = ost_test_window_new();
  OstWorkspace *workspace = ost_window_get_workspace(window);

  gtk_widget_activate_action(GTK_WIDGET(window), "win.page", "s", page);
  ost_window_open(window, folder);
  ost_test_settle();
  g_assert_cmpstr(ost_workspace_get_failure(workspace), ==, NULL);
  return window;
}

void
ost_test_window_close(OstWindow *window)
{
  gpointer workspace = ost_window_get_workspace(window);

  g_object_add_weak_pointer(workspace, &workspace);
  gtk_window_close(GTK_WINDOW(window));
  OST_WAIT(!workspace && !ost_workers_running());
}

void
ost_test_screenshot(const char *name)
{
  const char *folder = g_getenv("OST_SCREENSHOTS");
  g_autoptr(cairo_surface_t) screen = NULL;
  g_autofree char *path = NULL;
  GtkWidget *window = GTK_WIDGET(gtk_application_get_active_window(GTK_APPLICATION(application)));
  Display *display = gdk_x11_display_get_xdisplay(gdk_display_get_default());
  GdkSurface *surface;

  if (!folder || !window)
    return;
  if (!g_str_equal(name, "failure"))
    ost_test_settle();
  surface = gtk_native_get_surface(GTK_NATIVE(window));
  screen =
      cairo_xlib_surface_create(display, DefaultRootWindow(display), DefaultVisual(display, 0),
                                gdk_surface_get_width(surface), gdk_surface_get_height(surface));
  path = g_strdup_printf("%s/%s.png", folder, name);
  g_assert_cmpint(cairo_surface_write_to_png(screen, path), ==, CAIRO_STATUS_SUCCESS);
}
