#include "collection/catalogue.h"
#include "support/scratch.h"

enum {
  JAR,
  JAR_COPY,
  BOWL,
  HM_107,
  HM_1070,
  CAFE,
  ACCESSION,
  N_MODELS
};
static const char *const models[N_MODELS] = {
    "Jar/1.ply",   "Jar/1.obj",          "Bowl/1.ply",    "Ark_HM_107_HI.obj",
    "HM-1070.stl", "Cafe\xcc\x81 2.ply", "1999_12_3.ply",
};

static OstCatalogue *
load(const char *text, GError **error)
{
  return ost_catalogue_load(test_scratch_write("table.csv", text), models, N_MODELS, error);
}

static const char *
name_of(const OstCatalogue *catalogue, guint model)
{
  return ost_catalogue_field(catalogue, model, OST_CATALOGUE_NAME);
}

static void
test_spellings(void)
{
  static const char *const tables[] = {
      "file,name,height\nBowl/1.ply,\"Cup, red\",1234.5",
      "\uFEFFFile;Title;Height\r\nBowl\\1.PLY;Cup, red;1234,5\r\n;;\r\n",
      "sep=;\nFinds, 2024\n\nDatei;Bezeichnung;Höhe;\nbowl/1; Cup, red ;1.234,5;\n",
      "Object\t\tSize\rΑρχείο\tΌνομα\tΎψος\r\t\tmm\rC:\\scans\\Bowl\\1.obj\tCup, red\t1 234,5\r",
      "Exported,today\nthing,name,h\nBowl/1.ply,\"Cup,\nred\",\"1,234.5\"\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(OstCatalogue) catalogue = load(tables[i], &error);

    g_assert_no_error(error);
    g_assert_cmpuint(g_strv_length((char **)ost_catalogue_columns(catalogue)), ==, 3);
    g_assert_cmpstr(name_of(catalogue, BOWL), ==, "Cup, red");
    g_assert_cmpstr(ost_catalogue_cell(catalogue, BOWL, 2), ==, "1234.5");
    g_assert_null(name_of(catalogue, JAR));
  }
}

static void
test_join(void)
{
  g_autoptr(OstCatalogue) catalogue =
      load("No.,Inv. no.,Name\n1,HM 107,part\n2,hm01070,words\n3,1999.12,too short\n4,1,several\n"
           "5,Jar/1,both formats\n6,CAFÉ 2,accent\n7,HM-1070,exact\n8,,nothing\n",
           NULL);
  const char *const unmatched[] = {"Row 3 (hm01070) matches a file that already has a row",
                                   "Row 4 (1999.12) matches no file",
                                   "Row 5 (1) matches several files: give the path of one",
                                   "Row 9 has no file name or inventory number", NULL};
  const char *const names[N_MODELS] = {"both formats", "both formats", NULL,
                                       "part",         "exact",        "accent"};

  for (guint i = 0; i < N_MODELS; i++)
    g_assert_cmpstr(name_of(catalogue, i), ==, names[i]);
  g_assert_cmpstr(ost_catalogue_field(catalogue, HM_107, OST_CATALOGUE_INVENTORY), ==, "HM 107");
  g_assert_cmpstrv(ost_catalogue_unmatched(catalogue), unmatched);
}

static void
test_numbers_are_not_guessed(void)
{
  g_autoptr(OstCatalogue) catalogue =
      load("file;inv;a;b\nBowl/1;1836,02;1,234;1,234\nJar/1;;7;0,5\n", NULL);

  g_assert_cmpstr(ost_catalogue_cell(catalogue, BOWL, 1), ==, "1836,02");
  g_assert_cmpstr(ost_catalogue_cell(catalogue, BOWL, 2), ==, "1,234");
  g_assert_cmpstr(ost_catalogue_cell(catalogue, BOWL, 3), ==, "1.234");
}

static void
test_answers_are_not_headings(void)
{
  g_autoptr(OstCatalogue) catalogue = load("name,scan,rim,base,foot\nCup,Bowl/1,no,no,no\n", NULL);

  g_assert_cmpstr(name_of(catalogue, BOWL), ==, "Cup");
}

static void
test_refusals(void)
{
  static const char *const cases[][2] = {
      {"file,name\nBowl/1,Caf\xe9\n", "Line 2 is not in the UTF-8"},
      {"file,name\nBowl/1,\"Cup\nJar/1,Jar\n", "row 2 is never closed"},
      {"file,height\r\nBowl/1,12,5\r\n", "Row 2 has more cells"},
      {"file,name\n", "no rows"},
      {"Bowl/1.ply,Cup\nJar/1.ply,Jar\n", "row of headings"},
      {"file,height\nother.ply,107\n", "No row matches"},
  };

  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(GError) error = NULL;

    g_assert_null(load(cases[i][0], &error));
    g_assert_nonnull(strstr(error->message, "table.csv"));
    if (!strstr(error->message, cases[i][1]))
      g_assert_cmpstr(error->message, ==, cases[i][1]);
  }
}

static void
test_find(void)
{
  g_autoptr(GError) error = NULL;

  test_scratch_write("a/budget.csv", "item,cost\nglue,3\n");
  test_scratch_write("a/results.csv", "query,rank,model,distance\nBowl/1.ply,1,Jar/1.ply,0\n");
  g_assert_null(ost_catalogue_find(test_scratch("a"), models, N_MODELS, &error));
  g_assert_no_error(error);
  test_scratch_write("a/few.csv", "file,name\nBowl/1,few\n");
  test_scratch_write("a/many.CSV", "file,name\nBowl/1,many\nJar/1,many\n");
  g_autoptr(OstCatalogue) found = ost_catalogue_find(test_scratch("a"), models, N_MODELS, &error);

  g_assert_cmpstr(name_of(found, BOWL), ==, "many");
  test_scratch_write("a/Catalogue.csv", "file,name\nBowl/1,\xff\n");
  g_assert_null(ost_catalogue_find(test_scratch("a"), models, N_MODELS, &error));
  g_assert_nonnull(strstr(error->message, "Catalogue.csv"));
}

static void
test_truncation(void)
{
  const char *whole = "Finds\nFile;Name\nBowl/1.ply;\"Κύλιξ; red\"\r\nJar/1.ply;1,5\n";

  for (gsize n = 0; n < strlen(whole); n++) {
    g_autofree char *cut = g_strndup(whole, n);
    g_autoptr(GError) error = NULL;
    g_autoptr(OstCatalogue) catalogue = load(cut, &error);

    g_assert_true(!catalogue == !!error);
    if (name_of(catalogue, BOWL))
      g_assert_cmpstr(name_of(catalogue, BOWL), ==, "Κύλιξ; red");
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/catalogue/spellings", test_spellings);
  test_add("/catalogue/join", test_join);
  test_add("/catalogue/numbers-are-not-guessed", test_numbers_are_not_guessed);
  test_add("/catalogue/answers-are-not-headings", test_answers_are_not_headings);
  test_add("/catalogue/refusals", test_refusals);
  test_add("/catalogue/find", test_find);
  test_add("/catalogue/truncation", test_truncation);
  return g_test_run();
}
