/* Opening a folder, and searching what was found. */
#include "base/error.h"
#include "collection/searcher.h"
#include "collection/watch.h"
#include "formats/export.h"
#include "mesh/simplify.h"
#include "support/counting.h"
#include "support/scratch.h"
#include "support/solids.h"

#include <glib/gstdio.h>
#include <sys/wait.h>

#define TRIANGLE "v 0 0 0\nv 90 0 0\nv 0 90 0\nf 1 2 3\n"
#define NOBODY 65534

static OstCollection *
open_pots(const OstOpenOptions *options)
{
  g_autoptr(GError) error = NULL;
  OstCollection *collection = ost_collection_open(test_scratch("pots"), options, NULL, &error);

  g_assert_no_error(error);
  return collection;
}

static void
assert_listed(const OstCollection *collection, const char *expected)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < collection->vessels->len; i++) {
    const OstVessel *vessel = ost_collection_vessel(collection, i);

    g_assert_true(g_utf8_validate(vessel->name, -1, NULL));
    g_assert_true(ost_collection_find(collection, vessel->relative) == vessel);
    g_string_append_printf(text, "%s:%s ", vessel->relative, vessel->class_name ?: "");
  }
  g_assert_cmpstr(text->str, ==, expected);
}

static void
count_vessel(OstVessel *vessel, gpointer count)
{
  g_assert_cmpfloat_with_epsilon(vessel->facts.area, 4050, 0.01);
  ++*(atomic_uint *)count;
}

static void
test_scan(void)
{
  const char *const names[] = {
      "pots/Jar/deep/a.OBJ", "pots/Bowl/caf\xe9\n.obj", "pots/loose.obj", "pots/Jar/._a.obj",
      "pots/.trash/b.obj",   "pots/notes.txt",          "beside/c.obj",   "linked/d.obj"};
  atomic_uint n_found = 0;

  for (guint i = 0; i < G_N_ELEMENTS(names); i++)
    test_scratch_write(names[i], TRIANGLE);
  test_scratch_write("pots/Jar/bad.ply", "ply\nformat");
  g_assert_no_errno(symlink("..", test_scratch("pots/Jar/loop")));
  g_assert_no_errno(symlink("..", test_scratch("pots/above")));
  g_assert_no_errno(symlink("Jar", test_scratch("pots/Alias")));
  g_assert_no_errno(symlink("../linked", test_scratch("pots/Cup")));
  g_assert_no_errno(symlink("self.obj", test_scratch("pots/self.obj")));
  g_assert_no_errno(mkfifo(test_scratch("pots/pipe.obj"), 0600));
  g_autoptr(OstCollection) collection =
      open_pots(&(OstOpenOptions){.found = count_vessel, .found_data = &n_found});

  assert_listed(collection, "Bowl/caf\xe9\n.obj:Bowl Cup/d.obj:Cup Jar/deep/a.OBJ:Jar loose.obj: ");
  g_assert_cmpstrv(collection->classes, ((const char *[]){"Bowl", "Cup", "Jar", NULL}));
  g_assert_cmpuint(n_found, ==, 4);
  g_assert_cmpuint(collection->skipped->len, ==, 2);
  g_assert_nonnull(strstr(((OstSkipped *)collection->skipped->pdata[0])->reason, "bad.ply"));
  g_assert_nonnull(strstr(((OstSkipped *)collection->skipped->pdata[1])->reason, "self.obj"));
}

/* Permissions do not bind root, so a child gives that up. */
static void
test_read_only(void)
{
  int status;

  test_scratch_write("pots/Jar/a.obj", TRIANGLE);
  g_assert_no_errno(g_chmod(test_scratch("pots/Jar/a.obj"), 0444));
  g_assert_no_errno(g_mkdir(test_scratch("pots/locked"), 0));
  g_assert_no_errno(g_chmod(test_scratch("pots/Jar"), 0555));
  g_assert_no_errno(g_chmod(test_scratch("pots"), 0555));
  g_autofree char *above = g_strdup(test_scratch("pots"));

  for (char *slash;
       (slash = strrchr(above, '/')) > above + strlen(g_getenv("G_TEST_TMPDIR")) - 1;) {
    *slash = '\0';
    g_assert_no_errno(g_chmod(above, 0755));
  }
  pid_t child = fork();

  if (child == 0) {
    g_assert_true(getuid() != 0 || setuid(NOBODY) == 0);
    g_autoptr(OstCollection) collection = open_pots(NULL);
    g_autoptr(OstSearcher) searcher =
        ost_searcher_new(collection, &test_trained_method, NULL, NULL, NULL);

    g_assert_cmpuint(searcher->index.n_members, ==, 1);
    g_assert_cmpuint(collection->skipped->len, ==, 1);
    _exit(0);
  }
  waitpid(child, &status, 0);
  g_assert_cmpint(status, ==, 0);
  for (const char *const *name = (const char *[]){"pots", "pots/Jar", "pots/locked", NULL}; *name;
       name++)
    g_assert_no_errno(g_chmod(test_scratch(*name), 0700));
}

