/* Drives the real window, in this process, on an X server of its own, with pointer and key events
 * from xdotool. Any warning, GTK's too, fails the test. Cache, data and settings are temporary.
 *
 *   int main(int argc, char **argv) {
 *     ost_test_app_init(&argc, &argv);
 *     g_test_add_func(...);
 *     return ost_test_app_run();
 *   }
 *
 * Every input function returns once the window has handled the events. With OST_SCREENSHOTS naming
 * a folder, ost_test_screenshot() writes there, and so does a wait that fails.
 */
#pragma once

#include "app/window.h"

void ost_test_app_init(int *argc, char ***argv);
int ost_test_app_run(void);

/* Instead of those two: only the application, on the display and with the folders that are set. */
void ost_test_app_start(void);

/* A new window of 1200 x 800 with default settings, about to be shown. */
OstWindow *ost_test_window_present(void);

/* The same, on screen and with the keyboard focus. */
OstWindow *ost_test_window_new(void);

/* The same, with the folder read and indexed, and the page of that name shown. */
OstWindow *ost_test_window_open(const char *folder, const char *page);

/* Closes it, and checks that it and its workspace are freed. */
void ost_test_window_close(OstWindow *window);

/* A small collection that is quick to index: three coarse synthetic vessels in each of four
 * classes, such as "Amphora/Amphora-1.ply". It is made once for each test program. */
const char *ost_test_collection(void);

/* Runs the main loop until the condition holds, and fails if it never does. */
#define OST_WAIT(condition)                                                                        \
  for (gint64 wait_began = g_get_monotonic_time(); !(condition);)                                  \
  ost_test_wait_step(wait_began, G_STRLOC ": " #condition)
void ost_test_wait_step(gint64 began, const char *what);

void ost_test_wait_for_frame(void);

/* Waits until no worker runs and everything has been laid out and drawn. */
void ost_test_settle(void);

/* The first widget on screen, in any window or popover, whose label, tooltip, widget name or
 * builder id is `text`; mnemonic underscores are ignored. ost_test_find() waits for it. */
GtkWidget *ost_test_look_for(const char *text);
GtkWidget *ost_test_find(const char *text);

/* The n-th widget on screen of that type below `root`, or NULL. */
gpointer ost_test_find_type(gpointer root, GType type, guint n);

/* Places are in the widget's own coordinates. */
void ost_test_move(gpointer widget, double x, double y);
void ost_test_click_at(gpointer widget, double x, double y);
void ost_test_click(gpointer widget);

/* Buttons are X's: 1 is the primary, 2 the middle, 3 the secondary, 4 and 5 the wheel. */
void ost_test_button(int button, gboolean down);
void ost_test_drag(gpointer widget, double from_x, double from_y, double to_x, double to_y);

/* Gives a window the keyboard, as a window manager would. A click does so too. */
void ost_test_focus(GtkWindow *window);

/* Keys as xdotool names them, such as "ctrl+z" or "Down Down Return". */
void ost_test_keys(const char *keys);
void ost_test_type(const char *text);

/* Answers the file chooser that is open or about to be. */
void ost_test_choose(const char *path);

void ost_test_screenshot(const char *name);
