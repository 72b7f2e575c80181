#include "support/command.h"

#include "support/scratch.h"

#include <json-glib/json-glib.h>
#include <sys/wait.h>

char *test_out, *test_err;

void
test_run(int expected, const char *line)
{
  g_autofree char *whole = g_strconcat("ostrakon-cli ", line, NULL);
  GStrv environment = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);
  g_auto(GStrv) words = NULL;
  int status;

  environment = g_environ_setenv(environment, "XDG_CACHE_HOME", g_get_user_cache_dir(), TRUE);
  environment = g_environ_setenv(environment, "XDG_DATA_HOME", g_get_user_data_dir(), TRUE);
  g_clear_pointer(&test_out, g_free);
  g_clear_pointer(&test_err, g_free);
  g_assert_true(g_shell_parse_argv(whole, NULL, &words, NULL));
  g_free(words[0]);
  words[0] = g_canonicalize_filename(
      g_test_get_filename(G_TEST_BUILT, "..", "src", "cli", "ostrakon-cli", NULL), NULL);
  g_assert_true(g_spawn_sync(test_scratch("."), words, environment, G_SPAWN_DEFAULT, NULL, NULL,
                             &test_out, &test_err, &status, NULL));
  g_strfreev(environment);
  if (!WIFEXITED(status) || WEXITSTATUS(status) != expected || strstr(test_err, "CRITICAL") ||
      strstr(test_err, "Sanitizer"))
    g_error("“%s” ended with status %d and said: %s", line, status, test_err);
}

const char *
test_look_up(const char *path)
{
  g_autoptr(JsonNode) root = json_from_string(test_out, NULL);
  g_autoptr(JsonNode) found = json_path_query(path, root, NULL);

  g_assert_cmpuint(json_array_get_length(json_node_get_array(found)), ==, 1);
  g_autofree char *text =
      json_to_string(json_array_get_element(json_node_get_array(found), 0), FALSE);

  return g_intern_string(text);
}

double
test_look_up_number(const char *path)
{
  return g_ascii_strtod(test_look_up(path), NULL);
}