static void
test_cla(void)
{
  test_scratch_write("pots/db/m1.obj", TRIANGLE);
  test_scratch_write("pots/db/m12.obj", TRIANGLE);
  test_scratch_write("pots/cut.cla", "PSB 1\n2 3\nvase 0 2\n12");
  test_scratch_write("pots/test.cla",
                     "PSB 1\r\n3 3\r\n\r\nall 0 0\r\nvase all 2\r\n12\r\n99\r\ncup all 1\r\n1\r\n");
  g_autoptr(OstCollection) collection = open_pots(NULL);

  assert_listed(collection, "db/m1.obj:cup db/m12.obj:vase ");
  g_assert_cmpuint(collection->cla_order->len, ==, 3);
  g_assert_true(collection->cla_order->pdata[0] == ost_collection_vessel(collection, 1));
  g_assert_null(collection->cla_order->pdata[1]);
  g_assert_nonnull(strstr(collection->notices[0], "cut.cla"));
}

static void
assert_found(const OstSearcher *searcher, OstSearch search, const char *expected)
{
  g_autoptr(OstResults) results = ost_searcher_search(searcher, &search, NULL, NULL);
  g_autoptr(GString) names = g_string_new(NULL);

  for (guint i = 0; i < searcher->collection->vessels->len; i++)
    for (guint k = 0; k < results->n_hits; k++)
      if (results->hits[k].vessel == ost_collection_vessel(searcher->collection, i))
        g_string_append(names, results->hits[k].vessel->name);
  g_assert_cmpstr(names->str, ==, expected);
}

static void
test_narrowing(void)
{
  test_scratch_vessel("pots/Bowl/1.ply", 1);
  test_scratch_vessel("pots/Bowl/2.ply", 2);
  test_scratch_vessel("pots/Bowl/3.ply", 3);
  test_scratch_copy("pots/Bowl/1.ply", "pots/Bowl/4.ply");
  test_scratch_write("pots/catalogue.csv",
                     "File,Name,Class,Period,Scan unit\n1.ply,A,,Ύστερη,cm\n2.ply,B,Jar,Early,\n"
                     "3.ply,C,Jar,Middle,\n9.ply,Lost,,,\n");
  g_autoptr(OstCollection) collection = open_pots(NULL);
  g_autoptr(OstSearcher) searcher =
      ost_searcher_new(collection, &test_plain_method, NULL, NULL, NULL);
  const OstVessel *first = ost_collection_vessel(collection, 0);
  g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(first, NULL);
  g_autoptr(GError) error = NULL;

  g_assert_cmpuint(g_strv_length(collection->notices), ==, 1);
  g_assert_cmpfloat(mesh->unit.metres, ==, 0.01);
  g_assert_cmpstr(ost_collection_get_field(collection, first, "PERIOD"), ==, "Ύστερη");
  assert_found(searcher, (OstSearch){mesh}, "ABC4");
  assert_found(searcher, (OstSearch){mesh, .most = 2}, "A4");
  assert_found(searcher, (OstSearch){mesh, .leave_out = first}, "BC");
  assert_found(searcher, (OstSearch){mesh, .only = first}, "A");
  assert_found(searcher, (OstSearch){mesh, .where = (const char *[]){"class=bowl", NULL}}, "A4");
  assert_found(
      searcher,
      (OstSearch){mesh, .where = (const char *[]){"period=ύστερη", "Period = early", NULL}}, "AB");
  assert_found(searcher,
               (OstSearch){mesh, .where = (const char *[]){"period=Early", "class=Jar", NULL}},
               "B");
  assert_found(searcher, (OstSearch){mesh, .where = (const char *[]){"period=Modern", NULL}}, "");
  g_assert_null(ost_searcher_search(
      searcher, &(OstSearch){mesh, .where = (const char *[]){"ware=Red", NULL}}, NULL, &error));
  g_assert_error(error, OST_ERROR, OST_ERROR_USAGE);

  /* The two bowls are first and second: 1 + 1/2 of a vote of 1 + 1/2 + 1/3 + 1/4. */
  g_autoptr(OstResults) results = ost_searcher_search(searcher, &(OstSearch){mesh}, NULL, NULL);

  g_assert_cmpuint(results->n_likely, ==, 2);
  g_assert_cmpstr(results->likely[0].name, ==, "Bowl");
  g_assert_cmpfloat_with_epsilon(results->likely[0].weight, 0.72, 1e-5);
}

