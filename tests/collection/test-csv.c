/* Text must come through a spreadsheet as it went in. */
#include "collection/csv.h"

static void
test_guards(void)
{
  static const char *const cells[][2] = {
      {"=1+1", "'=1+1"},
      {" @x", "' @x"},
      {"007", "'007"},
      {"1930-2", "'1930-2"},
      {"1921.10", "'1921.10"},
      {"12E3", "'12E3"},
      {"3/4", "'3/4"},
      {"1,5", "\"'1,5\""},
      {"123456789012", "'123456789012"},
      {"0", "0"},
      {"1930", "1930"},
      {"AM-3", "AM-3"},
      {"12e", "12e"},
      {"2027-01-02T10:00:00Z", "2027-01-02T10:00:00Z"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cells); i++) {
    g_autoptr(GString) csv = g_string_new(NULL);

    ost_csv_add_text(csv, cells[i][0]);
    g_assert_cmpstr(csv->str, ==, cells[i][1]);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/csv/guards", test_guards);
  return g_test_run();
}
