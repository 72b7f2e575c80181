/* Finding widgets, and sending them real events. */
#include "app/harness/harness.h"

#include "app/dialogs.h"

#include <gdk/x11/gdkx.h>

#define DRAG_STEPS 4

typedef gboolean (*Predicate)(GtkWidget *widget, gconstpointer data);

/* Counts `n` down at each widget that suits. Tooltips come and go with time, and are passed over.
 */
static GtkWidget *
search(GtkWidget *widget, Predicate suits, gconstpointer data, guint *n)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped(widget) || g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkTooltipWindow"))
    return NULL;
  if (suits(widget, data) && (*n)-- == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
       child = gtk_widget_get_next_sibling(child))
    found = search(child, suits, data, n);
  return found;
}

static gboolean
is_called(GtkWidget *widget, gconstpointer text)
{
  return (GTK_IS_LABEL(widget) && g_str_equal(gtk_label_get_text(GTK_LABEL(widget)), text)) ||
         g_strcmp0(gtk_widget_get_tooltip_text(widget), text) == 0 ||
         g_strcmp0(gtk_widget_get_name(widget), text) == 0 ||
         g_strcmp0(gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget)), text) == 0;
}

static gboolean
is_called_in_popover(GtkWidget *widget, gconstpointer text)
{
  return GTK_IS_POPOVER(gtk_widget_get_native(widget)) && is_called(widget, text);
}

static gboolean
has_type(GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE(widget, *(const GType *)type);
}

GtkWidget *
ost_test_look_for(const char *text)
{
  GListModel *windows = gtk_window_get_toplevels();
  GtkWidget *found = NULL;

  /* What lies on top comes first. */
  for (guint i = g_list_model_get_n_items(windows); i-- > 0 && !found;) {
    g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);

    found = search(window, is_called_in_popover, text, &(guint){});
    found = found ? found : search(window, is_called, text, &(guint){});
  }
  return found;
}

GtkWidget *
ost_test_find(const char *text)
{
  gint64 began = g_get_monotonic_time();

  ost_test_wait_for_frame();
  while (!ost_test_look_for(text)) {
    ost_test_wait_step(began, text);
    if (ost_test_look_for(text))
      ost_test_wait_for_frame();
  }
  return ost_test_look_for(text);
}

gpointer
ost_test_find_type(gpointer root, GType type, guint n)
{
  return search(root, has_type, &type, &n);
}

static void
note_exit(GObject *process, GAsyncResult *result, gpointer ended)
{
  g_assert_true(g_subprocess_wait_check_finish(G_SUBPROCESS(process), result, NULL));
  *(gboolean *)ended = TRUE;
}

static void G_GNUC_PRINTF(1, 2) xdotool(const char *format, ...)
{
  g_autoptr(GSubprocess) process = NULL;
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) words = NULL;
  gboolean ended = FALSE;
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *request = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *command = g_strconcat("xdotool ", request, NULL);
  g_assert_true(g_shell_parse_argv(command, NULL, &words, NULL));
  gdk_display_sync(gdk_display_get_default());
  /* With this flag GLib does not fork, which would slow the window by a fault on every page. */
  process = g_subprocess_newv((const char *const *)words, G_SUBPROCESS_FLAGS_INHERIT_FDS, &error);
  g_assert_no_error(error);
  g_subprocess_wait_check_async(process, NULL, note_exit, &ended);
  OST_WAIT(ended);
  /* The server has now sent the events. GDK holds a motion back for the next frame that begins,
   * and one may be due already. */
  gdk_display_sync(gdk_display_get_default());
  ost_test_wait_for_frame();
  ost_test_wait_for_frame();
}

static Window
get_x_window(gpointer native)
{
  return gdk_x11_surface_get_xid(gtk_native_get_surface(native));
}

void
ost_test_focus(GtkWindow *window)
{
  OST_WAIT(gdk_surface_get_mapped(gtk_native_get_surface(GTK_NATIVE(window))));
  if (!gtk_window_is_active(window))
    xdotool("windowfocus %lu", get_x_window(window));
}

