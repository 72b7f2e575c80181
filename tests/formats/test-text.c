#include "base/random.h"
#include "formats/text.h"

static void
test_numbers_agree_with_glib(void)
{
  static const char *const styles[] = {"%g", "%.17g", "%.6e", "%.7f", "%.0f", "%.30f", "%+.12E"};
  OstRandom random = {1};

  for (guint i = 0; i < 20000; i++) {
    char text[128];
    double value = ost_random_gaussian(&random) * pow(10, ost_random_range(&random, -30, 30));

    g_ascii_formatd(text, sizeof text, styles[i % G_N_ELEMENTS(styles)], value);
    double expected = g_ascii_strtod(text, NULL);

    if (i % 2)
      g_strdelimit(text, ".", ',');
    g_assert_cmpstr(ost_text_number(text, ',', &value), ==, "");
    g_assert_cmpfloat(fabs(value - expected), <=, 2 * DBL_EPSILON * fabs(expected));
  }
}

static void
test_not_numbers(void)
{
  static const char *const words[] = {"", "-", ".", "e5", "1e", "x1", " 1"};
  double value;

  for (guint i = 0; i < G_N_ELEMENTS(words); i++)
    g_assert_null(ost_text_number(words[i], '.', &value));
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/text/numbers-agree-with-glib", test_numbers_agree_with_glib);
  g_test_add_func("/text/not-numbers", test_not_numbers);
  return g_test_run();
}
