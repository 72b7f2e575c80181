/* Files for tests that run with G_TEST_OPTION_ISOLATE_DIRS. Names are relative to the test's own
 * home folder, and the folders in them are made as needed. */
#pragma once

#include <glib.h>

/* Such tests are added with these, or a leak checker would report GLib's names for their folders.
 */
void test_add(const char *path, GTestFunc test);
void test_add_data(const char *path, gconstpointer data, GTestDataFunc test);

/* The absolute path, which is never freed. */
const char *test_scratch(const char *name);

const char *test_scratch_write(const char *name, const char *text);

/* Writes a coarse synthetic vessel as PLY. Each number gives another, and neighbours other forms.
 */
const char *test_scratch_vessel(const char *name, guint number);

void test_scratch_copy(const char *from, const char *to);
void test_scratch_move(const char *from, const char *to);
void test_scratch_remove(const char *name);
