/* Running ostrakon-cli from tests that use G_TEST_OPTION_ISOLATE_DIRS. */
#pragma once

#include <glib.h>

/* What the last command wrote to standard output and to standard error. */
extern char *test_out, *test_err;

/* Runs "ostrakon-cli LINE" in the scratch folder and the C locale, and checks its exit status. */
void test_run(int expected, const char *line);

/* The one value at a JSONPath in the output, as JSON text, or as a number. */
const char *test_look_up(const char *path);
double test_look_up_number(const char *path);

#define test_assert_has(text, part) g_assert_cmpstr(strstr(text, part) ? (part) : (text), ==, part)