void
ost_test_move(gpointer widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native(widget);
  double left, top;

  g_assert_true(gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y));
  gtk_native_get_surface_transform(native, &left, &top);
  xdotool("mousemove --window %lu %ld %ld", get_x_window(native), lround(x + left),
          lround(y + top));
}

void
ost_test_button(int button, gboolean down)
{
  xdotool("%s %d", down ? "mousedown" : "mouseup", button);
}

static gpointer
get_toast(GtkWidget *widget)
{
  GType type = g_type_from_name("AdwToastWidget");

  return widget && type ? gtk_widget_get_ancestor(widget, type) : NULL;
}

/* Whether it is laid out on screen, is sensitive, and has no toast lying over that place. */
static gboolean
takes_click(GtkWidget *widget, double x, double y)
{
  GtkNative *native = gtk_widget_get_native(widget);

  return gdk_surface_get_mapped(gtk_native_get_surface(native)) &&
         gtk_widget_get_width(widget) > 0 && gtk_widget_is_sensitive(widget) &&
         gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), x, y, &x, &y) &&
         get_toast(gtk_widget_pick(GTK_WIDGET(native), x, y, GTK_PICK_DEFAULT)) ==
             get_toast(widget);
}

static void
approach(gpointer widget, double x, double y)
{
  OST_WAIT(takes_click(widget, x, y));
  if (GTK_IS_WINDOW(gtk_widget_get_native(widget)))
    ost_test_focus(GTK_WINDOW(gtk_widget_get_native(widget)));
  ost_test_move(widget, x, y);
}

void
ost_test_click_at(gpointer widget, double x, double y)
{
  approach(widget, x, y);
  xdotool("click --delay 0 1");
}

void
ost_test_click(gpointer widget)
{
  OST_WAIT(gtk_widget_get_width(widget) > 0);
  ost_test_click_at(widget, gtk_widget_get_width(widget) / 2.0,
                    gtk_widget_get_height(widget) / 2.0);
}

void
ost_test_drag(gpointer widget, double from_x, double from_y, double to_x, double to_y)
{
  approach(widget, from_x, from_y);
  ost_test_button(1, TRUE);
  for (int step = 1; step <= DRAG_STEPS; step++)
    ost_test_move(widget, from_x + (to_x - from_x) * step / DRAG_STEPS,
                  from_y + (to_y - from_y) * step / DRAG_STEPS);
  ost_test_button(1, FALSE);
}

void
ost_test_keys(const char *keys)
{
  xdotool("key %s", keys);
}

/* A search entry waits for a pause in the typing, and its list would change under the next click.
 */
static gboolean
remove_search_delay(GtkWidget *widget, gconstpointer unused)
{
  if (GTK_IS_SEARCH_ENTRY(widget))
    gtk_search_entry_set_search_delay(GTK_SEARCH_ENTRY(widget), 0);
  return FALSE;
}

void
ost_test_type(const char *text)
{
  g_autofree char *quoted = g_shell_quote(text);
  g_autoptr(GList) windows = gtk_window_list_toplevels();

  for (GList *window = windows; window; window = window->next)
    search(window->data, remove_search_delay, NULL, &(guint){});
  xdotool("type -- %s", quoted);
  OST_WAIT(!g_main_context_pending(NULL));
  ost_test_wait_for_frame();
}

static gboolean
has_chosen(GtkFileChooser *chooser, GFile *file)
{
  g_autoptr(GFile) chosen = gtk_file_chooser_get_file(chooser);

  return chosen && g_file_equal(chosen, file);
}

void
ost_test_choose(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  g_autofree char *name = g_file_get_basename(file);
  GtkFileChooser *chooser;

  OST_WAIT(ost_open_chooser());
  chooser = GTK_FILE_CHOOSER(ost_open_chooser());
  if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE) {
    gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    gtk_file_chooser_set_current_name(chooser, name);
  } else if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_OPEN) {
    gtk_file_chooser_set_file(chooser, file, NULL);
  } else {
    gtk_file_chooser_set_current_folder(chooser, file, NULL);
  }
  OST_WAIT(has_chosen(chooser, file));
  g_signal_emit_by_name(chooser, "response", GTK_RESPONSE_ACCEPT);
}