static void
assert_answers(const OstMethod *method, const OstCollection *collection, const OstMesh *query)
{
  OstParams params = ost_params_default(method->params);

  /* Where a method has these, fewer and smaller views make it quick. */
  ost_params_assign(&params, "views=4", NULL);
  ost_params_assign(&params, "size=64", NULL);
  ost_params_assign(&params, "words=60", NULL);
  g_autoptr(OstSearcher) searcher = ost_searcher_new(collection, method, &params, NULL, NULL);
  const OstSearch search = {query, .n_seated = 10};
  g_autoptr(OstResults) results = ost_searcher_search(searcher, &search, NULL, NULL);

  g_assert_cmpuint(results->n_hits, ==, query->n_vertices > 0 ? collection->vessels->len : 0);
  g_assert_cmpint(results->verdict, !=, OST_VERDICT_THIS_VESSEL);
  g_assert_cmpuint(results->n_likely, ==, 0);
  g_assert_true(results->n_hits == 0 || isfinite(results->hits[0].match.distance));
  g_ptr_array_unref(
      ost_searcher_explain(searcher, &search, results->n_hits ? results->hits : NULL, NULL));
}

static void
test_degenerate(gconstpointer method)
{
  const char *const texts[] = {TRIANGLE, "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 0\nf 1 2 3 4\n",
                               "v 1 2 3\n"};
  g_autoptr(OstMesh) nothing = ost_mesh_new(0, 0);

  test_scratch_write("pots/notes.txt", "");
  g_autoptr(OstCollection) empty = open_pots(NULL);

  test_scratch_vessel("pots/only.ply", 0);
  g_autoptr(OstCollection) single = open_pots(NULL);

  assert_answers(method, single, nothing);
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(OstVessel) query =
        ost_vessel_open(test_scratch_write("query.obj", texts[i]), NULL, NULL);
    g_autoptr(OstMesh) mesh = ost_vessel_load_mesh(query, NULL);

    assert_answers(method, empty, mesh);
    assert_answers(method, single, mesh);
  }
}

static void
test_light_copy(void)
{
  g_autoptr(OstMesh) scan = test_sphere(100, 400);

  g_assert_cmpuint(scan->n_triangles, >, OST_WORKING_SIZE);
  g_assert_true(ost_mesh_write_ply(scan, test_scratch("pots/big.ply"), NULL, NULL));
  g_autoptr(OstCollection) collection = open_pots(NULL);
  const OstVessel *vessel = ost_collection_vessel(collection, 0);

  test_scratch_remove("pots/big.ply");
  g_autoptr(OstMesh) light = ost_vessel_load_mesh(vessel, NULL);

  g_assert_cmpuint(vessel->facts.n_triangles, ==, scan->n_triangles);
  g_assert_cmpuint(light->n_triangles, <, scan->n_triangles);
  g_assert_cmpfloat_with_epsilon(ost_mesh_area(light) / vessel->facts.area, 1, 0.01);
}

static void
set_flag(gpointer flag)
{
  *(gboolean *)flag = TRUE;
}

static void
add_file(OstVessel *vessel, gpointer data)
{
  test_scratch_write("pots/late.obj", TRIANGLE);
}

static void
test_changed_while_read(void)
{
  gboolean changed = FALSE;

  test_scratch_write("pots/a.obj", TRIANGLE);
  g_autoptr(OstCollection) collection = open_pots(&(OstOpenOptions){.found = add_file});
  g_autoptr(OstWatch) watch = ost_watch_new(collection, set_flag, &changed);

  g_assert_true(watch && collection->outdated);
  while (!changed)
    g_main_context_iteration(NULL, TRUE);
}

static void
test_watch(void)
{
  gboolean changed = FALSE;

  test_scratch_write("pots/Jar/a.obj", TRIANGLE);
  g_autoptr(OstCollection) collection = open_pots(NULL);
  g_autoptr(OstWatch) watch = ost_watch_new(collection, set_flag, &changed);

  g_assert_nonnull(watch);
  test_scratch_write("pots/Jar/b.obj", TRIANGLE);
  while (!changed)
    g_main_context_iteration(NULL, TRUE);
  g_autoptr(OstCollection) reopened = open_pots(NULL);

  assert_listed(reopened, "Jar/a.obj:Jar Jar/b.obj:Jar ");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_add("/collection/read-only", test_read_only);
  test_add("/collection/scan", test_scan);
  test_add("/collection/cla", test_cla);
  test_add("/collection/light-copy", test_light_copy);
  test_add("/collection/watch", test_watch);
  test_add("/collection/changed-while-read", test_changed_while_read);
  test_add("/collection/narrowing", test_narrowing);
  for (const OstMethod *const *method = ost_methods(); *method; method++) {
    g_autofree char *path = g_strconcat("/collection/degenerate/", (*method)->name, NULL);

    test_add_data(path, *method, test_degenerate);
  }
  return g_test_run();
}
